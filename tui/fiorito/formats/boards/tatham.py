"""This module handles the game IDs and saved games of Simon Tatham's Mines."""

import re
from hashlib import sha1
from itertools import islice

from fiorito.formats.binary import cut_short, reading, wrong_value
from fiorito.formats.content import LoadedPosition, as_position
from fiorito.formats.limits import MAX_EVENTS, too_long
from fiorito.formats.text import without_spaces
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell, Shape
from fiorito.game.size import Size
from fiorito.language import _

_START = re.compile(r"\s*(\d{1,9})(?:x(\d{1,9}))?(?:n\d{1,9})?a?(?:X\d{1,9}Y\d{1,9})?([:#])")
_DESCRIPTION = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]*)")
_SAVED = re.compile(r"^(PARAMS|DESC|PRIVDESC|GAME|STATEPOS) *:\d+:(.*)$", re.MULTILINE)
_SAVED_HEAD = 200_000
"""A saved game names its board before its moves, and even the largest fits in this much."""
_STEP = re.compile(r"^(MOVE|SOLVE|RESTART) *:(\d{1,9}):(.*)$", re.MULTILINE)
_CLICK = re.compile(r"([OFC])(\d{1,9}),(\d{1,9})")
_ACTIONS = {"O": Action.OPEN, "F": Action.FLAG, "C": Action.CHORD}


def recognises(text: str) -> bool:
    return bool(_START.match(text)) or text.lstrip().startswith("SAVEFILE:")


def read(text: str) -> Setup | LoadedPosition:
    if _START.match(text):
        return _read_id(text)
    saved = {key: value.strip() for key, value in _SAVED.findall(text, 0, _SAVED_HEAD)}
    is_mines = saved.get("GAME") == "Mines"
    setup = _read_id(f"{saved.get('PARAMS')}:{saved.get('DESC')}" * is_mines)
    with reading(_("Tatham saved game")):
        # A game dealt at its first click has a private description, and that click as a move.
        steps = _standing_steps(text, saved.get("STATEPOS"))
        return _as_saved(setup, _played(setup, steps, begun="PRIVDESC" not in saved))


def _standing_steps(text: str, state: str | None) -> list[tuple[str, str]]:
    """States count from 1, and the steps beyond the saved state were undone."""
    if state is not None and not re.fullmatch(r"[1-9]\d{0,8}", state):
        raise wrong_value("STATEPOS")
    if text.count("\n") + text.count(";") > MAX_EVENTS:
        raise too_long()
    count, steps = int(state) - 1 if state else None, []
    for step in islice(_STEP.finditer(text), count):
        if len(step[3]) < int(step[2]):
            raise cut_short()
        steps.append((step[1], step[3].strip()))
    if count and len(steps) < count:
        raise cut_short()
    return steps


def _played(setup: Setup, steps: list[tuple[str, str]], begun: bool) -> Game:
    restart = max((at + 1 for at, (kind, _v) in enumerate(steps) if kind == "RESTART"), default=0)
    game, size = Game(setup.level, board=setup.board), setup.level.size
    if (begun or restart) and setup.first is not None:
        game.play(Move(0, Action.OPEN, setup.first))
    for kind, clicks in steps[restart:]:
        if kind == "SOLVE":  # That shows the whole board, so no position is left.
            return game.until(0)
        for click in filter(None, clicks.split(";")):
            if not (parts := _CLICK.fullmatch(click)):
                raise wrong_value(kind)
            game.play(Move(0, _ACTIONS[parts[1]], size.cell(int(parts[2]), int(parts[3]))))
    return game


def _as_saved(setup: Setup, game: Game) -> Setup | LoadedPosition:
    """A game that has not gone past its first click is only a board."""
    if not game.opened or game.position == as_position(setup):
        return setup
    lost = (_("The mines that its lost game showed are covered again."),) * bool(game.fatal)
    diagram = Diagram.of(game.position)
    return LoadedPosition(
        diagram, setup.board, lost, first=setup.first, under_way=game.progress < 1
    )


def _read_id(text: str) -> Setup:
    with reading(_("Tatham game ID")):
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


def _masked(bitmap: bytes, size: Shape, undo: bool) -> bytes:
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
