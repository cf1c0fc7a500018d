"""These limits bind the writers as well as the readers, so that all we write can be read."""

from fiorito.game.errors import FioritoError
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.language import _

MEGABYTE = 1 << 20
MAX_FILE_MB = 16
MAX_ITEMS, MAX_CELLS = 1000, 2_000_000
"""One file may hold this many boards, positions or replays, with this many cells in all."""
MAX_BYTE = 255
MAX_EVENTS = 500_000
MAX_HOURS = 1000
MAX_MS = MAX_HOURS * 3_600_000


def too_long() -> FioritoError:
    message = _("It is too long: the limit is {events} events and {hours} hours.")
    return FioritoError(message.format(events=MAX_EVENTS, hours=MAX_HOURS))


def too_large(most_mb: int = MAX_FILE_MB) -> FioritoError:
    return FioritoError(_("The file is too large: the limit is {most} MB.").format(most=most_mb))


def check_bytes(data: bytes, most_mb: int = MAX_FILE_MB) -> bytes:
    if len(data) > most_mb * MEGABYTE:
        raise too_large(most_mb)
    return data


def too_many_lines() -> FioritoError:
    message = _("The file has too many lines, or too long a line, for a {most}x{most} field.")
    return FioritoError(message.format(most=MAX_SIDE))


def too_many() -> FioritoError:
    message = _("It holds too much: the limit is {items} boards, with {cells} cells in all.")
    return FioritoError(message.format(items=MAX_ITEMS, cells=MAX_CELLS))


def cannot_hold(name: str, what: str) -> FioritoError:
    message = _("{name} cannot hold {what}. A .fiorito replay holds any game.")
    return FioritoError(message.format(name=name, what=what))


def check_size(name: str, size: Shape) -> None:
    if max(size.width, size.height) > MAX_BYTE:
        raise cannot_hold(
            name, _("a field as large as {size} (the limit is 255x255)").format(size=size)
        )
