"""What a review says and marks about one move."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judgement
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.review import Review
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.move import Action
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.game.timeline import Frame
from fiorito.language import _
from fiorito.ui.coach import marks as coach_marks
from fiorito.ui.coach.pages import Page, explanation
from fiorito.wording import figure, reasons, verdicts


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


def pages(position: Position, frame: Frame, review: Review, budget: Budget) -> list[Page]:
    """The coach's choice is marked on every page, and the cursor stays on the player's."""
    (judged, safe), cell = lesson_in(frame, review), frame.move.cell or 0
    found, marks = [], {}
    if judged and judged.coach_cell not in (None, cell, safe):
        assert judged.coach_cell is not None
        marks = {judged.coach_cell: coach_marks.SIGNS[coach_marks.GUESS]}
    if safe is not None or (judged and judged.mistake):
        analysis = analyse(position, budget)
        near = position.size.neighbours(cell) if position.is_open(cell) else [cell]
        hit = [other for other in near if other in analysis.mines and position.can_open(other)]
        if judged and hit:
            found += explanation(explain(analysis, hit, cell, budget))
        if safe in analysis.safe:
            hint = explain(analysis, analysis.safe if judged else [safe], cell, budget)
            found += explanation(hint)
            marks = {hint.cell: coach_marks.SIGNS[reasons.SAFE]}
    if marks and safe is None:
        text = _("The coach would have tried the cell {where}.")
        found.append(Page(text.format(where=reasons.marked(coach_marks.GUESS))))
    return [Page(page.text, {**page.marks, **marks}) for page in found]
