"""All that is on the analysis board, and how it is kept from one run to the next."""

from dataclasses import replace
from typing import Any

from fiorito.controller.analysis_board.editor import Editor
from fiorito.controller.analysis_board.edits import all_covered, resized
from fiorito.controller.analysis_board.placed import Placed
from fiorito.formats.content import (
    Content,
    LevelFile,
    LoadedPosition,
    as_board,
    as_diagram,
    is_position,
)
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram, Edge
from fiorito.game.position import FLAG
from fiorito.game.setup import Setup
from fiorito.game.shape import Shape
from fiorito.game.shapes import parse_shape
from fiorito.game.size import Size
from fiorito.storage import run_memory
from fiorito.storage.database import Database

_FIRST_SIZE = Size(9, 9)
_MODE = "analysis-mode"


class AnalysisBoard:
    """The two modes keep their own fields, so that switching loses nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.position = Editor(
            database, "analysis-position", all_covered(_FIRST_SIZE), _write_diagram, _read_diagram
        )
        self.mines = Editor(
            database, "analysis-mines", Placed.empty(_FIRST_SIZE), _write_placed, _read_placed
        )
        self.placing_mines = bool(run_memory.claim(database, _MODE, bool))

    def choose_mode(self, placing_mines: bool) -> None:
        self.placing_mines = placing_mines
        run_memory.store(self._database, _MODE, placing_mines, is_work=False)

    def take(self, content: Content) -> None:
        """A board's mines go to the second mode, which opens only if no cell is on show."""
        if isinstance(content, LevelFile):
            content = content.setup
        only_mines = False
        if isinstance(content, LoadedPosition | Setup) and content.board:
            board, first = as_board(content)
            first = None if first in board.mines else first
            self.mines.replace(Placed(board, first))
            only_mines = first is None and not is_position(content)
        self.choose_mode(only_mines)
        if not self.placing_mines:
            diagram = as_diagram(content)
            if isinstance(content, LoadedPosition) and content.cut and diagram.mines is None:
                diagram = resized(diagram, diagram.size, content.cut)
            # With no flags yet, any that come will be typed by the player, who means them.
            trusted = diagram.trusts_flags or FLAG not in diagram.faces
            self.position.replace(replace(diagram, trusts_flags=trusted))


def _write_diagram(diagram: Diagram) -> dict[str, Any]:
    return {
        "shape": diagram.size.text,
        "faces": diagram.faces.decode(),
        "mines": diagram.mines,
        "goes-on": diagram.goes_on.value,
        "trusts-flags": diagram.trusts_flags,
        "supposed": sorted(diagram.supposed),
        "doubts": [*map(sorted, diagram.doubts)],
    }


def _shape_in(values: dict[str, Any]) -> Shape:
    return parse_shape(values["shape"]) if "shape" in values else Size(*values["size"])


def _read_diagram(values: dict[str, Any]) -> Diagram:
    size, faces, edges = _shape_in(values), values["faces"].encode(), Edge(values["goes-on"])
    supposed = frozenset(map(size.checked, values.get("supposed", ())))
    doubts = tuple(frozenset(map(size.checked, group)) for group in values.get("doubts", ()))
    trusts_flags = bool(values["trusts-flags"])
    return Diagram(size, faces, values["mines"], edges, trusts_flags, supposed, doubts)


def _write_placed(placed: Placed) -> dict[str, Any]:
    return {
        "shape": placed.size.text,
        "mines": placed.board.bitmap().hex(),
        "first": placed.chosen_first,
    }


def _read_placed(values: dict[str, Any]) -> Placed:
    placed = Placed(Board.from_bitmap(_shape_in(values), bytes.fromhex(values["mines"])))
    first = values["first"]
    return placed if first is None else placed.begun_at(placed.size.checked(first))
