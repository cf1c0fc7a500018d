"""A level file has five numbers and a drawing around its field, or else draws its outline."""

import re

from fiorito.formats.binary import reading
from fiorito.formats.boards import keyed
from fiorito.formats.content import LevelFile
from fiorito.formats.text import columns, plain
from fiorito.game.errors import FioritoError
from fiorito.game.level import Level, parse_mines
from fiorito.game.setup import Drawing, Setup
from fiorito.game.shape import MAX_SIDE_WITH_HOLES, Shape
from fiorito.game.shapes import shape_of
from fiorito.game.size import Size
from fiorito.language import _

MAX_DRAWING_SIDE = 1000
TAB_WIDTH = 8

_OUTLINE = keyed.title("level")
_NUMBERS = re.compile(r"[-+]?\d{1,12}(?:[\s,;]+[-+]?\d{1,12})*[\s,;]*")
# The old console showed these control codes as pictures, and drawings use them.
_CONSOLE_PICTURES = str.maketrans(
    "\x01\x02\x03\x04\x05\x06\x0b\x0c\x0e\x0f\x10\x11\x12\x18\x19\x1e\x1f", "☺☻♥♦♣♠♂♀♫☼►◄↕↑↓▲▼"
)


def header(text: str) -> tuple[list[int], str]:
    """Returns the numbers on the first line, if it holds nothing else, and the lines after it."""
    start = re.match(r"(?:\s*+#[^\n]*+\n)*+\s*+", text)
    line, _newline, rest = text[start.end() if start else 0 :].partition("\n")
    line = line[:200].partition("#")[0].replace('"', "")
    if not _NUMBERS.fullmatch(line):
        return [], rest
    return [int(number) for number in re.findall(r"[-+]?\d+", line)], rest


def read(text: str) -> LevelFile:
    numbers, rest = header(text)
    if len(numbers) != 5:
        raise FioritoError(
            _("In a level file the first line needs five numbers: width, height, x, y and flowers.")
        )
    width, height, x, y, mines = numbers
    level = Level(Size(width, height), mines)
    lines = rest.rstrip().split("\n", MAX_DRAWING_SIDE)
    if lines == [""]:
        return LevelFile(Setup(level))
    if len(lines) > MAX_DRAWING_SIDE or max(map(len, lines)) > MAX_DRAWING_SIDE:
        message = _("The drawing is too large: the limit is {most} lines of {most} characters.")
        raise FioritoError(message.format(most=MAX_DRAWING_SIDE))
    clean = (
        plain(line.expandtabs(TAB_WIDTH).translate(_CONSOLE_PICTURES)).rstrip() for line in lines
    )
    drawing = Drawing(tuple(clean), x - 1, y)
    if _has_room(drawing, level.size):
        return LevelFile(Setup(level, drawing=drawing))
    remark = _("The drawing does not fit a {size} field at {x},{y}, so it is left out.")
    return LevelFile(Setup(level), remark.format(size=level.size, x=x, y=y))


def recognises_outline(text: str) -> bool:
    return bool(_OUTLINE.match(text))


def read_outline(text: str) -> LevelFile:
    """Each character is a place: a space or a dot is a hole, and anything else is a cell."""
    with reading(_("level file")):
        header, lines = keyed.read(text, _OUTLINE, ("mines", "shape"), MAX_SIDE_WITH_HOLES)
        if any("\t" in line for line in lines):
            raise FioritoError(_("Its outline has a tab, whose width is unknown. Use spaces."))
        drawn = [[place not in " .·" for place in columns(plain(line)) if place] for line in lines]
        cells = {(x, y) for y, row in enumerate(drawn) for x, is_cell in enumerate(row) if is_cell}
        if not cells:
            raise FioritoError(_("It draws no cell."))
        (left, right), (top, bottom) = (
            (min(axis), max(axis) + 1) for axis in zip(*cells, strict=True)
        )
        kind = header.get("shape", "square").lower()
        top -= top % 2 * (kind == "hex")  # Which rows are shifted must not change.
        places = ((x, y) for y in range(top, bottom) for x in range(left, right))
        holes = (cell for cell, place in enumerate(places) if place not in cells)
        size = shape_of(kind, right - left, bottom - top, holes)
        return LevelFile(Setup(Level(size, parse_mines(header.get("mines", "15%"), size))))


def _has_room(drawing: Drawing, size: Shape) -> bool:
    if not (0 <= drawing.x <= MAX_DRAWING_SIDE and 0 <= drawing.y <= MAX_DRAWING_SIDE):
        return False
    return all(
        column == " "
        for line in drawing.lines[drawing.y : drawing.y + size.height]
        for column in columns(line)[drawing.x : drawing.x + size.width]
    )
