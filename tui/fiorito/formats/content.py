"""These functions turn whatever a file held into what a command needs."""

from typing import NamedTuple, TypeAlias

from fiorito.formats.level_file import LevelFile
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.position import Position
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.game.size import Cell
from fiorito.language import _


class Seen(NamedTuple):
    """This holds a position, and its board if it happens to mark every mine."""

    diagram: Diagram
    board: Board | None = None
    remarks: tuple[str, ...] = ()
    """These sentences say what the reader assumed."""
    is_question: bool = False
    """It came as a position code, whose sender asks: what would you do here?"""

    @property
    def position(self) -> Position:
        return self.diagram.position


Content: TypeAlias = LevelFile | Setup | Seen | Replay


def remarks_of(content: Content) -> tuple[str, ...]:
    """Returns what the player should be told about how the content was read."""
    if isinstance(content, LevelFile):
        return (content.remark,) if content.remark else ()
    return content.remarks if isinstance(content, Seen) else ()


def as_level(content: Content) -> LevelFile:
    """Returns something to play."""
    if isinstance(content, LevelFile):
        return content
    if isinstance(content, Setup):
        return LevelFile(content)
    return LevelFile(Setup.of_layout(*as_board(content)))


def as_board(content: Content) -> tuple[Board, Cell | None]:
    """Returns the board with the cell to begin at, if one is known."""
    if isinstance(content, Replay):
        content = content.setup.again(content.game)
    if isinstance(content, LevelFile):
        raise FioritoError(_("This is a level, which has no board until it is played."))
    if content.board is None:
        raise FioritoError(_("This position does not say where all the mines are: try solve."))
    return content.board, content.first if isinstance(content, Setup) else None


def as_position(content: Content) -> Position:
    if isinstance(content, Seen):
        return content.position
    if isinstance(content, Replay):
        return content.game.position
    setup = as_level(content).setup
    moves = [] if setup.first is None else [Move(0, Action.OPEN, setup.first)]
    return Game.replayed(setup.level, setup.rules, setup.board, moves).position


def as_diagram(content: Content) -> Diagram:
    return content.diagram if isinstance(content, Seen) else Diagram.of(as_position(content))


def as_replay(content: Content) -> Replay:
    if not isinstance(content, Replay):
        raise FioritoError(_("This is not a replay: it holds no moves."))
    return content
