"""What a review says and marks about one move."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judgement
from fiorito.analysis.review import Review
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.board import Board
from fiorito.game.move import Action
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.game.timeline import Frame
from fiorito.language import _
from fiorito.wording import figure, moves, verdicts
from fiorito.wording.pages import Page


def headline(frame: Frame, review: Review | None) -> str:
    if frame.move.action == Action.UNDO:
        return _("A move is taken back.")
    words = []
    if review and (wait := next((w for w in review.hesitations if w.number == frame.number), None)):
        words.append(
            _("After {seconds} s of thought.").format(seconds=figure(wait.ms / 1000, ".1f"))
        )
    if review and frame.number in review.judgements:
        words.append(verdicts.headline(review.judgements[frame.number]))
    elif frame.move.action in (Action.FLAG, Action.FLAG_AROUND):
        words.append(_("A flag."))
    return " ".join(words)


def lesson_in(frame: Frame, review: Review) -> tuple[Judgement | None, Cell | None]:
    """The move's judgement, and the safe cell to point out, if there is something to learn."""
    judged = review.judgements.get(frame.number)
    if judged and judged.risk:
        return judged, judged.missed_cell
    return None, next((w.safe for w in review.hesitations if w.number == frame.number), None)


def pages(
    position: Position, frame: Frame, review: Review, board: Board, budget: Budget
) -> list[Page]:
    (judged, safe), cell = lesson_in(frame, review), frame.move.cell or 0
    if judged:
        return moves.about_move(position, cell, judged, board, budget)
    analysis = analyse(position, budget)
    return moves.missed(analysis, frozenset([safe]), cell, budget) if safe in analysis.safe else []
