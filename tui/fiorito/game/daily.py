"""Everyone gets the same board for a level and a UTC day, so its seed must never change."""

from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

from fiorito.game.dealing import seed_from
from fiorito.game.errors import FioritoError
from fiorito.game.level import Start
from fiorito.game.rules import Guesses
from fiorito.game.setup import Origin, Setup
from fiorito.language import _


def today() -> date:
    return datetime.now(UTC).date()


def day_of(ms: int) -> date:
    return datetime.fromtimestamp(ms // 1000, UTC).date()


def is_late(setup: Setup, started_ms: int | None = None) -> bool:
    """A daily board is late if its game began after its day. With no time, it begins now."""
    begun = day_of(started_ms) if started_ms else today()
    return setup.practice and "" < setup.day < begun.isoformat()


def is_secret(setup: Setup) -> bool:
    """A club's board must not leave the host until its day is over."""
    return setup.club and setup.day >= today().isoformat()


def seed_of(source: str, club_secret: str) -> int:
    if club_secret:
        import hmac

        source = hmac.digest(club_secret.encode(), source.encode(), "sha256").hex()
    return seed_from(Random(source).random)


def daily(setup: Setup, day: str = "", club_secret: str = "") -> Setup:
    if setup.board:
        raise FioritoError(_("This board is already dealt, so it cannot be the daily one."))
    day = day or today().isoformat()
    level = replace(setup.level, start=Start.OPENING, no_guess=True, grade=None)
    seed = seed_of(f"daily {day} {level.size.text} {level.mines}", club_secret)
    first = level.size.centre
    setup = replace(setup, level=level, origin=Origin.DAILY, seed=seed, first=first, day=day)
    return replace(setup, club=bool(club_secret)).with_guesses(Guesses.CHANCE)
