"""This module deals a puzzle of a given grade.

It plays a random board on which every cell is silent, and lets one speak wherever logic stalls.
While a knot is wanted, it chooses a cell whose number gives one or two numbers nothing to go on.
Such numbers pile up until three or more prove something together, which is a knot. At the end,
most cells whose silence does not matter speak again, and each count that is not needed goes.

Only counted work steers it, so a seed gives the same puzzle everywhere. Seeded and daily puzzles
depend on every constant here.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.grading.grade import EVIL_KNOTS
from fiorito.analysis.puzzles.solver import Clues, Solver, bits_of
from fiorito.analysis.solver.grids import places
from fiorito.game import daily, dealing
from fiorito.game.board import Board
from fiorito.game.dealing import Chance
from fiorito.game.level import Grade
from fiorito.game.position import COLUMN, ROW, Count
from fiorito.game.puzzle import BED_NAMES, Endless, Puzzle, count_of, in_order, line_of
from fiorito.game.shape import Shape
from fiorito.game.shapes import shape_of

_WORK_A_KNOT = 6000
"""A puzzle with a more tangled knot is passed over, which keeps its proofs short."""
_OPEN_AT_FIRST = 3
_USUALLY_SILENT = 0.3
_BED_CELLS = range(5, 10)
_MOST_OPEN = 0.3
"""With more of its cells open at the start, a puzzle has too little left to do."""


class Recipe(NamedTuple):
    grade: Grade
    width: int
    height: int
    mines: int
    lines: int = 4
    beds: int = 2
    has_silent: bool = True
    knots: int = 0
    """It has at least so many."""
    kind: str = "square"


RECIPES = {
    Grade.EASY: Recipe(Grade.EASY, 6, 6, 11, lines=5),
    Grade.MEDIUM: Recipe(Grade.MEDIUM, 7, 6, 14),
    Grade.HARD: Recipe(Grade.HARD, 7, 7, 17, knots=1),
    Grade.EVIL: Recipe(Grade.EVIL, 8, 8, 22, lines=5, beds=3, knots=EVIL_KNOTS),
}
_SUNDAY = RECIPES[Grade.EVIL]._replace(knots=5)
WEEK = (
    RECIPES[Grade.EASY],
    RECIPES[Grade.MEDIUM],
    Recipe(Grade.MEDIUM, 8, 8, 22, lines=5, beds=3),
    RECIPES[Grade.HARD],
    Recipe(Grade.HARD, 8, 8, 22, lines=5, beds=3, knots=2),
    RECIPES[Grade.EVIL],
    _SUNDAY,
)


def deal_daily(
    day: date, club_secret: str = "", progress: Callable[[float], object] = bool
) -> Puzzle:
    return deal(WEEK[day.weekday()], daily.seed_of(f"puzzle {day}", club_secret), progress)


def deal_endless(wish: Endless, progress: Callable[[float], object] = bool) -> Puzzle:
    seed = dealing.fresh_seed() if wish.seed is None else wish.seed
    return deal(RECIPES[wish.grade]._replace(kind=wish.kind), seed, progress)


def deal(recipe: Recipe, seed: int, progress: Callable[[float], object] = bool) -> Puzzle:
    """`progress` is told a share that only nears 1, and may raise to end the dealing."""
    chance, tries = dealing.chance_from(seed), 0
    size = shape_of(recipe.kind, recipe.width, recipe.height)

    def note_try() -> None:
        nonlocal tries
        tries += 1
        progress(tries / (tries + 50 * (1 + recipe.knots)))

    while True:
        board = Board(size, frozenset(dealing.draw([*size.cells], recipe.mines, chance)))
        counts = {bits_of(count.cells): count for count in _counts(board, recipe, chance)}
        safe = [cell for cell in size.cells if cell not in board.mines]
        opened = frozenset(dealing.draw(safe, _OPEN_AT_FIRST, chance))
        silent = frozenset(safe if recipe.has_silent else ()) - opened
        start = Clues.of(Puzzle(board, opened, silent, tuple(counts.values())))
        if clues := _Search(recipe, chance, note_try).run(start):
            kept = sorted((counts[cells] for cells in clues.counts), key=lambda count: count.name)
            letters = iter(BED_NAMES)
            kept = [c._replace(name=next(letters)) if c.name in BED_NAMES else c for c in kept]
            sets = (frozenset(places(bits)) for bits in (clues.open, clues.silent))
            return Puzzle(board, next(sets), next(sets), in_order(kept))


def _counts(board: Board, recipe: Recipe, chance: Chance) -> Iterator[Count]:
    """A column of hexagons is no straight line, so those have only rows."""
    size = board.size
    lines = [(ROW, y) for y in range(size.height)]
    lines += [(COLUMN, x) for x in range(size.width) if not size.is_staggered]
    for index in dealing.draw([*range(len(lines))], min(recipe.lines, len(lines)), chance):
        yield line_of(board, *lines[index])
    free = set(size.cells)
    for name in BED_NAMES[: recipe.beds]:
        if len(bed := _bed(size, free, chance)) in _BED_CELLS:
            free -= bed
            yield count_of(board, name, bed)


def _bed(size: Shape, free: set[int], chance: Chance) -> set[int]:
    """A bed grows sideways, up and down, so that it looks like one patch in any shape."""
    (wanted,) = dealing.draw([*_BED_CELLS], 1, chance)
    bed, edge = set[int](), free
    while edge and len(bed) < wanted:
        bed.update(dealing.draw(sorted(edge), 1, chance))
        edge = {c for c in free - bed if any(size.distance(c, other) == 1 for other in bed)}
    return bed


class _Search:
    def __init__(self, recipe: Recipe, chance: Chance, note_try: Callable[[], None]) -> None:
        self._recipe, self._chance, self._note_try = recipe, chance, note_try
        self._budget = Budget()

    def run(self, clues: Clues) -> Clues | None:
        try:
            clues = self._helped(clues)
        except OutOfBudget:
            return None
        if clues.open.bit_count() > _MOST_OPEN * clues.cells.bit_count() or not self._fits(clues):
            return None
        most_silent = _USUALLY_SILENT * (clues.cells ^ clues.mines).bit_count()
        for cell in self._shuffled(clues.silent):
            louder = clues._replace(silent=clues.silent ^ cell)
            if clues.silent.bit_count() > most_silent and self._fits(louder):
                clues = louder
        for count in clues.counts:
            less = clues._replace(counts=tuple(other for other in clues.counts if other != count))
            clues = less if self._fits(less) else clues
        return clues if clues.counts or not (self._recipe.lines or self._recipe.beds) else None

    def _shuffled(self, cells: int) -> list[int]:
        return dealing.draw([1 << cell for cell in places(cells)], cells.bit_count(), self._chance)

    def _fits(self, clues: Clues) -> bool:
        self._note_try()
        solver, recipe = Solver(clues), self._recipe
        with suppress(OutOfBudget):
            if solver.advance(recipe.grade, self._budget, _WORK_A_KNOT):
                return solver.grade == recipe.grade and len(solver.knots) >= recipe.knots
        return False

    def _helped(self, clues: Clues) -> Clues:
        recipe, solver = self._recipe, Solver(clues)
        # Knots that come early are spared by help from the cells that open after them.
        while not solver.advance(recipe.grade, self._budget, _WORK_A_KNOT):
            self._note_try()
            mute = bits_of(c for c in places(clues.silent) if clues.around[c] & solver.unknown)
            late = mute & ~solver.unknown & (solver.knots[-1] if solver.knots else clues.cells)
            unopened = solver.unknown & ~clues.mines
            cells = self._shuffled(late or mute & ~solver.unknown or unopened)
            if len(solver.knots) < recipe.knots:
                cells = [*islice(filter(partial(self._gives_nothing, solver), cells), 1), *cells]
            solver.let_speak(cell := cells[0])
            clues = clues._replace(open=clues.open | cell & unopened, silent=clues.silent & ~cell)
        return clues

    def _gives_nothing(self, solver: Solver, cell: int) -> bool:
        trial = copy(solver)
        trial.let_speak(cell)
        unknown = trial.unknown
        trial.advance(Grade.MEDIUM, self._budget, 0)
        return not (unknown ^ trial.unknown) & ~trial.mines
