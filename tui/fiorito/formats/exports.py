"""Every format that can be written is listed here by its extension."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fiorito.formats.boards import (
    board_file,
    mbf,
    mine_file,
    own_position,
    position_code,
    query,
    share_code,
    tatham,
)
from fiorito.formats.content import (
    Content,
    LoadedPosition,
    as_board,
    as_diagram,
    as_position,
    as_replay,
    size_of,
)
from fiorito.formats.grids import chat, reading
from fiorito.formats.limits import check_bytes, check_size
from fiorito.formats.replays import evf, mouse_export, own_replay, rawvf
from fiorito.formats.replays.own_replay import Outline
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.position import COVERED, DIGITS, FLAG
from fiorito.game.puzzle import Puzzle
from fiorito.game.replay import Replay
from fiorito.game.shape import Shape
from fiorito.game.size import Size
from fiorito.language import N_, _


class Export(NamedTuple):
    label: str
    write: Callable[[Content], bytes]
    is_text: bool = True


def _position(content: Content) -> bytes:
    """A game under way gives nothing away. A board, or a game that is over, flags every mine."""
    if as_diagram(content).mines is None:
        raise FioritoError(_("A .mine file needs a total: give --mines, or use .position."))
    position = as_position(content)
    if isinstance(content, LoadedPosition):
        board = content.board
    elif isinstance(content, Replay) and not content.game.over:
        board = None
    else:
        board = as_board(content)[0]
    if board:
        faces = (
            FLAG if cell in board.mines else face if face in DIGITS else COVERED
            for cell, face in enumerate(position.faces)
        )
        position = replace(position, faces=bytes(faces))
    return mine_file.write(position)


def _known_board(content: Content) -> Board | None:
    return content.board if isinstance(content, LoadedPosition) else as_board(content)[0]


def _code(content: Content) -> bytes:
    if _known_board(content):
        return f"{share_code.write(*as_board(content))}\n".encode()
    return f"{position_code.write(as_diagram(content))}\n".encode()


def _board_file(content: Content) -> bytes:
    return board_file.write(as_diagram(content), _known_board(content))


EXPORTS = {
    ".fiorito": Export(N_("Replay, with nothing lost"), lambda c: own_replay.write(as_replay(c))),
    ".evf": Export(N_("Replay for Metasweeper"), lambda c: evf.write(as_replay(c)), False),
    ".rawvf": Export(N_("Replay as RAWVF text"), lambda c: rawvf.write(as_replay(c))),
    ".txt": Export(N_("Board as a grid"), lambda c: reading.write(as_board(c)[0]).encode()),
    ".code": Export(N_("Share code"), _code),
    ".mbf": Export(N_("Board for Arbiter"), lambda c: mbf.write(as_board(c)[0]), False),
    ".abf": Export(N_("Board for Arbiter"), lambda c: mbf.write(as_board(c)[0]), False),
    ".hex": Export(N_("Board as MBF hex text"), lambda c: mbf.write_hex(as_board(c)[0])),
    ".tatham": Export(N_("Game ID for Tatham's Mines"), lambda c: tatham.write(*as_board(c))),
    ".query": Export(N_("Board as a ?b=&m= query"), lambda c: query.write(as_board(c)[0])),
    ".chat": Export(N_("Board for a chat, in spoilers"), lambda c: chat.write(*as_board(c))),
    ".board": Export(N_("Board and view for Metasweeper"), _board_file),
    ".mine": Export(N_("Position for JSMinesweeper"), _position),
    ".position": Export(
        N_("Position, with nothing lost"), lambda c: own_position.write(as_diagram(c))
    ),
}
_OUR_OWN = ".fiorito", ".code", ".position"
_BYTE_A_SIDE = {".evf": "EVF", ".mbf": "MBF", ".abf": "MBF", ".hex": "MBF"}
_OF_THE_MOUSE = {".evf": "EVF", ".rawvf": "RAWVF"}


def diagram_file(diagram: Diagram) -> tuple[str, bytes]:
    """Returns an extension and a file that reads back whole: a .mine if that can say it all."""
    with suppress(FioritoError):
        check_shape(".mine", diagram.size)
        data = mine_file.write(diagram.position)
        if mine_file.read(data.decode()).diagram == diagram:
            return ".mine", data
    return ".position", own_position.write(diagram)


def check_outline(outline: Outline, extension: str) -> None:
    """Refuses a replay that the format cannot hold, if that shows before it is read in full."""
    check_shape(extension, outline.size)
    if name := _BYTE_A_SIDE.get(extension.lower()):
        check_size(name, outline.size)
    if name := _OF_THE_MOUSE.get(extension.lower()):
        mouse_export.check_outline(name, outline)


def holds_shape(extension: str, size: Shape) -> bool:
    return isinstance(size, Size) or extension.lower() in _OUR_OWN


def check_shape(extension: str, size: Shape) -> None:
    if not holds_shape(extension, size):
        message = _("{name} holds only plain rectangles. For this shape, use one of: {ours}.")
        raise FioritoError(message.format(name=extension, ours=" ".join(_OUR_OWN)))


def format_of(extension: str) -> Export:
    if extension.lower() not in EXPORTS:
        message = _("The name must end in a format that can be written: {known}.")
        raise FioritoError(message.format(known=" ".join(EXPORTS)))
    return EXPORTS[extension.lower()]


def export(content: Content, extension: str) -> bytes:
    write = format_of(extension).write
    if isinstance(content, LoadedPosition):
        content = content._replace(diagram=content.diagram.without_doubts)
    if not isinstance(content, Puzzle):  # No format here holds one, whatever its shape.
        check_shape(extension, size_of(content))
    return check_bytes(write(content))
