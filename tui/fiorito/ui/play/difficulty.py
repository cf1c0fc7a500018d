"""The dialog that chooses a level and its rules."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from fiorito.formats.content import LevelFile
from fiorito.game import options
from fiorito.game.daily import daily
from fiorito.game.errors import FioritoError
from fiorito.game.level import USUAL_DENSITY, Level, parse_mines
from fiorito.game.rules import Guesses
from fiorito.game.setup import RULES, Setup
from fiorito.language import N_, _
from fiorito.storage import levels
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, FINGER_ROWS, finger_high, is_touched
from fiorito.ui.parts.form import Checkbox, Choice, Form, NumberRow
from fiorito.wording import level_name, standard_name

_CUSTOM, _DAILY = "", "daily/"
_BOXES = {"width": N_("Width"), "height": N_("Height"), "mines": N_("Flowers")}
_ABOUT_GUESSES = ("no_guess", "grade", "guesses")
_MEANINGS = {
    None: N_("Choose a grade for a board that needs no guess, and reasoning that hard."),
    "easy": N_("One number at a time is always enough."),
    "medium": N_("You will need to compare two numbers."),
    "hard": N_("Once or twice, two numbers will not be enough."),
    "evil": N_("Three times or more, two numbers will not be enough."),
    "chance": N_("Luck decides every guess."),
    "forgiving": N_("When you have to guess, your guess is safe."),
    "fair": N_("When you have to guess, your guess is safe. Any other guess is a flower."),
}


class DifficultyDialog(Form[None]):
    SCOPES = Scope.DIFFICULTY
    CSS_PATH = [DIALOG_CSS, "difficulty.tcss"]
    AUTO_FOCUS = "OptionList"

    def __init__(self, current: Setup) -> None:
        super().__init__()
        self._current = current
        self._levels: dict[str, LevelFile | FioritoError] = {}
        self._list = OptionList(compact=True)
        self._verdict = Static(id="verdict")

    def compose(self) -> ComposeResult:
        level = self._current.level
        with VerticalScroll(id="difficulty", classes="card", can_focus=False) as card:
            card.border_title = _("Difficulty")
            with Container(classes="columns"):
                yield self._list
                with Vertical(id="custom"):
                    yield Static(_("Custom field"), classes="heading")
                    values = (level.size.width, level.size.height, level.mines)
                    for (box, label), value in zip(_BOXES.items(), values, strict=True):
                        yield NumberRow(_(label), str(value), box, least=int(box != "mines"))
                    yield Static(_("Rules"), classes="heading -spaced")
                    yield RuleBoxes(self.controller.next_setup)
            yield self._verdict
        yield self.footer

    def on_mount(self) -> None:
        for name, path in levels.paths(self.player.home).items():
            try:
                self._levels[name] = levels.load(name, path)
            except FioritoError as error:
                self._levels[name] = error
        names = [*self._levels, _CUSTOM]
        for name in levels.STANDARD:
            names.append(_DAILY + name)
            self._levels[names[-1]] = LevelFile(daily(levels.find(self.player.home, name).setup))
        self._list.add_options(Option(finger_high(self, self._line(name)), name) for name in names)
        name = self._current.name or standard_name(self._current.level)
        self._list.highlighted = names.index(name if name in names else _CUSTOM)

    def _line(self, name: str) -> Content:
        found, detail = self._levels.get(name), ""
        if name.startswith(_DAILY):
            return Content(" " + _("Daily: {level}").format(level=level_name(name[len(_DAILY) :])))
        if isinstance(found, LevelFile):
            level = found.setup.level
            detail = f"{level.size.width}×{level.size.height}".rjust(7) + f"{level.mines:6}"
        elif found:
            detail = _("unreadable").rjust(13)
        return Content(f" {level_name(name)}").truncate(19, ellipsis=True, pad=True) + detail

    def _chosen(self) -> LevelFile:
        option = self._list.highlighted_option
        found = self._levels.get(option.id or _CUSTOM) if option else None
        if isinstance(found, FioritoError):
            raise found
        return found or LevelFile(Setup(self._custom()))

    def _custom(self) -> Level:
        size = self.typed_size()
        return Level(size, parse_mines(self.typed("mines") or USUAL_DENSITY, size))

    def _check(self) -> LevelFile | None:
        try:
            chosen = self._chosen()
        except FioritoError as error:
            self._verdict.update(Content.styled(str(error), "$error"))
            return None
        level = chosen.setup.level
        summary = _("Flowers: {mines}, in {share:.0%} of the cells.")
        if chosen.setup.day:
            summary = _("Today's board is the same for everyone, and needs no guess.")
        share = level.mines / level.size.area
        summary = chosen.remark or summary.format(mines=level.mines, share=share)
        self._verdict.update(Content(self.query_one(RuleBoxes).meaning or summary))
        return chosen

    def on_descendant_focus(self) -> None:
        self._check()

    def on_choice_changed(self) -> None:
        self._check()

    def on_option_list_option_highlighted(self) -> None:
        self._check()
        if is_touched(self) and self.focused is self._list:
            self.call_after_refresh(self._scroll_to_level)

    def _scroll_to_level(self) -> None:
        row = Region(0, FINGER_ROWS * (self._list.highlighted or 0), 1, FINGER_ROWS)
        card = self.query_one("#difficulty")
        card.scroll_to_region(row, spacing=card.dock_gutter, animate=False)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self.focused:
            self._list.highlighted = self._list.get_option_index(_CUSTOM)
            self._check()

    def action_line_up(self) -> None:
        (self._list.action_cursor_up if self.focused is self._list else self.focus_previous)()

    def action_line_down(self) -> None:
        (self._list.action_cursor_down if self.focused is self._list else self.focus_next)()

    async def on_option_list_option_selected(self) -> None:
        await self.action_play_level()

    async def action_play_level(self) -> None:
        custom = self._list.get_option_index(_CUSTOM)
        if self.focused is self._list and self._list.highlighted == custom:
            self.set_focus(self.query_one(Input))
            return
        if isinstance(self.focused, Input):
            self._list.highlighted = custom
        if chosen := self._check():
            asked = self.controller.choose_level(self.query_one(RuleBoxes).applied_to(chosen.setup))
            await self.app.confirm(asked, lambda: self._begun(chosen))

    def _begun(self, chosen: LevelFile) -> None:
        self.player.remarks.append(chosen.remark)
        self.app.back_to_game()


class RuleBoxes(VerticalGroup):
    """A grade needs a board with no guess, and a rule for guesses needs one that may have some."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        values = setup.rule_values
        self._boxes: dict[str, Any] = {
            name: _box(RULES[name], values[name]) for name in (*_ABOUT_GUESSES, *RULES)
        }

    def compose(self) -> ComposeResult:
        yield from self._boxes.values()

    @property
    def meaning(self) -> str:
        """Explains the choice that has the focus, if one has."""
        focused = self.screen.focused
        return _(_MEANINGS.get(focused.value, "")) if isinstance(focused, Choice) else ""

    def applied_to(self, setup: Setup) -> Setup:
        values = {
            name: box.value if isinstance(box, Choice) else [*RULES[name].values][not box.value]
            for name, box in self._boxes.items()
        }
        return setup.under(**values)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if (name := event.choice.id) in _ABOUT_GUESSES and event.choice.value != RULES[
            name
        ].default:
            self._boxes["no_guess"].value = name == "grade"
            self.on_checkbox_changed()

    def on_checkbox_changed(self) -> None:
        if self._boxes["no_guess"].value:
            self._boxes["guesses"].show(Guesses.CHANCE)
        else:
            self._boxes["grade"].show(None)


def _box(rule: options.Option, value: object) -> Checkbox | Choice:
    label = _(rule.short_label or rule.label)
    if len(rule.values) == 2:
        return Checkbox(label, value == next(iter(rule.values)), rule.name)
    return Choice(label, {one: _(name) for one, name in rule.values.items()}, value, rule.name)
