"""Each move is stored as it is made."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fiorito.formats.replays import saved_setup
from fiorito.game.board import Board
from fiorito.game.category import Category, RecordEffect, Result
from fiorito.game.game import Game
from fiorito.game.live_game import LiveGame
from fiorito.game.metrics import Score
from fiorito.game.move import Action, Move
from fiorito.game.setup import Origin, Setup
from fiorito.language import _
from fiorito.storage import run_memory
from fiorito.storage.database import Database, NotSaved
from fiorito.storage.history import History, Saved

_NAME = "unopened"
# A game that another command looked into stays assisted, whatever its own log says.
# `decided` rises even if the system's clock is put back, because it orders a streak.
_UPDATE = """
    UPDATE games SET played = :now, result = :result, time_ms = :time_ms,
        bbbv = :bbbv, solved = :solved, clicks = :clicks, flagged = :right > 0, paused = :paused,
        assisted = assisted OR :assisted,
        standing = CASE WHEN assisted AND :standing = 'W' THEN 'H' ELSE :standing END,
        decided = coalesce(decided, CASE WHEN :standing != '' THEN max(:now, (
            SELECT coalesce(max(decided), 0) + 1 FROM games AS earlier
            WHERE earlier.league = games.league AND earlier.standing != ''
        )) END)
    WHERE id = :id AND seat = :seat
