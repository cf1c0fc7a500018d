"""This module finds a game's long waits, and the skill that each of them called for."""

from heapq import nlargest
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.skills import skill_shown
from fiorito.analysis.guessing.fifty_fifty import fifty_fifties
from fiorito.analysis.proofs.hints import Hint, explain
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.game.game import Game
from fiorito.game.move import CLICKS, Action
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.game.timeline import Frame, Timeline

_SHORTEST_MS, _TIMES_THE_USUAL = 1000, 3
"""A wait is long by the clock and also by the player's own pace."""
_MOST_WAITS = 40
_WORK_A_WAIT = 300_000


class Wait(NamedTuple):
    number: int
    """This is the place in the log of the move that ended the wait."""
    ms: int
    skill: Skill | None = None
    """The move needed this, or overlooked it if the move was unproven. None means too tangled."""
    hint: Hint | None = None
    """This proves the move, unless the move was unproven or a safe cell had a simpler proof."""
    is_own_move: bool = False
    """The hint is about the player's move."""
    guessed: Cell | None = None
    """The player opened this cell when none was safe."""
    flagged: Cell | None = None
    """Or the player flagged this one, which was not certain."""


def long_waits(whole: Game, budget: Budget | None = None) -> list[Wait]:
    """Each wait is judged only by the position that the player was looking at."""
    budget, timeline = budget or Budget(), Timeline(whole)
    gaps = {
        index: frame.move.ms - before.move.ms
        for index, (before, frame) in enumerate(pairwise(timeline.frames), start=1)
        if frame.progress and frame.move.action in CLICKS
    }
    least = max(_SHORTEST_MS, _TIMES_THE_USUAL * median(gaps.values() or [0]))
    long = (index for index, ms in gaps.items() if ms >= least)
    waits = []
    for index in sorted(nlargest(_MOST_WAITS, long, key=gaps.__getitem__)):
        budget.poll()
        timeline.seek(index)
        frame = timeline.frames[index]
        analysis = analyse(timeline.position, budget.beside(_WORK_A_WAIT))
        waits.append(_explained(Wait(frame.number, gaps[index]), frame, analysis, budget))
    return waits


def _cells_decided(frame: Frame, analysis: Analysis) -> list[Cell]:
    """Lists the cells that the move opened or flagged, or none if it could not be proven."""
    position, cell = analysis.position, frame.move.cell or 0
    around = position.size.neighbours(cell) if position.is_open(cell) else [cell]
    cells = list(filter(position.can_open, around))
    opens = frame.move.action in (Action.OPEN, Action.CHORD)
    return cells if (analysis.safe if opens else analysis.mines).issuperset(cells) else []


def _explained(wait: Wait, frame: Frame, analysis: Analysis, budget: Budget) -> Wait:
    near, cells = frame.move.cell or 0, _cells_decided(frame, analysis)
    own = explain(analysis, cells, near, budget) if cells else None
    safe = set(filter(analysis.position.can_open, analysis.safe)) or analysis.safe
    simplest = explain(analysis, safe, near, budget) if safe else None
    if own:
        skill, order = skill_shown(own), list(Skill)
        if simplest and order.index(skill_shown(simplest)) < order.index(skill):
            return wait._replace(skill=skill, hint=simplest)
        return wait._replace(skill=skill, hint=own, is_own_move=True)
    if simplest:
        return wait._replace(skill=skill_shown(simplest), hint=simplest)
    if not analysis.exact or len(analysis.mines) == analysis.position.mines:
        return wait
    action = frame.move.action if analysis.position.can_open(near) and not cells else None
    skill = Skill.FIFTY_FIFTY if fifty_fifties(analysis) else Skill.BEST_GUESS
    guessed, flagged = (near if action == one else None for one in (Action.OPEN, Action.FLAG))
    return wait._replace(skill=skill, guessed=guessed, flagged=flagged)
