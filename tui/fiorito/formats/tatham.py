"""This module handles the game IDs and saved games of Simon Tatham's Mines."""

import re
from hashlib import sha1

from fiorito.formats.binary import reading
from fiorito.formats.text import without_spaces
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.size import Cell, Size
from fiorito.language import _

_START = re.compile(r"\s*(\d{1,9})(?:x(\d{1,9}))?(?:n\d{1,9})?a?(?:X\d{1,9}Y\d{1,9})?([:#])")
_DESCRIPTION = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]*)")
_SAVED = re.compile(r"^(PARAMS|DESC|GAME) *:\d+:(.*)$", re.MULTILINE)
_SAVED_HEAD = 200_000
"""A saved game names its board before its moves, and even the largest fits in this much."""


def recognises(text: str) -> bool:
    return bool(_START.match(text)) or text.lstrip().startswith("SAVEFILE:")


def read(text: str) -> Setup:
    with reading(_("Tatham game ID")):
        if not _START.match(text):
            saved = {key: value.strip() for key, value in _SAVED.findall(text, 0, _SAVED_HEAD)}
            text = f"{saved.get('PARAMS')}:{saved.get('DESC')}" * (saved.get("GAME") == "Mines")
        start = _START.match(text)
        if not start:
            raise FioritoError(_("The saved game is cut short, or is not of Mines."))
        rest = without_spaces(text[start.end() :])
        if start[3] == "#" or rest.startswith("r"):
            raise FioritoError(_("It holds no layout yet: copy the game ID after the first click."))
        size, parts = Size(int(start[1]), int(start[2] or start[1])), _DESCRIPTION.fullmatch(rest)
        digits = (size.area + 3) // 4
        if not parts or len(parts[4]) != digits:
            message = _("For {size} it should end in {digits} hex digits.")
            raise FioritoError(message.format(size=size, digits=digits))
        bitmap = bytes.fromhex(parts[4] + "0" * (digits % 2))
        board = Board.from_bitmap(
            size, _masked(bitmap, size, undo=True) if parts[3] == "m" else bitmap
        )
        first = size.cell(int(parts[1]), int(parts[2])) if parts[1] else None
        if first in board.mines:
            raise FioritoError(_("Its first cell is a mine, so part of it must be mistyped."))
        return Setup.of_layout(board, first)


def write(board: Board, first: Cell | None) -> bytes:
    size = board.size
    start = "" if first is None else "{},{},".format(*size.xy(first))
    digits = _masked(board.bitmap(), size, undo=False).hex()[: (size.area + 3) // 4]
    return f"{size}:{start}m{digits}\n".encode()


def _masked(bitmap: bytes, size: Size, undo: bool) -> bytes:
    """Each half in turn is mixed with a stream that the other half seeds."""
    halves = [bytearray(bitmap[: len(bitmap) // 2]), bytearray(bitmap[len(bitmap) // 2 :])]
    for turn in (1, 0) if undo else (0, 1):
        half, seeded = halves[turn], sha1(halves[1 - turn], usedforsecurity=False)
        for start in range(0, len(half), 20):
            block = seeded.copy()
            block.update(str(start // 20).encode())
            mixed = zip(half[start : start + 20], block.digest(), strict=False)
            half[start : start + 20] = bytes(a ^ b for a, b in mixed)
        halves[1][-1] &= 0xFF << -size.area % 8
    return bytes(halves[0] + halves[1])
