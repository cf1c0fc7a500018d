"""What each setting is called, and the values that it can take."""

from fiorito.language import N_, _
from fiorito.storage import levels, themes
from fiorito.storage.home import Home
from fiorito.storage.settings import ANY_GRADE, CHOICES, LAST_PLAYED
from fiorito.wording import GRADES, GUESSES, level_name

LABELS = {
    "theme": N_("Theme"),
    "language": N_("Language"),
    "level": N_("Level at start"),
    "start": N_("First cell"),
    "no_guess": N_("Boards that need no guess"),
    "grade": N_("Grade, for no-guess boards"),
    "guesses": N_("Guesses, on other boards"),
    "question_marks": N_("Question marks"),
    "win_needs_flags": N_("Win needs flags"),
    "wrap_cursor": N_("Cursor wraps around"),
    "keys_under_pointer": N_("Keys act under the pointer"),
    "cell_size": N_("Cell size"),
    "clock": N_("Clock"),
    "animations": N_("Animations"),
    "confirm_restarts": N_("Confirm giving up a game"),
    "confirm_assists": N_("Confirm hints and other help"),
    "pause_on_blur": N_("Pause when focus is lost"),
}
_VALUES: dict[object, str] = {
    True: N_("yes"),
    False: N_("no"),
    LAST_PLAYED: N_("the last played"),
    ANY_GRADE: N_("any"),
    **dict(GRADES.items()),
    **dict(GUESSES.items()),
    "opening": N_("starts an opening"),
    "safe": N_("is only safe"),
    "auto": N_("automatic"),
    "en": "English",
    "it": "Italiano",
    "small": N_("small"),
    "medium": N_("medium"),
    "large": N_("large"),
    "shown": N_("shows the time"),
    "hidden": N_("is hidden until the end"),
    "pace": N_("shows the pace against your best"),
}


def choices(name: str, home: Home) -> list[object]:
    if name == "theme":
        return [*themes.paths(home)]
    if name == "level":
        return [LAST_PLAYED, *levels.paths(home)]
    return [*CHOICES.get(name, (False, True))]


def value_label(name: str, value: object) -> str:
    if name == "theme":
        return str(value)
    return level_name(str(value)) if name == "level" and value != LAST_PLAYED else _(_VALUES[value])
