"""The analysis board's screen for a position."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Self

from textual.content import Content

from fiorito.controller.analysis_board import edits
from fiorito.controller.analysis_board.explaining import pages_for
from fiorito.controller.analysis_board.placed import Placed
from fiorito.controller.analysis_board.work import AnalysisBoard
from fiorito.game.diagram import Diagram
from fiorito.game.level import usual_mines
from fiorito.game.position import COVERED, DIGITS, FLAG, Position
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.ui.actions import Scope
from fiorito.ui.analysis_board import passing_on
from fiorito.ui.analysis_board.analyst import Analyst
from fiorito.ui.analysis_board.editing import Brush, EditingScreen
from fiorito.ui.analysis_board.size_dialog import PositionSizeDialog
from fiorito.ui.coach.odds import legend
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.status_bar import Status
from fiorito.wording import analysis_board, dimensions

_OTHER_FACES = {"#": COVERED, "?": COVERED, "*": FLAG}
_ROWS_FOR_REMARKS = 20
"""In a lower window, remarks on a picture would leave a hint no room for its field."""


class PositionScreen(EditingScreen[Diagram]):
    """A position is typed or painted, and what can be known of it follows each edit."""

    SCOPES = Scope.POSITION

    def __init__(self, work: AnalysisBoard, from_picture: bool = False) -> None:
        super().__init__(work, work.position)
        self.analyst = Analyst(self, self.diagram)
        self._from_picture, self._about_picture = from_picture, ""
        self._shows_odds, self._just_wrapped = True, False

    @property
    def diagram(self) -> Diagram:
        return self.editor.now

    @property
    def position(self) -> Position:
        return self.diagram.position

    def follow_state(self) -> None:
        super().follow_state()
        self.pointing.cursor = edits.within(self.diagram, self.pointing.cursor)
        self.analyst.follow(self.diagram)

    def on_mount(self) -> None:
        """Whoever brings a screenshot is stuck, and gets a move's reason without asking."""
        if self._from_picture:
            self.follow_state()
            self._about_picture, self.message = self.message, ""
            self.action_hint()

    def offers(self, action: str) -> bool:
        if action == "hint_back":
            return self.analyst.hint.index > 0
        if action == "confirm_cell":
            return bool(self.diagram.doubts)
        if action == "play_on":
            return self.diagram.mines is not None
        return super().offers(action)

    def view(self) -> FieldView:
        marks = self.analyst.marks(self._shows_odds)
        return FieldView(self.position, marks, self.pointing.cursor, self.pointing.pointer)

    def status(self) -> Status:
        diagram, odds = self.diagram, self.analyst.odds
        risk = odds.risk_at(self.pointing.attention) if odds and self._shows_odds else ""
        title = " · ".join(filter(None, [_("Analysis"), dimensions(edits.own_size(diagram)), risk]))
        return Status(title, self.saving_alert, mines_left=diagram.mines_left)

    def words(self) -> str | Content:
        analyst, keys = self.analyst, {"size": self.name_for("field_size")}
        if analyst.hint.begun:
            about = f"{self._about_picture} {self._doubts}".strip()
            about *= self.size.height >= _ROWS_FOR_REMARKS
            lines = Content(self._assumed), analyst.pages(), Content.styled(about, "$muted")
            return Content("\n").join(filter(None, lines))
        if self.player.touch and self.diagram.faces == self.diagram.size.all_covered:
            how = _("Tap a cell, and again to open it or count it up. {size} sets the size.")
            return how.format(**keys)
        if self.diagram.faces == self.diagram.size.all_covered:
            return _(
                "Type the numbers that you see, paint them with the mouse, or paste a position. "
                "{size} sets the size, the total, and the edges where the field goes on."
            ).format(**keys)
        if not (odds := analyst.odds):
            said = analyst.trouble or _("Thinking…")
            return " ".join(filter(None, [self._assumed, said, self._about_picture]))
        if not self._shows_odds:
            return _("The answers are hidden: {key} shows them.").format(key=self.name_for("odds"))
        said, has_total = analysis_board.findings(odds.analysis), odds.analysis.has_total
        if self.diagram.doubts:  # All other advice can wait until these are settled.
            return " ".join(filter(None, [self._assumed, said, self._doubts]))
        if self.diagram.goes_on:
            said += " " + _("The field goes on, so there are no odds.")
        elif self._usual_total:
            offer = _("There is no total, and so no odds. {size} offers the usual {count}.")
            said += " " + offer.format(count=self._usual_total, **keys)
        elif self._from_picture and not has_total:
            walls = _("The edges are taken for walls, and there is no total: {size} sets both.")
            said += " " + walls.format(**keys)
        elif not has_total:
            said += " " + _("With no total there are no odds: {size} sets one.").format(**keys)
        if self.diagram.trusts_flags and FLAG in self.diagram.faces:
            said += " " + _("Flags count as flowers here.")
        elif self._assumed:
            said = f"{self._assumed} {said}"
        elif FLAG in self.diagram.faces:
            said += " " + _("These flags may be wrong. Flag a cell to suppose a flower there.")
        key = legend(self.app.look, self.field.cell_size.width, odds.shows_a_wrong_flag, has_total)
        return Content.assemble(said, "\n", key)

    @property
    def _usual_total(self) -> int | None:
        is_open = self._from_picture and self.diagram.mines is None and not self.diagram.goes_on
        return usual_mines(self.diagram.size) if is_open else None

    @property
    def _doubts(self) -> str:
        what = _("A cell marked ~ may be misread, and proves nothing.")
        how = _("Correct or confirm one, and all that look like it follow.")
        return f"{what} {how}" * bool(self.diagram.doubts)

    @property
    def _assumed(self) -> str:
        count = len(self.diagram.known) * (not self.diagram.trusts_flags)
        message = ngettext(
            "This supposes a flower under the flag that you added.",
            "This supposes a flower under each of the {count} flags that you added.",
            count,
        )
        return message.format(count=count) * bool(count)

    async def action_typing_help(self) -> None:
        await self.app.perform("help")

    def intercept(self, key: str, action: str) -> bool:
        """Digits are typed here, and count nothing. Enter ends a row, as it would in a text."""
        self.end_stroke()
        if key:  # The field must not move between a finger's two taps.
            self._about_picture = ""
        wrapped, self._just_wrapped = self._just_wrapped, False
        if key in set(DIGITS.decode()):
            self._type(ord(key))
        elif key in _OTHER_FACES and action in ("", "typing_help"):
            self._type(_OTHER_FACES[key])
        elif len(key) == 1 and not action:  # The rest of a typed row would slip by one cell.
            message = _("{key} is not a cell: type 0 to 8, {cover} to cover or {flag} to flag.")
            cover, flag = self.key_for("set_covered"), self.key_for("set_flag")
            self.message = message.format(key=key, cover=cover, flag=flag)
        elif key == "enter" and action in ("", "set_open"):
            if not wrapped:
                self.point_at(edits.next_row(self.diagram, self.pointing.cursor))
        elif key == "backspace" and not self.analyst.hint.begun and action in ("", "hint_back"):
            self.point_at(edits.along(self.diagram, self.pointing.cursor, -1))
            self.editor.change(edits.covered(self.diagram, self.pointing.cursor))
        else:
            return False
        return True

    def _type(self, face: int) -> None:
        cell = self.pointing.cursor
        self.editor.change(edits.confirmed(edits.with_face(self.diagram, cell, face), cell))
        self.point_at(edits.along(self.diagram, cell, 1))
        self._just_wrapped = self.diagram.size.xy(cell)[0] == self.diagram.columns[-1]

    def action_set_open(self) -> None:
        self._type(edits.opened_face(self.diagram, self.pointing.cursor))

    def action_set_flag(self) -> None:
        self._type(FLAG)

    def action_set_covered(self) -> None:
        self._type(COVERED)

    def action_confirm_cell(self) -> None:
        """The cursor goes on to the next doubt, so that one key can go through them all."""
        self.editor.change(edits.confirmed(self.diagram, self.pointing.cursor))
        self.point_at(min(self.diagram.doubtful, default=self.pointing.cursor))

    def brush(self, cell: Cell, right_button: bool) -> Brush[Diagram]:
        if right_button:
            return Brush(edits.flagged if self.position.can_open(cell) else edits.covered)
        if cell in self.diagram.doubtful:
            return Brush(edits.covered, edits.next_face)
        return (
            Brush(edits.covered, edits.counted_up)
            if self.position.is_open(cell)
            else Brush(edits.opened)
        )

    def action_clear(self) -> None:
        self.editor.replace(edits.cleared(self.diagram))
        self.point_at(0)

    async def action_field_size(self) -> None:
        await self.app.open_screen(
            PositionSizeDialog(self.diagram, self._usual_total), self.resize_to
        )

    def action_hint(self) -> None:
        hint, cell = self.analyst.hint, self.pointing.cursor
        if hint.page and not hint.has_more:
            hint.drop()
        elif hint.begun:
            hint.turn(1)
        else:
            self.analyst.explain(partial(pages_for, cell, may_guess=not self.diagram.doubts))

    def action_hint_back(self) -> None:
        self.analyst.hint.turn(-1)

    def action_odds(self) -> None:
        self._shows_odds = not self._shows_odds or self.analyst.hint.begun
        self.analyst.hint.drop()

    def action_close(self) -> None:
        if self.analyst.hint.begun:
            self.analyst.hint.drop()
        else:
            super().action_close()

    async def _pass_on(self, how: Callable[[Self, Diagram], Awaitable[None]]) -> None:
        """No game, code or file can hold a doubt."""
        if self.diagram.doubts:
            self.message = _("First correct or confirm the cells marked ~.")
            self.point_at(min(self.diagram.doubtful))
        else:
            await how(self, self.diagram)

    async def action_play_on(self) -> None:
        await self._pass_on(passing_on.play_on)
        if self.diagram.mines is None and not self.diagram.doubts:
            self.message += " " + _("{size} sets them.").format(size=self.name_for("field_size"))

    async def action_copy_position(self) -> None:
        await self._pass_on(passing_on.share)

    async def action_save_position(self) -> None:
        await self._pass_on(passing_on.save)

    def action_place_mines(self) -> None:
        if not (self.work.mines.now.board.mines or self.work.mines.can_undo):
            self.work.mines.change(Placed.empty(edits.own_size(self.diagram)))
        self.switch_mode()
