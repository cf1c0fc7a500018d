"""An array is a grid in the brackets of JSON or of a programming language, on one line or many."""

import re
from collections.abc import Iterator

from fiorito.formats import grid, rows, typed
from fiorito.formats.content import Seen
from fiorito.formats.marks import IN_A_POSITION
from fiorito.formats.rows import Row
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

_ROW = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_STRING = re.compile(r"""["'“”‘’]([^"'“”‘’\n]*+)["'“”‘’]""")
_MATRIX = re.compile(rf"[\[{{(]\s*+(?:{_ROW.pattern}[\s,]*+)++[\]}})]")
_STRINGS = re.compile(rf"[\[{{(]\s*+(?:{_STRING.pattern}[\s,]*+){{2,}}+[\]}})]")
_NEXT_ROW = re.compile(r"[\]}][^\S\n]*+,[^\S\n]*+[\[{]|\A\s*+\[\s*+\[")
_SEMICOLONS = re.compile(r"\[((?:[^\[\];]*+;)++[^\[\];]*+)\]")
_TRUTHS = {"true": "*", "false": "."}
_LONGEST = 6_000_000
"""The largest field fits in this much, even with each cell indented on a line of its own."""


def read(text: str) -> Iterator[Setup | Seen]:
    """Yields nothing if the text holds no array."""
    if len(text) > _LONGEST:
        return
    if not _MATRIX.search(text) and _NEXT_ROW.search(text):
        text = f"[{text.strip()}]"
        if text.count("[") != text.count("]"):
            raise FioritoError(_("The array is cut short: its brackets do not match."))
    found = False
    for matrix in _MATRIX.finditer(text):
        found = True
        yield from _grid([(line, _cells(row)) for line, row in _items(_ROW, matrix)])
    for listed in () if found else _STRINGS.finditer(text):
        strings = list(_items(_STRING, listed))
        # A list of single marks is one row of a larger array, even with a slip in it.
        is_a_row = 2 * sum(len(string) == 1 for _line, string in strings) >= len(strings)
        if not (is_a_row or all(string in IN_A_POSITION for _line, string in strings)):
            yield from _grid([(line, [string]) for line, string in strings])
    if not found and (whole := _SEMICOLONS.fullmatch(text.strip())):
        parts = [_cells(part) for part in whole[1].split(";", 1000) if part.strip()]
        if parts and len(parts[0]) > 1:
            yield from _grid([(1, part) for part in parts])


def _items(item: re.Pattern[str], array: re.Match[str]) -> Iterator[tuple[int, str]]:
    """Yields what is inside each item, with the number of its line."""
    text, line, at = array.string, 1, 0
    for count, found in enumerate(item.finditer(text, array.start() + 1, array.end() - 1)):
        if count > 1000:
            raise rows.too_large()
        line, at = line + text.count("\n", at, found.start()), found.start()
        yield line, found[1]


def _cells(row: str) -> list[str]:
    if alone := _STRING.fullmatch(row.strip()):
        return [alone[1]]
    if len(row) > 50_000:
        raise rows.too_large()
    row = " ".join(row.split()).removesuffix(",")
    if "," not in row and " " not in row:
        return [_TRUTHS.get(row.lower(), row)]
    # NumPy prints 1.0 as "1.".
    cells = rows.split(re.sub(r"(?<=\d)\.(?![\d\"'])", "", row))
    return [_TRUTHS.get(cell.lower(), cell) for cell in cells]


def _grid(lines: list[tuple[int, list[str]]]) -> Iterator[Setup | Seen]:
    if all(len(cells) == 1 for _line, cells in lines) and any(
        cells[0] not in IN_A_POSITION for _line, cells in lines
    ):  # Each row is one string.
        yield from typed.read(rows.limited(Row(n, rows.split(c[0]), c[0]) for n, c in lines))
    else:
        yield grid.read(rows.limited(Row(line, cells) for line, cells in lines))
