"""The settings, and the TOML file that a player may also edit by hand."""

import codecs
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fiorito.formats.player import toml_file
from fiorito.formats.text import decode
from fiorito.game.errors import FioritoError
from fiorito.game.options import Option, option, options_of, spelled
from fiorito.game.setup import RULES, Setup
from fiorito.language import AUTOMATIC, LANGUAGES, N_, _
from fiorito.storage import files

LAST_PLAYED = "last"


@dataclass(frozen=True)
class Settings:
    theme: str = option("prato", N_("Theme"))
    language: str = option(AUTOMATIC, N_("Language"), {AUTOMATIC: N_("automatic"), **LANGUAGES})
    level: str = option(LAST_PLAYED, N_("Level at start"))
    wrap_cursor: bool = option(False, N_("Cursor wraps around"))
    keys_under_pointer: bool = option(False, N_("Keys act under the pointer"))
    cell_size: str = option(
        "auto",
        N_("Cell size"),
        {
            "auto": N_("automatic"),
            "small": N_("small"),
            "medium": N_("medium"),
            "large": N_("large"),
        },
    )
    clock: str = option(
        "shown",
        N_("Clock"),
        {
            "shown": N_("shows the time"),
            "hidden": N_("is hidden until the end"),
            "pace": N_("shows the pace against your best"),
        },
    )
    competition: bool = option(False, N_("Competition"))
    animations: bool = option(True, N_("Animations"))
    confirm_restarts: bool = option(True, N_("Confirm giving up a game"))
    confirm_assists: bool = option(True, N_("Confirm hints and other help"))
    pause_on_blur: bool = option(False, N_("Pause when focus is lost"))
    rules: Mapping[str, Any] = field(
        default_factory=lambda: {n: r.default for n, r in RULES.items()}
    )
    """Every rule of play is a setting too, which new games follow."""
    keys: Mapping[str, object] = field(default_factory=dict)
    """The keys wished for each action, as they were written. The interface checks them."""

    def value(self, name: str) -> Any:
        return self.rules[name] if name in RULES else getattr(self, name)

    def changed(self, **values: Any) -> "Settings":
        rules = {name: values.pop(name, value) for name, value in self.rules.items()}
        return replace(self, rules=rules, **values)

    def applied_to(self, setup: Setup) -> Setup:
        return setup.under(**self.rules)


_OWN = options_of(Settings)
SETTINGS = {name: _OWN[name] for name in ("theme", "language", "level")} | RULES | _OWN
"""Every setting but the keys, in the dialog's order."""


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
        before, self.now = self.now, self.now.changed(**values)
        changed = {
            name: spelled(value) for name, value in values.items() if before.value(name) != value
        }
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


def merge(path: Path, other: bytes) -> None:
    """Takes from another settings file whatever this one does not set."""
    if not path.exists():
        files.save(path, other)
        return
    with suppress(FioritoError):  # A file that cannot be read has nothing to give, or stays as is.
        own, theirs = (_parse(decode(data)) for data in (_bytes_of(path), other))
        written, wished = {*map(_proper, _up_to_date(own))}, _understand(theirs)[0]
        missing = {name: wished.value(name) for name in SETTINGS if name not in written}
        file = SettingsFile(path, lambda _problem: None)
        file.change(**missing, keys={**wished.keys, **file.now.keys})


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
    for written, value in _up_to_date(table).items():
        name, value = _proper(written), value.strip().lower() if isinstance(value, str) else value
        if name == "keys" and isinstance(value, dict):
            values.setdefault(name, {}).update({_proper(act): keys for act, keys in value.items()})
        elif name not in (*SETTINGS, "keys"):
            problems.append(_("There is no setting called {name!r}.").format(name=written[:40]))
        elif wanted := "[keys]" if name == "keys" else _wanted(SETTINGS[name], value):
            message = _("{name} cannot be {value}: write {wanted}.")
            problems.append(message.format(name=name, value=repr(value)[:40], wanted=wanted))
        else:
            values[name] = SETTINGS[name].spellings.get(value, value)
    return Settings().changed(**values), problems


def _up_to_date(table: dict[str, Any]) -> dict[str, Any]:
    """The first release had one `second_press` for what are now two settings."""
    for written in [key for key in table if _proper(key) == "second_press"]:
        table = dict.fromkeys(("confirm_restarts", "confirm_assists"), table.pop(written)) | table
    return table


def _wanted(setting: Option, value: object) -> str:
    """What the setting takes, unless this value is good."""
    if setting.is_switch:
        return "" if isinstance(value, bool) else "true | false"
    if not setting.values:
        return "" if isinstance(value, str) else _("a name in quotes")
    return "" if value in [*setting.spellings] else " | ".join(f'"{c}"' for c in setting.spellings)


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
