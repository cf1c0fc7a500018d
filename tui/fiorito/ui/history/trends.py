"""The numbers behind the charts of the statistics."""

from collections import Counter
from collections.abc import Sequence

from fiorito import wording
from fiorito.game.category import Standing
from fiorito.ui.parts.chart import Bar, Series, round_step

WINS_AVERAGED, GAMES_AVERAGED = 5, 20
_MOST_BARS, _GAMES_CHARTED = 12, 300


def seconds_label(seconds: int) -> str:
    return wording.clock(1000 * seconds)


def tenths_label(tenths: int) -> str:
    return wording.figure(tenths / 10, ".1f")


def with_average(values: Sequence[float], wins: int) -> Series:
    return Series(values, rolling_average(values, WINS_AVERAGED), wins)


def rolling_average(values: Sequence[float], span: int) -> list[float]:
    windows = (values[max(end - span, 0) : end] for end in range(1, len(values) + 1))
    return [sum(window) / len(window) for window in windows]


def win_rates(standings: str) -> list[float]:
    """The percentage of recent games that were won, after each of the latest games."""
    games = standings.replace(Standing.ASSISTED, "")[-_GAMES_CHARTED - GAMES_AVERAGED :]
    rates = rolling_average([100 * (game == Standing.WIN) for game in games], GAMES_AVERAGED)
    return rates[-_GAMES_CHARTED:]


def spread(seconds: Sequence[float]) -> list[Bar]:
    """How many of the times fall in each equal stretch, which is labelled with its start."""
    if not seconds:
        return []
    step = round_step((max(seconds) - min(seconds)) / (_MOST_BARS - 1))
    counts = Counter(int(time // step) for time in seconds)
    return [Bar(seconds_label(n * step), counts[n]) for n in range(min(counts), max(counts) + 1)]
