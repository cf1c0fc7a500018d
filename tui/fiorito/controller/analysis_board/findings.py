from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget
from fiorito.analysis.solver.analysis import Analysis, Memory, analyse_diagram
from fiorito.analysis.solver.clues import Impossible
from fiorito.analysis.solver.conflicts import fewest_in_conflict
from fiorito.game.diagram import Diagram
from fiorito.game.shape import Cell


class Conflict(NamedTuple):
    numbers: list[Cell]
    with_total: bool
    reason: str
    """These are the solver's own words, which name the total or the place of a number."""


def examine(diagram: Diagram, budget: Budget, memory: Memory) -> Analysis | Conflict:
    try:
        return analyse_diagram(diagram, budget, memory)
    except Impossible as error:
        numbers = fewest_in_conflict(diagram, error.near, budget.beside(USUAL_WORK))
        return Conflict(numbers, error.near is None, str(error))
