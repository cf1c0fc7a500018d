"""The grids in a text are found among its titles, size lines, rules and counts.

No line that could be a row is left out without a remark.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import gcd

from fiorito.formats.content import LoadedPosition, as_diagram, size_of, with_remarks
from fiorito.formats.grids import counts, lines, reading
from fiorito.formats.grids.legend import Legend, Row
from fiorito.formats.limits import too_many_lines
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.shape import MAX_SIDE
from fiorito.language import _, ngettext

_RULE = re.compile(r"(?=.*[-=─═])[-+=|:\s─-╬]+")
_SIZE = re.compile(r"\s*(\d{1,6})(?:[\s,;]+|\s*[x×]\s*)(\d{1,6})(?:[\s,;]+(\d{1,6}))?[\s,;]*")
_FEWEST_ROWS = 3
"""Runs of fewer rows than this, with blank lines between them, are taken for one grid."""


@dataclass
class _Block:
    """These lines hold one grid, or several with only blank lines between them."""

    rows: list[Row] = field(default_factory=list)
    size_line: Row | None = None
    sides: list[int] = field(default_factory=list)
    count: counts.Count | None = None

    @property
    def filled(self) -> list[Row]:
        return [row for row in self.rows if row.cells]

    @property
    def goes_on(self) -> bool:
        """The next line may be one more of its rows."""
        if not self.sides:
            return bool(self.rows and self.rows[-1].cells)
        return not self.rows or sorted([len(self.filled), len(self.rows[0].cells)]) != self.sides


def read(
    rows: list[Row], legend: Legend, one_grid: bool = False
) -> Iterator[Setup | LoadedPosition]:
    """With `one_grid`, as for a player's level, no blank line or title parts the rows."""
    rows, labelled = lines.without_labels(rows, legend)
    rows, noted = lines.without_notes(lines.unfolded(rows, legend), legend)
    blocks, skipped = _blocks(_without_rules(rows, legend), legend, one_grid)
    for block in blocks:
        own = [row.line for row in block.filled]
        if not own:
            raise _wrong_size(block)
        step = own[1] - own[0] if len(own) > 1 else 2
        near = range(own[0] - max(step, 1), own[-1] + max(step, 1) + 1)
        remarks = _taken_off([line for line in own if line in noted])
        remarks += left_out(
            [row.line for row in skipped if row.line in near or counts.mentions(row)]
        )
        in_notes = (counts.stated(noted[line]) for line in own if line in noted)
        count = block.count or next(filter(None, in_notes), None)
        remarks += _drop_labels(block, legend, not labelled.isdisjoint(own))
        for found in _grids(block, legend, one_grid):
            size = size_of(found)  # The grid itself shows which of the two sides is the width.
            if block.sides and block.sides != sorted([size.width, size.height]):
                raise _wrong_size(block)
            found = with_remarks(found, *remarks)
            yield counts.applied(found, count) if count else found


def _without_rules(rows: list[Row], legend: Legend) -> list[Row]:
    """A frame's top and bottom become blank lines. A Markdown table loses its second line."""
    has_frame = any(row.framed for row in rows)
    dashes = sum("-" in row.cells for row in rows)
    has_covered = any({"?", "H"} & set(row.cells) for row in rows)
    kept: list[Row] = []
    for row in rows:
        if row.framed or not _RULE.fullmatch(row.text) or legend.given.keys() & row.cells:
            kept.append(row)
        elif "|" in row.text and kept and "|" in kept[-1].text and "+" not in row.text:
            is_second = len(kept) == 1 or "|" not in kept[-2].text
            kept += (
                []
                if row.unknown
                or (is_second and (has_covered or dashes == 1) and "-" not in kept[-1].cells)
                else [row]
            )
        else:
            is_rule = has_frame or re.search("[+=─═]", row.text)
            kept.append(Row(row.line, []) if is_rule else row)
    barred = [row for row in kept if "|" in row.text and not row.framed]
    if all(re.fullmatch(r"\s*\|.*\|\s*", row.text) for row in barred):  # These are a table's sides.
        inner = {id(row): row._replace(cells=row.cells[1:-1]) for row in barred}
        return [inner.get(id(row), row) for row in kept]
    return kept


