"""Where a line break cannot be typed, or a page has lost it, the rows stand on one line."""

import re

from fiorito.formats.rows import FRAMED, Row, cells_of, split
from fiorito.game.shape import MAX_SIDE

_BREAKS = ("/", "\\n", ";", "|", ",")
_MOST_LINES = 20
"""A text with more lines than this has line breaks where it wants them."""


def unfolded(rows: list[Row]) -> list[Row]:
    filled = [row for row in rows if row.cells]
    if len(filled) > _MOST_LINES or any(cells_of(row.text) for row in filled):
        return rows
    folded = {row.line: parts for row in filled if (parts := _parts(row.text))}
    if len(folded) != 1:
        return rows
    ((line, parts),) = folded.items()
    unfolded_rows = [Row(line, split(part), part) for part in parts]
    return [*rows[: line - 1], *unfolded_rows, *rows[line:]]


def _parts(text: str) -> list[str]:
    if not re.search(r"[^\d\s/;|,.-]", text):  # Numbers alone are a date, a size or a level.
        return []
    if FRAMED.fullmatch(text):
        return []
    # A space between two numbers may be an open blank, which touches nothing else.
    for mark in _BREAKS + (" ",) * bool(re.search(r"\D | \D", text.strip())):
        parts = [part.strip() for part in text.strip().strip("/").split(mark, MAX_SIDE + 1)]
        if len(parts) > 1 and all(len(cells_of(part)) > 1 for part in parts):
            is_words = all(re.fullmatch("[a-wyz]+", part) for part in parts)
            return [] if is_words else parts
    return []
