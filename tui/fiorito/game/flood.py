"""This module opens a cell, and everything that a blank opens with it.

Where the shape allows, the flood takes whole runs of a row at a time, found and copied by bytes
methods, so its cost in Python follows the outline of the opening and not its area.
"""

import re
from typing import TypeAlias

from fiorito.game.board import Board
from fiorito.game.position import BLANK, COVERED, QUESTION
from fiorito.game.shape import Cell

Patch: TypeAlias = tuple[Cell, bytes]
"""A patch holds where a run of changed cells starts, and the faces that it had before."""

_CAN_OPEN = re.compile(rb"[H?]+")
_BLANKS_OR_NUMBERS = re.compile(rb"(0+)|[^0]+")


def uncover(board: Board, faces: bytearray, cell: Cell) -> list[Patch]:
    """Opens a safe cell in `faces`. Flags stop the flood and stay."""
    size, secret = board.size, board.faces
    patches: list[Patch] = []

    def show(start: Cell, stop: Cell) -> None:
        patches.append((start, bytes(faces[start:stop])))
        faces[start:stop] = secret[start:stop]

    if secret[cell] != BLANK:
        show(cell, cell + 1)
        return patches

    blanks = [cell]
    while blanks:
        blank = blanks.pop()
        if faces[blank] not in (COVERED, QUESTION):
            continue
        row, end = size.chain(blank)
        start = row + max(len(secret[row:blank].rstrip(b"0")), len(faces[row:blank].rstrip(b"H?")))
        stop = end - max(len(secret[blank:end].lstrip(b"0")), len(faces[blank:end].lstrip(b"H?")))
        show(start, stop)
        for left, right in size.around(start, stop):
            for covered in _CAN_OPEN.finditer(faces, left, right):
                for run in _BLANKS_OR_NUMBERS.finditer(secret, *covered.span()):
                    if run[1]:
                        blanks.append(run.start())
                    else:
                        show(*run.span())
    return patches
