"""If a region is too tangled to count, its parts prove what they can and the rest is estimated."""

from contextlib import suppress

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.clues import Clue
from fiorito.analysis.solver.counting import Contradiction, forced, sweep
from fiorito.analysis.solver.regions import Region, touching
from fiorito.game.shape import Cell

_WORK_A_CLUE = 3000
"""A clue and its neighbours are a small problem. One that is not is skipped."""
_ROUNDS = 30
"""Beliefs need not ever settle, so they are passed around a fixed number of times."""
_DOUBT = 0.001
"""An estimate stays this far from 0 and 1, so that it never looks like a proof."""
_DAMPING = 0.5
"""A message is the geometric mean of the new and the old, which keeps it from swinging."""
_MOST_CORRECTION = 2
"""A round corrects the prior for at most this ratio between the real and the expected mines."""
_STRONGEST_MESSAGE = 1e4
"""One clue may multiply or divide a cell's odds by no more than this."""
_NEARLY_ZERO = 1e-99


def local_facts(region: Region, budget: Budget) -> dict[Cell, bool]:
    """Finds what each clue proves with those that it overlaps."""
    users, facts = touching(region), dict[Cell, bool]()
    for index, (_need, cells) in enumerate(region):
        near = dict.fromkeys([index, *(other for cell in cells for other in users[cell])])
        window = tuple(region[other] for other in near)
        with suppress(OutOfBudget):
            swept = sweep(window, budget.part(_WORK_A_CLUE))
            if not swept.total:
                raise Contradiction(window)
            facts |= forced(swept)
        if budget.left < 0:
            break
    return facts


def believe(
    clues: list[Clue], interior: int, mines: float, budget: Budget
) -> tuple[dict[Cell, float], float]:
    """In belief propagation, each clue tells its cells their odds, given what the others said.

    Returns the cells' chances and the interior's, none of them certain.
    """
    users = touching(clues)
    told = [dict.fromkeys(cells, 1.0) for _need, cells in clues]
    odds = dict.fromkeys(users, 1.0)
    share = _doubted(mines / (len(users) + interior))
    prior = share / (1 - share)
    with suppress(OutOfBudget):
        for _round in range(_ROUNDS):
            for (need, cells), said in zip(clues, told, strict=True):
                budget.spend(len(cells) * (2 + need))
                others = [prior * odds[cell] / said[cell] for cell in cells]
                for cell, message in zip(cells, _messages(need, others), strict=True):
                    message = (message * said[cell]) ** _DAMPING
                    odds[cell] *= message / said[cell]
                    said[cell] = message
            expected = sum(_chance(prior * value) for value in odds.values())
            expected += interior * _chance(prior)
            prior *= _within(max(mines, _DOUBT) / expected, _MOST_CORRECTION) ** 2
    return {cell: _chance(prior * value) for cell, value in odds.items()}, _chance(prior)


def _messages(need: int, odds: list[float]) -> list[float]:
    """Gives each cell the weight of the others holding `need` - 1 mines, over that of `need`."""
    prefixes = [[1.0] + [0.0] * need]
    for value in odds[:-1]:
        prefixes.append(_with(prefixes[-1], value))
    suffix, messages = prefixes[0], []
    for value, prefix in zip(reversed(odds), reversed(prefixes), strict=True):
        if_mine = sum(prefix[k] * suffix[need - 1 - k] for k in range(need))
        if_safe = sum(prefix[k] * suffix[need - k] for k in range(need + 1))
        messages.append(_within(if_mine / (if_safe or _NEARLY_ZERO), _STRONGEST_MESSAGE))
        suffix = _with(suffix, value)
    return messages[::-1]


def _within(ratio: float, most: float) -> float:
    return min(max(ratio, 1 / most), most)


def _with(weights: list[float], odds: float) -> list[float]:
    return [a + b * odds for a, b in zip(weights, [0.0, *weights], strict=False)]


def _chance(odds: float) -> float:
    return _doubted(odds / (1 + odds))


def _doubted(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)
