"""The rules in the difficulty dialog: one control for guesses, and the rare rules folded away."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from fiorito.game.level import GRADES
from fiorito.game.options import Option
from fiorito.game.rules import GUESSES, Guesses
from fiorito.game.setup import RULES, Setup
from fiorito.game.shapes import ABOUT, KINDS
from fiorito.language import N_, _
from fiorito.ui.parts.form import Checkbox, Choice

_NO_GUESS = "no-guess"
_ORDINARY = {"no_guess": False, "grade": None, "guesses": Guesses.CHANCE}
_KINDS: dict[str, dict[str, Any]] = {
    Guesses.CHANCE: {},
    _NO_GUESS: {"no_guess": True},
    **{grade: {"no_guess": True, "grade": grade} for grade in GRADES},
    **{rule: {"guesses": rule} for rule in GUESSES if rule.moves_mines},
}
"""These are all the ways in which the three rules about guesses can go together."""
_MEANINGS = {
    "chance": N_("Luck decides every guess."),
    _NO_GUESS: N_("Logic alone can clear the board."),
    "easy": N_("One number at a time is always enough."),
    "medium": N_("You will need to compare two numbers."),
    "hard": N_("Once or twice, two numbers will not be enough."),
    "evil": N_("Three times or more, two numbers will not be enough."),
    "forgiving": N_("When you have to guess, your guess is safe."),
    "fair": N_("When you have to guess, your guess is safe. Any other guess is a flower."),
}


class RuleBoxes(VerticalGroup):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        values = setup.rule_values
        kind = next(k for k, rules in _KINDS.items() if values | _ORDINARY | rules == values)
        self._kind = Choice(_("Game"), {kind: _name(kind) for kind in _KINDS}, kind, "kind")
        self._rare = {n: _box(RULES[n], values[n]) for n in RULES if n not in _ORDINARY}
        # An outline brings its own shape, which the next level should not inherit.
        shape = "square" if setup.level.size.holes else setup.level.size.kind
        self._shape = Choice(_("Shape"), {k: _(name) for k, name in KINDS.items()}, shape, "shape")
        # A rule that is in force is never out of sight.
        unusual = any(values[name] != RULES[name].default for name in self._rare)
        self._more = Checkbox(_("More rules"), unusual or shape != "square", "more", signs="▸▾")
        self.on_checkbox_changed()

    def compose(self) -> ComposeResult:
        yield from (self._kind, self._more, self._shape, *self._rare.values())

    @property
    def meaning(self) -> str:
        """Explains the kind of game, while that has the focus."""
        if self.screen.focused is self._shape:
            return _(ABOUT.get(self._shape.value, ""))
        return _(_MEANINGS[self._kind.value]) if self.screen.focused is self._kind else ""

    def shaped(self, setup: Setup) -> Setup:
        """A board that is dealt or seeded, or a level that has a shape, keeps its own."""
        if setup.board or setup.day or setup.level.size.kind != "square":
            return setup
        return replace(setup, level=setup.level.in_shape(self._shape.value))

    def applied_to(self, setup: Setup) -> Setup:
        rare = {
            name: box.value if isinstance(box, Choice) else [*RULES[name].values][not box.value]
            for name, box in self._rare.items()
        }
        return setup.under(**_ORDINARY | _KINDS[self._kind.value] | rare)

    def on_checkbox_changed(self) -> None:
        for box in (self._shape, *self._rare.values()):
            box.display = self._more.value


def _name(kind: str) -> str:
    rules = _KINDS[kind]
    if grade := rules.get("grade"):
        return _("no guessing, {grade}").format(grade=_(GRADES[grade]))
    if "guesses" in rules:
        return _(GUESSES[rules["guesses"]])
    return _("no guessing") if rules else _("ordinary")


def _box(rule: Option, value: object) -> Checkbox | Choice:
    label = _(rule.short_label or rule.label)
    if len(rule.values) == 2:
        return Checkbox(label, value == next(iter(rule.values)), rule.name)
    return Choice(label, {one: _(name) for one, name in rule.values.items()}, value, rule.name)