"""
# Most moves change nothing else, and this touches no index.
_TICK = "UPDATE games SET played = :now, time_ms = :time_ms WHERE id = :id AND seat = :seat"


class Unopened(NamedTuple):
    setup: Setup
    game: Game


def worth_keeping(game: Game) -> bool:
    """A field with no board and no flag is the same as any new one."""
    return game.first_cell is None and bool(game.board or game.moves)


def store(database: Database, setup: Setup, game: Game) -> None:
    values = {
        "setup": saved_setup.write(setup),
        "mines": game.board and game.board.bitmap().hex(),
        "moves": [(move.action.value, move.cell) for move in game.moves],
    }
    run_memory.store(database, _NAME, values, is_work=False)


def claim(database: Database) -> Unopened | None:
    return run_memory.claim(database, _NAME, _read)


def forget(database: Database) -> None:
    run_memory.forget(database, _NAME)


def _read(values: dict[str, Any]) -> Unopened:
    setup, mines = saved_setup.read(values["setup"]), values["mines"]
    board = Board.from_bitmap(setup.level.size, bytes.fromhex(mines)) if mines else None
    moves = [Move(0, Action(action), cell) for action, cell in values["moves"]]
    return Unopened(
        replace(setup, board=board), Game.replayed(setup.level, setup.rules, board, moves)
    )


@dataclass
class _Saving:
    """A live game, and how much of it is in the history."""

    live_game: LiveGame
    generation: int
    id: int | None = None
    moves: int = 0
    outcome: object = None
    board: Board | None = None
    left_at_ms: int | None = None
    abandoned: bool = False


class Autosave:
    """Writes whatever is not yet stored, so a write that fails is made good by the next."""

    def __init__(self, history: History, hosted: bool = False, beside: bool = False) -> None:
        """With `hosted`, the player is a host's visitor. A race is saved `beside` their game."""
        self._history, self._database, self._hosted = history, history.database, hosted
        self._slots: list[_Saving] = []
        self._unopened: object = False if beside else None

    @property
    def id(self) -> int | None:
        """The game in hand has an id once it is stored."""
        return self._slots[-1].id if self._slots else None

    @property
    def behind(self) -> bool:
        return any(
            slot.live_game.game.first_cell is not None
            and (slot.moves < len(slot.live_game.game.moves) or slot.outcome != _outcome(slot))
            for slot in self._slots
        )

    def holds(self, id: int) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND seat = ?"
        return id == self.id and bool(self._database.rows(query, id, self._database.run))

    def claim(self, id: int, only_if_free: bool = False) -> Saved | None:
        """Takes an unfinished game for this copy. One that was playing it can no longer write."""
        database, query = self._database, "SELECT seat, played FROM games WHERE id = ?"
        taking = "UPDATE games SET seat = ? WHERE id = ? AND played = ?"
        try:
            with database.writing() as connection:
                for run, played in connection.execute(query, [id]).fetchall():
                    if only_if_free and database.is_playing(run):
                        return None
                    connection.execute(taking, [database.run, id, played])
        except NotSaved:  # It is taken once that is possible, unless it was played meanwhile.
            if rows := database.rows(query, id):
                database.store(
                    None,
                    lambda later: later.execute(taking, [database.run, id, rows[0][1]]),
                    is_work=False,
                )
        return self._history.load(id)

    def leave(self, for_id: int | None = None) -> None:
        """Another game is about to start, which abandons this one if it is under way."""
        if self._slots:
            slot = self._slots[-1]
            if for_id is not None and for_id == slot.id:
                self._slots.pop()
            else:
                slot.abandoned, slot.left_at_ms = slot.live_game.under_way, slot.live_game.clock.ms

    def follow(self, live_game: LiveGame, id: int | None = None) -> None:
        slot = _Saving(live_game, self._database.generation, id)
        if id is not None:
            stored = self._database.rows("SELECT count(*) FROM moves WHERE game = ?", id)
            slot.moves, slot.board = stored[0][0] if stored else 0, live_game.game.board
        self._slots.append(slot)
        self.save()

    def save(self) -> None:
        with suppress(NotSaved):
            self._database.catch_up()
            while len(self._slots) > 1:
                self._store(self._slots[0])
                del self._slots[0]
            for slot in self._slots:
                self._store(slot)
                self._store_unopened(slot.live_game)
            self._database.caught_up()

    def _store_unopened(self, live_game: LiveGame) -> None:
        game = live_game.game
        now = worth_keeping(game) and (live_game, len(game.moves))
        if now != self._unopened:
            if now:
                store(self._database, live_game.setup, game)
            else:
                forget(self._database)
            self._unopened = now

    def _store(self, slot: _Saving) -> None:
        game = slot.live_game.game
        if game.first_cell is None:
            return
        self._database.was_given_work = True
        if slot.generation != self._database.generation:
            slot.generation, slot.id, slot.moves = self._database.generation, None, 0
        with self._database.writing() as connection:
            id, stored = slot.id, slot.moves
            if id is not None and not self._update(connection, slot, id):
                if stored == len(game.moves):
                    return
                if not self._take_back(connection, slot, id):
                    self._continue_as_practice(slot.live_game)
                    id = None
            if id is None:
                id, stored = self._insert(connection, slot.live_game), 0
                self._update(connection, slot, id)
            elif game.board and game.board is not slot.board:  # A guess has moved mines.
                moved = [game.board.bitmap(), id]
                connection.execute("UPDATE boards SET mines = ? WHERE game = ?", moved)
            log = enumerate(game.moves[stored:], stored)
            connection.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
                [(id, number, move.ms, move.action.value, move.cell) for number, move in log],
            )
        slot.board, before = game.board, slot.outcome
        slot.id, slot.moves, slot.outcome = id, len(game.moves), _outcome(slot)
        if (game.over or slot.abandoned) and slot.outcome != before:
            self._database.settle()

    def _take_back(self, connection: sqlite3.Connection, slot: _Saving, id: int) -> bool:
        """A mere look from another of the player's devices must not cost a try in the club."""
        connection.execute(
            "UPDATE games SET seat = ? WHERE id = ? AND result = 'unfinished' AND club_board "
            "AND (SELECT count(*) FROM moves WHERE game = id) = ?",
            [self._database.run, id, slot.moves],
        )
        return self._update(connection, slot, id)

    def _continue_as_practice(self, live_game: LiveGame) -> None:
        live_game.setup = replace(live_game.setup, origin=Origin.RETRY)
        self._database.tell(
            _("Another window has taken over or deleted this game. Here it goes on as practice.")
        )

    def _insert(self, connection: sqlite3.Connection, live_game: LiveGame) -> int:
        setup, board, now = live_game.setup, live_game.game.board, _now()
        if setup.origin == Origin.DAILY and self._history.has_tried(setup, board):
            setup = live_game.setup = replace(setup, origin=Origin.RETRY)
            self._database.tell(_("You have seen this board before, so it counts as practice."))
        assert board
        kind = str(Category.of(setup)), setup.name, setup.origin, setup.day, setup.club
        id = connection.execute(
            "INSERT INTO games (started, played, seat, hosted, league, name, origin, day, "
            "club_board) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [now, now, self._database.run, self._hosted, *kind],
        ).lastrowid
        assert id
        connection.execute(
            "INSERT INTO boards VALUES (?, 1, ?, ?)",
            [id, json.dumps(saved_setup.write(setup)), board.bitmap()],
        )
        return id

    def _update(self, connection: sqlite3.Connection, slot: _Saving, id: int) -> bool:
        """Returns False if the game is no longer ours."""
        time_ms = slot.live_game.clock.ms if slot.left_at_ms is None else slot.left_at_ms
        values = {"id": id, "seat": self._database.run, "now": _now(), "time_ms": time_ms}
        result, standing, assisted, coach_lost, paused = outcome = _outcome(slot)
        if id == slot.id and outcome == slot.outcome:
            return connection.execute(_TICK, values).rowcount > 0
        score = None if result == Result.UNFINISHED else Score.of(slot.live_game.game)
        names = ("bbbv", "solved", "clicks", "right")
        figures = {name: score and getattr(score, name) for name in names}
        changes = {"result": result, "standing": standing, "assisted": assisted, "paused": paused}
        ours = connection.execute(_UPDATE, {**values, **figures, **changes}).rowcount > 0
        if ours and coach_lost:
            setup = json.dumps(saved_setup.write(slot.live_game.setup))
            connection.execute("UPDATE boards SET setup = ? WHERE game = ?", [setup, id])
        return ours


def _outcome(slot: _Saving) -> tuple[Result, RecordEffect, bool, bool, bool]:
    game = slot.live_game.game
    standing = RecordEffect.of(slot.live_game.setup, game, slot.abandoned)
    return (
        Result.of(game, slot.abandoned),
        standing,
        game.assisted,
        slot.live_game.setup.coach_lost,
        slot.live_game.was_paused,
    )


def _now() -> int:
    return time.time_ns() // 1_000_000
