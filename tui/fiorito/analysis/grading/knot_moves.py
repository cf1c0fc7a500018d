"""This module finds the moves of a game that met its board's knots."""

from fiorito.analysis.grading.grade import Grading
from fiorito.game.move import Action
from fiorito.game.position import DIGITS
from fiorito.game.timeline import Frame


def knot_moves(grading: Grading, frames: list[Frame], lost: bool) -> dict[int, int]:
    """Maps a move's place in the log to the number of its knot, counted from 1.

    A knot belongs to the first move that opened one of its safe cells. The losing move gets the
    next knot if all that simpler reasoning could open was open already.
    """
    knot_of = {cell: number for number, knot in enumerate(grading.knots, 1) for cell in knot.safe}
    found: dict[int, int] = {}
    met, opened = set[int](), set[int]()
    for frame in frames if knot_of else ():
        if frame.move.action == Action.UNDO:
            continue
        for start, _old, new in frame.changes:
            for cell, face in enumerate(new, start):
                if face not in DIGITS:
                    continue
                opened.add(cell)
                if (number := knot_of.get(cell)) and number not in met:
                    met.add(number)
                    found[frame.number] = min(number, found.get(frame.number, number))
    for number, knot in enumerate(grading.knots, 1):
        if lost and number not in met and opened.issuperset(knot.opened()):
            found.setdefault(frames[-1].number, number)
    return found
