"""These options say what to deal, and every command that deals shares them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import click

from fiorito.formats.content import LevelFile
from fiorito.game.daily import daily
from fiorito.game.errors import FioritoError
from fiorito.game.level import USUAL_DENSITY, Level, Start, parse_mines
from fiorito.game.options import Option
from fiorito.game.rules import Guesses
from fiorito.game.setup import RULES, Origin, Setup
from fiorito.game.shapes import KINDS, parse_shape
from fiorito.language import _
from fiorito.storage import levels
from fiorito.storage.home import Home

Command = TypeVar("Command", bound=Callable[..., Any])


shape_option = click.option(
    "--shape", type=click.Choice(list(KINDS), case_sensitive=False), help=_("Which cells touch.")
)


def deal_options(command: Command) -> Command:
    options = [
        click.option(
            "--level", metavar="NAME", help=_("beginner, intermediate, expert or another level.")
        ),
        click.option("--size", metavar="WxH", help=_("Any field up to 500x500.")),
        click.option("--mines", metavar="N|P%", help=_("A count or a share. A size gets 10%.")),
        shape_option,
        *(_for_rule(rule) for rule in RULES.values() if rule.help),
        click.option("--seed", type=int, metavar="N", help=_("Deal the same board every time.")),
        click.option("--daily", is_flag=True, help=_("Today's board, the same for everyone.")),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _for_rule(rule: Option) -> Callable[[Command], Command]:
    if rule.is_switch:
        return click.option(f"--{rule.dashed}", is_flag=True, help=_(rule.help))
    values = click.Choice([str(value) for value in rule.values if value], case_sensitive=False)
    return click.option(f"--{rule.dashed}", type=values, help=_(rule.help))


def json_option(command: Command) -> Command:
    option = click.option(
        "--json", "as_json", is_flag=True, help=_("Print JSON, an object a line.")
    )
    return option(command)


class DealOptions:
    def __init__(
        self,
        level: str | None,
        size: str | None,
        mines: str | None,
        seed: int | None,
        daily: bool,
        shape: str | None = None,
        **rules: Any,
    ) -> None:
        self.level, self.size, self.mines, self.seed, self.daily = level, size, mines, seed, daily
        self.shape = shape
        self.rules = {name: RULES[name].checked(value) for name, value in rules.items() if value}
        """These are the rules that were given."""

    @property
    def given(self) -> bool:
        return self.seed is not None or self.choose_more_than_a_seed

    @property
    def choose_more_than_a_seed(self) -> bool:
        return bool(
            self.choose_a_field or self.mines is not None or self.daily or self.rules or self.shape
        )

    @property
    def choose_a_field(self) -> bool:
        return self.level is not None or self.size is not None

    def base(self, home: Home) -> LevelFile:
        """Returns the level that --level or --size asks for."""
        if self.size is None:
            return levels.find(home, levels.STANDARD[0] if self.level is None else self.level)
        if self.level is not None:
            raise FioritoError(_("--level and --size both choose the field: give one of them."))
        size = parse_shape(self.size)
        return LevelFile(Setup(Level(size, parse_mines(USUAL_DENSITY, size))))

    def adjust(self, setup: Setup) -> Setup:
        """Returns the setup with the other options applied."""
        level = setup.level
        self._refuse_conflicts(setup)
        shaped = level = level.in_shape(self.shape) if self.shape else level
        if self.mines is not None:
            level = replace(level, mines=parse_mines(self.mines, level.size))
        name = setup.name if level == shaped else ""
        if self.rules.get("guesses", Guesses.CHANCE).moves_mines:
            level = level.ordinary()
        setup = replace(setup, level=level, name=name).with_rules(**self.rules)
        if self.seed is not None:
            setup = replace(setup, seed=self.seed, origin=Origin.SEED)
        setup = setup.with_guesses(setup.rules.guesses)
        return daily(setup) if self.daily else setup

    def _refuse_conflicts(self, setup: Setup) -> None:
        start, no_guess, grade = map(self.rules.get, ("start", "no_guess", "grade"))
        moves_mines = self.rules.get("guesses", Guesses.CHANCE).moves_mines
        if setup.board and (self.mines is not None or self.seed is not None or no_guess):
            message = _("This board is already dealt: drop --mines, --seed and --no-guess.")
        elif setup.board and self.shape:
            message = _("This board is already dealt: drop --shape.")
        elif setup.board and (grade or moves_mines):
            message = _("This board is already dealt: drop --grade and --guesses.")
        elif self.daily and (self.seed is not None or start == Start.SAFE):
            message = _("The daily board is the same for all: drop --seed and --start.")
        elif self.daily and (grade or moves_mines):
            message = _("The daily board is the same for all: drop --grade and --guesses.")
        elif moves_mines and (no_guess or grade):
            message = _("--guesses is for boards that may need one: drop --no-guess and --grade.")
        else:
            return
        raise FioritoError(message)
