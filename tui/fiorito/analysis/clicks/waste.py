"""This module finds the clicks that a game could have done without.

No click is counted twice, so the player could have saved them all together.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judge
from fiorito.game.game import Game, State
from fiorito.game.move import CLICKS, Action, Move
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION
from fiorito.game.shape import Cell


class Kind(StrEnum):
    UNUSED_FLAG = "unused_flag"
    EMPTY_CHORD = "empty_chord"
    MISSED_CHORD = "missed_chord"
    IDLE_CLICK = "idle_click"
    """This is any other click that changed nothing."""


class Waste(NamedTuple):
    number: int
    """This is the place in the log of the first move concerned."""
    kind: Kind
    clicks: int
    """The cheaper way saves this many."""
    cell: Cell | None
    """This is the cell that was clicked, or for a missed chord, the number to chord."""
    flags: tuple[Cell, ...] = ()
    """A missed chord first needed these flags."""
    opens: tuple[Cell, ...] = ()
    """The player opened these cells one by one, where the chord would have opened them all."""


def wasted_clicks(whole: Game, budget: Budget | None = None) -> list[Waste]:
    budget = budget or Budget()
    game = whole.until(whole.given)
    flags, chords, found = _Flags(game), _MissedChords(whole, game, budget), []
    for number, move in enumerate(whole.moves[whole.given :], whole.given):
        budget.poll()
        if missed := chords.instead_of(number):
            found.append(missed)
            flags.use_around(missed.cell)
        game.play(move)
        if game.changed is not None:
            found += flags.follow(number, move)
        elif move.action in CLICKS:
            kind = Kind.EMPTY_CHORD if move.action == Action.CHORD else Kind.IDLE_CLICK
            found.append(Waste(number, kind, 1, move.cell))
    return sorted([*found, *flags.left_unused()], key=lambda waste: waste.number)


def _face(game: Game, cell: Cell) -> int:
    return game.faces(cell, cell + 1)[0]


class _Flags:
    """This follows each flag until a chord uses it, or it is taken off."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._unused: dict[Cell, Waste] = {}

    def use_around(self, number: Cell | None) -> None:
        for cell in self._game.level.size.neighbours(number or 0):
            if _face(self._game, cell) == FLAG:
                self._unused.pop(cell, None)

    def follow(self, number: int, move: Move) -> Iterator[Waste]:
        """Takes note of a move that changed the field, and yields the flags that it took off."""
        game, unused = self._game, self._unused
        if move.action == Action.CHORD:
            self.use_around(move.cell)
        for cell, before in game.changed or ():
            if move.action in (Action.FLAG, Action.FLAG_AROUND):
                if cell in unused:
                    unused[cell] = unused[cell]._replace(clicks=unused[cell].clicks + 1)
                elif before[0] == COVERED:
                    unused[cell] = Waste(number, Kind.UNUSED_FLAG, 1, cell)
            if cell in unused and _face(game, cell) not in (FLAG, QUESTION):
                yield unused.pop(cell)

    def left_unused(self) -> Iterator[Waste]:
        """A flag is not blamed if the rules asked for it, or if a chord might yet have used it."""
        game, size = self._game, self._game.level.size
        for cell, waste in self._unused.items():
            if _face(game, cell) == FLAG:
                if game.rules.win_needs_flags:
                    continue
                around = size.near([cell, *size.neighbours(cell)])
                if game.state != State.WON and any(_face(game, c) == COVERED for c in around):
                    continue
            yield waste


class _MissedChords:
    """This looks, before each open, for a chord that would have spared it and some later ones.

    The board only proposes a chord. It counts if the numbers on show nearby proved it safe.
    """

    def __init__(self, whole: Game, game: Game, budget: Budget) -> None:
        self._moves, self._game, self._judge = whole.moves, game, Judge(budget)
        self._opens: dict[Cell, list[int]] = defaultdict(list)
        """Each cell has the moves that opened it by itself, and that no chord has yet spared."""
        ahead = whole.until(0)
        for number, move in enumerate(whole.moves):
            budget.poll()
            ahead.play(move)
            if move.action == Action.OPEN and move.cell is not None and ahead.changed:
                self._opens[move.cell].append(number)

    def instead_of(self, number: int) -> Waste | None:
        game, move = self._game, self._moves[number]
        if move.cell is None or number not in self._opens.get(move.cell, ()):
            return None
        beside = game.level.size.neighbours(move.cell)
        options = (self._chord_on(cell, number) for cell in beside if _face(game, cell) in DIGITS)
        for waste, safe in sorted(filter(None, options), key=lambda option: -option[0].clicks):
            position = game.position
            if all(self._judge.plainly_safe(position, cell) for cell in safe):
                for cell in waste.opens:
                    del self._opens[cell][bisect_left(self._opens[cell], number)]
                return waste
        return None

    def _chord_on(self, cell: Cell, number: int) -> tuple[Waste, list[Cell]] | None:
        """If chording here saves clicks, gives the saving and all that the chord would open."""
        game = self._game
        assert game.board
        faces = {near: _face(game, near) for near in game.level.size.neighbours(cell)}
        loose = [near for near, face in faces.items() if face in (COVERED, QUESTION)]
        flags = tuple(near for near in loose if near in game.board.mines)
        safe = [near for near in loose if near not in flags]
        opens = tuple(near for near in safe if max(self._opens.get(near, ()), default=-1) >= number)
        # A question mark takes two clicks to become a flag.
        saved = len(opens) - 1 - sum(1 + (faces[near] == QUESTION) for near in flags)
        no_wrong_flag = [*faces.values()].count(FLAG) + len(flags) == _face(game, cell) - BLANK
        if saved > 0 and no_wrong_flag:
            return Waste(number, Kind.MISSED_CHORD, saved, cell, flags, opens), safe
        return None
