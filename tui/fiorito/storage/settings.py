"""The settings, and the TOML file that a player may also edit by hand."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from fiorito.formats import toml_file
from fiorito.formats.text import decode
from fiorito.game.errors import FioritoError
from fiorito.game.level import Grade, Start
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from fiorito.language import AUTOMATIC, LANGUAGES, _
from fiorito.storage import files

LAST_PLAYED = "last"
ANY_GRADE = "any"
CHOICES = {
    "language": (AUTOMATIC, *LANGUAGES),
    "start": tuple(start.value for start in Start),
    "grade": (ANY_GRADE, *(grade.value for grade in Grade)),
    "guesses": tuple(rule.value for rule in Guesses),
    "cell_size": ("auto", "small", "medium", "large"),
    "clock": ("shown", "hidden", "pace"),
}


@dataclass(frozen=True)
class Settings:
    theme: str = "prato"
    language: str = AUTOMATIC
    level: str = LAST_PLAYED
    start: str = Start.OPENING.value
    no_guess: bool = False
    grade: str = ANY_GRADE
    guesses: str = Guesses.CHANCE.value
    question_marks: bool = False
    win_needs_flags: bool = False
    wrap_cursor: bool = False
    keys_under_pointer: bool = False
    cell_size: str = "auto"
    clock: str = "shown"
    animations: bool = True
    confirm_restarts: bool = True
    confirm_assists: bool = True
    pause_on_blur: bool = False
    keys: Mapping[str, object] = field(default_factory=dict)
    """The keys wished for each action, as they were written. The interface checks them."""

    def applied_to(self, setup: Setup) -> Setup:
        rules = Rules(self.question_marks, self.win_needs_flags, Guesses(self.guesses))
        grade = None if self.grade == ANY_GRADE else Grade(self.grade)
        return setup.under(rules, Start(self.start), self.no_guess, grade)


_SECOND_PRESS = "second_press"
"""In a file, this stands for both kinds of confirmation, unless one has a line of its own."""
_NAMES = [*(setting.name for setting in fields(Settings)), _SECOND_PRESS]


class SettingsFile:
    """With no path, changes last until the program ends."""

    def __init__(self, path: Path | None, tell: Callable[[str], None]) -> None:
        self.path, self._tell = path, tell
        self._told = False
        self.now = Settings()
        if path:
            try:
                with files.naming(path.name):
                    self.now, problems = _understand(_parse(decode(_bytes_of(path))))
            except FioritoError as error:
                problems = [str(error)]
            else:
                problems = [f"{path.name}: {problem}" for problem in problems]
            for problem in problems:
                tell(problem)

    @classmethod
    def language_in(cls, path: Path | None) -> str:
        """Read first and in silence, so that the file's faults can be told in that language."""
        return cls(path, lambda _problem: None).now.language

    def change(self, **values: Any) -> None:
        before, self.now = self.now, replace(self.now, **values)
        changed = {name: value for name, value in values.items() if getattr(before, name) != value}
        if "keys" in changed:
            changed["keys"] = {
                action: self.now.keys.get(action)
                for action in {**before.keys, **self.now.keys}
                if self.now.keys.get(action) != before.keys.get(action)
            }
        if changed and self.path:
            try:
                _save(self.path, changed)
            except FioritoError as error:
                if not self._told:
                    self._tell(_("The settings are not saved. {reason}").format(reason=error))
                self._told = True


def _bytes_of(path: Path) -> bytes:
    return files.read_bytes(path, most_mb=1) if path.exists() else b""


def _parse(text: str) -> dict[str, Any]:
    try:
        return toml_file.read(text)
    except ValueError as error:
        message = _("This is not valid TOML, so it is left as it is: {reason}.")
        raise FioritoError(message.format(reason=error)) from None


def _proper(written: str) -> str:
    return written.lower().replace("-", "_")


def _understand(table: dict[str, Any]) -> tuple[Settings, list[str]]:
    values: dict[str, Any] = {}
    problems = []
    for written, value in table.items():
        name = _proper(written)
        if name not in _NAMES:
            problems.append(_("There is no setting called {name!r}.").format(name=written[:40]))
        elif name == "keys" and isinstance(value, dict):
            values.setdefault(name, {}).update({_proper(act): keys for act, keys in value.items()})
        else:
            value = value.strip().lower() if isinstance(value, str) else value
            if wanted := _wanted(name, value):
                message = _("{name} cannot be {value}: write {wanted}.")
                problems.append(message.format(name=name, value=repr(value)[:40], wanted=wanted))
            else:
                values[name] = value
    if (both := values.pop(_SECOND_PRESS, None)) is not None:
        values = {"confirm_restarts": both, "confirm_assists": both, **values}
    return Settings(**values), problems


def _wanted(name: str, value: object) -> str:
    """What the setting takes, unless this value is good."""
    if name == "keys":
        return "[keys]"
    if name in CHOICES:
        return "" if value in CHOICES[name] else " | ".join(f'"{c}"' for c in CHOICES[name])
    if name == _SECOND_PRESS or isinstance(getattr(Settings, name), bool):
        return "" if isinstance(value, bool) else "true | false"
    return "" if isinstance(value, str) else _("a name in quotes")


def _save(path: Path, changed: Mapping[str, Any]) -> None:
    """Edits the file as it is now, so that comments and another copy's changes survive."""
    with files.naming(path.name):
        data = _bytes_of(path)
        text = decode(data)
        table = _parse(text)
        text += "\n" * (text[-1:] not in "\n")
        for name, value in changed.items():
            if name != "keys":
                text = _with(text, name, value)
            elif all(isinstance(table[written], dict) for written in _spellings(table, name)):
                for action, keys in value.items():
                    text = _with_keys(text, action, keys)
            else:
                raise FioritoError(_("keys must be a table, written as [keys]."))
        path.parent.mkdir(parents=True, exist_ok=True)
    text = text.replace("\n", "\r\n" if b"\r" in data else "\n")
    files.save(path, text.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"))


def _spellings(table: Mapping[str, Any], name: str) -> list[str]:
    return [written for written in table if _proper(written) == name]


def _with(text: str, name: str, value: object) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    document[[name, *_spellings(document, name)][-1]] = value  # The last one is in force.
    return tomlkit.dumps(document)


def _with_keys(text: str, action: str, keys: object) -> str:
    """Sets an action's keys, or with None removes them under every spelling."""
    import tomlkit

    stored = _parse(text)
    tables = _spellings(stored, "keys")
    places = [(name, written) for name in tables for written in _spellings(stored[name], action)]
    if keys is not None:
        if not tables:
            return _with(text, "keys", {action: keys})
        places = places[-1:] or [(tables[-1], action)]
    for name, written in places:
        # A table of several parts, as dotted keys make, survives only one edit in tomlkit.
        document: Any = tomlkit.parse(text)
        if keys is None:
            del document[name][written]
        else:
            document[name][written] = keys
        text = tomlkit.dumps(document)
    return text
