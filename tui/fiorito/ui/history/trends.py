"""The numbers behind the charts of the statistics."""

from collections import Counter
from collections.abc import Sequence

from fiorito import wording
from fiorito.game.category import Standing
from fiorito.storage.records import Win
from fiorito.ui.parts.chart import Bar, Series, highest_usual, rolling_average, round_step

GAMES_AVERAGED = 20
_MOST_BARS, _LATEST = 12, 300


def seconds_label(seconds: int) -> str:
    return wording.clock(1000 * seconds)


def tenths_label(tenths: int) -> str:
    return wording.figure(tenths / 10, ".1f")


def by_date(values: Sequence[float], wins: Sequence[Win]) -> Series:
    """Each value is a win's. The wins of a single day have their times too."""
    days = {wording.date(win.when_ms)[:10] for win in (*wins[:1], *wins[-1:])}
    part = slice(10 if len(days) > 1 else None)
    return Series(values, lambda n: wording.date(wins[n].when_ms)[part] if wins[n].when_ms else "–")


def win_rates(standings: str) -> Series:
    """The percentage of recent games that were won, after each of the latest games."""
    games = standings.replace(Standing.ASSISTED, "")
    results = [100 * (game == Standing.WIN) for game in games[-_LATEST - GAMES_AVERAGED :]]
    rates = rolling_average(results, GAMES_AVERAGED)[-_LATEST:]
    return Series(rates, lambda n: str(len(games) - len(rates) + n + 1))


def spread(seconds: Sequence[float]) -> list[Bar]:
    """How many of the latest times fall in each equal stretch, which is labelled with its start.

    Times far above the rest share the last bar.
    """
    if not (seconds := seconds[-_LATEST:]):
        return []
    highest = highest_usual(seconds)
    step = round_step((highest - min(seconds)) / (_MOST_BARS - 1))
    beyond = int(highest // step) + 1
    counts = Counter(min(int(time // step), beyond) for time in seconds)
    return [
        Bar(seconds_label(n * step) + "+" * (n == beyond), counts[n])
        for n in range(min(counts), max(counts) + 1)
    ]
