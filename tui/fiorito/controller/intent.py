"""What the player means by a key or a click on a cell, and the moves that this makes."""

from enum import Enum, auto

from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.shape import Cell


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
