"""An array is a grid in the brackets of JSON or of a programming language, on one line or many."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from fiorito.formats.content import LoadedPosition
from fiorito.formats.grids import counts, finding, lines, reading
from fiorito.formats.grids.legend import Legend, Row
from fiorito.formats.limits import too_many_lines
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.shape import MAX_SIDE
from fiorito.language import _

_ROW = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_STRING = re.compile(r"""["'“”‘’]([^"'“”‘’\n]*+)["'“”‘’]""")
_MATRIX = re.compile(rf"[\[{{(]\s*+(?:{_ROW.pattern}[\s,]*+)++[\]}})]")
_STRINGS = re.compile(rf"[\[{{(]\s*+(?:{_STRING.pattern}[\s,]*+){{2,}}+[\]}})]")
_SEMICOLONS = re.compile(r"\A\s*+\[(?:[^\[\];]*+;)++[^\[\];]*+\]\s*+\Z")
_KINDS = {_MATRIX: _ROW, _STRINGS: _STRING, _SEMICOLONS: re.compile(r"([^\[;]*[^\s\[;])")}
"""Each kind of array has its way of writing a row."""
_NEXT_ROW = re.compile(r"[\]}][^\S\n]*+,[^\S\n]*+[\[{]|\A\s*+\[\s*+\[")
_SPELLINGS = {
    r"(?i)\btrue\b": "*",
    r"(?i)\bfalse\b": ".",
    r"(?<=\d)\.(?=[\s,]|$)": "",
    r",\s*$": "",
}


def read(text: str, legend: Legend) -> Iterator[Setup | LoadedPosition]:
    """A count outside the brackets can belong only to an array that stands alone."""
    found = _all(text, legend)
    first = list(islice(found, 2))
    if len(first) == 1 and not first[0].board:
        stated = (counts.stated(Row(n, [], text=line)) for n, line in lines.numbered(text))
        if count := next(filter(None, stated), None):
            first = [counts.applied(first[0], count)]
    yield from chain(first, found)


def _all(text: str, legend: Legend) -> Iterator[Setup | LoadedPosition]:
    if len(text) > lines.LONGEST_TEXT:
        return
    if not _MATRIX.search(text) and _NEXT_ROW.search(text):
        text = f"[{text.strip()}]"
        if text.count("[") != text.count("]"):
            raise FioritoError(_("The array is cut short: its brackets do not match."))
    kind = next((kind for kind in _KINDS if kind.search(text)), _MATRIX)
    for array in kind.finditer(text):
        items = list(_items(_KINDS[kind], array))
        if kind is _STRINGS and 2 * sum(item in legend for _line, item in items) >= len(items):
            continue  # A list of single marks is one row, even with a slip in it.
        texts = [(line, _STRING.fullmatch(item.strip())) for line, item in items]
        if kind is _MATRIX and all(one and one[1] not in legend for _line, one in texts):
            items = [(line, one[1]) for line, one in texts if one]
        elif kind is not _STRINGS:
            yield reading.read(lines.limited(_row(*item, legend) for item in items), legend)
            continue
        yield from finding.read(lines.limited(legend.row(*item) for item in items), legend)


def _items(item: re.Pattern[str], array: re.Match[str]) -> Iterator[tuple[int, str]]:
    """Yields what is inside each item, with the number of its line."""
    text, line, at = array.string, 1, 0
    end = array.start() + len(array[0].rstrip()) - 1
    for count, found in enumerate(item.finditer(text, array.start() + 1, end)):
        if count > 2 * MAX_SIDE:
            raise too_many_lines()
        line, at = line + text.count("\n", at, found.start()), found.start()
        yield line, found[1]


def _row(line: int, text: str, legend: Legend) -> Row:
    if len(text) > 100 * MAX_SIDE:
        raise too_many_lines()
    for spelling, mark in _SPELLINGS.items():
        text = re.sub(spelling, mark, text)
    alone = text.strip().strip("\"'")
    return legend.of(line, [alone]) if alone in legend else legend.row(line, " ".join(text.split()))
