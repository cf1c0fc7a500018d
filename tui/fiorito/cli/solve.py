"""The `solve` command gives a position's odds and a hint, with its proof."""

from collections.abc import Iterable, Iterator

import click

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import Guess, best_guess
from fiorito.analysis.proofs.hints import Hint, find_hint, grounds
from fiorito.analysis.proofs.steps import TOTAL, Kind, Step
from fiorito.analysis.solver.analysis import Analysis, analyse_diagram
from fiorito.cli import each_item, json_output
from fiorito.cli.deal_options import json_option
from fiorito.cli.json_output import JsonObject
from fiorito.cli.options import marks_option, mines_option
from fiorito.formats.content import Content, LoadedPosition, as_diagram, with_total
from fiorito.formats.grids.legend import Marks
from fiorito.game.diagram import NO_EDGE, Diagram
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _, speaking
from fiorito.wording import guesses, reasons, whole_percent
from fiorito.wording.pages import in_plain_text
from fiorito.wording.reasons import text_of_step

# The terminal's own colours: a printed field has no theme.
_HEAT = ((0.0, "green"), (0.2, "cyan"), (0.45, "yellow"), (0.999, "magenta"), (1.0, "red"))


@click.command(help=_("Give the odds and a hint for positions, such as .mine files."))
@click.argument("names", metavar="FILE|CODE|-...", nargs=-1, required=True)
@mines_option
@marks_option
@json_option
def command(names: tuple[str, ...], mines: int | None, marks: Marks, as_json: bool) -> None:
    def solve(content: Content, where: each_item.Where) -> None:
        diagram = with_total(as_diagram(content), mines)
        cut = content.cut if isinstance(content, LoadedPosition) and mines is None else NO_EDGE
        analysis = analyse_diagram(diagram, Budget(), {}, cut)
        hint, guess = find_hint(analysis), None if diagram.doubts else best_guess(analysis)
        if as_json:
            with speaking("en"):  # JSON is the same in every language.
                found = _as_json(diagram, analysis, hint, guess)
                json_output.emit({"file": where.source} | found | where.as_json())
        else:
            heading = [str(where)] if len(names) > 1 or where.number else []
            lines = *heading, *_field(diagram, analysis), *_advice(analysis, hint, guess)
            click.echo("\n".join([*lines, ""]))

    each_item.run(names, marks, solve)


def _as_json(
    diagram: Diagram, analysis: Analysis, hint: Hint | None, guess: Guess | None
) -> JsonObject:
    size = analysis.position.size
    told = None
    if hint:
        numbers, uses_total = grounds(analysis, hint)
        told = {
            "cell": size.xy(hint.cell),
            "is_mine": hint.is_mine,
            "clues": [size.xy(number) for number in numbers],
            "uses_total": uses_total,
            "text": reasons.whole_reason(hint),
            "steps": steps_of(hint),
        }
    known = [None if at in diagram.doubtful else one for at, one in enumerate(analysis.chances)]
    chances = [known[row : row + size.width] for row in range(0, size.area, size.width)]
    return {
        "exact": analysis.exact,
        "probabilities": chances if analysis.has_total else None,
        "safe": [size.xy(cell) for cell in sorted(analysis.safe)],
        "certain_mines": [size.xy(cell) for cell in sorted(analysis.mines)],
        "best_guess": guess and size.xy(guess.cell),
        "fifty_fifty": bool(guess and guess.fifty_fifty),
        "hint": told,
    }


def _field(diagram: Diagram, analysis: Analysis) -> list[str]:
    position, size = diagram.position, diagram.size

    def cell(place: int) -> str:
        chance = analysis.chances[place]
        if place in diagram.doubtful:
            return f"{chr(position.faces[place]):>3}~"
        if chance is None:
            if place in size.holes:
                return "    "
            return f"{position.number(place) or '.':>3} "
        if not (analysis.has_total or place in analysis.safe or place in analysis.mines):
            return "  ? "
        text = {0.0: "+", 1.0: "!"}.get(chance) or f"{whole_percent(chance)}%"
        colour = next(colour for most, colour in _HEAT if chance <= most)
        return click.style(f"{text:>3}", fg=colour, bold=chance in (0, 1)) + " "

    lines = [click.style("    " + "".join(f"{x:>3} " for x in range(size.width)), dim=True)]
    for y in range(size.height):
        row = "  " * (y % 2 * size.is_staggered)
        row += "".join(map(cell, range(y * size.width, (y + 1) * size.width)))
        lines.append(click.style(f"{y:>3} ", dim=True) + row.rstrip())
    lines.append("")
    if diagram.doubts:
        lines.append(_("A cell marked ~ may be misread, and proves nothing."))
    if analysis.has_total:
        return [*lines, _("+ is safe, ! is a flower, and a percentage is the risk.")]
    why = _("There are no odds, because they depend on the total, which --mines gives.")
    return [*lines, _("+ is safe, ! is a flower, and ? is not proven."), why]


def _advice(analysis: Analysis, hint: Hint | None, guess: Guess | None) -> list[str]:
    lines = []
    if not analysis.exact and analysis.has_total:
        lines.append(_("This position is too tangled: the odds are estimates."))
    elif not analysis.exact:
        lines.append(_("This position is too tangled: more cells may be certain."))
    if hint:
        lines.append(reasons.whole_reason(hint))
    if guess:
        pages = guesses.explanation(analysis, guess)
        lines += [in_plain_text(page.words, analysis.position) for page in pages]
    return lines


def steps_of(hint: Hint) -> list[JsonObject] | None:
    """Gives None if the reason is too long, and no step for a mine that is already flagged."""
    if hint.is_mine and hint.position.is_flagged(hint.cell):
        return []
    return list(_listed(hint.steps, hint.position, dict.fromkeys(hint.known, True))) or None


def _listed(
    steps: Iterable[Step], position: Position, known: dict[Cell, bool]
) -> Iterator[JsonObject]:
    def places(cells: Iterable[Cell]) -> list[tuple[int, int]]:
        return [position.size.xy(cell) for cell in cells if cell != TOTAL]

    for step in steps:
        if step.steps and step.kind != Kind.SUPPOSE:
            yield from _listed(step.steps, position, known)
            continue
        found: JsonObject = {"plus": places(step.plus), "minus": places(step.minus)}
        found["total"] = (TOTAL in step.plus) - (TOTAL in step.minus)
        if step.kind == Kind.SUPPOSE:
            (cell,), as_mine = step.cells, bool(step.safe)
            inner = list(_listed(step.steps, position, known | {cell: as_mine}))
            found = {"suppose": {"cell": places([cell])[0], "is_mine": as_mine}, "steps": inner}
        text = text_of_step(step, position, known)
        yield found | {"safe": places(step.safe), "mines": places(step.mines), "text": text}
        known |= step.facts
