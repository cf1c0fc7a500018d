"""Par is the shortest line of clicks that we can find for a board. A shorter one may exist.

Like ZiNi, it knows where the mines are and may start anywhere. The search counts steps and never
time, so a board always gets the same line.
"""

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.annealing import cheap_chords
from fiorito.analysis.clicks.units import units_of
from fiorito.analysis.clicks.zini import Greedy
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.level import Level
from fiorito.game.move import Action, Move
from fiorito.game.position import COVERED
from fiorito.game.shape import Cell


def par(board: Board, budget: Budget | None = None) -> Game:
    """Returns a won game with a move for each click. The budget only serves to cancel the work."""
    budget = budget or Budget()
    greedy = (Greedy(board, human, budget) for human in (False, True))
    start = min(greedy, key=lambda line: line.clicks).chords
    return line_of(board, cheap_chords(board, start, budget), budget)


def line_of(board: Board, chords: set[Cell], budget: Budget) -> Game:
    """Plays a set of chords group by group, from left to right, so that the eye can follow."""
    size, units, neighbours = board.size, units_of(board), board.size.neighbour_table
    game = Game(Level(size, len(board.mines)), board=board)
    waiting = set(chords)

    def is_covered(cell: Cell) -> bool:
        return game.faces(cell, cell + 1)[0] == COVERED

    def click(action: Action, cell: Cell) -> list[Cell]:
        """Returns the waiting chords that the click has opened."""
        budget.poll()
        game.play(Move(0, action, cell))
        changed = (range(start, start + len(old)) for start, old in game.changed or ())
        return [cell for cells in changed for cell in cells if cell in waiting]

    reached = size.near(list(chords))
    alone = (cell for cell, lone in enumerate(units.lone) if lone and cell not in reached)
    starts = {*chords, *alone, *(opening.blanks[0] for opening in units.openings)}
    for start in sorted(starts, key=size.xy):
        ready = click(Action.OPEN, start) if is_covered(start) else []
        while ready:
            waiting.remove(number := ready.pop())
            covered = list(filter(is_covered, neighbours[number]))
            if not board.mines.issuperset(covered):
                for mine in filter(board.mines.__contains__, covered):
                    click(Action.FLAG, mine)
                ready += click(Action.CHORD, number)
    return game
