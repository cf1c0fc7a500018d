"""A chat board has an emoji for each cell, between the bars of a spoiler if it is covered."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from fiorito.formats import layout, notes, rows
from fiorito.formats.content import Seen, as_diagram, board_in_play, with_remarks
from fiorito.formats.rows import Row
from fiorito.game.board import MINE, Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, COVERED
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_NAMED = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)} | {
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
    "brown_square": "🟫",
    "question": "❓",
    "triangular_flag_on_post": "🚩",
    "x": "❌",
}
_NAME = re.compile(f":({'|'.join(_NAMED)}):", re.IGNORECASE | re.ASCII)
_SPOILER = r"\|\|([^|\n]{1,40}?)\|\||>!([^!\n]{1,40}?)!<"
_HAS_SPOILER = re.compile(_SPOILER)
_CELL = re.compile(rf"{_SPOILER}|(:\w{{1,40}}:|\S)")
_PLAINER = str.maketrans("\u00a0\u202f", "  ", "\ufe0f\ufe0e\u20e3\u200b\u200e\u200f")
_PLAINER |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # Full-width letters.
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")
_QUOTED = re.compile(r"^> ?(?!!)", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```(?:[a-z]{2,12}$)?|```[ \t]*$", re.MULTILINE)
_TAG = re.compile(r"\[/?(?:code|pre|tt|quote)\]|</?(?:pre|code|tt)>|<br ?/?>$", re.I | re.M)
_BOXES = re.compile(r"^ *+(?:\[.\] *+){2,}+$", re.MULTILINE)
"""In a row such as [ ][1][ ], an empty box is a square like any other."""
_LONGEST = 6_000_000

_Run: TypeAlias = list[tuple[Row, list[bool]]]
"""These rows follow each other, and each says which of its cells are open."""


def plain_marks(text: str) -> str:
    """Spells each emoji as one character, and takes off a chat's quoting, line for line."""
    if len(text) > _LONGEST:
        return text
    text = _NAME.sub(lambda name: _NAMED[name[1].lower()], text.translate(_PLAINER))
    text = _BOXES.sub(lambda boxes: boxes[0].replace("[ ]", "[□]"), text)
    return _FENCE.sub("", _QUOTED.sub("", _TAG.sub("", _COLOUR.sub("", text))))


def recognises(text: str) -> bool:
    """Bars also separate the cells of a table, where an empty cell makes a pair of them."""
    if not (first := _HAS_SPOILER.search(text)):
        return False
    end = text.find("\n", first.end())
    line = text[text.rfind("\n", 0, first.start()) + 1 : end if end > 0 else None]
    return "|" not in _HAS_SPOILER.sub("", line[:20_000])


def read(text: str) -> Iterator[Setup | Seen]:
    """Boards are parted by a title or a blank line, unless they only make sense as one."""
    runs: list[_Run] = [[]]
    skipped = set()
    lines = map(_CELL.findall, _limited(text))
    for number, found in enumerate(lines, 1):
        row = Row(number, [(a or b or bare).strip(" `") for a, b, bare in found])
        is_open = [bool(bare) for _a, _b, bare in found]
        if row.cells and (3 * len(row.strays) <= len(row.cells) or 2 * sum(is_open) <= len(found)):
            runs[-1].append((row, is_open))
            continue
        if row.cells:
            skipped.add(number)
        if runs[-1]:
            runs.append([])
    runs = [run for run in runs if run]
    if len({len(row.cells) for run in runs for row, _is_open in run}) == 1 and (
        min(map(len, runs)) == 1 or not all(map(_fits, runs))
    ):
        runs = [[line for run in runs for line in run]]
    for run in runs:
        first, last = run[0][0].line, run[-1][0].line
        step = run[1][0].line - first if len(run) > 1 else 2
        beside = [line for line in range(first - step, last + step + 1) if line in skipped]
        yield with_remarks(_board(run), *notes.left_out(beside))


def _fits(run: _Run) -> bool:
    try:
        _board(run)
    except FioritoError:
        return False
    return True


def _board(run: _Run) -> Setup | Seen:
    board = layout.read([row for row, _is_open in run])
    bare = (bare for _row, is_open in run for bare in is_open)
    pairs = zip(board.faces, bare, strict=True)
    faces = bytes(face if is_open and face != MINE else COVERED for face, is_open in pairs)
    return board_in_play(board, faces)


def _limited(text: str) -> list[str]:
    if len(text) > _LONGEST // 3:
        raise rows.too_large()
    return rows.lines_of(text)


def write(board: Board, first: Cell | None) -> bytes:
    """With no first cell, the opening nearest to the centre is the one uncovered."""
    if first is None or first in board.mines:
        blanks = (cell for cell, face in enumerate(board.faces) if face == BLANK)
        first = board.size.nearest(blanks, board.size.centre)
    seen = as_diagram(Setup.of_layout(board, first)).faces

    def spelled(face: int, shown: int) -> str:
        emoji = ":bomb:" if face == MINE else f":{_NUMBER_NAMES[face - BLANK]}:"
        return emoji if shown == face else f"||{emoji}||"

    lines = zip(board.size.rows(board.faces), board.size.rows(seen), strict=True)
    return "".join(" ".join(map(spelled, *line)) + "\n" for line in lines).encode()
