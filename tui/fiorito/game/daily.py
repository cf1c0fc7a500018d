"""Everyone gets the same board for a level and a UTC day, so its seed must never change."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from fiorito.game.dealing import seed_from
from fiorito.game.errors import FioritoError
from fiorito.game.level import Start
from fiorito.game.rules import Guesses
from fiorito.game.setup import Origin, Setup
from fiorito.language import _


def daily(setup: Setup, day: str = "") -> Setup:
    if setup.board:
        raise FioritoError(_("This board is already dealt, so it cannot be the daily one."))
    day = day or datetime.now(UTC).date().isoformat()
    level = replace(setup.level, start=Start.OPENING, no_guess=True, grade=None)
    seed = seed_from(Random(f"daily {day} {level.size} {level.mines}").random)
    return replace(
        setup, level=level, origin=Origin.DAILY, seed=seed, first=level.size.centre, day=day
    ).with_guesses(Guesses.CHANCE)
