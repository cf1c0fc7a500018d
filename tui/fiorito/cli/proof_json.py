"""A hint's steps as JSON, in the form that docs/command-line.md defines."""

from collections.abc import Iterable, Iterator

from fiorito.analysis.proofs.hints import Hint
from fiorito.analysis.proofs.steps import TOTAL, Kind, Step
from fiorito.cli.json_output import JsonObject
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.wording.reasons import text_of_step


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
