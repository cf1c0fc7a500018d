import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fiorito.game.errors import FioritoError
from fiorito.language import _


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
        import platformdirs

        folders = platformdirs.PlatformDirs("fiorito-tui", appauthor=False)
        # With no home to be found, some versions raise, and others leave a ~ in the path.
        with suppress(RuntimeError, KeyError):
            config, data = folders.user_config_path, folders.user_data_path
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


def built_in(package: str) -> Path:
    """The folder of fiorito.themes or fiorito.boards, wherever it was installed."""
    from importlib import import_module

    return Path(next(iter(import_module(f"fiorito.{package}").__path__)))
