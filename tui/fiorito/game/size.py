"""The classic field, a rectangle, with fast ways that work on whole rows at once."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from fiorito.game import checks
from fiorito.game.shape import Cell, Shape, Span

_RUN = re.compile(b"\x01+")


class Size(Shape):
    """Each cell touches the eight around it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.holes:
            raise checks.wrong_type("holes", self.holes, "frozenset()")

    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        return ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))

    def find_neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        width = self.width
        if 0 < cell % width < width - 1 and 0 < cell // width < self.height - 1:
            up, down = cell - width, cell + width
            return up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1
        return super().find_neighbours(cell)

    def window(self, cell: Cell, reach: int) -> tuple[Shape, Sequence[Cell]]:
        x, y = self.xy(cell)
        columns = range(max(x - reach, 0), min(x + reach + 1, self.width))
        rows = range(max(y - reach, 0), min(y + reach + 1, self.height))
        cells = [row * self.width + column for row in rows for column in columns]
        return Size(len(columns), len(rows)), cells

    def chain(self, cell: Cell) -> Span:
        row = cell - cell % self.width
        return row, row + self.width

    def around(self, start: Cell, stop: Cell) -> list[Span]:
        width = self.width
        row = start - start % width
        left, right = max(start - 1, row), min(stop + 1, row + width)
        shifts = [shift for shift in (-width, 0, width) if 0 <= row + shift < width * self.height]
        return [(left + shift, right + shift) for shift in shifts]

    def groups(self, marked: bytes) -> list[list[Span]]:
        """Joins each row's runs of marked cells to those that they touch in the row above."""
        runs: list[Span] = []
        parent: list[int] = []

        def root(run: int) -> int:
            while parent[run] != run:
                parent[run] = parent[parent[run]]
                run = parent[run]
            return run

        above = 0
        for row in range(0, self.area, self.width):
            row_start = len(runs)
            for match in _RUN.finditer(marked, row, row + self.width):
                start, stop = match.span()
                parent.append(len(runs))
                while above < row_start and runs[above][1] + self.width < start:
                    above += 1
                touching = above
                while touching < row_start and runs[touching][0] + self.width <= stop:
                    parent[root(touching)] = len(runs)
                    touching += 1
                runs.append((start, stop))
            above = row_start

        groups: dict[int, list[Span]] = {}
        for run, span in enumerate(runs):
            groups.setdefault(root(run), []).append(span)
        return list(groups.values())

    @cached_property
    def _masks(self) -> tuple[int, int]:
        but_first_column = (b"\0" + b"\xff" * (self.width - 1)) * self.height
        return int.from_bytes(but_first_column, "little"), 255 * self.ones

    def block_sums(self, field: int) -> int:
        """Adding such an integer to shifted copies of itself sums every 3x3 block at once."""
        (inner, whole), row = self._masks, 8 * self.width
        field += (field << 8 & inner) + ((field & inner) >> 8)
        return field + (field << row & whole) + (field >> row)
