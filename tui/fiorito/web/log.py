"""The server's log, on standard error. It names a visit by its number, and holds no secret."""

import logging
import re

from fiorito.formats.text import plain

# Cookies, their digests, download keys and share codes are all long runs of such characters.
_SECRET = re.compile(r"[A-Za-z0-9_-]{32,}")
_EXCEPTION = re.compile(r"^[\w.]+(?:Error|Exception)\b.*", re.MULTILINE)

logger = logging.getLogger("fiorito.server")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.exc_info and (kind := record.exc_info[0]):
            # aiohttp quotes a request that it cannot parse, with its cookie.
            message = f"fault in a request: {kind.__name__}"
        line = plain(" ".join(_SECRET.sub("...", message).split()))[:300]
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {line}"


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.basicConfig(handlers=[handler])
    logger.setLevel(logging.INFO)


def cause(status: int, errors: bytes) -> str:
    """Sums up why a game's process failed. A whole traceback would show its variables."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", errors.decode(errors="replace"))
    ending = f"signal {-status}" if status < 0 else f"exit status {status}"
    return ", ".join([ending, *_EXCEPTION.findall(text)[-1:]])
