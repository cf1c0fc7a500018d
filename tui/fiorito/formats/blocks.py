"""This module finds the grids in a text, among its titles, size lines, frames and notes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from fiorito.formats import counts, labels, notes
from fiorito.formats.counts import Count
from fiorito.formats.marks import SPELLED
from fiorito.formats.rows import FRAMED, Row, split, usual_width, without_padding

_RULE = re.compile(r"[-+=|:\s─-╬]+")
_SURELY_A_RULE = re.compile(r"\+[-=]|[-=]\+|[─═]|\|[\s:]*---+[\s:]*\|.*---")
_BARS = str.maketrans("│║┃", "|||")
_SIZE = re.compile(r"\s*(\d{1,6})[\s,;x×]+(\d{1,6})(?:[\s,;]+(\d{1,6}))?[\s,;]*")


@dataclass
class Block:
    """These lines hold one grid, or several with only blank lines between them."""

    rows: list[Row] = field(default_factory=list)
    framed: bool = False
    size_line: int = 0
    sides: tuple[int, ...] = ()
    """These are the two numbers of the size line, if there is one."""
    count: Count | None = None
    remarks: list[str] = field(default_factory=list)
    beside: list[Row] = field(default_factory=list)
    """These lines were left out, though they stand where a row could."""
    further: list[int] = field(default_factory=list)
    """These lines were left out too, and look like a row or speak of a count."""
    noted: list[int] = field(default_factory=list)
    """These lines are rows from which a note was taken off."""

    @property
    def filled(self) -> list[Row]:
        return [row for row in self.rows if row.cells]


def find(rows: list[Row], rows_have_notes: bool = True) -> list[Block]:
    rows = [
        row if row.text.isascii() else Row(row.line, split(text := row.text.translate(_BARS)), text)
        for row in rows
    ]
    rows, remarks = labels.rows_without_labels(rows)
    written = {row.line: row for row in rows}
    rows, noted = notes.rows_without_notes(rows) if rows_have_notes else (rows, set())
    rows, rule_remarks = labels.without_table_head(rows)
    rows = without_padding(_without_rules(rows))
    found, skipped = _blocks(rows)
    places = {row.line: place for place, row in enumerate(rows)}
    remarks |= rule_remarks
    for block in found:
        lines = {row.line for row in block.rows}
        block.remarks += [remarks[line] for line in sorted(lines & remarks.keys())]
        block.noted = sorted(lines & noted)
        in_notes = (counts.stated(written[line]) for line in block.noted)
        block.count = block.count or next(filter(None, in_notes), None)
        block.beside = [rows[at] for at in _reach(block, places) if at in skipped]
    if found:
        named = {row.line for block in found for row in block.beside}
        width = usual_width(found[0].filled)
        far = (rows[at] for at in sorted(skipped) if rows[at].line not in named)
        found[0].further = [
            row.line
            for row in far
            if len(row.strays) < len(row.cells) == width or counts.is_mentioned(row)
        ]
    return found


def _reach(block: Block, places: dict[int, int]) -> range:
    """Returns the places of the block's lines, and of where one more row would be at each end."""
    own = [places[row.line] for row in block.filled]
    step = min((after - before for before, after in pairwise(own)), default=2)
    return range(own[0] - step, own[-1] + step + 1) if own else range(0)


def _blocks(rows: list[Row]) -> tuple[list[Block], set[int]]:
    """Returns the blocks, and the places of the lines that went into none."""
    filled = [row for row in rows if row.cells]
    width = usual_width(filled)
    following = {row.line: after for row, after in pairwise(filled)}
    blocks, skipped, counted = [Block()], set(), {}
    for place, row in enumerate(rows):
        block = blocks[-1]
        if framed := FRAMED.fullmatch(row.text):
            block.framed = True
            block.rows.append(Row(row.line, split(framed[1]) or ["."], framed[1]))
        elif not row.cells:
            if block.framed:  # A frame has no blank line inside it.
                blocks.append(Block())
            else:
                block.rows.append(row)
        elif size := _size_line(row, following.get(row.line), block):
            if row is not filled[0] and _is_a_count(block):
                block.rows.clear()
            count = Count(row.line, int(size[3])) if size[3] else None
            blocks.append(Block([], False, row.line, (int(size[1]), int(size[2])), count))
        elif count := counts.stated(row):
            counted[row.line] = place
            if block.count and block.count.are_left == count.are_left and block.filled:
                blocks.append(block := Block(_rows_past_its_count(block)))
            if not block.count or count.are_left:
                block.count = count
        elif _is_a_row(row, width) or _is_between_rows(row, following.get(row.line), block):
            block.rows.append(row)
        else:
            skipped.add(place)
            if row.is_comment:
                block.rows.append(Row(row.line, []))
            elif any(other.cells for other in reversed(block.rows)):
                blocks.append(Block())
    found = [block for block in blocks if block.filled or any(block.sides)]
    if len(found) == 1 and not found[0].count:  # A note or a frame may part it from its count.
        found[0].count = next((block.count for block in blocks if block.count), None)
    used = {block.count.line for block in found if block.count}
    return found, skipped | {place for line, place in counted.items() if line not in used}


