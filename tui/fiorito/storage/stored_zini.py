"""Each stored game's ZiNi, which is worked out when it is first asked for, and then kept."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.game.board import Board
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Shape
from fiorito.storage.database import Database, NotSaved
from fiorito.storage.history import Entry

_GAMES_A_WRITE = 200


class Zini(NamedTuple):
    zini: int
    human_zini: int


class CountedZini(NamedTuple):
    game: int
    mines: bytes
    figures: Zini | None
    """This is None if the stored board is damaged."""


class StoredZini:
    def __init__(self, database: Database) -> None:
        self._database = database

    def known(self, id: int) -> Zini | None:
        rows = self._database.rows(
            "SELECT zini, human_zini FROM zini WHERE game = ? "
            "AND typeof(zini) = 'integer' AND typeof(human_zini) = 'integer'",
            id,
        )
        return Zini(*rows[0]) if rows else None

    def work(self, entry: Entry) -> Callable[[Budget], CountedZini]:
        """Reads the board now. What it returns counts the clicks, and may run in any thread."""
        rows = self._database.rows("SELECT mines FROM boards WHERE game = ?", entry.id)
        return partial(_count, entry.id, entry.category.level.size, rows[0][0] if rows else b"")

    def record(self, counts: Iterable[CountedZini]) -> None:
        """A game that was deleted meanwhile, or whose mines have moved, is left alone."""
        if rows := [(*figures, id, mines) for id, mines, figures in counts if figures]:
            with suppress(NotSaved), self._database.writing() as connection:
                connection.executemany(
                    "REPLACE INTO zini SELECT game, ?, ? FROM boards WHERE game = ? AND mines = ?",
                    rows,
                )

    def of_all(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Zini | None]]:
        """For a command. An unfinished game gets no figures, as they tell of its hidden board.

        Keeping the figures only saves time, so it is given up at any trouble.
        """
        waiting, keeping = iter(entries), True
        while batch := list(islice(waiting, _GAMES_A_WRITE)):
            counts = []
            for entry in batch:
                if entry.result == Result.UNFINISHED:
                    figures = None
                elif not (figures := self.known(entry.id)):
                    counts.append(self.work(entry)(Budget()))
                    figures = counts[-1].figures
                yield entry, figures
            try:
                self.record(counts if keeping else ())
            except FioritoError:
                keeping = False


def _count(id: int, size: Shape, mines: bytes, budget: Budget) -> CountedZini:
    try:
        board = Board.from_bitmap(size, mines)
    except (FioritoError, TypeError):
        return CountedZini(id, mines, None)
    return CountedZini(id, mines, Zini(zini(board, budget), human_zini(board, budget)))
