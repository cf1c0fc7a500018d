"""Prato Fiorito's Python API. Whatever is not listed here is internal."""

from fiorito.game.board import Board
from fiorito.game.dealing import deal
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game, State
from fiorito.game.level import Level, Start
from fiorito.game.move import Action, Move
from fiorito.game.position import Position
from fiorito.game.rules import Rules
from fiorito.game.size import Size

__all__ = [
    "Action",
    "Board",
    "FioritoError",
    "Game",
    "Level",
    "Move",
    "Position",
    "Rules",
    "Size",
    "Start",
    "State",
    "deal",
]
