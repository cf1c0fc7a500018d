"""Where a racer lost most time to a rival, and what could be proven there."""

from itertools import pairwise
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.skills import skill_needed
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.skill import Skill
from fiorito.game.splits import Splits
from fiorito.game.timeline import Timeline


class LostTime(NamedTuple):
    frame: int
    """This is the review's place for the position at which the time went."""
    progress: float
    ms: int
    hit_a_mine: bool
    had_safe_cell: bool
    skill: Skill | None


def worst_stretch(game: Game, rival: Splits, budget: Budget) -> LostTime | None:
    """A stretch runs from one move that opened cells to the next. A loss is its own worst."""
    own, timeline = Splits.of(game), Timeline(game)
    points = zip(own.opened, own.ms, strict=True)
    stretches = [
        (end - start - (rival.ms_to_reach(after) - rival.ms_to_reach(before)), before, end)
        for (before, start), (after, end) in pairwise(points)
    ]
    lost, opened, end = max(stretches, default=(0, 0, 0))
    if game.fatal:
        lost, opened, end = 0, own.opened[-1], game.time_ms
    elif lost <= 0:
        return None
    progress = opened / game.level.safe_cells
    within = [
        at
        for at, frame in enumerate(timeline.frames)
        if frame.progress >= progress and frame.move.ms <= end
    ]
    undone = [at - 1 for at in within if timeline.frames[at].move.action == Action.UNDO]
    timeline.seek(within[-1] if game.fatal else [*undone, *within][0])
    position = timeline.position
    is_safe = bool(analyse(position, budget).safe)
    skill = skill_needed(position, budget) if is_safe else None
    return LostTime(timeline.at, progress, round(lost), bool(undone or game.fatal), is_safe, skill)
