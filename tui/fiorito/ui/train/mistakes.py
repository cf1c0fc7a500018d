from contextlib import suppress

from fiorito import wording
from fiorito.analysis.budget import Budget
from fiorito.analysis.review import review
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.game.puzzle import Puzzle
from fiorito.language import N_, _
from fiorito.storage.history import Entry, Saved
from fiorito.ui.parts.background import Background
from fiorito.ui.train.puzzle import PuzzleScreen

_GAMES_SEARCHED = 300


class MistakesScreen(PuzzleScreen):
    """Positions in which the player missed a safe cell, a game at a time from the latest."""

    AFTER_THE_LAST = N_("There are no more missed moves in your recent games.")

    def on_mount(self) -> None:
        entries = self.player.history.entries(most=_GAMES_SEARCHED)
        self._games = [entry for entry in reversed(entries) if entry.result != Result.UNFINISHED]
        self._search, self._total = Background(self), len(self._games)
        self._seen: set[bytes] = set()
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

        def found(puzzles: list[Puzzle]) -> None:
            self._games.pop()
            for puzzle in puzzles:  # A game tried again from the middle repeats its beginning.
                if puzzle.game.position.faces not in self._seen:
                    self._seen.add(puzzle.game.position.faces)
                    self.puzzles.append(puzzle)
            self.turn_to(index)

        self._search.start(lambda budget: _missed(saved, entry, budget), found)

    def last_words(self) -> str:
        if self._search.busy:
            message = _("Looking through your games: {done} of {total}.")
            return message.format(done=self._total - len(self._games), total=self._total)
        if not self.puzzles:
            return _("No missed move was found in your recent games. Come back after a few more.")
        return super().last_words()


def _missed(saved: Saved, entry: Entry, budget: Budget) -> list[Puzzle]:
    title = f"{wording.level_title(saved.setup)} · {wording.date(entry.started_ms)}"
    text = _("You missed a certain move here. Open any cell that is provably safe.")
    return [
        Puzzle(title, text, saved.game.until(number))
        for number, judged in review(saved.game, budget).judgements.items()
        if judged.missed_cell is not None
    ][::-1]
