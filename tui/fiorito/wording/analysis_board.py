"""What the analysis board says of a position, and of a move that is tried on it."""

from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import where
from fiorito.game.diagram import Diagram
from fiorito.game.position import FLAG
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.wording import chance


def findings(analysis: Analysis) -> str:
    safe = len(analysis.safe)
    mines = len(analysis.mines.difference(where(analysis.position.faces, FLAG)))
    if safe:
        said = [
            ngettext("{count} cell is safe.", "{count} cells are safe.", safe).format(count=safe)
        ]
    else:
        said = [no_safe_cell(analysis)]
    if mines:
        found = ngettext("{count} flower can be flagged.", "{count} flowers can be flagged.", mines)
        said.append(found.format(count=mines))
    return " ".join(said)


def no_safe_cell(analysis: Analysis) -> str:
    if not analysis.exact:
        return _("This position is too tangled to work out in full, and no safe cell was found.")
    if analysis.has_total:
        return _("No cell is certainly safe.")
    return _("These numbers alone prove no cell safe.")


def impossible(diagram: Diagram, numbers: list[Cell], reason: str) -> str:
    """With no other reason given, the trouble is between these numbers, which are marked."""
    position = diagram.position
    flags = diagram.known.keys() & position.size.near(numbers)
    if not reason and len(numbers) == 1:
        number = position.number(numbers[0])
        if len(flags) > number:
            reason = _("The marked {number} has too many flags around it.")
        else:
            reason = _("The marked {number} has too few covered cells around it.")
            flags = set()
        reason = reason.format(number=number)
    if not reason and flags:
        reason = _("The marked numbers cannot be right with the flags beside them.")
    reason = reason or _("The {count} marked numbers cannot all be right.").format(
        count=len(numbers)
    )
    trusted = _("Flags count as flowers here.") if flags and diagram.trusts_flags else ""
    return " ".join(filter(None, [_("Impossible."), reason, trusted]))


def verdict(analysis: Analysis, cell: Cell, flagging: bool) -> str:
    """Judges an answer to the question of what to do here."""
    if cell in analysis.mines:
        return _("Right: that is a flower.") if flagging else _("No: that is a flower.")
    if cell in analysis.safe:
        return _("No: that cell is safe.") if flagging else _("Right: that cell is safe.")
    if analysis.has_total and analysis.exact:
        doubt = _("That is a guess, with a risk of {risk}.").format(
            risk=chance(analysis.risk(cell))
        )
    else:
        doubt = _("Nothing is proven about that cell.")
    return f"{doubt} " + (
        _("But there is a safe cell.") if analysis.safe else no_safe_cell(analysis)
    )
