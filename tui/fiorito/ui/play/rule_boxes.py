"""The rules of play as boxes in the difficulty dialog, one for each rule that is declared."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from fiorito.game.options import Option
from fiorito.game.rules import Guesses
from fiorito.game.setup import RULES, Setup
from fiorito.language import N_, _
from fiorito.storage.settings import Settings
from fiorito.ui.parts.checkbox import Checkbox
from fiorito.ui.parts.choice import Choice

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


class RuleBoxes(VerticalGroup):
    """A grade needs a board with no guess, and a rule for guesses needs one that may have some."""

    def __init__(self, current: Setup, settings: Settings) -> None:
        super().__init__()
        values = current.rule_values
        if current.day or current.board:  # It was not dealt by the player's choices.
            values |= {name: settings.value(name) for name in ("start", *_ABOUT_GUESSES)}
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


def _box(rule: Option, value: object) -> Checkbox | Choice:
    label = _(rule.short_label or rule.label)
    if len(rule.values) == 2:
        return Checkbox(label, value == next(iter(rule.values)), rule.name)
    return Choice(label, {one: _(name) for one, name in rule.values.items()}, value, rule.name)
