"""The hint on show, as pages that the player turns."""

from collections.abc import Callable

from textual.content import Content

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.proofs.hints import find_hint
from fiorito.analysis.solver.analysis import Memory, analyse
from fiorito.formats.player.theme import Theme
from fiorito.game.position import Position
from fiorito.game.rules import Guesses
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.ui.coach.marks import PageMarks, with_chips
from fiorito.ui.parts.background import Background
from fiorito.wording import guesses, moves, reasons
from fiorito.wording.pages import Page


def advise(
    position: Position, near: Cell, budget: Budget, memory: Memory, rule: Guesses = Guesses.CHANCE
) -> list[Page]:
    if position.undone.numbers:
        return [moves.seen_before(position, near)]
    analysis = analyse(position, budget, memory)
    if guess := best_guess(analysis, budget, memory):
        return [guesses.opening(analysis, rule), *guesses.explanation(analysis, guess, budget)]
    hint = find_hint(analysis, near, budget)
    assert hint
    return [reasons.opening(hint), *reasons.where_to_look(hint), *reasons.explanation(hint)]


class HintPages:
    """The pages hold for one position, and go when that changes."""

    def __init__(
        self,
        background: Background,
        turned: Callable[[Page], object],
        rule: Guesses = Guesses.CHANCE,
    ) -> None:
        self._background, self._turned, self._rule = background, turned, rule
        self._memory: Memory = {}
        self._position: Position | None = None
        self._pages: list[Page] = []
        self.index = 0
        self._write: Callable[[Budget], list[Page]] | None = None
        self._drawn: tuple[Page, Theme, PageMarks] | None = None

    @property
    def begun(self) -> bool:
        return self._position is not None

    @property
    def has_more(self) -> bool:
        return self.index + 1 < len(self._pages)

    @property
    def page(self) -> Page | None:
        return self._pages[self.index] if self._pages else None

    def marks(self, theme: Theme) -> PageMarks | None:
        page = self.page
        if not (page and page.roles and self._position):
            return None
        if not self._drawn or self._drawn[0] is not page or self._drawn[1] is not theme:
            self._drawn = page, theme, PageMarks.of(page, self._position, theme)
        return self._drawn[2]

    def words(self, theme: Theme, key: str) -> Content:
        if not (self.page and self._position):
            return Content(_("Thinking…") if self.begun else "")
        place = f"{self.index + 1}/{len(self._pages)}" if self._pages[1:] else ""
        if self.has_more:
            place += "\xa0\xa0" + _("{key}: next").format(key=key).replace(" ", "\xa0")
        words = with_chips(self.page.words, self._position, theme)
        return Content.assemble(words, (f"   {place}", "$muted") if place else "")

    def follow(self, position: Position | None) -> None:
        if position != self._position:
            self.drop()

    def drop(self) -> None:
        self._background.cancel()
        self._position, self._pages, self.index = None, [], 0

    def next(self, position: Position, near: Cell) -> None:
        if self.begun:
            self.turn(1)
        else:
            self.prepare(
                position, lambda budget: advise(position, near, budget, self._memory, self._rule)
            )

    def turn(self, pages: int) -> None:
        """Presses that come while the pages are being written count once they are there."""
        self.index = max(self.index + pages, 0) if self.begun else 0
        if self._pages:
            self.index = min(self.index, len(self._pages) - 1)
            self._turned(self._pages[self.index])

    def prepare(self, position: Position, write: Callable[[Budget], list[Page]]) -> None:
        """Shows the pages as soon as they are written."""
        self.drop()
        self._position, self._write = position, write
        self._background.ask(write, lambda pages: self.show(position, pages, self.index))

    def write_again(self) -> None:
        """The language has changed. The same page stays on show."""
        if self._position and self._write:
            index = self.index
            self.prepare(self._position, self._write)
            self.turn(index)

    def show(self, position: Position, pages: list[Page], index: int = 0) -> None:
        self.drop()
        self._position, self._pages = position if pages else None, pages
        self.turn(index)
