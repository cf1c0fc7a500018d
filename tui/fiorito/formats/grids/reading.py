"""By its legend, a rectangle of marks is a board if it can be, and otherwise a position."""

import re
from collections import Counter
from collections.abc import Iterable

from fiorito.formats.content import LoadedPosition, with_remarks
from fiorito.formats.grids.legend import Legend, Row
from fiorito.game.board import MINE, Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, DIGITS, marking
from fiorito.game.setup import Setup
from fiorito.game.shape import Shape
from fiorito.game.size import Size
from fiorito.language import _, ngettext

_OFTEN_COVERED = frozenset(["-1", "−1", "9"])
"""In a grid that fits no board, these may be covered cells and not mines."""
_OFTEN_FLAGS = frozenset("xX")
"""Beside another mark for covered cells, these may be flags."""


class UnclearMarks(FioritoError):
    """The legend does not know these marks, or could read them in two ways. The player can say."""

    def __init__(self, reason: str, rows: list[Row], marks: Iterable[str]) -> None:
        self.reason, self.rows, self.marks = reason, rows, list(dict.fromkeys(marks))
        advice = _("Say what {mark!r} means with --marks covered={mark}, or flag, mine or blank.")
        super().__init__(f"{reason} {advice.format(mark=self.marks[0][:20])}")

    def likely(self) -> dict[str, str]:
        """Offers a meaning for each mark. The commonest is covered, unless another mark is."""
        legend, cells = Legend(), Counter(cell for row in self.rows for cell in row.cells)
        others = [legend[mark] for mark in cells if mark in legend and mark not in self.marks]
        taken = any("H" in (one.in_a_position, one.or_else * ("0" in cells)) for one in others)
        covered = None if taken else max(self.marks, key=cells.__getitem__)
        rest = {m: "blank" if m in legend and legend[m].or_else else "flag" for m in self.marks}
        return {mark: "covered" if mark == covered else rest[mark] for mark in self.marks}


def read(rows: list[Row], legend: Legend) -> Setup | LoadedPosition:
    size, used = size_of(rows), {cell for row in rows for cell in row.cells}
    remarks = []
    if size.height == 1:
        remarks.append(_("It was read as a single row of {count} cells.").format(count=size.width))
    if not any(row.cells[-1] for row in rows):
        remarks.append(_("The separator that ends each row was taken to begin an empty cell."))
    if not all(legend[mark].in_a_board for mark in used):
        return with_remarks(_position(rows, size, legend, used), *remarks)
    covered = {mark for mark in used if legend[mark].in_a_position == "H"}
    has_numbers = not used.isdisjoint("12345678")
    try:
        found: Setup | LoadedPosition = Setup.of_layout(board_of(rows, legend))
    except FioritoError as error:
        if used == {"0", "1"}:
            found = Setup.of_layout(board_of(rows, Legend({"1": "mine"})))
            return with_remarks(found, _("Each 1 was read as a mine."), *remarks)
        has_mines = any(legend[mark].in_a_position == "F" for mark in used)
        if not has_numbers or (has_mines and not covered):
            if doubtful := sorted(used & _OFTEN_COVERED - legend.given.keys()):
                raise UnclearMarks(str(error), rows, doubtful) from None
            raise
        found = _position(rows, size, legend, used)
        if not _has_room(size, found.diagram.faces):
            advice = _("It fits no position either. To open it as one, write ? for a covered cell.")
            raise FioritoError(f"{error} {advice}") from None
    if found.board and covered and has_numbers:
        remark = _(
            "It fits a whole board, and was read as one. In a position, write ? for {marks}."
        )
        remarks.append(remark.format(marks=listed(covered)))
    return with_remarks(found, *remarks)


def size_of(rows: list[Row]) -> Shape:
    """Raises an error that names the line, unless the rows are a rectangle of known marks."""
    first, odd = rows[0], next((row for row in rows if row.unknown), None)
    uneven = next((row for row in rows if len(row.cells) != len(first.cells)), None)
    if odd:
        message = _("On line {line}: {cell!r} is not a cell.")
        reason = message.format(line=odd.line, cell=odd.unknown[0][:20])
        unknown = (mark for row in rows for mark in row.unknown)
        raise FioritoError(reason) if uneven else UnclearMarks(reason, rows, unknown)
    if uneven:
        message = _("On line {line}: the row is {count} wide, but line {first} is {width}.")
        widths = {"count": len(uneven.cells), "width": len(first.cells)}
        raise FioritoError(message.format(line=uneven.line, first=first.line, **widths))
    return Size(len(first.cells), len(rows))


def board_of(rows: list[Row], legend: Legend) -> Board:
    size = size_of(rows)
    for row in rows:
        if odd := next((cell for cell in row.cells if not legend[cell].in_a_board), None):
            message = _("On line {line}: {cell!r} does not say whether the cell is a mine.")
            raise FioritoError(message.format(line=row.line, cell=odd))
    written = "".join(legend[cell].in_a_board for row in rows for cell in row.cells)
    board = Board(size, frozenset(mine.start() for mine in re.finditer(r"\*", written)))
    if re.search("[1-8]", written):  # With no number anywhere, a 0 only says that a cell is safe.
        check_numbers(board, written.encode(), rows)
    return board


