"""A game's date is in milliseconds since 1970. One that makes no sense is None, never an error."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

LATEST_MS = 32_503_680_000_000
"""This is the start of the year 3000, after which Windows cannot give a local time."""

_EPOCH = datetime.fromtimestamp(0, UTC)
_ARBITER = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)")
_SINCE_1970 = re.compile(r"(\d{9,10})(?:(\d{3})(?:\d{3})?)?")
"""Programs count in seconds, milliseconds or microseconds, which their length tells apart."""


def believable(ms: object) -> int | None:
    """Formats that must hold a date give 0 when they know none."""
    return ms if type(ms) is int and 0 < ms < LATEST_MS else None


def read(raw: bytes) -> int | None:
    """Reads Arbiter's form, ISO 8601 or a count since 1970. With no zone, the time is local."""
    text = raw[:40].decode("latin-1").strip()
    if count := _SINCE_1970.fullmatch(text):
        return believable(int(count[1] + (count[2] or "000")))
    with suppress(ValueError, OverflowError, OSError):
        if parts := _ARBITER.match(text):
            day, month, year, hour, minute, second = map(int, parts.groups())
            moment = datetime(year, month, day, hour, minute, second)
        else:
            moment = datetime.fromisoformat(text)
        return believable(round(1000 * moment.timestamp()))
    return None


def write(ms: int) -> str:
    return (_EPOCH + timedelta(milliseconds=ms)).isoformat(timespec="milliseconds")
