"""Each command has a module, which is imported only when it runs, to keep start-up short."""

import gc
import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import click

COMMANDS = (
    "generate",
    "show",
    "history",
    "import",
    "solve",
    "autoplay",
    "review",
    "race",
    "puzzle",
    "train",
    "analyse",
    "convert",
    "serve",
    "visit",
    "backup",
    "restore",
    "club",
)
_MODULES = {"": "play", "import": "import_games"}


def load(name: str) -> "click.Command":
    command: click.Command = import_module(f"fiorito.cli.{_MODULES.get(name, name)}").command
    return command


def main() -> None:
    gc.disable()  # Importing makes many objects and no garbage, so collecting would be wasted.
    from fiorito.cli import language_option, streams
    from fiorito.formats.text import plain
    from fiorito.game.errors import FioritoError

    streams.prepare()
    try:
        arguments = language_option.choose(sys.argv[1:])
        name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else ""
        command = load(name)
        if name:  # The game has more to import, and turns the collector on when it starts.
            gc.enable()
        try:
            command.main(arguments, prog_name=f"fiorito-tui {name}".strip())
        finally:
            sys.stdout.flush()
    except (FioritoError, OSError) as error:
        reason = streams.give_up_output(error) if isinstance(error, OSError) else str(error)
        streams.remark(f"fiorito-tui: {plain(reason)}")
        sys.exit(1)
