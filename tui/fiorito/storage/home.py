"""Where a player's files are kept."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fiorito.game.errors import FioritoError
from fiorito.language import _

HISTORY = "history.sqlite3"
_PROGRAM = "fiorito-tui"


@dataclass(frozen=True)
class Home:
    """Where a player's files are. A guest has no folders at all."""

    config: Path | None = None
    data: Path | None = None
    may_name_paths: bool = False
    """Whether the player may see and open this machine's files from inside the game."""
    most_megabytes: int = 0
    """A bound on the history, or 0 for none."""

    @classmethod
    def of_player(cls) -> "Home":
        if chosen := os.environ.get("FIORITO_HOME"):
            folder = Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's own can raise)
            return cls(folder, folder, may_name_paths=True)
        # With no home to be found, some versions raise, and others leave a ~ in the path.
        with suppress(RuntimeError, KeyError):
            config, data = _mac_folders() if sys.platform == "darwin" else _usual_folders()
            if config.is_absolute() and data.is_absolute():
                return cls(config, data, may_name_paths=True)
        return cls(may_name_paths=True)

    @property
    def trouble(self) -> str:
        """Says why a player who is no guest has no folders, or is empty."""
        if self.data or not self.may_name_paths:
            return ""
        return _("There is no home folder to keep games in: set HOME or FIORITO_HOME.")

    def needed_data(self) -> Path:
        if self.data is None:
            raise FioritoError(self.trouble)
        return self.data

    @property
    def settings(self) -> Path | None:
        return self.config and self.config / "settings.toml"

    @property
    def themes(self) -> Path | None:
        return self.config and self.config / "themes"

    @property
    def boards(self) -> Path | None:
        return self.config and self.config / "boards"


def _usual_folders() -> tuple[Path, Path]:
    import platformdirs

    folders = platformdirs.PlatformDirs(_PROGRAM, appauthor=False)
    return folders.user_config_path, folders.user_data_path


def _mac_folders() -> tuple[Path, Path]:
    """platformdirs obeys XDG variables on a Mac from 4.6, so the files may be in either place.

    A mere start leaves a small history behind, so of two the larger is the player's.
    """
    library = Path.home() / "Library/Application Support" / _PROGRAM

    def fullest(variable: str, *names: str) -> Path:
        other = Path(os.environ.get(variable, "").strip(), _PROGRAM)
        folders = [library, other] if other.is_absolute() else [library]
        return max(folders, key=lambda folder: [_size(folder / name) for name in names])

    config = fullest("XDG_CONFIG_HOME", "settings.toml", "boards", "themes")
    return config, fullest("XDG_DATA_HOME", HISTORY, "visitors")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return -1


def built_in(package: str) -> Path:
    """The folder of fiorito.themes or fiorito.boards, wherever it was installed."""
    from importlib import import_module

    return Path(next(iter(import_module(f"fiorito.{package}").__path__)))
