"""What a review says and marks about one move."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.judging import Verdict
from fiorito.analysis.review import Review
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.move import Action
from fiorito.game.position import Position
from fiorito.game.replay import Replay
from fiorito.game.timeline import Frame
from fiorito.language import _
from fiorito.wording import figure, guesses, moves, verdicts
from fiorito.wording.pages import Page


def headline(frame: Frame, review: Review | None, about_board: str = "") -> str:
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
    return " ".join(filter(None, [*words, about_board]))


def mode_tag(replay: Replay) -> str:
    return _(verdicts.MODES[replay.guesses]) if replay.guesses.moves_mines else ""


def has_lesson(frame: Frame, review: Review) -> bool:
    judged = review.judgements.get(frame.number)
    waited = any(wait.number == frame.number for wait in review.hesitations)
    return bool(judged and judged.risk) or (waited and bool(frame.progress))


def pages(
    position: Position, frame: Frame, review: Review, replay: Replay, budget: Budget
) -> list[Page]:
    """A risk is explained. After a hesitation, the field shows what there was to find."""
    judged, cell = review.judgements.get(frame.number), frame.move.cell or 0
    assert replay.game.board
    if judged and judged.risk:
        told = moves.about_move(position, cell, judged, replay.game.board, budget, replay.guesses)
        if told and replay.guesses.moves_mines and judged.verdict == Verdict.FORCED_GUESS:
            told.append(Page((verdicts.not_luck(),)))
        return told
    analysis = analyse(position, budget)
    safe = {wait.safe for wait in review.hesitations if wait.number == frame.number}
    if found := analysis.safe & safe:
        return moves.missed(analysis, found, cell, budget)
    guess = best_guess(analysis, budget)
    return [guesses.opening(analysis), *guesses.explanation(analysis, guess)] if guess else []