def check_numbers(board: Board, written: bytes, rows: list[Row]) -> None:
    """Every digit that is written must be the board's."""
    for digit in re.finditer(rb"[0-8]", written):
        cell = digit.start()
        if written[cell] == board.faces[cell]:
            continue
        x, y = board.size.xy(cell)
        count = board.faces[cell] - BLANK
        message = ngettext(
            "On line {line}: the {number} touches one mine (column {column}).",
            "On line {line}: the {number} touches {count} mines (column {column}).",
            count,
        )
        if board.faces[cell] == MINE:
            message = _("On line {line}: the {number} stands on a mine (column {column}).")
        raise FioritoError(
            message.format(line=rows[y].line, number=digit[0].decode(), count=count, column=x + 1)
        )


def _position(rows: list[Row], size: Shape, legend: Legend, used: set[str]) -> LoadedPosition:
    """Where no mark is covered, or none is blank, a mark's other meaning is taken if it fits."""

    def faces_by(meanings: dict[str, str]) -> bytes:
        return "".join(meanings[cell] for row in rows for cell in row.cells).encode()

    usual = {mark: legend[mark].in_a_position for mark in sorted(used)}
    fits = _fits(size, faces_by(usual), "0")
    present = {face for mark, face in usual.items() if fits or mark not in legend.given}
    missing = next((face for face in "H0" if face not in present), None)
    others = {mark: usual | {mark: missing} for mark in usual if legend[mark].or_else == missing}
    fitting = [mark for mark, other in others.items() if _fits(size, faces_by(other), missing)]
    if len(fitting) > 1 or not legend.opinions.isdisjoint(fitting):
        reason = _("{marks} could be read in two ways.").format(marks=listed(fitting))
        raise UnclearMarks(reason, rows, fitting)
    meanings = others[fitting[0]] if fitting else usual
    crosses = sorted(used & _OFTEN_FLAGS - legend.given.keys())
    if crosses and any(meanings[mark] == "H" for mark in used - _OFTEN_FLAGS):
        reason = _("{marks} could be read in two ways.").format(marks=listed(crosses))
        raise UnclearMarks(reason, rows, crosses)
    faces, remarks = faces_by(meanings), []
    doubtful = used & _OFTEN_COVERED if _has_too_many_flags(size, faces) else set()
    doubtful |= used & {"o", "O"} if blank_touches_covered(size, faces) else set()
    if doubtful := doubtful - legend.given.keys():
        reason = _("{marks} could be read in two ways.").format(marks=listed(doubtful))
        raise UnclearMarks(reason, rows, sorted(doubtful))
    open_to_doubt = {mark for mark in used if legend[mark].in_a_board and mark not in legend.given}
    covered = {mark for mark in open_to_doubt if meanings[mark] == "H"}
    blanks = {mark for mark in used if meanings[mark] == "0" and legend[mark].or_else}
    is_odd = blanks and (blanks & {*fitting} or not _fits(size, faces, "0"))
    told = read_as_covered(covered) if covered else "", read_as_blank(blanks) if is_odd else ""
    if any(told):
        remarks.append(" ".join(told).strip())
    if trusted := b"F" in faces and used.isdisjoint(legend.opinions):
        remarks.append(_("Its flags are taken to be right."))
    return LoadedPosition(Diagram(size, faces, trusts_flags=trusted), remarks=tuple(remarks))


def _fits(size: Shape, faces: bytes, guessed: str | None) -> bool:
    is_odd = guessed == "0" and blank_touches_covered(size, faces)
    return b"H" in faces and _has_room(size, faces) and not is_odd


def read_as_covered(marks: set[str]) -> str:
    message = ngettext(
        "{marks} was read as a covered cell.", "{marks} were read as covered cells.", len(marks)
    )
    return message.format(marks=listed(marks))


def read_as_blank(marks: set[str]) -> str:
    return _("{marks} was read as an open blank.").format(marks=listed(marks))


def listed(marks: Iterable[str]) -> str:
    return " ".join(map(repr, sorted(marks)[:8]))


def blank_touches_covered(size: Shape, faces: bytes) -> bool:
    """No game leaves a covered cell beside a blank, so such a blank may be something else."""
    return any(count and face == BLANK for face, count in _with_covered_around(size, faces))


def _has_room(size: Shape, faces: bytes) -> bool:
    """Says whether each number touches at least as many covered cells as it needs mines."""
    pairs = _with_covered_around(size, faces)
    return all(face - BLANK <= count for face, count in pairs if face in DIGITS)


def _has_too_many_flags(size: Shape, faces: bytes) -> bool:
    pairs = zip(faces, size.count_around(faces.translate(marking(b"F"))), strict=True)
    return any(face - BLANK < count for face, count in pairs if face in DIGITS)


def _with_covered_around(size: Shape, faces: bytes) -> Iterable[tuple[int, int]]:
    return zip(faces, size.count_around(faces.translate(marking(b"HF"))), strict=True)


def write(board: Board) -> str:
    rows = str(board).replace("0", "o").split("\n")
    indents = (" " * (y % 2 * board.size.is_staggered) for y in range(len(rows)))
    return "".join(f"{indent}{' '.join(row)} \n" for indent, row in zip(indents, rows, strict=True))
