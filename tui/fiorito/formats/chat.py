"""A chat board has an emoji for each cell, between the bars of a spoiler if it is covered."""

import re
from collections.abc import Iterator

from fiorito.formats import layout, rows
from fiorito.formats.content import Seen, as_diagram, board_in_play
from fiorito.formats.marks import IN_A_BOARD
from fiorito.formats.rows import Row
from fiorito.game.board import MINE, Board
from fiorito.game.position import BLANK, COVERED
from fiorito.game.setup import Setup
from fiorito.game.size import Cell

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
_NAME = re.compile(f":({'|'.join(_NAMED)}):")
_SPOILER = r"\|\|([^|\n]{1,40}?)\|\||>!([^!\n]{1,40}?)!<"
_HAS_SPOILER = re.compile(_SPOILER)
_CELL = re.compile(rf"{_SPOILER}|(:\w{{1,40}}:|\S)")
_PLAINER = str.maketrans("\u00a0\u202f", "  ", "\ufe0f\ufe0e\u20e3\u200b\u200e\u200f")
_QUOTED = re.compile(r"^> ?(?!!)", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```(?:[a-z]{2,12}$)?|```[ \t]*$", re.MULTILINE)
_LONGEST = 6_000_000


def plain_marks(text: str) -> str:
    """Spells each emoji as one character, and takes off a chat's quoting, line for line."""
    if len(text) > _LONGEST:
        return text
    text = _NAME.sub(lambda name: _NAMED[name[1]], text.translate(_PLAINER))
    return _FENCE.sub("", _QUOTED.sub("", text))


def recognises(text: str) -> bool:
    """Bars also separate the cells of a table, where an empty cell makes a pair of them."""
    if not (first := _HAS_SPOILER.search(text)):
        return False
    end = text.find("\n", first.end())
    line = text[text.rfind("\n", 0, first.start()) + 1 : end if end > 0 else None]
    return "|" not in _HAS_SPOILER.sub("", line[:20_000])


def read(text: str) -> Iterator[Setup | Seen]:
    """Boards are parted by a title or a blank line, unless every row has one after it."""
    runs: list[list[tuple[Row, list[bool]]]] = [[]]
    lines = map(_CELL.findall, _limited(text))
    for number, found in enumerate(lines, 1):
        row = Row(number, [(a or b or bare).strip(" `") for a, b, bare in found])
        is_open = [bool(bare) for _a, _b, bare in found]
        if row.cells and (3 * len(row.strays) <= len(row.cells) or 2 * sum(is_open) <= len(found)):
            runs[-1].append((row, is_open))
        elif runs[-1]:
            runs.append([])
    if all(len(run) < 2 for run in runs):
        runs = [[line for run in runs for line in run]]
    for run in filter(None, runs):
        board = layout.read([row for row, _is_open in run])
        shown = (
            bare and IN_A_BOARD[cell] != "*"
            for row, is_open in run
            for cell, bare in zip(row.cells, is_open, strict=True)
        )
        faces = bytes(f if bare else COVERED for f, bare in zip(board.faces, shown, strict=True))
        yield board_in_play(board, faces)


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
