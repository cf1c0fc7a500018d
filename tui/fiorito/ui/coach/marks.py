"""What the coach draws on the field. Each mark has a sign, so none depends on colour."""

from bisect import bisect
from dataclasses import dataclass

from fiorito.analysis.proofs.hints import Hint, rests_on
from fiorito.analysis.proofs.steps import Kind
from fiorito.analysis.solver.analysis import Analysis
from fiorito.game.size import Cell
from fiorito.ui.field.view import Mark
from fiorito.wording import reasons, whole_percent

GUESS = "?"
SIGNS = {
    sign: Mark(part, sign)
    for sign, part in {
        reasons.SAFE: "safe",
        reasons.MINE: "mine",
        reasons.SHARED: "shared",
        GUESS: "shared",
    }.items()
}
SAFE_MARK = SIGNS[reasons.SAFE]
_KNOWN = Mark("found", "mine")
_HEAT_STEPS, _HEAT_SIGNS = (0.1, 0.25, 0.4, 0.6), ".·:=#"


def numbers_of(hint: Hint, index: int) -> dict[Cell, Mark]:
    letters = reasons.letters(hint.steps[index])
    return {number: Mark("clue", badge=letter) for number, letter in letters.items()}


def step_of(hint: Hint, index: int) -> dict[Cell, Mark]:
    """With the mines of earlier steps that it uses, and that the player has not flagged."""
    step = hint.steps[index]
    known = {cell for earlier in hint.steps[:index] for cell in earlier.mines}
    if step.kind != Kind.COUNT:
        known.intersection_update(rests_on(hint.position, step))
    signs = {cell: SIGNS[sign] for cell, sign in reasons.signs(step).items()}
    return dict.fromkeys(known, _KNOWN) | signs | numbers_of(hint, index)


@dataclass(frozen=True, eq=False)
class Odds:
    """Marks every covered cell with its risk."""

    analysis: Analysis

    def __call__(self, cell: Cell) -> Mark | None:
        chance, flagged = self.analysis.chances[cell], self.analysis.position.is_flagged(cell)
        if chance is None:
            return None
        if chance == 0:
            return Mark("wrong", "wrong") if flagged else SAFE_MARK
        if chance == 1:
            return Mark("mine", "flag") if flagged else SIGNS[reasons.MINE]
        heat = bisect(_HEAT_STEPS, chance)
        if flagged:
            return Mark(f"heat-{heat + 1}", "flag")
        return Mark(f"heat-{heat + 1}", _HEAT_SIGNS[heat], percent=whole_percent(chance))
