"""This module gives what `show` and `review` print about the clicks that a board needs."""

from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.cli.json_output import JsonObject
from fiorito.game.board import Board
from fiorito.game.metrics import metrics_of
from fiorito.language import _


def as_json(board: Board | None, with_par: bool = False) -> JsonObject:
    found: JsonObject = {"zini": board and zini(board), "human_zini": board and human_zini(board)}
    if board and with_par:
        from fiorito.analysis.clicks.par import par

        moves = [
            {"action": move.action, "cell": board.size.xy(move.cell or 0)}
            for move in par(board).moves
        ]
        found |= {"par": len(moves), "par_moves": moves}
    return found


def as_text(board: Board, with_par: bool = False) -> str:
    found = as_json(board, with_par)
    counts = _("3BV {bbbv}, ZiNi {zini}, human ZiNi {human_zini}.")
    lines = [counts.format(bbbv=metrics_of(board).bbbv, **found)]
    if with_par:
        lines.append(_("Par {par}, the best found:").format(**found))
        lines += ["{} {},{}".format(move["action"], *move["cell"]) for move in found["par_moves"]]
    return "\n".join(lines)
