"""The ZiNi calculator and LlamaSweeper put a board in a link, as ?b=SIZE&m=MINES."""

import re

from fiorito.formats.binary import reading, wrong_value
from fiorito.formats.content import LoadedPosition, with_remarks
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.game.size import Size
from fiorito.language import _

_STANDARD = {"1": Size(9, 9), "2": Size(16, 16), "3": Size(30, 16)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5


def read(b: str, m: str) -> Setup | LoadedPosition:
    with reading(_("board link")):
        if not (sizes := _sizes(b)):
            raise wrong_value("b")
        if not re.fullmatch("[0-9a-vA-V]+", m):
            raise wrong_value("m")
        fitting = [size for size in sizes if _length(size) == len(m)]
        if not fitting:
            message = _("For {size}, m should have {wanted} characters, not {count}.")
            raise FioritoError(
                message.format(size=sizes[0], wanted=_length(sizes[0]), count=len(m))
            )
        size, bits = fitting[0], f"{int(m, 32):0{_BITS * len(m)}b}"
        board = Board(size, frozenset(mine.start() for mine in re.finditer("1", bits)))
    remark = _("Its size could be read in two ways, and was taken to be {size}.").format(size=size)
    return with_remarks(Setup.of_layout(board), *[remark] * (len(fitting) > 1))


def _sizes(b: str) -> list[Shape]:
    """Lists every way to split b into a width and a height, with the most even first."""
    if b in _STANDARD:
        return [_STANDARD[b]]
    if not re.fullmatch("[0-9]{2,6}", b):
        return []
    cuts = sorted(range(1, len(b)), key=lambda cut: (2 * cut > len(b), -cut))
    sides = ((int(b[:cut]), int(b[cut:])) for cut in cuts)
    return list(dict.fromkeys(Size(*two) for two in sides if 0 < min(two) <= max(two) <= MAX_SIDE))


def _length(size: Shape) -> int:
    return -(-size.area // _BITS)


def write(board: Board) -> bytes:
    size = board.size
    b = f"{size.width}{size.height:0{len(str(size.width))}}"
    b = next((name for name, standard in _STANDARD.items() if standard == size), b)
    if next(other for other in _sizes(b) if _length(other) == _length(size)) != size:
        raise FioritoError(_("A link cannot tell {size} from another size.").format(size=size))
    digits = [0] * _length(size)
    for mine in board.mines:
        digits[mine // _BITS] |= 1 << _BITS - 1 - mine % _BITS
    return f"?b={b}&m={''.join(_DIGITS[digit] for digit in digits)}\n".encode()
