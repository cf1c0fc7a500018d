"""Starting a race on a host, and joining one."""

import re

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito import wording
from fiorito.controller.racing import hosted_race
from fiorito.controller.racing.hosted_race import HostedRace
from fiorito.game.errors import FioritoError
from fiorito.game.level import GRADES, STANDARD_LEVELS, Level
from fiorito.game.shapes import KINDS
from fiorito.language import _
from fiorito.storage.host import codes
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS
from fiorito.ui.parts.form import Choice, Form
from fiorito.wording import races


def code_in(typed: str) -> str:
    """Takes a race's code as it is typed, or out of its link."""
    linked = re.search(r"[?&](?:race|watch)=(\w+)", typed)
    return codes.as_typed(linked[1] if linked else typed)


class NewRaceDialog(Form[HostedRace]):
    SCOPES = Scope.NEW_RACE
    CSS_PATH = [DIALOG_CSS, "race.tcss"]
    AUTO_FOCUS = "Choice"

    def __init__(self) -> None:
        super().__init__()
        levels = {field: wording.level_name(name) for field, name in STANDARD_LEVELS.items()}
        in_hand = self.controller.setup.level
        own = next(
            (f for f, name in STANDARD_LEVELS.items() if name == in_hand.standard_name), None
        )
        if in_hand.size.holes and self.controller.setup.name:  # A drawn outline can be raced too.
            own = in_hand.size, in_hand.mines
            levels[own] = wording.level_name(self.controller.setup.name)
        self._shape = Choice(
            _("Shape"), {k: _(name) for k, name in KINDS.items()}, in_hand.size.kind
        )
        grades = {None: _("any")} | {grade: _(name) for grade, name in GRADES.items()}
        mines = {False: _("costs time"), True: _("puts you out")}
        self._level = Choice(_("Level"), levels, own or next(iter(levels)))
        self._grade = Choice(_("Grade"), grades, None)
        self._sudden_death = Choice(_("A flower"), mines, False)
        self._note = Static(id="verdict")

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="new-race", classes="card", can_focus=False) as card:
            card.border_title = _("Start a race")
            yield from (self._level, self._shape, self._grade, self._sudden_death, self._note)
        yield self.footer

    def draw(self) -> None:
        about = _("Everyone gets the same board, which needs no guess.")
        self._note.update(
            Content(self.message or f"{about} {races.rule(self._sudden_death.value)}")
        )

    def action_open_race(self) -> None:
        size, mines = self._level.value
        try:
            level = Level(size, mines, grade=self._grade.value).in_shape(self._shape.value)
            self.answer(hosted_race.create(self.player, level, self._sudden_death.value))
        except FioritoError as error:
            self.message = str(error)
