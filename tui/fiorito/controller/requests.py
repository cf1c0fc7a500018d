"""What a player asks for, and what must be confirmed before it is done."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.position import IS_NUMBER, Position
from fiorito.game.shape import Cell
from fiorito.storage.settings import Settings


class Intent(Enum):
    OPEN = auto()
    CHORD = auto()
    FLAG = auto()


def actions_for(intent: Intent, game: Game, cell: Cell) -> list[Action]:
    """On a number, opening is a chord and flagging flags around it."""
    is_open = game.position.is_open(cell)
    if intent == Intent.FLAG:
        return [Action.FLAG_AROUND if is_open else Action.FLAG]
    return [Action.CHORD if is_open or intent == Intent.CHORD else Action.OPEN]


class Cost(Enum):
    """What a request would do to a game that the player may still care about."""

    GIVES_UP = auto()
    GIVES_UP_FOR_LINK = auto()
    ASSISTS = auto()
    HANDS_TO_COACH = auto()

    def needs_confirming(self, settings: Settings) -> bool:
        if self == Cost.GIVES_UP and settings.competition:
            return False
        gives_up = self in (Cost.GIVES_UP, Cost.GIVES_UP_FOR_LINK)
        return settings.confirm_restarts if gives_up else settings.confirm_assists


class Confirmation(NamedTuple):
    """The controller's answer to a request that has a cost. Nothing has been done yet."""

    cost: Cost
    proceed: Callable[[], None]


def targets_of(position: Position, intent: Intent, cell: Cell) -> list[Cell]:
    """Lists the cells acted on. On a number, opening is a chord and flagging flags around."""
    if not (position.count_at(cell) or IS_NUMBER[position.faces[cell]]):
        acts = intent == Intent.FLAG or (intent == Intent.OPEN and position.can_open(cell))
        return [cell] if acts and not position.is_open(cell) else []
    covered = position.covered_around(cell)
    loose = list(filter(position.can_open, covered))
    marked = len(covered) - (0 if intent == Intent.FLAG else len(loose))
    return loose if marked == position.number(cell) else []
