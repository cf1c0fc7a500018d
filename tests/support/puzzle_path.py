"""Chooses the puzzles of the path, and writes them to boards/puzzles.

Run it as `python -m tests.support.puzzle_path`. Progress on the path is kept by each puzzle's code,
so a puzzle that is replaced shows as unsolved.
"""

from itertools import pairwise
from pathlib import Path

from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.hints import find_hint
from fiorito.analysis.puzzles import solver
from fiorito.analysis.puzzles.dealing import Recipe, deal
from fiorito.formats.boards import puzzle_file
from fiorito.game.level import Grade
from fiorito.game.puzzle import left_to_open
from fiorito.wording import reasons

EASY, MEDIUM, HARD, EVIL = Grade
CANDIDATES = 24
_SMALL = (4, 4, 4), (5, 4, 6), (5, 5, 8), (6, 5, 10), (6, 6, 12)
"""Each of the first five chapters goes through these fields."""


def chapter(grade, lines, beds, has_silent=True):
    each = zip(_SMALL, lines, beds, strict=True)
    return [Recipe(grade, *field, *counts, has_silent) for field, *counts in each]


RECIPES = [
    *chapter(EASY, [0] * 5, [0] * 5, has_silent=False),
    *chapter(EASY, [0] * 5, [0] * 5),
    *chapter(EASY, [3, 4, 5, 6, 7], [0] * 5),
    *chapter(EASY, [0, 0, 0, 3, 5], [1, 2, 3, 2, 3]),
    *chapter(MEDIUM, [0, 0, 4, 3, 5], [0, 0, 0, 2, 3]),
    Recipe(HARD, 5, 5, 8, 0, 0, knots=1),
    Recipe(HARD, 5, 5, 8, 3, 0, knots=1),
    Recipe(HARD, 6, 6, 12, knots=1),
    Recipe(HARD, 7, 6, 14, knots=2),
    Recipe(HARD, 7, 7, 17, knots=2),
    Recipe(MEDIUM, 6, 5, 10, 3, 1, kind="hex"),
    Recipe(HARD, 7, 7, 17, knots=2, kind="hex"),
    Recipe(MEDIUM, 6, 6, 11, kind="wrap"),
    Recipe(MEDIUM, 6, 6, 11, kind="knight"),
    Recipe(HARD, 7, 6, 13, knots=1, kind="knight"),
    Recipe(EVIL, 7, 7, 17, knots=3),
    Recipe(EVIL, 8, 7, 19, 5, 3, knots=3, kind="hex"),
    Recipe(EVIL, 8, 8, 22, 5, 3, knots=4),
    Recipe(EVIL, 8, 8, 22, 5, 3, knots=5),
    Recipe(EVIL, 8, 8, 23, 6, 3, knots=6),
]


def hints_through(puzzle):
    """Yields each hint of a player who only ever follows them."""
    settled = []
    while left_to_open(position := puzzle.position(settled)):
        hint = find_hint(solver.analyse(puzzle, position, Budget()))
        yield hint
        settled.append(hint.cell)


def merit(puzzle):
    """Knots all through the solve, short proofs, counts that are needed, and little given."""
    cells, knots = len(puzzle.size.cells), solver.grade(puzzle, Budget()).knots
    marks = [cells - len(puzzle.open), *(unknown.bit_count() for unknown in knots), 0]
    longest_lull = max(a - b for a, b in pairwise(marks)) / cells if knots else 0
    if not (hints := list(hints_through(puzzle))):
        return -99
    longest_proof = max(len(reasons.explanation(hint)) if hint.steps else 99 for hint in hints)
    steps = len(hints) / cells
    return 2 * steps + 0.15 * len(puzzle.counts) - 3 * longest_lull - 0.03 * longest_proof


if __name__ == "__main__":
    folder = Path(__file__).parents[2] / "boards" / "puzzles"
    folder.mkdir(exist_ok=True)
    for number, recipe in enumerate(RECIPES, 1):
        seeds = range(1000 * number, 1000 * number + CANDIDATES // max(recipe.knots - 2, 1))
        best = max((deal(recipe, seed) for seed in seeds), key=merit)
        (folder / f"{number:02}.txt").write_text(puzzle_file.write(best))
        print(number, f"{merit(best):.2f}", flush=True)
