from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from fiorito.storage.settings import Settings


class Cost(Enum):
    """What a request would do to a game that the player may still care about."""

    GIVES_UP = auto()
    GIVES_UP_FOR_LINK = auto()
    ASSISTS = auto()
    HANDS_TO_COACH = auto()

    def needs_confirming(self, settings: Settings) -> bool:
        gives_up = self in (Cost.GIVES_UP, Cost.GIVES_UP_FOR_LINK)
        return settings.confirm_restarts if gives_up else settings.confirm_assists


class Confirmation(NamedTuple):
    """The controller's answer to a request that has a cost. Nothing has been done yet."""

    cost: Cost
    proceed: Callable[[], None]
