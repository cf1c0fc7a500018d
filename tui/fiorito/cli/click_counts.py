"""This module gives what `show` and `review` print about the clicks that a board needs."""

from fiorito.analysis.clicks.par import par
from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.cli.json_output import JsonObject
from fiorito.game.board import Board
from fiorito.game.metrics import metrics_of
from fiorito.language import _


def as_json(board: Board | None, with_par: bool = False) -> JsonObject:
    found: JsonObject = {"zini": board and zini(board), "human_zini": board and human_zini(board)}
    return found | _par(board) if board and with_par else found


def as_text(board: Board) -> str:
    counts = _("3BV {bbbv}, ZiNi {zini}, human ZiNi {human_zini}.")
    return counts.format(bbbv=metrics_of(board).bbbv, **as_json(board))


def par_as_text(board: Board) -> str:
    found = _par(board)
    line = ("{} {},{}".format(move["action"], *move["cell"]) for move in found["par_moves"])
    return "\n".join([_("Par {par}, the best found:").format(**found), *line])


def _par(board: Board) -> JsonObject:
    line = par(board).moves
    moves = [{"action": move.action, "cell": board.size.xy(move.cell or 0)} for move in line]
    return {"par": len(moves), "par_moves": moves}
