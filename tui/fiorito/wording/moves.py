"""Why a move was a mistake or a guess, as pages drawn on the position before it."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judgement
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.game.board import Board
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.language import _, ngettext
from fiorito.wording.pages import Page, Role, fill, sentences, the_cells, the_numbers
from fiorito.wording.reasons import explanation


def about_move(
    position: Position, cell: Cell, judged: Judgement, board: Board, budget: Budget
) -> list[Page]:
    """The move opened or chorded this cell. The board only serves to name a wrong flag."""
    analysis = analyse(position, budget)
    opened = position.size.neighbours(cell) if position.is_open(cell) else [cell]
    hit = [other for other in opened if other in analysis.mines and position.can_open(other)]
    pages = _wrong_flags(position, cell, board) if position.is_open(cell) else []
    if hit:
        pages += explanation(explain(analysis, hit, cell, budget))
    elif judged.missed_cell in analysis.safe:
        pages += missed(analysis, analysis.safe, cell, budget)
    elif judged.coach_cell not in (None, cell):
        pages += _coach_s_guess(analysis, cell, judged)
    return pages


def missed(analysis: Analysis, safe: frozenset[Cell], near: Cell, budget: Budget) -> list[Page]:
    """Proves a safe cell that was there, and shows it from the first page on."""
    hint = explain(analysis, safe, near, budget)
    pages = explanation(hint)
    if pages[1:]:
        message = _("{cell} was certainly safe. Here is why.")
        words = sentences(fill(message, cell=the_cells(Role.SAFE, [hint.cell])))
        pages.insert(0, Page(words, {hint.cell: Role.SAFE}, hint.cell))
    return pages


def _wrong_flags(position: Position, number: Cell, board: Board) -> list[Page]:
    around = position.size.neighbours(number)
    wrong = [cell for cell in around if position.is_flagged(cell) and cell not in board.mines]
    if not wrong:
        return []
    message = ngettext(
        "The flag on {cells} was wrong. So {number} only looked full, and opened a flower.",
        "The flags on {cells} were wrong. So {number} only looked full, and opened a flower.",
        len(wrong),
    )
    cells, name = the_cells(Role.WRONG_FLAG, wrong), the_numbers(Role.NEEDING, [number])
    roles = dict.fromkeys(wrong, Role.WRONG_FLAG) | {number: Role.NEEDING}
    return [Page(fill(message, cells=cells, number=name), roles, number)]


def _coach_s_guess(analysis: Analysis, cell: Cell, judged: Judgement) -> list[Page]:
    assert judged.coach_cell is not None
    message = _("The coach would have tried {cell}.")
    words = fill(message, cell=the_cells(Role.GUESS, [judged.coach_cell]))
    return [Page(words, {judged.coach_cell: Role.GUESS}, judged.coach_cell)]
