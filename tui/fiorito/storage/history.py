"""Reading the stored games."""

import json
import time
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from fiorito.formats.replays import dates, saved_setup
from fiorito.formats.text import plain
from fiorito.game import daily
from fiorito.game.board import Board
from fiorito.game.category import Category, Cause, Result
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.metrics import Score
from fiorito.game.move import Action, Move
from fiorito.game.replay import Replay
from fiorito.game.rules import Guesses
from fiorito.game.setup import Origin, Setup
from fiorito.language import _
from fiorito.storage import pointer_path
from fiorito.storage.database import Database, NotSaved

ORDERS = {
    "date": "started",
    "level": "league",
    "result": "result",
    "time": "CASE WHEN result != 'unfinished' THEN time_ms END",
    "3bv": "bbbv",
    "speed": "1.0 * solved / nullif(time_ms, 0)",
}

_MAY_BE_NULL = ("time", "3bv", "speed")
"""An unfinished game has none of these, so that its place in the list gives nothing away."""
_WRONG_VALUE = (ValueError, TypeError, AttributeError, RecursionError)
"""SQLite lets any column hold a value of any type."""
IS_LATE = "(origin = 'retry' AND day != '' AND day < date(started / 1000, 'unixepoch'))"
_COLUMNS = (
    "id, started, league, name, CASE WHEN imported THEN 'imported' ELSE origin END, "
    f"result, time_ms, assisted, paused, {IS_LATE}, flagged IS 0, program, bbbv, solved, clicks"
)
_BROUGHT = (
    "FROM boards CROSS JOIN games ON id = game WHERE day = '' AND (imported OR origin != 'fresh')"
)
_REMEMBER = "INSERT OR IGNORE INTO memory VALUES (?, '')"
_category = lru_cache(maxsize=256)(Category.parse)


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    started_ms: int
    """This is 0 for an imported game whose file gave no date."""
    category: Category
    name: str
    origin: Origin
    result: Result
    time_ms: int
    assisted: bool
    bbbv: int
    solved: int
    clicks: int
    program: str = ""
    paused: bool = False
    late: bool = False
    """It was played on a daily board, after that board's day."""
    no_flags: bool = False

    @property
    def imported(self) -> bool:
        return self.origin == Origin.IMPORTED


class Saved(NamedTuple):
    id: int
    setup: Setup
    game: Game
    time_ms: int
    result: Result
    paused: bool = False


