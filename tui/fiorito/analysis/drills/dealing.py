"""Drills are dealt by playing small boards until one skill is the simplest way on.

The position stays whole, with its true mine total, so nothing is lost by cutting it out.
"""

from collections.abc import Iterator
from random import Random

from fiorito.analysis.budget import Budget
from fiorito.analysis.dealing.drawing import any_bit
from fiorito.analysis.drills import games
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.drills.games import Deal, Moment
from fiorito.analysis.drills.skills import by_simple_steps, good_guesses, skill_shown
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.guessing.fifty_fifty import fifty_fifties
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import analyse
from fiorito.analysis.solver.clues import where
from fiorito.game.dealing import Chance
from fiorito.game.position import FLAG, Position
from fiorito.game.skill import Skill

_KNOTS = (Skill.THREE_NUMBERS, Skill.CHAIN, Skill.COUNTING, Skill.SUPPOSE)
_SIDES = range(6, 10)
_DENSITY = 0.21
_LEAST_OPEN = 12
_WORK_A_HINT = 12_000


def deal_drill(skill: Skill, seed: int, budget: Budget | None = None) -> Drill:
    """The same skill and seed always give the same drill. The budget only serves to cancel."""
    budget, chance = budget or Budget(), Random(f"{skill}/{seed}").random
    while True:
        budget.poll()
        for moment in _moments(skill, _deal(chance), chance, budget):
            if moment.opened.bit_count() >= _LEAST_OPEN:
                make = _guess if skill.is_guess else _knot if skill in _KNOTS else _simple
                if drill := make(skill, moment.position(), budget):
                    return drill


def _deal(chance: Chance) -> Deal:
    grid = games.small_grid(*(_SIDES[int(chance() * len(_SIDES))] for _side in range(2)))
    first, mines = any_bit(grid.all, chance), 0
    allowed, places = grid.all & ~grid.grow(first), grid.all.bit_length()
    while missing := round(grid.size.area * _DENSITY) - mines.bit_count():
        for _mine in range(missing):
            mines |= 1 << int(chance() * places) & allowed
    return Deal(grid, mines, first)


def _moments(skill: Skill, deal: Deal, chance: Chance, budget: Budget) -> Iterator[Moment]:
    if skill == Skill.ONE_NUMBER:
        yield from sorted(games.one_number_moments(deal), key=lambda _moment: chance())
    elif skill.is_guess or skill in _KNOTS:
        for stall in games.stalls(deal, chance, budget):
            if stall.has_safe_cell != skill.is_guess and (
                skill == Skill.SUPPOSE or stall.by_numbers == (skill in _KNOTS[:2])
            ):
                yield stall.moment
    else:
        yield from games.two_number_moments(deal)


def _simple(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    needed, cells = by_simple_steps(position, where(position.faces, FLAG))
    if needed != skill:
        return None
    analysis = analyse(position, budget.beside(1e6))
    for cell in cells:
        hint = explain(analysis, [cell], cell, budget)
        if skill_shown(hint) == skill and (len(hint.steps) == 1 or skill == Skill.ONE_NUMBER):
            return Drill(skill, position, analysis.safe, cell)
    return None


def _knot(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    analysis = analyse(position, budget.beside(1e6))
    hint = explain(analysis, analysis.safe, position.size.centre, budget, _WORK_A_HINT)
    if (
        hint.steps
        and skill_shown(hint) == skill
        and (len(hint.steps) == 1 or skill == Skill.SUPPOSE)
    ):
        if skill_shown(explain(analysis, [hint.cell], hint.cell, budget)) == skill:
            return Drill(skill, position, analysis.safe, hint.cell)
    return None


def _guess(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    analysis = analyse(position, budget.beside(1e6))
    if bool(fifty_fifties(analysis)) != (skill == Skill.FIFTY_FIFTY):
        return None
    guess = best_guess(analysis, budget)
    assert guess
    return Drill(skill, position, good_guesses(analysis, guess.risk), guess.cell)
