"""These functions turn whatever a file held into what a command needs."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, overload

from fiorito.game.board import Board
from fiorito.game.diagram import NO_EDGE, Diagram, Edge
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.position import BLANK, DIGITS, IS_OPEN, Position
from fiorito.game.puzzle import Puzzle
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell, Shape
from fiorito.language import _


@dataclass(frozen=True)
class LevelFile:
    setup: Setup
    remark: str = ""
    """This says why the drawing was left out, if it was."""


class LoadedPosition(NamedTuple):
    """This holds a position, and its board if it happens to mark every mine."""

    diagram: Diagram
    board: Board | None = None
    remarks: tuple[str, ...] = ()
    """These sentences say what the reader assumed."""
    is_question: bool = False
    """It came as a position code, whose sender asks: what would you do here?"""
    first: Cell | None = None
    """This is the cell at which to begin its board."""
    under_way: bool = False
    """It was saved for its position, though its board is known too."""
    is_picture: bool = False
    cut: Edge = NO_EDGE
    """A picture shows only a part of its field, which may go on at any of these edges."""

    @property
    def position(self) -> Position:
        return self.diagram.position


Coded: TypeAlias = Setup | LoadedPosition | Puzzle
"""A code can hold any of these."""
Content: TypeAlias = LevelFile | Replay | Coded


def remarks_of(content: Content) -> tuple[str, ...]:
    """Returns what the player should be told about how the content was read."""
    if isinstance(content, LevelFile):
        return (content.remark,) if content.remark else ()
    return content.remarks if isinstance(content, LoadedPosition) else ()


@overload
def with_remarks(content: Setup | LoadedPosition, *remarks: str) -> Setup | LoadedPosition: ...
@overload
def with_remarks(content: LevelFile, *remarks: str) -> LevelFile: ...
def with_remarks(
    content: LevelFile | Setup | LoadedPosition, *remarks: str
) -> LevelFile | Setup | LoadedPosition:
    if not remarks:
        return content
    if isinstance(content, LevelFile):
        return replace(content, remark=" ".join([*remarks_of(content), *remarks]))
    if isinstance(content, Setup):
        content = LoadedPosition(as_diagram(content), content.board, first=content.first)
    return content._replace(remarks=content.remarks + remarks)


def with_total(diagram: Diagram, mines: int | None) -> Diagram:
    return diagram if mines is None else replace(diagram, mines=mines)


def board_in_play(board: Board, faces: bytes) -> Setup | LoadedPosition:
    """A board on which only one click has been made is that board with a first cell."""
    opened = (faces.find(BLANK), faces.translate(IS_OPEN).find(1))
    setup = Setup.of_layout(board, next((cell for cell in opened if cell >= 0), None))
    if as_position(setup).faces == faces:
        return setup
    return LoadedPosition(Diagram(board.size, faces, len(board.mines)), board, first=setup.first)


def is_position(content: Content) -> bool:
    """A position is for the analysis board. Anything else is played or reviewed."""
    return isinstance(content, LoadedPosition) and (content.under_way or not content.board)


def size_of(content: Content) -> Shape:
    if isinstance(content, LoadedPosition):
        return content.diagram.size
    if isinstance(content, Puzzle):
        return content.size
    return (content if isinstance(content, Setup) else content.setup).level.size


def as_level(content: Content) -> LevelFile:
    """Returns something to play."""
    if isinstance(content, LevelFile):
        return content
    if isinstance(content, Setup):
        return LevelFile(content)
    setup, remarks = Setup.of_layout(*as_board(content)), remarks_of(content)
    if isinstance(content, LoadedPosition) and _count_open(content) > _count_open(setup):
        remarks += (_("Its board starts afresh. To study the cells that it had open, analyse it."),)
    return LevelFile(setup, " ".join(remarks))


def _count_open(content: Content) -> int:
    return sum(map(as_position(content).faces.count, DIGITS))


def as_board(content: Content) -> tuple[Board, Cell | None]:
    """Returns the board with the cell to begin at, if one is known."""
    if isinstance(content, Replay):
        content = content.setup.again(content.game)
    if isinstance(content, LevelFile):
        raise FioritoError(_("This is a level, which has no board until it is played."))
    if isinstance(content, Puzzle):
        raise FioritoError(_("This is a puzzle, which can only be played or shown."))
    if content.board is None:
        raise FioritoError(_("This position does not say where all the mines are: try solve."))
    return content.board, content.first


def as_position(content: Content) -> Position:
    if isinstance(content, LoadedPosition):
        return content.position
    if isinstance(content, Replay):
        return content.game.position
    setup = as_level(content).setup
    moves = [] if setup.first is None else [Move(0, Action.OPEN, setup.first)]
    return Game.replayed(setup.level, setup.rules, setup.board, moves).position


def as_diagram(content: Content) -> Diagram:
    return (
        content.diagram if isinstance(content, LoadedPosition) else Diagram.of(as_position(content))
    )


def as_replay(content: Content) -> Replay:
    if not isinstance(content, Replay):
        raise FioritoError(_("This is not a replay: it holds no moves."))
    return content
