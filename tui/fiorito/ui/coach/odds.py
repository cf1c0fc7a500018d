from bisect import bisect
from dataclasses import dataclass

from fiorito.analysis.solver.analysis import Analysis
from fiorito.game.size import Cell
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field.view import Mark
from fiorito.wording import whole_percent
from fiorito.wording.pages import Role

_HEAT_STEPS, _HEAT_SIGNS = (0.1, 0.25, 0.4, 0.6), ".·:=#"


@dataclass(frozen=True, eq=False)
class Odds:
    """Marks every covered cell with its risk."""

    analysis: Analysis

    def __call__(self, cell: Cell) -> Mark | None:
        chance, flagged = self.analysis.chances[cell], self.analysis.position.is_flagged(cell)
        if chance is None:
            return None
        if chance == 0:
            return MARKS[Role.WRONG_FLAG if flagged else Role.SAFE]
        if chance == 1:
            return None if flagged else MARKS[Role.MINE]
        heat = bisect(_HEAT_STEPS, chance)
        if flagged:
            return Mark(f"heat-{heat + 1}", "flag")
        return Mark(f"heat-{heat + 1}", _HEAT_SIGNS[heat], percent=whole_percent(chance))
