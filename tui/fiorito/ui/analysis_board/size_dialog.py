"""The dialogs that set the size of the analysis board's field."""

from dataclasses import replace
from typing import Generic

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from fiorito.controller.analysis_board import edits
from fiorito.controller.analysis_board.editor import Value
from fiorito.controller.analysis_board.placed import Placed
from fiorito.game.diagram import NO_EDGE, Diagram, Edge
from fiorito.game.errors import FioritoError
from fiorito.game.level import parse_mines
from fiorito.game.shape import Shape
from fiorito.language import N_, _
from fiorito.ui.actions import Scope
from fiorito.ui.parts.form import Checkbox, Form, NumberRow

_EDGES = {
    Edge.TOP: N_("at the top"),
    Edge.LEFT: N_("on the left"),
    Edge.RIGHT: N_("on the right"),
    Edge.BOTTOM: N_("at the bottom"),
}


class SizeDialog(Form[Value], Generic[Value]):
    """It answers with the same field at another size."""

    SCOPES = Scope.FIELD_SIZE
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, size: Shape) -> None:
        super().__init__()
        self._title, self._field_size, self._note = title, size, Static(id="verdict")

    def more_boxes(self) -> ComposeResult:
        yield from ()

    def changed(self, size: Shape) -> Value:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="card -small", can_focus=False) as card:
            card.border_title = self._title
            yield NumberRow(_("Width"), str(self._field_size.width), "width")
            yield NumberRow(_("Height"), str(self._field_size.height), "height")
            yield from self.more_boxes()
            yield self._note
        yield self.footer

    def action_apply_size(self) -> None:
        try:
            self.answer(self.changed(self.typed_size()))
        except FioritoError as error:
            self._note.update(Content.styled(str(error), "$error"))


class BoardSizeDialog(SizeDialog[Placed]):
    def __init__(self, placed: Placed) -> None:
        super().__init__(_("Size"), placed.size)
        self._placed = placed

    def changed(self, size: Shape) -> Placed:
        return self._placed.resized(size)


class PositionSizeDialog(SizeDialog[Diagram]):
    def __init__(self, diagram: Diagram, offered_total: int | None = None) -> None:
        super().__init__(_("Size, total and edges"), edits.own_size(diagram))
        self._diagram = replace(diagram, mines=offered_total) if offered_total else diagram

    def more_boxes(self) -> ComposeResult:
        diagram = self._diagram
        yield NumberRow(
            _("Flowers"), "" if diagram.mines is None else str(diagram.mines), "mines", 0
        )
        yield Static(
            Content.styled(_("In all, flagged or not. Empty if you do not know."), "$muted")
        )
        yield Checkbox(_("Flags count as flowers"), diagram.trusts_flags, "trusts-flags")
        yield Static(_("The field goes on"), classes="heading -spaced")
        for edge, label in _EDGES.items():
            yield Checkbox(_(label), edge in diagram.goes_on, str(edge.name))

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        """A part of a field has no total of its own."""
        if event.value and event.checkbox.id in Edge.__members__:
            self.query_one("#mines", Input).value = ""

    def changed(self, size: Shape) -> Diagram:
        goes_on, total = NO_EDGE, self.typed("mines")
        for edge in _EDGES:
            if self.query_one(f"#{edge.name}", Checkbox).value:
                goes_on |= edge
        mines = parse_mines(total, size) if total else None
        trusts_flags = self.query_one("#trusts-flags", Checkbox).value
        return replace(
            edits.resized(self._diagram, size, goes_on, mines), trusts_flags=trusts_flags
        )
