"""Drills are dealt by playing small boards until one skill is the simplest way on.

The position stays whole, with its true mine total. Some skills come up once in hundreds of games,
which is too long to wait, so after a while the boards are dealt around a known fragment instead.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills import games, vetting
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.drills.games import Deal, Moment, Stall, fragments_of
from fiorito.game.dealing import Chance
from fiorito.game.skill import Skill

_STALLS = {
    Skill.THREE_NUMBERS: Stall.NUMBERS,
    Skill.CHAIN: Stall.NUMBERS,
    Skill.SUPPOSE: Stall.NUMBERS,
    Skill.COUNTING: Stall.TOTAL,
    Skill.FIFTY_FIFTY: Stall.NOTHING,
    Skill.BEST_GUESS: Stall.NOTHING,
}
_PLAIN_GAMES, _PLAIN_GAMES_FOR_A_KNOT = 40, 25
"""So many boards are tried before any fragment. A game that passes its knots takes longer."""
_LEAST_OPEN = 12
"""With fewer cells open, there is nothing to search among."""


def deal_drill(skill: Skill, seed: int, budget: Budget | None = None) -> Drill:
    """The same skill and seed always give the same drill. The budget only serves to cancel."""
    budget, chance = budget or Budget(), Random(f"{skill}/{seed}").random
    found = (find(skill, deal, chance, budget) for deal in _deals(skill, chance))
    return next(filter(None, found))[0]


def find(skill: Skill, deal: Deal, chance: Chance, budget: Budget) -> tuple[Drill, Moment] | None:
    """Plays the board until it makes a good drill, if it ever does."""
    budget.poll()
    vet = vetting.guess if skill.is_guess else vetting.knot if skill in _STALLS else vetting.simple
    for moment in _moments(skill, deal, chance, budget):
        if moment.opened.bit_count() >= _LEAST_OPEN and (
            drill := vet(skill, moment.position(), budget)
        ):
            return drill, moment
    return None


def _deals(skill: Skill, chance: Chance) -> Iterator[Deal]:
    plain = _PLAIN_GAMES_FOR_A_KNOT if skill in _STALLS else _PLAIN_GAMES
    for tried in count():
        if tried >= plain and (fragments := fragments_of(skill)):
            yield games.deal_around(games.any_of(fragments, chance), chance)
        else:
            yield games.any_deal(chance)


def _moments(skill: Skill, deal: Deal, chance: Chance, budget: Budget) -> Iterator[Moment]:
    if skill == Skill.ONE_NUMBER:  # Every game begins with these, so they are taken in any order.
        return iter(sorted(games.one_number_moments(deal), key=lambda _moment: chance()))
    if skill in _STALLS:
        return games.stalls(deal, _STALLS[skill], chance, budget)
    return games.two_number_moments(deal)
