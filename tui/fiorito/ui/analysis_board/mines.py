"""The analysis board's screen for placing mines."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from fiorito.analysis.budget import Budget
from fiorito.analysis.grading.grade import grade
from fiorito.controller.analysis_board.placed import Placed
from fiorito.controller.analysis_board.work import AnalysisBoard
from fiorito.game.board import MINE
from fiorito.game.game import Game
from fiorito.game.metrics import BoardMetrics
from fiorito.game.position import COVERED, Position
from fiorito.game.replay import Replay
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.storage import levels
from fiorito.ui.actions import Scope
from fiorito.ui.analysis_board import passing_on
from fiorito.ui.analysis_board.editing import Brush, EditingScreen
from fiorito.ui.analysis_board.size_dialog import BoardSizeDialog
from fiorito.ui.field.view import FieldView, Mark
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.save_dialog import SaveDialog
from fiorito.ui.parts.status_bar import Status
from fiorito.wording import dimensions, grades

_MINES_COVERED = bytes.maketrans(bytes([MINE]), bytes([COVERED]))
_MINE, _FIRST = Mark("petal-1", "mine"), Mark("safe", "start")


class MinesScreen(EditingScreen[Placed]):
    """Mines are placed on an open field, whose 3BV and grade follow each edit."""

    SCOPES = Scope.MINES

    def __init__(self, work: AnalysisBoard) -> None:
        super().__init__(work, work.mines)
        self._measuring, self._measures = Background(self), ""
        self._measured: Placed | None = None
        self._marks: Callable[[Cell], Mark | None] = lambda _cell: None

    @property
    def placed(self) -> Placed:
        return self.editor.now

    @property
    def position(self) -> Position:
        board = self.placed.board
        return Position.unchecked(
            board.size, len(board.mines), board.faces.translate(_MINES_COVERED)
        )

    def follow_state(self) -> None:
        super().follow_state()
        if (placed := self.placed) is not self._measured:
            self._measured, self._measures = placed, _("Thinking…")
            self._marks = (dict.fromkeys(placed.board.mines, _MINE) | {placed.first: _FIRST}).get
            self._measuring.ask_about(placed.size, partial(_measured, placed), self._show)

    def _show(self, measures: str) -> None:
        self._measures = measures

    def offers(self, action: str) -> bool:
        return super().offers(action) and (action != "save_level" or bool(self.player.home.boards))

    def view(self) -> FieldView:
        return FieldView(self.position, (self._marks,), self.pointing.cursor, self.pointing.pointer)

    def status(self) -> Status:
        count = len(self.placed.board.mines)
        mines = ngettext("{count} flower", "{count} flowers", count).format(count=count)
        return Status(
            " · ".join([_("Place flowers"), dimensions(self.placed.size), mines]), self.saving_alert
        )

    def words(self) -> str | Content:
        if self.player.touch:
            how = _("Tap a cell, and again to place or remove a flower. Hold one to begin there.")
            return f"{self._measures}\n{how}" if self.placed.board.mines else how
        if not self.placed.board.mines:
            return _("Click or drag to place flowers, or press {key}.").format(
                key=self.key_for("set_mine")
            )
        first = _("A game begins at the marked cell. To move that, press {key} or right-click.")
        return f"{self._measures}\n{first.format(key=self.name_for('set_first'))}"

    def brush(self, cell: Cell, right_button: bool) -> Brush[Placed]:
        if right_button:
            return Brush(lambda placed, _cell: placed.begun_at(cell))
        return Brush(partial(Placed.with_mine, is_mine=cell not in self.placed.board.mines))

    def action_set_mine(self) -> None:
        cell = self.pointing.cursor
        with self.saying_why_not():
            self.editor.change(self.placed.with_mine(cell, cell not in self.placed.board.mines))

    def action_set_first(self) -> None:
        with self.saying_why_not():
            self.editor.change(self.placed.begun_at(self.pointing.cursor))

    def action_clear(self) -> None:
        self.editor.replace(Placed.empty(self.placed.size))

    async def action_board_size(self) -> None:
        await self.app.open_screen(BoardSizeDialog(self.placed), self.resize_to)

    async def action_play_board(self) -> None:
        await passing_on.play(self, self.player.settings.applied_to(self.placed.setup))

    async def action_save_level(self) -> None:
        def save(typed: str, replacing: bool = False) -> str:
            board, first = self.placed.board, self.placed.first
            name = levels.add(self.player.home, typed, board, first, replacing)
            return _("Saved: you will find {name} in the list of difficulties.").format(name=name)

        dialog = SaveDialog(_("Save among your levels"), _("The level's name"), "", save)
        await self.app.open_screen(dialog, self.player.remarks.append)

    async def with_game(self, use: Then) -> None:
        setup = self.placed.setup
        await run(use, Replay.of(setup, Game(setup.level, setup.rules, setup.board)))

    action_set_position = EditingScreen.switch_mode


def _measured(placed: Placed, budget: Budget) -> str:
    sentence = grades.sentence(grade(placed.board, placed.first, budget))
    return f"3BV {BoardMetrics(placed.board).bbbv}. {sentence}"
