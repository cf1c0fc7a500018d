import os
from dataclasses import dataclass
from pathlib import Path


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
        return cls(folders.user_config_path, folders.user_data_path, may_name_paths=True)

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
