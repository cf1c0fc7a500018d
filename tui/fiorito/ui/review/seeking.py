"""Which move of a review each key or click leads to."""

from collections.abc import Container

from fiorito.analysis.review import Review
from fiorito.game.timeline import Timeline

_STEPS = {"step_back": -1, "step_on": 1, "ten_back": -10, "ten_on": 10}
_SHARES = {"to_start": -1, "to_end": 1, "tenth_back": -0.1, "tenth_on": 0.1}
_JUMPS = ("next_mistake", "previous_mistake", "next_hesitation", "previous_hesitation")
SEEKS = frozenset([*_STEPS, *_SHARES, *_JUMPS])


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
