"""This module reads the boards and positions in a text that people typed, or a program printed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from fiorito.formats import blocks, counts, grid, layout, notes
from fiorito.formats.blocks import Block
from fiorito.formats.content import Seen, as_diagram, size_of, with_remarks
from fiorito.formats.marks import IN_A_BOARD
from fiorito.formats.rows import (
    Row,
    by_columns,
    is_rectangle,
    not_a_cell,
    usual_width,
    without_labels,
)
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

_FEWEST_ROWS = 3
"""Runs of fewer rows than this, with blank lines between them, are taken for one grid."""


def read(rows: list[Row]) -> Iterator[Setup | Seen]:
    found = blocks.find(rows)
    if not any(block.noted for block in found):
        return _read(found)
    try:
        return iter(list(_read(found)))
    except FioritoError:
        # What looked like a row with a note, such as "2024 final", may be a board's title.
        with suppress(FioritoError):
            boards = list(_read(blocks.find(rows, rows_have_notes=False)))
            if len(boards) == len(found) and all(other.board for other in boards):
                return iter(boards)
        raise


def _read(found_blocks: list[Block]) -> Iterator[Setup | Seen]:
    for block in found_blocks:
        if not block.filled and not any(row.text for row in block.rows):
            raise _wrong_size(block)
        remarks = block.remarks + notes.taken_off(block.noted)
        remarks += notes.left_out(sorted([row.line for row in block.beside] + block.further))
        for found in _unless_in_doubt(block):
            yield with_remarks(_as_stated(found, block), *remarks)


def _unless_in_doubt(block: Block) -> list[Setup | Seen]:
    """Letters beside a board can only label it. Beside a position they may be covered cells."""
    width = usual_width(block.filled)
    doubtful = next((row for row in block.beside if notes.may_name_cells(row, width)), None)
    if not (doubtful and doubtful.strays):
        return _grids(block)
    with suppress(FioritoError):
        grids = _grids(block)
        if all(found.board for found in grids):
            return grids
    raise not_a_cell(doubtful)


def _grids(block: Block) -> list[Setup | Seen]:
    if found := _with_spaces_for_blanks(block):
        return [found]
    if not block.filled:
        raise _wrong_size(block)
    runs = [list(run) for filled, run in groupby(block.rows, lambda row: bool(row.cells)) if filled]
    if block.sides or len(runs) == 1 or all(len(run) == 1 for run in runs):
        return [_grid(block.filled)]
    if not is_rectangle(block.filled):
        if all(len(run) > 1 for run in runs):
            return [found for run in runs for found in _grids(Block(run))]
        return [_grid(block.filled)]
    return _apart_or_together(runs, block)


def _apart_or_together(runs: list[list[Row]], block: Block) -> list[Setup | Seen]:
    """Runs of one width may be several grids, or one with a blank line in it."""
    apart: list[Setup | Seen] = []
    with suppress(FioritoError):
        apart = [_grid(run) for run in runs] if min(map(len, runs)) > 1 else []
    try:
        together = _grid(block.filled)
    except FioritoError:
        if not apart:
            raise
        return apart
    if apart and {len(run) for run in runs} == {max(len(runs[0]), _FEWEST_ROWS)}:
        remark = _("The blank line before line {line} was taken to begin another grid.")
        return [with_remarks(apart[0], remark.format(line=runs[1][0].line)), *apart[1:]]
    remark = _("The blank line before line {line} was skipped: a title there would part two grids.")
    return [with_remarks(together, remark.format(line=runs[1][0].line))]


def _grid(rows: list[Row]) -> Setup | Seen:
    if (inside := without_labels(rows)) is None:
        return grid.read(rows)
    remark = _("Line {line} was taken to count the columns.").format(line=rows[0].line)
    return with_remarks(grid.read(inside), remark)


def _with_spaces_for_blanks(block: Block) -> Setup | Seen | None:
    """Returns None if spaces only separate the cells, or indent them."""
    rows = _between_the_ends(block)
    text = "\n".join(row.text for row in rows)
    has_numbers, has_dots = bool(re.search("[1-8]", text)), bool(re.search("[-.·]", text))
    if " " not in text or re.search("[0oO,;|\t]", text):
        return None
    if not has_numbers and any(IN_A_BOARD.get(mark) == "." for mark in set(text)):
        return None
    filled = [row for row in rows if row.text.strip()]
    is_separated = any(len(row.text.split()) > 1 for row in filled)
    if is_rectangle(filled) and (has_dots or (is_separated and has_numbers and not block.framed)):
        return None
    if has_dots:  # The dots are then the covered cells.
        rows = [row._replace(text=re.sub("[-.·]", "?", row.text)) for row in rows]
        if re.search(r"[?xXHh#_]", text):
            return None
    cells = by_columns(rows, has_numbers)
    if has_numbers:
        cells = [
            row._replace(cells=[cell.replace(".", "0") for cell in row.cells]) for row in cells
        ]
    try:
        found = grid.read(cells)
    except FioritoError:
        if block.framed:
            raise
        return None
    if block.framed and not has_dots:
        return found
    size = size_of(found)
    if not found.board and grid.blank_touches_covered(size, as_diagram(found).faces):
        return None
    if found.board and has_numbers and is_rectangle(filled) and not block.sides:
        with suppress(FioritoError):
            remark = _("The spaces beside its rows were left out. Write . if they are blanks.")
            return with_remarks(Setup.of_layout(layout.read(filled)), remark)
    remarks = [_("Spaces were read as open blanks, in a {size} field.").format(size=size)]
    remarks += [_("Dots were read as covered cells.")] * has_dots
    return with_remarks(found, *remarks)


def _between_the_ends(block: Block) -> list[Row]:
    """A line of spaces at either end is a row of blanks if it is as long as the others."""
    if block.sides:
        height, width = block.sides
        rows = block.rows[:height]
        if len(block.filled) == sum(bool(row.cells) for row in rows) and width < 1000:
            return [row._replace(text=row.text.ljust(width)) for row in rows]
    length = max(len(row.text) for row in block.rows)
    full = [at for at, row in enumerate(block.rows) if row.cells or len(row.text) == length]
    return block.rows[full[0] : full[-1] + 1]


def _as_stated(found: Setup | Seen, block: Block) -> Setup | Seen:
    """The grid itself shows which of a size line's numbers is the width."""
    size = size_of(found)
    if block.sides and sorted(block.sides) != sorted((size.width, size.height)):
        raise _wrong_size(block)
    return counts.applied(found, block.count) if block.count else found


def _wrong_size(block: Block) -> FioritoError:
    message = _("On line {line}: the size is {rows} by {columns}, but no such grid follows.")
    rows, columns = block.sides or (0, 0)
    return FioritoError(message.format(line=block.size_line, rows=rows, columns=columns))
