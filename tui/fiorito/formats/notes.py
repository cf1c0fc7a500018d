"""People write notes beside a grid's rows and around it. None may cost a row in silence."""

import re
from collections import Counter

from fiorito.formats.marks import SPELLED
from fiorito.formats.rows import FRAMED, Row, cells_of, split
from fiorito.language import ngettext

_MOST_NAMED = 5
_ARROW_AFTER = re.compile(r"<[-=<]|\s<|[←⬅⟵⇐◀👈]")
_NOTE_AFTER = re.compile(r"\(|//|(?<=\s)(?:[-#–—]{1,3} ?)?[\[\"']?[^\W\d_]{2}")
_NOTE_BEFORE = re.compile(r"(?P<arrow>[-=]>|[→➡⟶⇒▶👉])|[^\W\d_] ?:")
_TITLE = re.compile(
    r"\s*(?:\d+ ?(?:x|by) ?\d+\b|(?:#\d+|\d+\.|\.\.\.) \w\w|([-*#_.]{2,9}) .* \1\s*$)"
)
_WORD = re.compile(r"(?!(.)\1+$)[A-Za-z]+[,.?]?")
"""Words such as "Oh" and "off" happen to be spelled in cells."""
_FIGURE = re.compile(r"\d[\d.,-]*|\d+ ?x ?\d+")
"""After a colon, as in "Seed: 12345" or "Size: 9x9", this belongs to a title."""
_TRIES = 4


def rows_without_notes(rows: list[Row]) -> tuple[list[Row], set[int]]:
    """Returns the rows, and the lines from which a note was taken off."""
    plain = [row for row in rows if cells_of(row.text)]
    if len(plain) == sum(bool(row.cells) for row in rows):
        return rows, set()
    lines = {row.line for row in plain}
    readings = {row.line: _readings(row) for row in rows if row.cells and row.line not in lines}
    shapes = Counter(_shape(row.text) for row in plain)
    if not shapes:  # Every row may have a note.
        shapes.update(_shape(found[0][0]) for found in readings.values() if found)
        shapes -= Counter(shapes.keys())
    usual = shapes.most_common(1)[0][0] if shapes else None
    kept, noted = [], set()
    for row in rows:
        # What an arrow points at is a row, so one of the wrong width is refused further on.
        fitting = (
            text
            for text, has_arrow in readings.get(row.line, ())
            if _shape(text) == usual or (has_arrow and usual and _shape(text)[0] > 1)
        )
        text = next(fitting, None)
        if text is not None:
            noted.add(row.line)
        kept.append(row if text is None else Row(row.line, split(text), text))
    return kept, noted


def _shape(text: str) -> tuple[int, bool]:
    """A title such as "1 2 1 pattern" is no row of a grid that is written without spaces."""
    width = len(cells_of(text))
    return width, len(text.strip()) > width


def _readings(row: Row) -> list[tuple[str, bool]]:
    """Returns each part of the line that could be its row, and whether an arrow points at it."""
    text, parts = row.text, []
    if FRAMED.fullmatch(text) or SPELLED.issuperset(text):  # Its spaces may be blanks.
        return []
    if arrow := _ARROW_AFTER.search(text):
        parts.append((text[: arrow.start()], True))
    if not (row.is_comment or _TITLE.match(text)):
        starts = zip(_NOTE_AFTER.finditer(text), range(_TRIES), strict=False)
        parts += [(text[: note.start()], False) for note, _try in starts]
        if re.search("[a-z]{3}", text):  # The note may begin with a number.
            parts.append((text.split(maxsplit=1)[0], False))
    if before := _NOTE_BEFORE.search(text):
        rest = text[before.end() :].strip()
        if before["arrow"] or (text.lstrip()[0].isalpha() and not _FIGURE.fullmatch(rest)):
            parts.append((rest, bool(before["arrow"])))
    return [
        (part.rstrip(), has_arrow)
        for part, has_arrow in parts
        if len(cells_of(part)) > 1 and (has_arrow or not _WORD.fullmatch(part.strip()))
    ]


def may_name_cells(row: Row, width: int) -> bool:
    """Letters that spell no word, one for each column, may stand for covered cells."""
    if len(row.cells) != width or row.is_comment or any(len(cell) > 1 for cell in row.strays):
        return False
    letters = "".join(row.cells).lower()
    is_word = re.fullmatch(r"[^\W\d_]{2,}[!?:.]*", letters) and re.search("[aeiouy]", letters)
    in_order = letters in "abcdefghijklmnopqrstuvwxyz" or len(set(letters)) == 1
    return any(map(str.isalpha, letters)) and (row.is_separated or in_order or not is_word)


def left_out(lines: list[int]) -> list[str]:
    remark = ngettext(
        "Line {lines} was taken for a title or a note, not for a row.",
        "Lines {lines} were taken for titles or notes, not for rows.",
        len(lines),
    )
    return [remark.format(lines=_listed(lines))] if lines else []


def taken_off(lines: list[int]) -> list[str]:
    remark = ngettext(
        "Line {lines} was read as a row, without its note.",
        "Lines {lines} were read as rows, without their notes.",
        len(lines),
    )
    return [remark.format(lines=_listed(lines))] if lines else []


def _listed(lines: list[int]) -> str:
    return ", ".join(map(str, lines[:_MOST_NAMED])) + ", ..." * (len(lines) > _MOST_NAMED)
