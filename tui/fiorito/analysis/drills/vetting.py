"""A position makes a good drill if it needs the skill, and its hint shows that plainly."""

from dataclasses import replace
from math import exp

from fiorito.analysis.budget import USUAL_WORK, Budget
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.drills.skills import by_simple_steps, good_guesses, skill_shown
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.guessing.fifty_fifty import fifty_fifties
from fiorito.analysis.proofs.hints import Hint, explain
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.analysis.solver.clues import where
from fiorito.game.position import COVERED, FLAG, Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill

_WORK_A_HINT = 12_000
"""This is less than the prover allows for sums, so it supposes only once no sum is left to try."""
_MOST_NUMBERS, _MOST_SUPPOSED_SUMS = 6, 6
"""Longer reasons than these are more toil than practice."""
_LEAST_WRONG_CELLS = 3
_MOST_GOOD_SHARE = 0.4
"""If more of the doubtful cells than this are good guesses, any click would do."""
_SLOW_TO_SEARCH = range(60, 1001)
"""With this many layouts, the coach searches the whole game, and takes long over it."""


def simple(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    """Vets a position for a skill of one number or two."""
    needed, cells = by_simple_steps(position, where(position.faces, FLAG))
    if needed != skill:
        return None
    analysis = analyse(position, budget.beside(USUAL_WORK))
    if len(analysis.safe) == position.faces.count(COVERED):
        return None
    hints = (explain(analysis, [cell], cell, budget) for cell in cells)
    hint = next((hint for hint in hints if _shows_plainly(hint, skill)), None)
    return Drill(skill, position, analysis.safe, hint.cell) if hint else None


def knot(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    """The hint for any safe cell is the simplest there is. The one for its cell must match it."""
    analysis = analyse(position, budget.beside(USUAL_WORK))
    hint = explain(analysis, analysis.safe, position.size.centre, budget, _WORK_A_HINT)
    if _shows_plainly(hint, skill) and _shows_plainly(
        explain(analysis, [hint.cell], hint.cell, budget), skill
    ):
        return Drill(skill, position, analysis.safe, hint.cell)
    return None


def guess(skill: Skill, position: Position, budget: Budget) -> Drill | None:
    analysis = analyse(position, budget.beside(USUAL_WORK))
    even_cells = fifty_fifties(analysis)
    if bool(even_cells) != (skill == Skill.FIFTY_FIFTY):
        return None
    risks = [risk for risk in analysis.chances if risk and risk < 1]
    # A safer cell elsewhere is often as good as the 50/50, and would blur what is asked.
    most = len(even_cells) or _MOST_GOOD_SHARE * len(risks)
    if len(good_guesses(analysis, min(risks))) > most:
        return None
    if round(exp(analysis.log_layouts)) in _SLOW_TO_SEARCH:
        return None
    coach = best_guess(analysis, budget)
    assert coach
    answers = good_guesses(analysis, coach.risk)
    if len(answers) > most or coach.fifty_fifty != bool(even_cells):
        return None
    position = _without_flags_nearby(analysis, even_cells)
    if position.faces.count(COVERED) - len(answers) < _LEAST_WRONG_CELLS:
        return None
    return Drill(skill, position, answers, coach.cell)


def _shows_plainly(hint: Hint, skill: Skill) -> bool:
    """The skill must give the safe cell itself, except where it can only give a mine first."""
    if not hint.steps or skill_shown(hint) != skill:
        return False
    if skill == Skill.ONE_NUMBER:
        return True
    if skill == Skill.SUPPOSE:
        return sum(1 for step in hint.steps for _sum in step.sums()) <= _MOST_SUPPOSED_SUMS
    step, *others = hint.steps
    hard_to_tell = step.counts_twice and not step.pattern
    return not (others or hard_to_tell) and len(step.clues) <= _MOST_NUMBERS


def _without_flags_nearby(analysis: Analysis, cells: set[Cell]) -> Position:
    """With every mine flagged, the 50/50 would be all that is left to click."""
    position, size = analysis.position, analysis.position.size
    faces = bytearray(position.faces)
    for cell in size.near(list(size.near(list(cells)))) & analysis.mines:
        faces[cell] = COVERED
    return replace(position, faces=bytes(faces))
