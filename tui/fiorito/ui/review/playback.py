"""Where a review stands in its game, and how it moves on by keys, clicks or itself."""

from bisect import bisect_right
from collections.abc import Container
from time import monotonic

from fiorito.analysis.review import Review
from fiorito.game.replay import POINTS_A_CELL, Replay
from fiorito.game.shape import Cell
from fiorito.game.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_TRAIL_MS = 300
_STEPS = {"step_back": -1, "step_on": 1, "ten_back": -10, "ten_on": 10}
_SHARES = {"to_start": -1, "to_end": 1, "tenth_back": -0.1, "tenth_on": 0.1}
_JUMPS = ("next_mistake", "previous_mistake", "next_hesitation", "previous_hesitation")
SEEKS = frozenset([*_STEPS, *_SHARES, *_JUMPS])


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


def step_of(action: str, length: int) -> int | None:
    """Gives how far an action moves in a game of this length, or None if it is no plain step."""
    return int((length + 9) * _SHARES[action]) if action in _SHARES else _STEPS.get(action)


def destination(action: str, timeline: Timeline, review: Review | None) -> int | None:
    """Gives None if the game has no such move. A jump past the last one comes round again."""
    at, frames = timeline.at, timeline.frames
    if (step := step_of(action, len(frames))) is not None:
        return at + step
    if review is None:
        return None
    if action.endswith("mistake"):
        numbers = {number for number, judged in review.judgements.items() if judged.mistake}
    else:
        numbers = {wait.number for wait in review.hesitations}
    stops = (index for index, frame in enumerate(frames) if frame.number in numbers)
    way = 1 if action.startswith("next") else -1
    return min(stops, key=lambda stop: (way * (stop - at) - 1) % (len(frames) + 1), default=None)


def most_telling(
    timeline: Timeline,
    review: Review | None,
    knots: Container[int],
    start_ms: float,
    stop_ms: float,
) -> int:
    """Of the moves in this stretch of time: a mistake, a knot, a guess, or else the first."""
    start, stop = timeline.played_by(start_ms), timeline.played_by(stop_ms)
    judgements = review.judgements if review else {}

    def interest(index: int) -> tuple[bool, bool, bool]:
        number = timeline.frames[index].number
        judged = judgements.get(number)
        return bool(judged and judged.mistake), number in knots, bool(judged and judged.risk)

    return max(range(start, stop), key=interest, default=start)
