"""Labelled figures, and the line of them under the table of games."""

from collections.abc import Mapping

from textual.content import Content
from textual.widgets import Static

from fiorito.game.category import Result
from fiorito.language import _
from fiorito.storage.database import Database
from fiorito.storage.history import Entry
from fiorito.storage.ranks import Rank
from fiorito.storage.stored_zini import StoredZini, Zini
from fiorito.ui.parts.background import Background


class Details(Static):
    """What the table has no room for, about the game under the cursor."""

    def __init__(self, database: Database, background: Background) -> None:
        super().__init__()
        self._stored, self._background = StoredZini(database), background
        self._shown: object = None

    def show(self, entry: Entry | None, rank: Rank | None, note: str) -> None:
        """A ZiNi is not stored from here, as each write makes the screen read the history again."""
        if (entry, rank, note) == self._shown:
            return
        self._shown = entry, rank, note
        self._background.cancel()
        if entry is None:
            self.update("")
            return
        known = self._stored.known(entry.id)
        self.update(_line(entry, rank, note, known), layout=False)
        if not known and entry.result != Result.UNFINISHED:
            self._background.ask_about(
                entry.category.level.size,
                self._stored.work(entry),
                lambda counted: self.update(
                    _line(entry, rank, note, counted.figures), layout=False
                ),
            )


def _line(entry: Entry, rank: Rank | None, note: str, zini: Zini | None) -> Content:
    pairs: dict[str, object] = {}
    pairs[_("Clicks")] = entry.clicks
    if entry.result != Result.UNFINISHED:  # Its board is still hidden.
        pairs["ZiNi"] = zini.zini if zini else "…"
        pairs[_("Human ZiNi")] = zini.human_zini if zini else "…"
    if note:
        pairs[_("Note")] = note
    if rank:
        pairs[_("Rank")] = _("{place} of {wins}").format(place=rank.place, wins=rank.wins)
    if entry.program:
        pairs[_("Played in")] = entry.program
    return figures(pairs)


def figures(pairs: Mapping[str, object]) -> Content:
    """Labels and their values, in a line."""
    return Content("   ").join(
        Content.assemble((f"{label} ", "$muted"), (str(value), "bold"))
        for label, value in pairs.items()
    )


def figure_rows(pairs: dict[str, object], width: int) -> Content:
    """Labels and their values, one to a line, with the values at the right."""
    return Content("\n").join(
        Content.assemble(
            (f"{label} ", "$muted"), (str(value).rjust(width - len(label) - 1), "bold")
        )
        for label, value in pairs.items()
    )