def _blocks(rows: list[Row], legend: Legend, one_grid: bool) -> tuple[list[_Block], list[Row]]:
    """Also returns the lines that went into no block."""
    filled = [row for row in rows if row.cells]
    widths = Counter(len(row.cells) for row in [r for r in filled if r.is_cells] or filled)
    width = max(widths, key=widths.__getitem__, default=0)
    following = {id(row): after for row, after in pairwise(filled)}
    is_exercise = bool(filled) and filled[-1].text.split() == ["0", "0"]
    blocks, skipped = [_Block()], []
    for row in rows:
        block, after = blocks[-1], following.get(id(row))
        if not row.cells:
            block.rows += [row] * bool(block.rows or row.text)
        elif size := _size_line(row, after, block, is_exercise):
            if not block.sides and re.fullmatch(r"\d\d?", "".join(r.text for r in block.rows)):
                block.rows.clear()  # Some exercises begin with the number of their grids.
            count = counts.Count(row.line, int(size[3])) if size[3] else None
            count = count or (None if block.rows else block.count)
            blocks.append(_Block([], row, sorted(map(int, size.group(1, 2))), count))
        elif count := counts.stated(row):
            if block.count and block.count.are_left == count.are_left and block.filled:
                past = [other for other in block.rows if other.line > block.count.line]
                if block.filled[0].line < block.count.line:  # Each grid comes before its count.
                    del block.rows[len(block.rows) - len(past) :]
                    blocks.append(_Block(past))
                else:
                    blocks.append(_Block())
            if not blocks[-1].count or count.are_left:
                blocks[-1].count = count
        elif _is_a_row(row, width, legend, one_grid) or _is_between_rows(row, after, block):
            block.rows.append(row)
        else:
            skipped.append(row)
            blocks += [_Block()] * bool(block.filled and not one_grid)
    found = [block for block in blocks if block.filled or any(block.sides)]
    if len(found) == 1:  # A note may part a grid from its count.
        found[0].count = found[0].count or blocks[-1].count
    return found, skipped


def _size_line(row: Row, after: Row | None, block: _Block, sure: bool) -> re.Match[str] | None:
    """Two or three numbers are a row instead if the grid around them is written like them."""
    size = _SIZE.fullmatch(row.text)
    if not size or row.framed or (block.goes_on and len(block.filled) != 1 - bool(block.sides)):
        return size if size and block.sides and not row.is_cells else None
    if block.sides or not after:
        return size if block.sides and not block.goes_on else None
    if block.goes_on and not re.fullmatch(r"\d\d?", block.rows[-1].text):
        return None
    if row.unknown or len(after.cells) != len(row.cells):
        names_columns = len(after.cells) == len(row.cells) + 1 == 4 and lines.in_order(row.cells)
        return None if names_columns else size
    states_width = str(len(after.cells)) in size.group(1, 2) and not after.is_separated
    return size if states_width and (sure or "1" not in size.group(1, 2)) else None


def _is_a_row(row: Row, width: int, legend: Legend, one_grid: bool) -> bool:
    """A row with a slip or an unknown mark in it must be asked about, not dropped as a title."""
    runs = re.findall(r"[^\W\d_]{2,}", row.text)
    has_word = any(len(set(run.lower())) > 1 and not legend.keys() >= set(run) for run in runs)
    few = 3 * len(row.unknown) <= len(row.cells)
    if row.framed or not row.unknown or (lines.is_spelled(row, legend) and not has_word):
        return True
    if has_word and [*filter(None, row.cells)] == row.unknown:  # A spreadsheet pads its titles.
        return False
    fits = abs(len(row.cells) - width) <= 1
    in_columns = fits and re.search("[,;|\t]", row.text)
    if few and (in_columns or not (has_word and row.is_separated)):
        return True
    return fits and not (has_word or one_grid)


def _is_between_rows(row: Row, after: Row | None, block: _Block) -> bool:
    """A line as wide as the rows that touch it on both sides is no title."""
    before = block.rows[-1] if block.rows else None
    fits = before and after and len(before.cells) == len(row.cells) == len(after.cells)
    return bool(fits) and not re.search(r"^\s*(#|//) |:\s*$", row.text)


def _drop_labels(block: _Block, legend: Legend, rows_had_labels: bool) -> list[str]:
    """Takes off a line that names the columns, and with it a first column that names the rows."""
    filled = block.filled
    for head, body in ((filled[0], filled[1:]), (filled[-1], filled[:-1])):
        names, sides = [*filter(None, head.cells)], [row.cells[0] for row in body]
        faces = {legend[c].in_a_position for row in body for c in row.cells if c in legend}
        if (
            not names
            and "|" in head.text
            and body
            and body[0].line == head.line + 2
            and "H" in faces
        ):
            block.rows.remove(head)
            remark = _("Line {line} was taken for a table's header, not for a row.")
            return [remark.format(line=head.line)]
        if not (body and len(names) >= 3 - bool(head.unknown) and lines.in_order(names)):
            continue
        widths = {len(row.cells) for row in body}
        has_corner = widths == {len(names)} and head.is_separated and len(body) > 2
        if (has_corner and lines.in_order([names[0], *sides])) or (
            widths == {len(names) + 1} and (lines.in_order(sides) or lines.in_order(sides[::-1]))
        ):
            block.rows = [legend.of(row.line, row.cells[1:]) for row in block.rows if row != head]
        elif widths == {len(names)} and (
            rows_had_labels
            or ("|" in head.text and body[0].line == head.line + 2)
            or (head.unknown and "F" in faces and "H" not in faces)
            # A number in a top row that is all open touches at most three mines.
            or ("4" in names and head is filled[0] and not faces <= {"H", "F"})
        ):
            block.rows.remove(head)
        else:
            continue
        return [_("Line {line} was taken to count the columns.").format(line=head.line)]
    return [_("The start of each row was taken for its label.")] * rows_had_labels


