"""A hint as pages, each of which tells more than the last."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import Guess, best_guess
from fiorito.analysis.proofs.hints import Hint, find_hint
from fiorito.analysis.solver.analysis import Memory, analyse
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.ui.coach import marks as coach_marks
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.field.view import Mark
from fiorito.ui.parts.background import Background
from fiorito.wording import reasons


class Page(NamedTuple):
    text: str
    marks: Mapping[Cell, Mark] = {}
    look_at: Cell | None = None
    point: bool = False
    """Whether the cursor goes there too."""

    def direct(self, screen: CursorScreen[Any]) -> None:
        """Brings what the page is about into sight."""
        if self.look_at is not None:
            (screen.point_at if self.point else screen.reveal)(self.look_at)


def advise(position: Position, near: Cell, budget: Budget, memory: Memory) -> list[Page]:
    analysis = analyse(position, budget, memory)
    if guess := best_guess(analysis, budget, memory):
        return _guess_pages(guess, analysis.exact)
    hint = find_hint(analysis, near, budget)
    assert hint
    if hint.wrong_flag:
        opening = _("One of your flags is wrong, and the numbers prove it.")
    elif hint.is_mine:
        opening = _("Only flowers are left: flag them.")
    else:
        opening = _("There is a cell that is certainly safe.")
    look = reasons.Explanation(position, hint.steps[0]).where_to_look()
    numbers = coach_marks.numbers_of(hint, 0)
    return [Page(opening), Page(look, numbers, next(iter(numbers), None)), *explanation(hint)]


def explanation(hint: Hint) -> list[Page]:
    pages = []
    for index, step in enumerate(hint.steps):
        text, last = reasons.Explanation(hint.position, step).reason(), step is hint.steps[-1]
        if len(hint.steps) > 1:
            text = f"{index + 1}/{len(hint.steps)}  {text}"
        if last and hint.wrong_flag:
            text += " " + _("Take its flag off.")
        cell = hint.cell if last else step.cells[0]
        # Until the last step the cursor stays away, lest the player open a flower.
        pages.append(Page(text, coach_marks.step_of(hint, index), cell, point=last))
    return pages


def _guess_pages(guess: Guess, exact: bool) -> list[Page]:
    if exact:
        opening = _("No cell is certainly safe: you have to guess.")
    else:
        opening = _("This position is too tangled to work out in full, and no safe cell was found.")
    text = reasons.about_guess(guess, exact, reasons.marked(coach_marks.GUESS))
    marks = {guess.cell: coach_marks.SIGNS[coach_marks.GUESS]}
    return [Page(opening), Page(text, marks, guess.cell, point=True)]


class HintPages:
    """The hint on show. It holds for one position, and goes when that changes."""

    def __init__(self, thinking: Background, turned: Callable[[Page], object]) -> None:
        self._thinking, self._turned = thinking, turned
        self._memory: Memory = {}
        self._position: Position | None = None
        self._pages: list[Page] = []
        self._index = 0

    @property
    def begun(self) -> bool:
        return self._position is not None

    @property
    def page(self) -> Page:
        if self._pages:
            return self._pages[min(self._index, len(self._pages) - 1)]
        return Page(_("Thinking…") if self.begun else "")

    def words(self, key: str) -> str:
        more = self._index + 1 < len(self._pages)
        return self.page.text + more * ("  " + _("({key}: more)").format(key=key))

    def follow(self, position: Position | None) -> None:
        if position != self._position:
            self.drop()

    def drop(self) -> None:
        self._thinking.cancel()
        self._position, self._pages, self._index = None, [], 0

    def next(self, position: Position, near: Cell) -> None:
        if self.begun:
            self._index += 1
            self._turned(self.page)
            return
        self._position = position
        self._thinking.ask(lambda budget: advise(position, near, budget, self._memory), self._take)

    def show(self, position: Position, pages: list[Page]) -> None:
        self.drop()
        self._position = position
        self._take(pages)

    def _take(self, pages: list[Page]) -> None:
        self._pages = pages
        self._turned(self.page)
