"""Missed moves become puzzles. Each is kept as a place in its game's log until it is shown."""

from hashlib import sha256

from fiorito.analysis.budget import Budget
from fiorito.analysis.review import review
from fiorito.game.game import Game
from fiorito.game.puzzle import Puzzle
from fiorito.language import _


def find_missed(whole: Game, budget: Budget) -> dict[bytes, int]:
    """Gives each missed move's place in the log, under a digest of its position, latest first."""
    judgements, game, missed = review(whole, budget).judgements, whole.until(0), []
    for number, move in enumerate(whole.moves):
        if number in judgements and judgements[number].missed_cell is not None:
            budget.poll()
            missed.append((sha256(game.position.faces).digest(), number))
        game.play(move)
    latest: dict[bytes, int] = {}
    for digest, number in reversed(missed):
        latest.setdefault(digest, number)
    return latest


class MissedMoves:
    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self._places: list[tuple[str, Game, int]] = []

    def add(self, title: str, game: Game, missed: dict[bytes, int]) -> None:
        """A game tried again from the middle repeats its beginning, which is left out."""
        new = [number for digest, number in missed.items() if digest not in self._seen]
        self._places += [(title, game, number) for number in new]
        self._seen.update(missed)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int) -> Puzzle:
        title, game, number = self._places[index]
        text = _("You missed a certain move here. Open any cell that is provably safe.")
        return Puzzle(title, text, game.until(number))
