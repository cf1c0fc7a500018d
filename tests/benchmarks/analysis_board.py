"""How quickly the analysis board answers an edit: python -m tests.benchmarks.analysis_board"""

from itertools import islice
from statistics import median

from fiorito.formats.boards import own_position
from fiorito.game.diagram import Diagram
from tests.benchmarks.measuring import RIGHT, floor_key, game, report, response, running
from tests.support.positions import EXPERT, played

GAMES, EDITS = 5, 15
MOVES_PLAYED = 100


def edits_of(seed):
    """A position in mid-game, and safe cells to type in, each of which changes the odds."""
    *_earlier, now = islice(played(EXPERT, seed), MOVES_PLAYED)
    position, board = now.position, now.board
    beside_numbers = [
        cell
        for cell in range(position.size.area)
        if not position.is_open(cell)
        and cell not in board.mines
        and any(map(position.is_open, position.size.neighbours(cell)))
    ]
    return position, {cell: chr(board.faces[cell]) for cell in beside_numbers[:EDITS]}


def edit_times(seed, size):
    position, edits = edits_of(seed)
    text = own_position.write(Diagram.of(position)).decode()
    with running(game("analyse", text), size=size, ready=b"Risk:") as session:
        for cell, digit in edits.items():
            x, y = position.size.xy(cell)
            response(session, "\x1b[5~\x1b[H" + "j" * y + RIGHT * x, quiet=0.1)
            yield response(session, digit, quiet=0.1)[0]


if __name__ == "__main__":
    floor = floor_key()
    for size in ((80, 24), (200, 55)):
        times = [time for seed in range(GAMES) for time in edit_times(seed, size)]
        name = "An edit with its odds, Expert, at {}x{}".format(*size)
        report(name, median(times), "ms", floor, 3 if size == (80, 24) else None)
