from contextlib import suppress

from fiorito import wording
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage.history import Entry
from fiorito.ui.parts.background import Background
from fiorito.ui.train.missed_moves import MissedMoves, find_missed
from fiorito.ui.train.puzzle import PuzzleScreen

_GAMES_SEARCHED = 300


class MistakesScreen(PuzzleScreen):
    """Positions in which the player missed a safe cell, a game at a time from the latest."""

    AFTER_THE_LAST = N_("There are no more missed moves in your recent games.")

    def on_mount(self) -> None:
        entries = self.player.history.entries(most=_GAMES_SEARCHED)
        self._games = [entry for entry in reversed(entries) if entry.result != Result.UNFINISHED]
        self._search, self._total = Background(self), len(self._games)
        self.puzzles = self._missed = MissedMoves()
        self.turn_to(0)

    def turn_to(self, index: int) -> None:
        self._search.cancel()
        while index >= len(self.puzzles) and self._games and not self._search.busy:
            with suppress(FioritoError):
                self._look_into(self._games[-1], index)
            if not self._search.busy:
                self._games.pop()
        super().turn_to(index)

    def _look_into(self, entry: Entry, index: int) -> None:
        saved = self.player.history.load(entry.id)

        def found(missed: dict[bytes, int]) -> None:
            self._games.pop()
            title = f"{wording.level_title(saved.setup)} · {wording.date(entry.started_ms)}"
            self._missed.add(title, saved.game, missed)
            self.turn_to(index)

        self._search.start(lambda budget: find_missed(saved.game, budget), found)

    def last_words(self) -> str:
        if self._search.busy:
            message = _("Looking through your games: {done} of {total}.")
            return message.format(done=self._total - len(self._games), total=self._total)
        if not self.puzzles:
            return _("No missed move was found in your recent games. Come back after a few more.")
        return super().last_words()
