"""The screen that asks what to do in a shared position."""

from functools import partial

from textual.content import Content

from fiorito.controller.analysis_board import edits
from fiorito.controller.analysis_board.explaining import pages_for, pages_for_answer
from fiorito.controller.requests import Intent
from fiorito.formats.boards import position_code
from fiorito.game.diagram import Diagram
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import Scope
from fiorito.ui.analysis_board import passing_on
from fiorito.ui.analysis_board.analyst import Analyst
from fiorito.ui.field.arrangement import Needs
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.status_bar import Status

_WORD_ROWS_KEPT = 5


class QuizScreen(CursorScreen[bool]):
    """A position that someone shared. Its answers stay hidden until the player tries a move."""

    SCOPES = Scope.QUIZ
    CSS_PATH = "analyse.tcss"

    def __init__(self, diagram: Diagram) -> None:
        super().__init__()
        self._diagram, self._analyst = diagram, Analyst(self, diagram)
        self.pointing = Pointing(diagram.size.centre)
        self._answering = False
        self._code = position_code.write(diagram)

    @property
    def position(self) -> Position:
        return self._diagram.position

    def bookmark(self) -> Screens:
        return {"analysis": self._code}

    def follow_state(self) -> None:
        self.pointing.cursor = edits.within(self._diagram, self.pointing.cursor)
        self._analyst.follow(self._diagram)

    def offers(self, action: str) -> bool:
        if action == "play_on":
            return self._diagram.mines is not None
        return action != "hint_back" or self._analyst.hint.index > 0

    def view(self) -> FieldView:
        pointing, marks = self.pointing, self._analyst.marks(with_odds=False)
        return FieldView(self.position, marks, pointing.cursor, pointing.pointer, pointing.pressed)

    def status(self) -> Status:
        return Status(_("What would you do here?"), mines_left=self._diagram.mines_left)

    def needs(self, word_rows: int) -> Needs:
        return Needs(max(word_rows, _WORD_ROWS_KEPT))

    def words(self) -> str | Content:
        if self._analyst.hint.begun:
            return self._analyst.pages()
        said = [
            _("What would you do here? Open or flag a cell, and the coach will judge the move.")
        ]
        if self._diagram.goes_on:
            said.append(_("The field goes on at the dotted edges."))
        if self._diagram.known:
            said.append(_("Flags count as flowers here."))
        return self._analyst.trouble or " ".join(said)

    async def intend(self, intent: Intent, cell: Cell) -> None:
        if not (self.position.is_open(cell) or cell in self._diagram.beyond):
            self._answering = True
            self._analyst.explain(partial(pages_for_answer, cell, intent == Intent.FLAG))

    action_answer_open = CursorScreen.action_open
    action_answer_flag = CursorScreen.action_flag

    def action_hint(self) -> None:
        """The key turns the pages of a verdict too, and then begins the hint."""
        hint = self._analyst.hint
        if hint.has_more or (hint.begun and not (self._answering and hint.page)):
            hint.turn(1)
        else:
            self._answering = False
            self._analyst.explain(partial(pages_for, self.pointing.cursor))

    def action_hint_back(self) -> None:
        self._analyst.hint.turn(-1)

    def action_close(self) -> None:
        if self._analyst.hint.begun:
            self._analyst.hint.drop()
        else:
            super().action_close()

    async def with_position(self, use: Then) -> None:
        await run(use, self._diagram)

    async def action_play_on(self) -> None:
        await passing_on.play_on(self, self._diagram)

    async def action_copy_position(self) -> None:
        await passing_on.share(self, self._diagram)
