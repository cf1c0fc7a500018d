"""What a study finds in one of the player's own games."""

from typing import NamedTuple

from fiorito.game.skill import Skill


class Finding(NamedTuple):
    """A move that called for a skill."""

    number: int
    """This is the move's place in the log, so `game.until(number)` is what the player saw."""
    skill: Skill
    missed: bool
    ms: int
    """This is the time since the last move that uncovered something."""
