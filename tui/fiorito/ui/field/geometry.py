"""Where a field's cells lie on the screen.

A row of hexagons begins with a line that it shares with the row above: a zigzag, in which each
character has the upper cell's colour over the lower one's. Hexagons of one line are only staggered.
"""

from textual.geometry import Size as ScreenSize

from fiorito.game.shape import Shape


def sizes_for(shape: Shape, cells: tuple[ScreenSize, ...]) -> tuple[ScreenSize, ...]:
    """A row can be shifted by half a cell only if the width is even."""
    if not shape.is_staggered:
        return cells
    even = [ScreenSize(width + width % 2, height) for width, height in cells]
    narrower = [ScreenSize(4, 2)] * (ScreenSize(6, 2) in even)
    too_flat = {ScreenSize(4, 1)} if len(even) > 1 else set()
    return tuple(sorted({*even, *narrower} - too_flat, key=lambda cell: cell[::-1], reverse=True))


def zigzags(shape: Shape, cell: ScreenSize) -> bool:
    return shape.is_staggered and cell.height > 1


def indent(shape: Shape, cell: ScreenSize, row: int) -> int:
    return cell.width // 2 * (row % 2) * shape.is_staggered


def extent(shape: Shape, cell: ScreenSize) -> ScreenSize:
    width = shape.width * cell.width + indent(shape, cell, shape.height > 1)
    return ScreenSize(width, shape.height * cell.height + zigzags(shape, cell))


def eighths(x: int, width: int) -> int:
    """Says how much of the zigzag's line a hexagon fills, from below, in this column of its own."""
    return round(8 * (1 - abs(2 * x + 1 - width) / width))


def place_at(shape: Shape, cell: ScreenSize, x: int, y: int) -> tuple[int, int]:
    """Gives the column and the row of the cell that fills most of this character."""
    row, line = divmod(y, cell.height)
    across = x - indent(shape, cell, row)
    if zigzags(shape, cell) and not line and eighths(across % cell.width, cell.width) < 4:
        row -= 1
    return (x - indent(shape, cell, row)) // cell.width, row
