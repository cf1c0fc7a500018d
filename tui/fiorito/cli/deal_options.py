"""These options say what to deal, and every command that deals shares them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import click

from fiorito.formats.level_file import LevelFile
from fiorito.game.daily import daily
from fiorito.game.errors import FioritoError
from fiorito.game.level import USUAL_DENSITY, Grade, Level, Start, parse_mines, parse_size
from fiorito.game.rules import Guesses
from fiorito.game.setup import Origin, Setup
from fiorito.language import _
from fiorito.storage import levels
from fiorito.storage.home import Home

Command = TypeVar("Command", bound=Callable[..., Any])


def deal_options(command: Command) -> Command:
    options = [
        click.option(
            "--level", metavar="NAME", help=_("beginner, intermediate, expert or another level.")
        ),
        click.option("--size", metavar="WxH", help=_("Any field up to 500x500.")),
        click.option("--mines", metavar="N|P%", help=_("A count or a share. A size gets 10%.")),
        click.option(
            "--start",
            type=click.Choice([start.value for start in Start], case_sensitive=False),
            help=_("Keep the first cell's neighbours clear too (the default), or only the cell."),
        ),
        click.option("--no-guess", is_flag=True, help=_("Logic alone can clear the board.")),
        click.option(
            "--grade",
            type=click.Choice([grade.value for grade in Grade], case_sensitive=False),
            help=_("Logic alone can clear the board, and it needs reasoning this hard."),
        ),
        click.option(
            "--guesses",
            type=click.Choice([rule.value for rule in Guesses], case_sensitive=False),
            help=_("forgiving makes a forced guess safe. fair also makes a needless one lose."),
        ),
        click.option("--win-needs-flags", is_flag=True, help=_("Every mine must be flagged too.")),
        click.option("--seed", type=int, metavar="N", help=_("Deal the same board every time.")),
        click.option("--daily", is_flag=True, help=_("Today's board, the same for everyone.")),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def json_option(command: Command) -> Command:
    option = click.option(
        "--json", "as_json", is_flag=True, help=_("Print JSON, an object a line.")
    )
    return option(command)


@dataclass(frozen=True)
class DealOptions:
    level: str | None
    size: str | None
    mines: str | None
    start: str | None
    no_guess: bool
    win_needs_flags: bool
    seed: int | None
    daily: bool
    grade: str | None = None
    guesses: str | None = None

    @property
    def given(self) -> bool:
        return any(value is not None and value is not False for value in vars(self).values())

    @property
    def choose_a_field(self) -> bool:
        return self.level is not None or self.size is not None

    def base(self, home: Home) -> LevelFile:
        """Returns the level that --level or --size asks for."""
        if self.size is None:
            return levels.find(home, levels.STANDARD[0] if self.level is None else self.level)
        if self.level is not None:
            raise FioritoError(_("--level and --size both choose the field: give one of them."))
        size = parse_size(self.size)
        return LevelFile(Setup(Level(size, parse_mines(USUAL_DENSITY, size))))

    def adjust(self, setup: Setup) -> Setup:
        """Returns the setup with the other options applied."""
        level = setup.level
        self._refuse_conflicts(setup)
        if self.mines is not None:
            level = replace(level, mines=parse_mines(self.mines, level.size))
        name = setup.name if level == setup.level else ""
        if self.start:
            level = replace(level, start=Start(self.start))
        if self.no_guess:
            level = replace(level, no_guess=True)
        if self.grade:
            level = replace(level, grade=Grade(self.grade))
        guesses = Guesses(self.guesses or setup.rules.guesses)
        if self.guesses and guesses.moves_mines:
            level = level.ordinary()
        if self.win_needs_flags:
            setup = replace(setup, rules=replace(setup.rules, win_needs_flags=True))
        if self.seed is not None:
            setup = replace(setup, seed=self.seed, origin=Origin.SEED)
        setup = replace(setup, level=level, name=name).with_guesses(guesses)
        return daily(setup) if self.daily else setup

    def _refuse_conflicts(self, setup: Setup) -> None:
        moves_mines = Guesses(self.guesses or Guesses.CHANCE).moves_mines
        if setup.board and (self.mines is not None or self.seed is not None or self.no_guess):
            message = _("This board is already dealt: drop --mines, --seed and --no-guess.")
        elif setup.board and (self.grade or moves_mines):
            message = _("This board is already dealt: drop --grade and --guesses.")
        elif self.daily and (self.seed is not None or self.start == Start.SAFE):
            message = _("The daily board is the same for all: drop --seed and --start.")
        elif self.daily and (self.grade or moves_mines):
            message = _("The daily board is the same for all: drop --grade and --guesses.")
        elif moves_mines and (self.no_guess or self.grade):
            message = _("--guesses is for boards that may need one: drop --no-guess and --grade.")
        else:
            return
        raise FioritoError(message)
