"""The list of things to do, which each of the trainer's first screens is."""

from collections.abc import Callable
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen

from fiorito.controller.training.trainer import Trainer
from fiorito.ui.actions import Scope
from fiorito.ui.parts.base_app import Then
from fiorito.ui.parts.dialog import DIALOG_CSS, ListDialog, finger_high, is_touched

_SECONDS_BETWEEN_LOOKS = 30


class Activity(NamedTuple):
    label: Content
    screen: Callable[[], Screen[Any]]
    then: Then | None = None


class ChoiceScreen(ListDialog[None]):
    """A list of things to do, with the next one selected. It follows the history and the date."""

    SCOPES = Scope.TRAINER
    CSS_PATH = [DIALOG_CSS, "train.tcss"]

    def __init__(self, trainer: Trainer, heading: str) -> None:
        super().__init__()
        self.trainer, self._heading = trainer, heading
        self.now = self.player.clock.now
        self._choices: list[Activity] = []
        self._suggested: int | None = None
        self._read_at: object = None

    def choices(self) -> tuple[list[Activity], int]:
        """Gives the rows, and the index of the one to do next."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="choices", classes="card") as card:
            card.border_title = self._heading
            yield self.list
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.redraw)

    def follow_state(self) -> None:
        now = self.app.screen is self and (
            self.player.history.database.writes,
            self.trainer.today(),
        )
        before, self._read_at = self._read_at, now
        if now and now != before:
            self._choices, suggested = self.choices()
            selected = self.list.highlighted if suggested == self._suggested else suggested
            self.list.clear_options()
            for choice in self._choices:
                self.list.add_option(finger_high(self, choice.label))
                if "\n" in choice.label.plain and not is_touched(self):
                    self.list.add_option(None)  # A gap tells rows of two lines apart.
            self.list.highlighted, self._suggested = selected, suggested
            self.call_after_refresh(self.list.scroll_to_highlight)

    async def start(self, row: int) -> None:
        choice, self._read_at = self._choices[row], None
        await self.app.open_screen(choice.screen(), choice.then)

    def action_close_trainer(self) -> None:
        self.action_close()
