"""A text becomes rows. Tables list what people put around a grid, which is taken off."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from fiorito.formats.grids.legend import Legend, Row
from fiorito.formats.limits import too_many_lines
from fiorito.game.shape import MAX_SIDE

NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
LONGEST_TEXT = 6_000_000
"""The largest field fits in this much, even as an array with each cell on a line of its own."""
_MOST_LINES, _MOST_CELLS = 50_000, 1_100_000
"""These leave room for a spreadsheet's padding, and for a level's largest drawing."""

_EMOJI = {
    **{name: str(number) for number, name in enumerate(NUMBER_NAMES)},
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "question": "❓",
    "x": "❌",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "triangular_flag_on_post": "🚩",
    "blue_square": "🟦",
    "green_square": "🟩",
    "brown_square": "🟫",
}
_PLAINER = str.maketrans("\u00a0\u202f│║┃", "  |||", "\ufe0f\ufe0e\u20e3\u200b\u200e\u200f")
_PLAINER |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # Full-width letters.
_WRAPPINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    f"(?ai):({'|'.join(_EMOJI)}):": lambda name: _EMOJI[name[1].lower()],
    r"^ *+(?:\[.\] *+){2,}+$": lambda boxes: boxes[0].replace("[ ]", "[□]"),
    r"\x1b\[[0-9;]{0,40}m": "",  # A terminal's colours.
    r"(?i)\[/?(?:code|pre|tt|quote)\]|</?(?:pre|code|tt)>|<br ?/?>$": "",
    r"^> ?(?!!)": "",  # A quotation.
    r"^[ \t]*```(?:[a-z]{2,12}$)?|```[ \t]*$": "",
}
_ROW_BREAKS = ("/", "\\n", ";", "|", ",", " ")
_ROW_AT_AN_ARROW = (r"(.*?)(?:<[-=<]|\s<|[←⬅⟵⇐◀👈])", r".*?(?:[-=]>|[→➡⟶⇒▶👉])(.*)")
_ROW_BESIDE_A_NOTE = (
    r"(.*?)(?:\(|//|\s(?:[-#–—]{1,3} ?)?[\[\"']?[^\W\d_]{2})",
    r"(.*?)\s[^\W\d_]{2}",
    r"\s*+(\S++)\s.*[a-z]{3}",
    r".*[^\W\d_] ?:(?![\d\s.,x-]*$)(.*)",
)
_LABEL = re.compile(
    r"(?i)\s*+(?:(?:row|riga|r|y) ?=?(\d{1,3})[|:) ]|([a-z])\.?[|:) ]|(\d{1,3}) ?[:)]"
    r"|(\d{1,3}) ?\|(?=[^|]*\|?\s*$)|(\d{1,3})\.? (?=\s*\S*\?\S*\s*$)(?=\s*\S{3}))"
)


def unwrapped(text: str) -> str:
    """Spells each emoji as one character, and takes off a forum's wrapping, line for line."""
    if len(text) <= LONGEST_TEXT:
        text = text.translate(_PLAINER)
        for wrapping, plain in _WRAPPINGS.items():
            text = re.sub(wrapping, plain, text, flags=re.MULTILINE)
    return text


