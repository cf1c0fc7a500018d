import sys

import click

from fiorito.analysis.guessing.best_guess import Guess, best_guess
from fiorito.analysis.proofs.hints import Hint, find_hint, grounds
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.cli import json_output, proof_json, streams
from fiorito.cli.deal_options import json_option
from fiorito.formats.content import as_position
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _, speaking
from fiorito.storage import files, sources
from fiorito.wording import guesses, reasons, whole_percent
from fiorito.wording.pages import in_plain_text

# The terminal's own colours: a printed field has no theme.
_HEAT = ((0.0, "green"), (0.2, "cyan"), (0.45, "yellow"), (0.999, "magenta"), (1.0, "red"))


@click.command(help=_("Give the odds and a hint for positions, such as .mine files."))
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@json_option
def command(names: tuple[str, ...], as_json: bool) -> None:
    failed = False
    for source in names:
        try:
            position = as_position(sources.fetch(source))
            with files.naming(source):
                analysis = analyse(position)
        except FioritoError as error:
            streams.remark(f"fiorito-tui: {error}")
            failed = True
            continue
        hint, guess = find_hint(analysis), best_guess(analysis)
        if as_json:
            with speaking("en"):  # JSON is the same in every language.
                json_output.emit({"file": source} | _as_json(analysis, hint, guess))
        else:
            heading = [plain(source)] if len(names) > 1 else []
            click.echo(
                "\n".join([*heading, *_field(analysis), *_advice(analysis, hint, guess), ""])
            )
    sys.exit(int(failed))


def _as_json(analysis: Analysis, hint: Hint | None, guess: Guess | None) -> json_output.JsonObject:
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
            "steps": proof_json.steps_of(hint),
        }
    return {
        "exact": analysis.exact,
        "probabilities": [
            analysis.chances[row : row + size.width] for row in range(0, size.area, size.width)
        ],
        "safe": [size.xy(cell) for cell in sorted(analysis.safe)],
        "certain_mines": [size.xy(cell) for cell in sorted(analysis.mines)],
        "best_guess": guess and size.xy(guess.cell),
        "fifty_fifty": bool(guess and guess.fifty_fifty),
        "hint": told,
    }


def _field(analysis: Analysis) -> list[str]:
    position, size = analysis.position, analysis.position.size

    def cell(place: int) -> str:
        chance = analysis.chances[place]
        if chance is None:
            return f"{position.number(place) or '.':>3} "
        text = {0.0: "+", 1.0: "!"}.get(chance) or f"{whole_percent(chance)}%"
        colour = next(colour for most, colour in _HEAT if chance <= most)
        return click.style(f"{text:>3}", fg=colour, bold=chance in (0, 1)) + " "

    lines = [click.style("    " + "".join(f"{x:>3} " for x in range(size.width)), dim=True)]
    for y in range(size.height):
        row = "".join(cell(size.cell(x, y)) for x in range(size.width))
        lines.append(click.style(f"{y:>3} ", dim=True) + row.rstrip())
    return [*lines, "", _("+ is safe, ! is a flower, and a percentage is the risk.")]


def _advice(analysis: Analysis, hint: Hint | None, guess: Guess | None) -> list[str]:
    lines = [] if analysis.exact else [_("This position is too tangled: the odds are estimates.")]
    if hint:
        lines.append(reasons.whole_reason(hint))
    if guess:
        pages = guesses.explanation(analysis, guess)
        lines += [in_plain_text(page.words, analysis.position) for page in pages]
    return lines
