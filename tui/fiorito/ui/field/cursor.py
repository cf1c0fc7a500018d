"""Where each movement key takes the cursor."""

from fiorito.game.position import COVERED, DIGITS, QUESTION, Position, marking
from fiorito.game.shape import MAX_SIDE, Cell

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
MOVEMENTS = frozenset(
    ["next", "previous", *(kind + way for kind in ("", "jump_", "edge_") for way in _DIRECTIONS)]
)


def moved(position: Position, cell: Cell, movement: str, count: int, wrap: bool = False) -> Cell:
    if movement in ("next", "previous"):
        return _along_the_frontier(position, cell, count, forward=movement == "next")
    kind, _underscore, way = movement.rpartition("_")
    dx, dy = _DIRECTIONS[way]
    if kind == "edge":
        return position.size.step(cell, dx * MAX_SIDE, dy * MAX_SIDE)
    if kind == "jump":
        return _jump(position, cell, dx, dy, count)
    return position.size.step(cell, dx * count, dy * count, wrap)


def _jump(position: Position, cell: Cell, dx: int, dy: int, count: int) -> Cell:
    size = position.size
    x, y = size.xy(cell)
    while count and 0 <= (x := x + dx) < size.width and 0 <= (y := y + dy) < size.height:
        if size.holds(x, y) and position.can_open(size.cell(x, y)):
            cell, count = size.cell(x, y), count - 1
    return cell


def _along_the_frontier(position: Position, cell: Cell, count: int, forward: bool) -> Cell:
    numbers_near = position.size.count_around(position.faces.translate(marking(DIGITS[1:])))
    touching = numbers_near.translate(marking(bytes(range(1, 10))))
    loose = position.faces.translate(marking(bytes([COVERED, QUESTION])))
    frontier = (int.from_bytes(touching) & int.from_bytes(loose)).to_bytes(len(loose))
    if 1 not in frontier:
        return cell
    for _press in range(count):
        cell = frontier.find(1, cell + 1) if forward else frontier.rfind(1, 0, cell)
        if cell < 0:
            cell = frontier.find(1) if forward else frontier.rfind(1)
    return cell
