"""JSMinesweeper puts a position in a link, as ?board=WxHxM&analysis=DIGITS."""

from functools import reduce
from itertools import groupby
from string import ascii_letters, digits

from fiorito.formats.binary import reading, wrong_value
from fiorito.game.diagram import Diagram
from fiorito.game.position import DIGITS, marking
from fiorito.game.size import Size
from fiorito.language import _

_DIGITS = ascii_letters + digits
_BASES = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
"""Each kind of cell has so many of the digits, in which the lengths of its runs are written."""
_RUN_DIGITS = dict(zip(_DIGITS, ((k, n) for k in _BASES for n in range(_BASES[k])), strict=True))
_FACES = bytes.maketrans(b"IO", b"HF")


def read(code: str) -> Diagram:
    """A number is stored less the flags (F) and the inferred mines (I) around it."""
    with reading(_("analysis link")):
        if len(code) < 9 or not _RUN_DIGITS.keys() >= set(code):
            raise wrong_value("analysis")
        numbers = [_DIGITS.index(digit) for digit in code[:8]]
        size = Size(_number(numbers[:2], 62), _number(numbers[2:4], 62))
        cells = b""
        for kind, run in groupby(map(_RUN_DIGITS.__getitem__, code[8:]), lambda digit: digit[0]):
            values, base = [value for _kind, value in run], _BASES[kind]
            length = _number(values[:20], base) if base > 1 else len(values)
            if len(cells) + length > size.area:
                raise wrong_value("analysis")
            cells += kind.encode() * length
        if len(cells) < size.area:
            raise wrong_value("analysis")
        around = size.count_around(cells.translate(marking(b"IF")))
        faces = (c + more * (c in DIGITS) for c, more in zip(cells, around, strict=True))
        return Diagram(size, bytes(faces).translate(_FACES), _number(numbers[4:], 62))


def _number(values: list[int], base: int) -> int:
    return reduce(lambda number, value: number * base + value, values)