def _rows_past_its_count(block: Block) -> list[Row]:
    """Where each grid is followed by its count, this takes off the rows of the next grid."""
    line = block.count.line if block.count else 0
    if block.filled[0].line > line:
        return []
    past = [row for row in block.rows if row.line > line]
    del block.rows[len(block.rows) - len(past) :]
    return past


def _without_rules(rows: list[Row]) -> list[Row]:
    """A frame's top and bottom become blank lines. The rules inside a table are dropped."""
    has_frame = any(FRAMED.fullmatch(row.text) for row in rows)
    kept = []
    for row in rows:
        if not (row.cells and _RULE.fullmatch(row.text)):
            kept.append(row)
        elif has_frame:
            kept.append(row if FRAMED.fullmatch(row.text) else Row(row.line, []))
        elif not _SURELY_A_RULE.search(row.text):
            kept.append(row)
    barred = [row for row in kept if row.cells and not row.strays]
    if not has_frame and all(re.fullmatch(r"\s*\|.*\|\s*", row.text) for row in barred):
        kept = [row._replace(cells=row.cells[1:-1]) if "|" in row.text else row for row in kept]
    return kept


def _size_line(row: Row, after: Row | None, block: Block) -> re.Match[str] | None:
    """Two or three numbers are a row instead if the grid around them is written like them."""
    size = _SIZE.fullmatch(row.text)
    if not size:
        return None
    width = _width(after, block)
    could_fit = not block.filled and str(width) in size.group(1, 2) and "1" not in size.group(1, 2)
    is_first_or_has_x = "x" in row.text or not (block.sides or block.filled)
    if row.is_cells and len(row.cells) == width and is_first_or_has_x and not could_fit:
        return None
    if block.sides and len(block.filled) == block.sides[0]:
        return size
    before = next((other for other in reversed(block.rows) if other.cells), None)
    neighbour = before if before and not _is_a_count(block) else after
    if neighbour is None:
        return None
    if row.is_cells and neighbour.is_separated and len(neighbour.cells) == len(row.cells):
        return None
    # Inside a grid with no size line, these numbers are a row that is short or has spaces.
    return size if neighbour is after or block.sides else None


def _width(after: Row | None, block: Block) -> int:
    other = next((row for row in reversed(block.rows) if row.cells), after)
    return len(other.cells) if other else 0


def _is_a_count(block: Block) -> bool:
    """Some exercises begin with the number of their grids."""
    if block.sides or len(block.rows) > 3:
        return False
    return len(block.filled) == 1 and bool(re.fullmatch(r"\d{1,2}", block.filled[0].text.strip()))


def _is_between_rows(row: Row, after: Row | None, block: Block) -> bool:
    """A line as wide as the rows that touch it on both sides is no title."""
    if not (after and block.rows) or row.is_comment or row.text.rstrip().endswith(":"):
        return False
    return len(block.rows[-1].cells) == len(row.cells) == len(after.cells)


def _is_a_row(row: Row, width: int) -> bool:
    """A row with a slip of the finger in it must be reported, not dropped as a title."""
    strays = len(row.strays)
    if not strays:
        return True
    if set(row.cells) - set(row.strays) <= {"10", "11", "12"} and len(row.strays[0]) > 1:
        return False  # In "10 by 10", the numbers are not an array's covered cells.
    written = sum(map(bool, row.cells))
    fits = abs(len(row.cells) - width) <= 1
    has_word = any(len(cell) > 2 for cell in row.strays) or re.search("[a-z]{4}", row.text)
    if row.is_comment:
        return fits and not has_word and 3 * strays <= written
    if SPELLED.issuperset(row.text) and not re.search("[a-zA-Z]{3}", row.text.replace("x", "")):
        return True
    return 3 * strays <= written or (fits and not has_word and 2 * strays <= written)