def numbered(text: str) -> Iterable[tuple[int, str]]:
    lines = text.rstrip("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES or len(text) > LONGEST_TEXT:
        raise too_many_lines()
    return enumerate(lines, 1)


def rows_of(text: str, legend: Legend) -> list[Row]:
    return limited(legend.row(*line) for line in numbered(text))


def limited(rows: Iterable[Row]) -> list[Row]:
    found, cells = [], 0
    for row in rows:
        found.append(row)
        if (cells := cells + len(row.cells)) > _MOST_CELLS or len(found) > _MOST_LINES:
            raise too_many_lines()
    return found


def unfolded(rows: list[Row], legend: Legend) -> list[Row]:
    """Where a line break cannot be typed, or a page has lost it, the rows stand on one line."""
    if any(row.is_cells for row in rows):
        return rows
    for at, row in enumerate(rows[:MAX_SIDE]):
        # Numbers alone are a date or a size, and a space between two may be an open blank.
        if row.framed or re.fullmatch(r"[\d\s/;|,.-]*|[a-wyz\s]*", row.text):
            continue
        for mark in _ROW_BREAKS[: None if re.search(r"\D | \D", row.text.strip()) else -1]:
            parts = [legend.row(row.line, part) for part in row.text.strip(" /").split(mark)]
            if len(parts) > 1 and all(part.is_cells and len(part.cells) > 1 for part in parts):
                return [*rows[:at], *parts, *rows[at + 1 :]]
    return rows


def without_labels(rows: list[Row], legend: Legend) -> tuple[list[Row], set[int]]:
    """Takes off labels that are set apart, such as `1|` or `A`. Also returns their lines."""
    labels = {row.line: label for row in rows if (label := _LABEL.match(row.text))}
    bare = {line: legend.row(line, _after(label)) for line, label in labels.items()}
    bare = {line: row for line, row in bare.items() if 1 < len(row.cells) > 2 * len(row.unknown)}
    names = ["".join(labels[line].groups("")) for line in bare]
    if len(names) < 2 or not (in_order(names) or in_order(names[::-1])):
        return rows, set()
    return [bare.get(row.line, row) for row in rows], set(bare)


def _after(label: re.Match[str]) -> str:
    text = label.string[label.end() :]
    return "|" * (label[0].endswith("|") and text.rstrip().endswith("|")) + text


def in_order(names: list[str]) -> bool:
    """Labels are letters from A, or numbers from 0 or 1, perhaps by their last digit alone."""
    names = [name.lower().lstrip("0") or "0" for name in names]
    places = range(len(names))
    return names == [chr(ord("a") + place) for place in places] or any(
        names == [str((start + place) % wrap) for place in places]
        for start in (0, 1)
        for wrap in (10, 1000)
    )


def without_notes(rows: list[Row], legend: Legend) -> tuple[list[Row], dict[int, Row]]:
    """Finds the row in a line such as `12?? <- here`. Also returns those lines as they were."""

    def parts(row: Row, patterns: tuple[str, ...]) -> list[Row]:
        found = (re.match(pattern, row.text) for pattern in patterns)
        tried = (legend.row(row.line, part[1].rstrip()) for part in found if part)
        return [part for part in tried if part.is_cells and len(part.cells) > 1]

    def look(row: Row) -> tuple[int, bool]:
        return len(row.cells), row.is_separated

    odd = [row for row in rows if row.unknown and not (row.framed or is_spelled(row, legend))]
    beside = {row.line: parts(row, _ROW_BESIDE_A_NOTE) for row in odd}
    clean = [row for row in rows if row.is_cells]
    looks = Counter(map(look, clean or [found[0] for found in beside.values() if found]))
    usual = max(looks, key=looks.__getitem__) if clean or looks.total() > 1 else None
    # Above a board of mines and dots, "2024 final" is a title.
    has_digits = not clean or any(re.search(r"[\d?H]", row.text) for row in clean)
    bare: dict[int, Row] = {}
    for row in odd:
        # What an arrow points at is a row, so one of the wrong width is refused further on.
        found = parts(row, _ROW_AT_AN_ARROW) + [
            part
            for part in beside[row.line]
            if look(part) == usual
            and not re.fullmatch(r"\s*(?!(.)\1+$)[A-Za-z][a-wyz]+[,.?]?", part.text)  # "Oh", "off"
            and (has_digits or not part.text.strip().isdigit())
        ]
        bare |= {row.line: found[0]} if found else {}
    return [bare.get(row.line, row) for row in rows], {r.line: r for r in odd if r.line in bare}


def is_spelled(row: Row, legend: Legend) -> bool:
    """Each character is a mark, so the line's spaces may be open blanks."""
    return legend.keys() >= set(row.text)
