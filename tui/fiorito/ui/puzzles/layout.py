"""Draws a puzzle as one larger field, in which each count has a cell of its own at the edge."""

from collections.abc import Iterable

from fiorito.formats.player.theme import Theme
from fiorito.game.position import BLANK, COLUMN, FIRST_COUNT, IS_NUMBER, ROW, Position
from fiorito.game.puzzle import BED_NAMES, Puzzle, index_of_line, is_bed, left_to_open
from fiorito.game.shape import HOLE, Cell
from fiorito.game.shapes import shape_of
from fiorito.ui.coach.marks import label_of
from fiorito.ui.field.view import Mark, Marks

_TINTS = dict(zip(BED_NAMES, ("#a32cc4", "#1464d2", "#d9600d", "#00a3a3"), strict=True))
"""These are no theme's own, since a theme need not have four hues that can be told apart."""
_PENCIL = {False: Mark("safe", "+"), True: Mark("supposed", "mine")}
_FOUND, _PLAIN = Mark("found", "mine"), Mark("")


class Layout:
    """A *clue* is a cell of the puzzle, or the negative place that a count has in a position."""

    def __init__(self, puzzle: Puzzle) -> None:
        size, names = puzzle.size, [count.name for count in puzzle.counts]
        beds = list(filter(is_bed, puzzle.counts))
        width = max(size.width + (ROW in names), len(beds))
        height = size.height + (2 if beds else COLUMN in names)
        xy = {cell: size.xy(cell) for cell in size.cells}
        for at, count in enumerate(puzzle.counts):
            line, apart = index_of_line(size, count), min(width // max(len(beds), 1), 2)
            if is_bed(count):
                xy[FIRST_COUNT - at] = beds.index(count) * apart, height - 1
            else:
                xy[FIRST_COUNT - at] = (
                    (size.width, line) if count.name == ROW else (line, size.height)
                )
        self.places = {clue: y * width + x for clue, (x, y) in xy.items()}
        self.clues = {place: clue for clue, place in self.places.items()}
        holes = set(range(width * height)) - self.clues.keys()
        self.size = shape_of("hex" if size.is_staggered else "square", width, height, holes)
        self._beds = {cell: bed.name for bed in beds for cell in bed.cells}

    def position(self, own: Position) -> Position:
        faces = bytearray([HOLE] * self.size.area)
        for cell in own.size.cells:
            faces[self.places[cell]] = own.faces[cell]
        return Position.unchecked(self.size, own.mines, bytes(faces))

    def lit_by(self, own: Position, place: Cell) -> frozenset[Cell]:
        """Where neighbours are hard to see, those of any cell are lit, as in a game."""
        clue = self.clues[place]
        is_clue = clue < 0 or (IS_NUMBER[own.faces[clue]] and own.faces[clue] != BLANK)
        cells: Iterable[Cell] = own.counted_by(clue) if is_clue or own.size.touches_far else ()
        return frozenset(self.places[cell] for cell in cells)

    def marks(
        self, own: Position, pencilled: dict[Cell, bool], hint: Marks | None, theme: Theme
    ) -> dict[Cell, Mark]:
        is_solved = not left_to_open(own)
        marks = {}
        for clue, place in self.places.items():
            count, hinted = own.count_at(clue), hint(clue) if hint else None
            is_finished = is_solved or not any(map(own.can_open, own.covered_around(clue)))
            if count:
                mark = Mark("", label_of(count, theme), tint=_TINTS.get(count.name, ""))
            elif own.is_open(clue):
                mark = Mark("", tint=_TINTS.get(self._beds.get(clue, ""), ""))
            elif is_solved:
                mark = _FOUND
            else:
                mark = self._covered(own, clue, None if hint else pencilled.get(clue))
            mark = mark._replace(faint=is_finished and (clue < 0 or own.is_open(clue)))
            if hinted and hinted.dim:
                mark = mark._replace(dim=True)
            elif hinted:
                mark = hinted._replace(glyph=mark.glyph) if count else hinted
            if mark != _PLAIN:
                marks[place] = mark
        return marks

    def _covered(self, own: Position, cell: Cell, pencilled: bool | None) -> Mark:
        """A bed's letter is on each of its covered cells, so that it needs no colour."""
        bed = self._beds.get(cell, "")
        if pencilled is not None:
            return _PENCIL[pencilled]._replace(badge=bed)
        mark = Mark("", tint=_TINTS.get(bed, ""))
        return mark._replace(badge=bed) if own.is_flagged(cell) else mark._replace(glyph=bed)
