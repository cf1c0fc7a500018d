"""Other programs record the mouse. This turns their events into moves, by their rules."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeAlias

from fiorito.formats.limits import MAX_EVENTS, MAX_MS, too_long
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.position import DIGITS
from fiorito.game.replay import POINTS_A_CELL, Point, Replay
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell
from fiorito.language import _

Event: TypeAlias = tuple[int, str, int, int]
"""An event holds milliseconds, a code as RAWVF spells it, and the pointer's place in pixels."""

UNPLAYABLE_MODES = {2, *range(11, 17)}
"""These are EVF's numbers for cheating, and for variants in which chords set each other off."""
GUESS_MODES = {9: Guesses.FAIR, 10: Guesses.FORGIVING}
"""In these, mines move when the player guesses."""
KNOWN_BOARD_MODE = 1
"""Other programs call this UPK, for unfair prior knowledge."""


class Mode(NamedTuple):
    """This is what a file says of how its game was played."""

    guesses: Guesses = Guesses.CHANCE
    assist: Action | None = None
    """No event records this help, so it is logged before the first move."""
    left_click_chords: bool = False


_STANDARD = Mode()


def read_mode(mode: int) -> Mode:
    if mode in UNPLAYABLE_MODES:
        raise FioritoError(
            _("It is of a variant with other rules (mode {mode}).").format(mode=mode)
        )
    assist = Action.DUMP if mode == KNOWN_BOARD_MODE else None
    return Mode(GUESS_MODES.get(mode, Guesses.CHANCE), assist)


def with_guesses(mode: Mode, rule: bytes) -> Mode:
    """Our exports name the rule in words, where the format's own mode cannot."""
    name = rule.lower().decode("latin-1")
    return mode._replace(guesses=Guesses(name)) if name in list(Guesses) else mode


def unknown_event(code: int) -> FioritoError:
    return FioritoError(_("It has an event of unknown kind, {code}.").format(code=code))


def replay_of(
    board: Board,
    marks: bool,
    pixels: int,
    events: Iterable[Event],
    player: str,
    program: str,
    started_ms: int | None,
    mode: Mode = _STANDARD,
) -> Replay:
    if pixels < 1:
        raise FioritoError(_("Its cells have no size."))
    events = list(islice(events, MAX_EVENTS + 1))  # Counting is much quicker than playing.
    if len(events) > MAX_EVENTS:
        raise too_long()
    rules = Rules(question_marks=marks, guesses=mode.guesses)
    setup, size, path = replace(Setup.of_layout(board), rules=rules), board.size, list[Point]()
    mouse = _Mouse(Game(setup.level, rules, board), mode)
    started, ms = None, 0
    for when, code, x, y in events:
        if started is not None:
            ms = max(ms, when - started)
        if ms > MAX_MS:
            raise too_long()
        if mouse.game.over:
            continue
        point = Point(ms, x * POINTS_A_CELL // pixels, y * POINTS_A_CELL // pixels)
        if not path or point[1:] != path[-1][1:]:
            path.append(point)
        if code != "mv":
            inside = size.holds(x // pixels, y // pixels)
            mouse.take(code, ms, size.cell(x // pixels, y // pixels) if inside else None)
            if started is None and mouse.game.first_cell is not None:
                started = when
    game = Game.replayed(setup.level, setup.rules, board, filter(None, mouse.moves))
    time_ms = game.time_ms if game.over else ms
    return Replay(setup, game, time_ms, tuple(path), player, program, started_ms=started_ms)


class _Mouse:
    """The mouse remembers which buttons are down, and what they have already done."""

    def __init__(self, game: Game, mode: Mode) -> None:
        self.game = game
        self.moves: list[Move | None] = [Move(0, mode.assist)] if mode.assist else []
        self._left_click_chords = mode.left_click_chords
        self._left = self._right = self._shift = self._chorded = False
        self._idle: int | None = None
        """This right click marked nothing, so it is no click if it turns into a chord."""

    def take(self, code: str, ms: int, cell: Cell | None) -> None:
        if code in ("l", "r"):
            code += "r" if (self._left if code == "l" else self._right) else "c"
        if code in ("lc", "sc", "cc"):
            self._left = True
            self._shift |= code == "sc"
            self._right |= code == "cc"
        elif code == "rc":
            if not (self._left or self._right):
                self._play(ms, Action.FLAG, cell)
                self._idle = len(self.moves) - 1 if self.game.changed is None else None
            self._right = True
        elif code == "lr" and self._left:
            self._release_left(ms, cell)
        elif code == "rr" and self._right:
            if self._left:
                self._chord_with_both(ms, cell)
                self._chorded = True
            self._right, self._idle = False, None
        elif code == "mr":
            self._chord(ms, cell)
        elif code == "pf":
            self._play(ms, Action.FLAG, cell)
        elif code == "mt":
            self._play(ms, Action.MARKS, None)

    def _release_left(self, ms: int, cell: Cell | None) -> None:
        if self._right:
            self._chord_with_both(ms, cell)
        elif (self._shift or self._chords_by_itself(cell)) and not self._chorded:
            self._chord(ms, cell)
        elif not self._chorded:
            self._play(ms, Action.OPEN, cell)
        self._left = self._shift = self._chorded = False

    def _chords_by_itself(self, cell: Cell | None) -> bool:
        if not self._left_click_chords or cell is None:
            return False
        return self.game.faces(cell, cell + 1)[0] in DIGITS

    def _chord_with_both(self, ms: int, cell: Cell | None) -> None:
        if self._idle is not None:
            self.moves[self._idle], self._idle = None, None
        self._chord(ms, cell)

    def _chord(self, ms: int, cell: Cell | None) -> None:
        if cell is not None:
            self._play(ms, Action.CHORD, cell)

    def _play(self, ms: int, action: Action, cell: Cell | None) -> None:
        self.moves.append(move := Move(ms, action, cell))
        self.game.play(move)
