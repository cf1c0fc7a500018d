"""What is said about a puzzle."""

from typing import TYPE_CHECKING

from fiorito import wording
from fiorito.game.level import GRADES, Grade
from fiorito.game.position import COLUMN, ROW, Count
from fiorito.language import N_, _, ngettext
from fiorito.storage.puzzles import Try

if TYPE_CHECKING:
    from fiorito.analysis.puzzles.solver import PuzzleGrading

CHAPTERS = {
    N_("Sure moves"): N_(
        "Open every safe cell. Only a move that logic proves is made: any other is a slip."
    ),
    N_("Silent cells"): N_("A silent cell is safe, but shows a dash in place of its number."),
    N_("Lines"): N_("A count at the edge says how many flowers lie in its row or its column."),
    N_("Beds"): N_("Cells with the same letter make a bed. Its count is under the field."),
    N_("Two at a time"): N_("Compare two clues that share cells, and see what is left over."),
    N_("Knots"): N_("Now two clues are not always enough. Suppose something, in pencil."),
    N_("Other fields"): N_("The same ideas hold where cells have other neighbours."),
    N_("Evil"): N_("Knots come all the way to the end. Take your time."),
}


def slips(count: int) -> str:
    some = ngettext("{count} slip", "{count} slips", count).format(count=count)
    return some if count else _("no slips")


def tally(one: Try) -> str:
    hints = ngettext("{count} hint", "{count} hints", one.hints).format(count=one.hints)
    return ", ".join([slips(one.slips), *[hints] * bool(one.hints)])


def how_a_puzzle_went(tries: list[Try]) -> str:
    """The first try is the one that counts."""
    if not (tries and tries[0].solved):
        return _("begun") if tries else _("not played yet")
    return ", ".join([_("solved"), tally(tries[0]), *[_("late")] * tries[0].is_late])


def about(count: Count) -> str:
    message = {ROW: _("Flowers in this row: {need}."), COLUMN: _("Flowers in this column: {need}.")}
    of_bed = _("Flowers in bed {name}: {need}.")
    return message.get(count.name, of_bed).format(name=count.name, need=count.need)


def sentence(grading: "PuzzleGrading") -> str:
    if grading.is_too_tangled:
        return _("This puzzle is too tangled to tell whether logic finishes it.")
    if not grading.grade:
        return _("This puzzle needs a guess.")
    message = _("Logic alone finishes this puzzle. Grade: {grade}. Knots: {count}.")
    return message.format(grade=_(GRADES[grading.grade]), count=len(grading.knots))


def line_to_share(one: Try, grade: Grade, with_time: bool) -> str:
    title = _("Prato Fiorito puzzle of {day}") if one.day else _("Prato Fiorito puzzle")
    parts = [title.format(day=one.day), _(GRADES[grade]), how_a_puzzle_went([one])]
    return " · ".join(parts + [wording.clock(one.time_ms)] * with_time)
