"""Where a review stands in its game, and how it moves on by itself."""

from bisect import bisect_right
from time import monotonic

from fiorito.game.replay import POINTS_A_CELL, Replay
from fiorito.game.shape import Cell
from fiorito.game.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_TRAIL_MS = 300


def next_speed(speed: float, steps: int) -> float:
    return _SPEEDS[min(max(_SPEEDS.index(speed) + steps, 0), len(_SPEEDS) - 1)]


class Playback:
    def __init__(self, replay: Replay) -> None:
        self._replay, self.timeline = replay, Timeline(replay.game)
        self.ms = 0.0
        self.speed: float = 1
        self._since: float | None = None

    @property
    def playing(self) -> bool:
        return self._since is not None

    def step_to(self, frame: int) -> None:
        self._since = None
        self.timeline.seek(frame)
        self.ms = self.timeline.frame.move.ms if self.timeline.frame else self._replay.time_ms

    def seek(self, ms: float) -> None:
        self.ms = min(max(ms, 0), self._replay.time_ms)
        self.timeline.seek(self.timeline.played_by(self.ms))

    def toggle(self) -> None:
        if not self.playing and not self.timeline.frame:
            self.step_to(0)
        self._since = None if self.playing else monotonic()

    def change_speed(self, steps: int) -> None:
        self.speed = next_speed(self.speed, steps)

    def tick(self) -> None:
        if self._since is not None:
            since, self._since = self._since, monotonic()
            self.seek(self.ms + 1000 * self.speed * (self._since - since))
            if self.ms >= self._replay.time_ms:
                self._since = None

    def trail(self) -> list[Cell]:
        """The cells that the recorded pointer has just crossed, ending where it is now."""
        path, size = self._replay.path, self._replay.game.level.size
        start, stop = (
            bisect_right(path, ms, key=lambda point: point.ms)
            for ms in (self.ms - _TRAIL_MS, self.ms)
        )
        places = (
            (x // POINTS_A_CELL, y // POINTS_A_CELL) for _ms, x, y in path[max(start - 1, 0) : stop]
        )
        return [size.cell(*place) for place in places if size.holds(*place)]
