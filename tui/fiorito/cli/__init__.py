"""Each command has a module, which is imported only when it runs, to keep start-up short."""

import gc
import io
import os
import sys
from importlib import import_module

COMMANDS = (
    "generate",
    "show",
    "history",
    "solve",
    "autoplay",
    "review",
    "convert",
    "serve",
    "visit",
)


def main() -> None:
    gc.disable()  # Importing makes many objects and no garbage, so collecting would be wasted.
    import click

    from fiorito.cli import language_option
    from fiorito.formats.text import plain
    from fiorito.game.errors import FioritoError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = language_option.choose(sys.argv[1:])
        name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else ""
        command: click.Command = import_module(f"fiorito.cli.{name or 'play'}").command
        if name:  # The game has more to import, and turns the collector on when it starts.
            gc.enable()
        command.main(arguments, prog_name=f"fiorito-tui {name}".strip())
    except FioritoError as error:
        sys.exit(f"fiorito-tui: {plain(str(error))}")
    except OSError as error:
        # Standard output is full or closed; at exit Python would try to flush it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"fiorito-tui: {plain(str(error))}")