def _grids(block: _Block, legend: Legend, one_grid: bool) -> list[Setup | LoadedPosition]:
    if found := _with_spaces_for_blanks(block, legend):
        return [found]
    rows = _without_padding(block.rows, legend)
    runs = [list(run) for filled, run in groupby(rows, lambda row: bool(row.cells)) if filled]
    together, heights = [row for run in runs for row in run], {len(run) for run in runs}
    if one_grid or block.sides or len(runs) == 1 or heights == {1}:
        return [reading.read(together, legend)]
    if len({len(run[0].cells) for run in runs}) > 1 and 1 not in heights:
        return [found for run in runs for found in _grids(_Block(run), legend, one_grid)]
    if len(heights) == 1 and max(heights) >= _FEWEST_ROWS:
        with suppress(FioritoError):
            first, *others = (reading.read(run, legend) for run in runs)
            remark = _("The blank line before line {line} was taken to begin another grid.")
            return [with_remarks(first, remark.format(line=runs[1][0].line)), *others]
    remark = _("The blank line before line {line} was skipped: a title there would part two grids.")
    return [with_remarks(reading.read(together, legend), remark.format(line=runs[1][0].line))]


def _without_padding(rows: list[Row], legend: Legend) -> list[Row]:
    """Drops a spreadsheet's empty rows and columns, unless empty cells are how it writes blanks."""
    written = {cell for row in rows for cell in row.cells}
    if "" not in written or len(written) == 1:
        return rows
    if written.isdisjoint("0oO_.-·"):
        # No blank touches a mine, so an empty last column beside one is a separator too many.
        ends = [row.cells[-2:] for row in rows if row.cells]
        beside_a_mine = not all(end[0].isdigit() or not end[0] for end in ends)
        is_extra = beside_a_mine and not (
            any(end[-1] for end in ends) or written.isdisjoint("12345678")
        )
        return [row._replace(cells=row.cells[:-1]) for row in rows] if is_extra else rows
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    columns = slice(min(used), max(used) + 1)
    return [row._replace(cells=row.cells[columns] if any(row.cells) else []) for row in rows]


def _with_spaces_for_blanks(block: _Block, legend: Legend) -> Setup | LoadedPosition | None:
    """Takes each cell from its place in the line. Gives None if spaces only separate or indent."""
    filled, framed = block.filled, any(row.framed for row in block.rows)
    length = max(len(row.text) for row in filled)
    full = [at for at, row in enumerate(block.rows) if row.cells or len(row.text) == length]
    rows = filled if framed else block.rows[full[0] : full[-1] + 1]
    text = "\n".join(row.text for row in rows)
    has_numbers = bool(re.search("[1-8]", text))
    is_even = len({len(row.cells) for row in filled}) == 1 and not any(r.unknown for r in filled)
    if " " not in text or re.search("[0oO,;|\t]", text) or not all(row.text for row in filled):
        return None
    if re.search("[-.·]" if has_numbers else "[-.·_]", text) and (is_even or not has_numbers):
        return None
    places = sorted({at for row in rows for at, mark in enumerate(row.text) if mark != " "} or {0})
    # Numbers stand next to a mine, so the smallest step between marks is one cell.
    step = (has_numbers and gcd(*(at - places[0] for at in places))) or 1
    if length // step > MAX_SIDE + 1 or len(rows) > MAX_SIDE:
        raise too_many_lines()
    marks = (row.text.ljust(length)[places[0] % step :: step] for row in rows)
    blank = "0" if has_numbers else " "
    rows = [legend.of(r.line, [*m.replace(" ", blank)]) for r, m in zip(rows, marks, strict=True)]
    if framed:
        return reading.read(rows, legend)
    with suppress(FioritoError):
        found = reading.read(rows, legend)
        size, faces = size_of(found), as_diagram(found).faces
        if is_even and (size.width, size.height) == (len(filled[0].cells), len(filled)):
            return None
        if is_even and has_numbers and found.board:
            remark = _("The spaces beside its rows were left out. Write . if they are blanks.")
            return with_remarks(reading.read(filled, legend), remark)
        if found.board or not reading.blank_touches_covered(size, faces):
            remark = _("Spaces were read as open blanks, in a {size} field.")
            return with_remarks(found, remark.format(size=size))
    return None


def _wrong_size(block: _Block) -> FioritoError:
    assert block.size_line
    message = _("On line {line}: the size is {rows} by {columns}, but no such grid follows.")
    rows, columns, *_mines = re.findall(r"\d+", block.size_line.text)
    return FioritoError(message.format(line=block.size_line.line, rows=rows, columns=columns))


def left_out(numbers: list[int]) -> list[str]:
    remark = ngettext(
        "Line {lines} was taken for a title or a note, not for a row.",
        "Lines {lines} were taken for titles or notes, not for rows.",
        len(numbers),
    )
    return [remark.format(lines=_listed(numbers))] if numbers else []


def _taken_off(numbers: list[int]) -> list[str]:
    remark = ngettext(
        "Line {lines} was read as a row, without its note.",
        "Lines {lines} were read as rows, without their notes.",
        len(numbers),
    )
    return [remark.format(lines=_listed(numbers))] if numbers else []


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:5])) + ", ..." * (len(numbers) > 5)
