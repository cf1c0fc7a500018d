"""This module finds what any two numbers decide, wherever they stand, on a known board.

Two numbers differ only by the mines that one touches and the other does not. If the unknown cells
that only A touches are all mines, and those that only B touches are all safe, the difference is as
large as it can be, which proves both. The bitboard solver does this for numbers side by side.
Here it is done for all twelve ways in which two numbers can share a cell.
"""

from functools import lru_cache

from fiorito.analysis.solver.bitboard import Grid


def decided_by_two_numbers(grid: Grid, opened: int, mines: int, safe: int) -> int:
    """Takes the unproven mines and unopened safe cells, and returns those that a pair decides."""
    unknown, margin = mines | safe, grid.stride + 1
    numbers, decided = opened & grid.grow(unknown), 0
    # After this shift, a neighbour in any direction is reached by a shift to the right.
    mines, safe = mines << margin, safe << margin
    for apart, only_a, only_b in _shapes(grid.stride):
        if not (pairs := numbers & numbers >> apart):
            continue
        a_has_mines = b_has_mines = pairs
        for step in only_a:
            a_has_mines &= ~(safe >> step)
            b_has_mines &= ~(mines >> step)
        for step in only_b:
            if not (a_has_mines or b_has_mines):
                break
            a_has_mines &= ~(mines >> step)
            b_has_mines &= ~(safe >> step)
        if pairs := a_has_mines | b_has_mines:
            for step in only_a + only_b:
                decided |= pairs << step
    return decided >> margin & unknown


@lru_cache(maxsize=4)
def _shapes(stride: int) -> list[tuple[int, list[int], list[int]]]:
    """Lists how far B is from A, with the cells of each alone, from the corner of A's block."""
    block = {y * stride + x for y in range(3) for x in range(3)}
    distances = {one - other for one in block for other in block if one > other}
    blocks = {apart: {step + apart for step in block} for apart in sorted(distances)}
    return [(apart, sorted(block - b), sorted(b - block)) for apart, b in blocks.items()]
