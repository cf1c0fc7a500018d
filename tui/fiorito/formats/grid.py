"""One rectangle of cells is a board if it can be, and otherwise a position."""

from fiorito.formats import layout
from fiorito.formats.content import Seen, with_remarks
from fiorito.formats.marks import DOTS, IN_A_BOARD, IN_A_POSITION, NUMBERS, OPINIONS, SQUARES
from fiorito.formats.rows import Row, size_of
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, DIGITS, marking
from fiorito.game.setup import Setup
from fiorito.game.shape import Shape
from fiorito.language import _

_ALWAYS_COVERED = {"10", "12", "❓"}


def read(rows: list[Row]) -> Setup | Seen:
    size = size_of(rows)
    used = {cell for row in rows for cell in row.cells}
    remarks = []
    if size.height == 1:
        remarks.append(_("It was read as a single row of {count} cells.").format(count=size.width))
    if not any(row.cells[-1] for row in rows):
        remarks.append(_("The separator that ends each row was taken to begin an empty cell."))
    return with_remarks(_board_or_position(rows, size, used), *remarks)


def _board_or_position(rows: list[Row], size: Shape, used: set[str]) -> Setup | Seen:
    covered = {mark for mark in used if IN_A_POSITION[mark] == "H"}
    if not used <= IN_A_BOARD.keys():
        return _position(rows, size, used, covered)
    try:
        setup = Setup.of_layout(layout.read(rows))
    except FioritoError as error:
        return _other_than_a_layout(rows, size, used, covered, error)
    if not (covered and used & NUMBERS):
        return setup
    remark = _("It fits a whole board, and was read as one. In a position, write ? for {marks}.")
    return with_remarks(setup, remark.format(marks=listed(covered)))


def _other_than_a_layout(
    rows: list[Row], size: Shape, used: set[str], covered: set[str], error: FioritoError
) -> Setup | Seen:
    """`error` says why the grid is no layout, and stands unless another reading fits."""
    if used == {"0", "1"}:
        mines = [row._replace(cells=[cell.replace("1", "*") for cell in row.cells]) for row in rows]
        return with_remarks(Setup.of_layout(layout.read(mines)), _("Each 1 was read as a mine."))
    if not covered and all(IN_A_POSITION[mark] != "F" for mark in used):
        covered = used.intersection(DOTS)
    if not (covered and used & NUMBERS):
        raise error
    seen = _position(rows, size, used, covered)
    if not _has_room(size, seen.diagram.faces):
        advice = _("It fits no position either. To open it as one, write ? for a covered cell.")
        raise FioritoError(f"{error} {advice}")
    if len(covered - _ALWAYS_COVERED) > 1:  # It already says how each mark was read.
        return seen
    remark = _("It is no whole board, so {marks} was read as a covered cell.")
    return with_remarks(seen, remark.format(marks=listed(covered)))


def _position(rows: list[Row], size: Shape, used: set[str], covered: set[str]) -> Seen:
    def faces_by(spellings: dict[str, str]) -> bytes:
        return "".join(spellings[cell] for row in rows for cell in row.cells).encode()

    spellings, remarks = IN_A_POSITION | dict.fromkeys(covered, "H"), []
    blanks = {mark for mark in used if spellings[mark] == "0"}
    readings = [
        (faces, pale)
        for pale in ([] if blanks else _perhaps_blank(covered))
        if not blank_touches_covered(size, faces := faces_by(spellings | dict.fromkeys(pale, "0")))
    ]
    # Two kinds of square may fit either way round. The commoner is then taken to be covered.
    faces, pale = max(
        readings,
        key=lambda reading: (_seems_possible(size, reading[0]), reading[0].count(b"H")),
        default=(faces_by(spellings), set()),
    )
    if pale:
        remark = _("{blanks} was read as an open blank, and {marks} as a covered cell.")
        remarks.append(remark.format(blanks=listed(pale), marks=listed(covered - pale)))
    elif len(covered - _ALWAYS_COVERED) > 1:
        remarks.append(_("Each of {marks} was read as covered.").format(marks=listed(covered)))
    if (dots := blanks.intersection(DOTS)) and blank_touches_covered(size, faces):
        remarks.append(read_as_blank(dots))
    trusted = b"F" in faces and not used.intersection(OPINIONS)
    if trusted:
        remarks.append(flags_are_trusted())
    return Seen(Diagram(size, faces, trusts_flags=trusted), remarks=tuple(remarks))


def _perhaps_blank(covered: set[str]) -> list[set[str]]:
    """Returns the sets of marks that could be the blanks, with some other mark left covered."""
    pale = covered.intersection(["_", *SQUARES])
    choices = [pale] if covered - pale else [{mark} for mark in sorted(pale)]
    return [choice for choice in choices if choice and covered - choice]


def read_as_blank(marks: set[str]) -> str:
    return _("{marks} was read as an open blank.").format(marks=listed(marks))


def flags_are_trusted() -> str:
    return _("Its flags are taken to be right.")


def listed(marks: set[str]) -> str:
    return " ".join(map(repr, sorted(marks)[:8]))


def blank_touches_covered(size: Shape, faces: bytes) -> bool:
    """No game leaves a covered cell beside a blank, so such a blank may be something else."""
    around = size.count_around(faces.translate(marking(b"HF")))
    return any(count and face == BLANK for face, count in zip(faces, around, strict=True))


def _seems_possible(size: Shape, faces: bytes) -> bool:
    """Says whether no number has too few covered cells, or too many that other numbers fill."""
    around = size.count_around(faces.translate(marking(b"HF")))
    full = bytes(face - BLANK == count for face, count in zip(faces, around, strict=True))
    pairs = zip(faces, size.count_around(full), strict=True)
    mines = size.count_around(bytes(face not in DIGITS and count > 0 for face, count in pairs))
    return _has_room(size, faces) and all(
        count <= face - BLANK for face, count in zip(faces, mines, strict=True) if face in DIGITS
    )


def _has_room(size: Shape, faces: bytes) -> bool:
    """Says whether each number touches at least as many covered cells as it needs mines."""
    around = size.count_around(faces.translate(marking(b"HF")))
    pairs = zip(faces, around, strict=True)
    return all(face - BLANK <= count for face, count in pairs if face in DIGITS)