class History:
    def __init__(
        self, database: Database | None = None, tell: Callable[[str], None] | None = None
    ) -> None:
        self.database = database or Database()
        self._tell = tell or self.database.tell
        self._told: set[int] = set()
        self.is_being_raced: Callable[[Board], bool] = lambda _board: False
        """Only a host can say."""

    def entries(
        self,
        category: Category | None = None,
        order: str = "date",
        descending: bool = True,
        skip: int = 0,
        most: int = -1,
    ) -> list[Entry]:
        chosen = [str(category)] if category else []
        nulls_last = f"{ORDERS[order]} IS NULL, " * (order in _MAY_BE_NULL)
        direction = "DESC" if descending else "ASC"
        wins_first = "result != 'won', " * (order == "time")
        first = f"{wins_first}{nulls_last}{ORDERS[order]} {direction}, " * (order != "date")
        # Ties put the newest first, but equal times go as their ranks do.
        by_date = direction if order in ("date", "time") else "DESC"
        rows = self.database.rows(
            f"SELECT {_COLUMNS} FROM games {'WHERE league = ?' * len(chosen)} "
            f"ORDER BY {first}started {by_date}, id {by_date} LIMIT ? OFFSET ?",
            *chosen,
            most,
            skip,
        )
        return [entry for row in rows if (entry := self._entry(*row))]

    def _entry(self, id: int, started: int, category: str, name: str, *rest: Any) -> Entry | None:
        origin, result, time_ms, assisted, paused, late, no_flags, program, *figures = rest
        try:
            if figures[0] is None:  # Too slow to keep up to date at every move of a large field.
                score = Score.of(self.load(id).game)
                figures = [score.bbbv, score.solved, score.clicks]
            if _count(started) >= dates.LATEST_MS:
                raise ValueError
            bbbv, solved, clicks = map(_count, figures)
            played = Result(result), _count(time_ms), bool(assisted), bbbv, solved, clicks
            level, name, program = _category(category), plain(name), _name(program)
            marks = bool(paused), bool(late), bool(no_flags)
            return Entry(id, started, level, name, Origin(origin), *played, program, *marks)
        except _WRONG_VALUE:
            if id not in self._told:
                self._told.add(id)
                self._tell(str(_damaged(id)))
            return None

    def categories(self) -> dict[Category, str]:
        """Each with its level's name, the most recently played first."""
        rows = self.database.rows(
            "SELECT league, name FROM games "
            "WHERE id IN (SELECT id FROM (SELECT id, max(started) FROM games GROUP BY league)) "
            "ORDER BY started DESC, id DESC"
        )
        found = {}
        for category, name in rows:
            with suppress(*_WRONG_VALUE):
                found[_category(category)] = _name(name)
        return found

    def load(self, id: int) -> Saved:
        """The game, played through from its log."""
        return self.fetch(id)()

    def fetch(self, id: int) -> Callable[[], Saved]:
        """Reads a game now. What it returns plays the log through, and may run in any thread."""
        rows = self.database.rows(
            "SELECT setup, mines, time_ms, result, assisted, paused "
            "FROM games JOIN boards ON game = id WHERE id = ?",
            min(id, 2**62),
        )
        if not rows:
            message = _("There is no game {id} in the history: fiorito-tui history lists them.")
            raise FioritoError(message.format(id=id))
        text, mines, time_ms, result, assisted, paused = rows[0]
        query = "SELECT ms, action, cell FROM moves WHERE game = ? ORDER BY number"
        log = self.database.rows(query, id)

        def play_through() -> Saved:
            try:
                setup = saved_setup.read(json.loads(text))
                moves = [Move(_count(ms), Action(act), cell) for ms, act, cell in log]
                board = Board.from_bitmap(setup.level.size, mines)
                game = Game.replayed(setup.level, setup.rules, board, moves)
                if assisted and not game.assisted:  # It was looked into from outside the game.
                    game.play(Move(game.time_ms, Action.DUMP))
                played_ms = max(_count(time_ms), game.time_ms)
                return Saved(id, setup, game, played_ms, Result(result), bool(paused))
            except _WRONG_VALUE:
                raise _damaged(id) from None

        return play_through

    def started_ms(self, id: int | None) -> int | None:
        rows = self.database.rows("SELECT started FROM games WHERE id = ?", id)
        return dates.believable(rows[0][0]) if rows else None

    def is_secret(self, id: int) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND club_board AND day >= ?"
        return bool(self.database.rows(query, id, daily.today().isoformat()))

    def refuse_if_racing(self, id: int) -> None:
        """Another device of the player's must not show the board of a race that is going on."""
        query = "SELECT 1 FROM games WHERE id = ? AND origin = 'race' AND result = 'unfinished'"
        board = self.load(id).game.board if self.database.rows(query, id) else None
        if board and self.is_being_raced(board):
            raise FioritoError(_("That race is still going on. Look for it under Today."))

    def ms_since_start(self, id: int) -> int:
        started = self.started_ms(id)
        return time.time_ns() // 1_000_000 - started if started else 0

    def study(self, id: int) -> Replay:
        """Loads a game for a review or an export, which helps with one that is unfinished."""
        saved = self.load(id)
        self.refuse_if_racing(id)
        if saved.result == Result.UNFINISHED:
            self.mark_assisted(saved.id)
        time_ms = saved.game.time_ms if saved.game.over else saved.time_ms
        abandoned, started_ms = saved.result == Result.ABANDONED, self.started_ms(saved.id)
        replay = Replay(saved.setup, saved.game, time_ms, (), "", "", abandoned, started_ms)
        for player, program, points in self.database.rows(
            "SELECT player, program, points FROM games "
            "LEFT JOIN pointer_paths ON game = id WHERE id = ? AND imported",
            saved.id,
        ):
            path = pointer_path.unpack(points)
            return replace(replay, path=path, player=_name(player), program=_name(program))
        return replay

    def mark_assisted(self, id: int) -> None:
        marking = "UPDATE games SET assisted = 1 WHERE id = ? AND result = 'unfinished'"
        self._note(("assisted", id), marking, id)

    def record_causes(self, causes: Mapping[int, Cause]) -> None:
        """A game keeps the first verdict that it gets."""
        with suppress(NotSaved), self.database.writing() as connection:
            connection.executemany(
                "UPDATE games SET cause = ? WHERE id = ? AND cause IS NULL",
                [(cause, id) for id, cause in causes.items()],
            )

    def unjudged_losses(self, category: Category) -> list[int]:
        """The ids of the losses that count and still need a verdict, the latest first."""
        rows = self.database.rows(
            "SELECT id FROM games INDEXED BY standings WHERE league = ? AND standing != '' "
            "AND standing = 'L' AND cause IS NULL ORDER BY decided DESC",
            str(category),
        )
        return [id for (id,) in rows]

    def unfinished(self) -> list[tuple[int, bool]]:
        """Ids, the latest first, and whether another copy is playing that game now."""
        rows = self.database.rows(
            "SELECT id, seat FROM games INDEXED BY unfinished WHERE result = 'unfinished' "
            "AND origin NOT IN ('race', 'ghost') ORDER BY played DESC, id DESC LIMIT 20"
        )
        return [(id, self.database.is_playing(run)) for id, run in rows]

    def has_tried(self, setup: Setup, board: Board | None = None) -> bool:
        """Whether this day's board of this level was ever played, under any rules.

        Once it is dealt, its mines also tell if it came another way: by a link, a seed or a replay.
        """
        level = f"{setup.level.size.text} {setup.level.mines} %"
        query = (
            "SELECT 1 FROM games WHERE day != '' AND day = ?1 AND league LIKE ?2 "
            "AND club_board = ?5 UNION ALL "
            f"SELECT 1 FROM memory WHERE key LIKE {_tried('?5', '?1', '?2')} UNION ALL "
            f"SELECT 1 {_BROUGHT} AND mines = ?3 AND league LIKE ?2 UNION ALL "
            "SELECT 1 FROM memory WHERE key = ?4"
        )
        mines = board.bitmap() if board else b""
        return bool(self.database.rows(query, setup.day, level, mines, _seen(mines), setup.club))

    def club_tries_of_today(self) -> list[str]:
        """Gives the keys under which they are remembered."""
        key, day = _tried("club_board", "day", "league"), daily.today().isoformat()
        rows = self.database.rows(
            f"SELECT {key} FROM games WHERE day != '' AND day = ?1 AND club_board UNION "
            "SELECT key FROM memory WHERE key LIKE 'tried club ' || ?1 || ' %'",
            day,
        )
        return [key for (key,) in rows]

    def remember_tries(self, keys: list[str]) -> None:
        with self.database.writing() as connection:
            connection.executemany(_REMEMBER, ([key] for key in keys))

    def note_seen(self, board: Board) -> None:
        """Remembers a board whose mines were shown with no game stored, in case it is a daily."""
        if not self.database.rows("SELECT 1 FROM boards WHERE mines = ?", mines := board.bitmap()):
            self._note(None, _REMEMBER, _seen(mines))

    def delete(self, id: int) -> None:
        """A board that may be a daily one is remembered, since the player still knows it."""
        with suppress(NotSaved), self.database.writing() as connection:
            key = _tried("club_board", "day", "league")
            tried = f"SELECT {key} FROM games WHERE id = ? AND day != ''"
            known = connection.execute(tried, [id]).fetchall()
            brought = connection.execute(f"SELECT CAST(mines AS BLOB) {_BROUGHT} AND id = ?", [id])
            known += [(_seen(mines),) for (mines,) in brought]
            connection.execute("DELETE FROM games WHERE id = ?", [id])
            connection.executemany(_REMEMBER, known)

    def has_played(self) -> bool:
        """Says whether any game was played to its end here."""
        query = "SELECT 1 FROM games WHERE result IN ('won', 'lost') AND NOT imported LIMIT 1"
        return bool(self.database.rows(query))

    def last_level(self) -> Setup | None:
        for (text,) in self.database.rows("SELECT value FROM memory WHERE key = 'level'"):
            with suppress(*_WRONG_VALUE):
                return saved_setup.read(json.loads(text))
        return None

    def remember_level(self, setup: Setup) -> None:
        level = replace(setup.fresh(), level=setup.level.ordinary()).with_guesses(Guesses.CHANCE)
        text = json.dumps(saved_setup.write(level))
        self._note("level", "REPLACE INTO memory VALUES ('level', ?)", text)

    def _note(self, key: Hashable, statement: str, *values: object) -> None:
        self.database.store(key, lambda to: to.execute(statement, values), is_work=False)


def _tried(is_club: str, day: str, level: str) -> str:
    """Gives the SQL for the key under which a try at a daily board outlasts its game."""
    return f"CASE WHEN {is_club} THEN 'tried club ' ELSE 'tried ' END || {day} || ' ' || {level}"


def _seen(mines: bytes) -> str:
    return f"seen {crc32(mines):08x}"


def _count(stored: object) -> int:
    """Accepts a whole number that leaves room to count on from it."""
    if not (isinstance(stored, int) and 0 <= stored < 2**62):
        raise ValueError
    return stored


def _name(stored: object) -> str:
    return plain(stored) if isinstance(stored, str) else ""


def _damaged(id: int) -> FioritoError:
    return FioritoError(_("Game {id} in the history is damaged.").format(id=id))
