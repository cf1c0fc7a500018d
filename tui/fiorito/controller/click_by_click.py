"""This module steps through a game by its clicks, so that two games can keep pace."""

from fiorito.game.game import Game
from fiorito.game.move import CLICKS, Action, Move
from fiorito.game.timeline import Timeline


class ClickByClick:
    """Clicks count as they do for efficiency: wasted ones too, and each flag of a flag-around."""

    def __init__(self, game: Game) -> None:
        self.game, self.timeline = game, Timeline(game)
        self.at = 0
        """This many clicks have been played."""
        self._clicks: list[tuple[Move, int]] = []
        """Each click has its move, and the number of frames played once it is made."""
        frames, played = {frame.number: frame for frame in self.timeline.frames}, 0
        for number, move in enumerate(game.moves[game.given :], game.given):
            played += number in frames
            if move.action == Action.FLAG_AROUND and number in frames:
                self._clicks += [(move, played)] * len(frames[number].changes)
            elif move.action in CLICKS:
                self._clicks.append((move, played))

    @property
    def total(self) -> int:
        return len(self._clicks)

    @property
    def latest(self) -> Move | None:
        return self._clicks[self.at - 1][0] if self.at else None

    def seek(self, clicks: int) -> None:
        self.at = min(max(clicks, 0), self.total)
        if self.at == self.total:
            self.timeline.seek(len(self.timeline.frames))
        else:
            self.timeline.seek(self._clicks[self.at - 1][1] if self.at else 0)
