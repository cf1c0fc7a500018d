"""No later move can help with some guesses, so those are best taken at once."""

from collections.abc import Callable, Iterator

from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.solver.analysis import ROUNDING, Analysis
from fiorito.analysis.solver.clues import Clue, cells_of
from fiorito.analysis.solver.regions import Region
from fiorito.game.shape import Cell, Shape

_Risk = Callable[[Cell], float]
_FEW_EVEN_CELLS = 24
"""The total ties cells together only late in a game. With more left, one region is searched."""


def is_even(risk: float) -> bool:
    return abs(risk - 0.5) < ROUNDING


def fifty_fifties(analysis: Analysis) -> set[Cell]:
    size, risk = analysis.position.size, analysis.risk
    chains = (sides for region in analysis.regions for sides in chains_in(region, size, risk))
    return {cell for sides in chains for cell in sides}


def sides_of(analysis: Analysis, ahead: Lookahead, cell: Cell) -> dict[Cell, int]:
    """Gives this cell's 50/50, if it has one. Either the cells at 1 are mines, or those at -1.

    It also finds cells that several numbers, or the total, tie together.
    """
    if not is_even(analysis.risk(cell)):
        return {}
    region, size = ahead.region_around(cell), analysis.position.size
    for sides in chains_in(region, size, analysis.risk):
        if cell in sides:
            return sides
    even = ahead.even_cells
    if len(even) > _FEW_EVEN_CELLS:
        even = even & cells_of(region)
    sides = {cell: 1}
    for other in sorted(even - {cell}):
        both_safe = ahead.chance_of([(0, (cell, other))])
        if not both_safe or (is_even(both_safe) and not ahead.chance_of([(1, (cell, other))])):
            sides[other] = 1 if both_safe else -1
    return {} if _can_be_told(size, analysis.risk, sides) else sides


def chains_in(region: Region, size: Shape, risk: _Risk) -> Iterator[dict[Cell, int]]:
    """Finds each chain of even chances whose two layouts look the same from every other cell."""
    pairs = [cells for clue in region if (cells := _pair(risk, clue))]
    while pairs:
        sides = _chain(pairs)
        if not _can_be_told(size, risk, sides):
            yield sides


def blind_pairs(analysis: Analysis) -> Iterator[tuple[Cell, Cell]]:
    """Yields neighbours that can never be told apart, and that are a 50/50 or else both safe."""
    size, risk = analysis.position.size, analysis.risk
    for region in analysis.regions:
        for need, cells in region:
            if need == 1:
                for cell in cells:
                    for other in (cell + 1, cell + size.width):
                        if other in cells and not _can_be_told(size, risk, {cell: 1, other: -1}):
                            yield cell, other


def _pair(risk: _Risk, clue: Clue) -> list[Cell]:
    doubtful = [cell for cell in clue[1] if 0 < risk(cell) < 1]
    even = len(doubtful) == 2 and all(is_even(risk(cell)) for cell in doubtful)
    return doubtful if even else []


def _chain(pairs: list[list[Cell]]) -> dict[Cell, int]:
    """Takes out linked pairs. Either the cells at 1 are the mines, or those at -1."""
    one, other = pairs.pop()
    sides = {one: 1, other: -1}
    while linked := next((pair for pair in pairs if pair[0] in sides or pair[1] in sides), None):
        pairs.remove(linked)
        known, new = linked if linked[0] in sides else linked[::-1]
        sides[new] = -sides[known]
    return sides


def _can_be_told(size: Shape, risk: _Risk, sides: dict[Cell, int]) -> bool:
    return bool(sum(sides.values())) or any(
        sum(sides.get(near, 0) for near in size.neighbours(cell)) != 0 and risk(cell) < 1
        for cell in size.near(list(sides)) - sides.keys()
    )
