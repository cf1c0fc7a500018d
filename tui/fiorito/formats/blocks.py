"""This module finds the grids in a text, among its titles, size lines, frames and notes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from fiorito.formats.marks import IN_A_POSITION
from fiorito.formats.rows import Row, split, usual_width, without_padding
from fiorito.language import _

_RULE = re.compile(r"[-+=|:\s─-╬]+")
_SURELY_A_RULE = re.compile(r"\+[-=]|[-=]\+|[─═]|\|[\s:]*---+[\s:]*\|.*---")
_BARS = str.maketrans("│║┃", "|||")
_FRAMED = re.compile(r"\s*\|([^|]*)\|\s*")
_SIZE = re.compile(r"\s*(\d{1,6})[\s,;x×]+(\d{1,6})(?:[\s,;]+(\d{1,6}))?[\s,;]*")
_TOTAL = re.compile(
    r"[\s#]*(?:(?:total )?(?:mines|mine|flowers|fiori)\s*[:=]?\s*(\d{1,6})"
    r"|(\d{1,6}) (?:mines|mine|flowers|fiori))[\s.,;]*",
    re.IGNORECASE,
)
_SPELLED = frozenset("".join(mark for mark in IN_A_POSITION if len(mark) == 1) + " ")


@dataclass
class Block:
    """These lines hold one grid, or several with only blank lines between them."""

    rows: list[Row] = field(default_factory=list)
    framed: bool = False
    size_line: int = 0
    sides: tuple[int, ...] = ()
    """These are the two numbers of the size line, if there is one."""
    total: int | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def filled(self) -> list[Row]:
        return [row for row in self.rows if row.cells]


def find(rows: list[Row]) -> list[Block]:
    rows = without_padding(_without_rules(rows))
    filled = [row for row in rows if row.cells]
    width = usual_width(filled)
    following = {row.line: after for row, after in pairwise(filled)}
    blocks, skipped = [Block()], []
    for row in rows:
        block = blocks[-1]
        if framed := _FRAMED.fullmatch(row.text):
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
            total = int(size[3]) if size[3] else None
            blocks.append(Block([], False, row.line, (int(size[1]), int(size[2])), total))
        elif stated := _TOTAL.fullmatch(row.text):
            if block.total is not None:
                blocks.append(block := Block())
            block.total = int(stated[1] or stated[2])
        elif _is_a_row(row, width) or _is_between_rows(row, following.get(row.line), block):
            block.rows.append(row)
        else:
            skipped += [row] if len(row.cells) == width and len(row.strays) < width else []
            if _is_comment(row):
                block.rows.append(Row(row.line, []))
            elif any(other.cells for other in reversed(block.rows)):
                blocks.append(Block())
    found = [block for block in blocks if block.filled or any(block.sides)]
    for row in skipped[:3] if found else ():
        remark = _("Line {line} was taken for a title or a note, not for a row.")
        found[0].remarks.append(remark.format(line=row.line))
    return found


def _without_rules(rows: list[Row]) -> list[Row]:
    """A frame's top and bottom become blank lines. The rules inside a table are dropped."""
    rows = [
        row if row.text.isascii() else Row(row.line, split(text := row.text.translate(_BARS)), text)
        for row in rows
    ]
    has_frame = any(_FRAMED.fullmatch(row.text) for row in rows)
    kept = []
    for row in rows:
        if not (row.cells and _RULE.fullmatch(row.text)):
            kept.append(row)
        elif has_frame:
            kept.append(row if _FRAMED.fullmatch(row.text) else Row(row.line, []))
        elif not _SURELY_A_RULE.search(row.text):
            kept.append(row)
    barred = [row for row in kept if row.cells and not row.strays]
    if not has_frame and all(re.fullmatch(r"\s*\|.*\|\s*", row.text) for row in barred):
        kept = [row._replace(cells=row.cells[1:-1]) if "|" in row.text else row for row in kept]
    return kept


def _size_line(row: Row, after: Row | None, block: Block) -> re.Match[str] | None:
    """Two or three numbers are a row instead if the grid around them is written like them."""
    size = _SIZE.fullmatch(row.text)
    if not size or (row.is_cells and "x" in row.text and len(row.cells) == _width(after, block)):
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


def _is_comment(row: Row) -> bool:
    return row.text.lstrip().startswith(("#", "//")) and row.cells[0].split(" ")[0] in ("#", "//")


def _is_between_rows(row: Row, after: Row | None, block: Block) -> bool:
    """A line as wide as the rows that touch it on both sides is no title."""
    if not (after and block.rows) or _is_comment(row) or row.text.rstrip().endswith(":"):
        return False
    return len(block.rows[-1].cells) == len(row.cells) == len(after.cells)


def _is_a_row(row: Row, width: int) -> bool:
    """A row with a slip of the finger in it must be reported, not dropped as a title."""
    strays = len(row.strays)
    if not strays:
        return True
    written = sum(map(bool, row.cells))
    fits = abs(len(row.cells) - width) <= 1
    has_word = any(len(cell) > 2 for cell in row.strays) or re.search("[a-z]{4}", row.text)
    if _is_comment(row):
        return fits and not has_word and 3 * strays <= written
    if _SPELLED.issuperset(row.text) and not re.search("[a-zA-Z]{3}", row.text.replace("x", "")):
        return True
    return 3 * strays <= written or (fits and not has_word and 2 * strays <= written)
