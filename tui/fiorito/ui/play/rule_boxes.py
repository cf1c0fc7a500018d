from textual.app import ComposeResult
from textual.containers import VerticalGroup

from fiorito.game.level import Start
from fiorito.game.rules import Guesses
from fiorito.game.setup import Setup
from fiorito.language import N_, _
from fiorito.storage.settings import ANY_GRADE, Settings
from fiorito.ui.parts.checkbox import Checkbox
from fiorito.ui.parts.choice import Choice
from fiorito.wording import GRADES, GUESSES

_MEANINGS = {
    ANY_GRADE: N_("Choose a grade for a board that needs no guess, and reasoning that hard."),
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
        # A board that was given, or the daily one, was not dealt by the player's choices.
        given = current.day or current.board
        chosen = settings.applied_to(Setup(current.level)) if given else current
        level, rules = chosen.level, current.rules
        grades = {ANY_GRADE: _("any")} | {str(grade): _(name) for grade, name in GRADES.items()}
        guesses = {str(rule): _(name) for rule, name in GUESSES.items()}
        self._no_guess = Checkbox(_("Never needs a guess"), level.no_guess, "no-guess")
        self._grade = Choice(_("Grade"), grades, str(level.grade or ANY_GRADE), "grade")
        self._guesses = Choice(_("Guesses"), guesses, str(chosen.rules.guesses), "guesses")
        self._opening = Checkbox(
            _("Start with an opening"), level.start == Start.OPENING, "opening"
        )
        self._marks = Checkbox(_("Question marks"), rules.question_marks, "question-marks")
        self._flags = Checkbox(_("Win needs flags"), rules.win_needs_flags, "needs-flags")

    def compose(self) -> ComposeResult:
        yield from (self._no_guess, self._grade, self._guesses)
        yield from (self._opening, self._marks, self._flags)

    @property
    def meaning(self) -> str:
        """Explains the choice that has the focus, if one has."""
        focused = self.screen.focused
        return _(_MEANINGS[focused.value]) if isinstance(focused, Choice) else ""

    def applied_to(self, setup: Setup) -> Setup:
        chosen = Settings(
            start=Start.OPENING if self._opening.value else Start.SAFE,
            no_guess=self._no_guess.value,
            grade=self._grade.value,
            guesses=self._guesses.value,
            question_marks=self._marks.value,
            win_needs_flags=self._flags.value,
        )
        return chosen.applied_to(setup)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice.value not in (ANY_GRADE, Guesses.CHANCE):
            self._no_guess.value = event.choice is self._grade
            self._drop_conflict()

    def on_checkbox_changed(self) -> None:
        self._drop_conflict()

    def _drop_conflict(self) -> None:
        if self._no_guess.value:
            self._guesses.show(Guesses.CHANCE.value)
        else:
            self._grade.show(ANY_GRADE)
