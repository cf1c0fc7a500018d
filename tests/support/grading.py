"""A second count of knots, written from the definition with sets. It shares no code with the first.

It is told only the numbers of open cells, and leaves the knots themselves to the coach's solver.
"""

from itertools import permutations

from fiorito import Position, analyse


def by_one_number(clues, unknown, left):
    found = set() if left else set(unknown)
    for cells, need in clues:
        if need in (0, len(cells)):
            found |= cells
    return found


def by_two_numbers(clues, _unknown, _left):
    found = set()
    for (these, need), (those, other_need) in permutations(clues, 2):
        if these & those and need - other_need == len(these - those):
            found |= these ^ those
    return found


def clues_of(board, opened, known):
    around = {cell: set(board.size.neighbours(cell)) for cell in opened}
    clues = {
        (frozenset(cells - opened - known), board.faces[cell] - ord("0") - len(cells & known))
        for cell, cells in around.items()
    }
    unknown = set(range(board.size.area)) - opened - known
    return [clue for clue in clues if clue[0]], unknown, len(board.mines - known)


def position_of(board, opened):
    faces = bytes(face if cell in opened else ord("H") for cell, face in enumerate(board.faces))
    return Position(board.size, len(board.mines), faces)


def counted(board, first):
    """Gives the grade (None for a guess), each knot's safe cells, and the cells opened in all."""
    opened, known, knots, grade = {first}, set(), [], "easy"
    while len(opened) + len(board.mines) < board.size.area:
        seen = clues_of(board, opened, known)
        if not (found := by_one_number(*seen)):
            grade, found = "medium", by_two_numbers(*seen)
        if not found:
            analysis = analyse(position_of(board, opened))
            assert analysis.exact
            if not analysis.safe:
                return None, knots, opened
            knots.append(analysis.safe)
            found = analysis.safe | analysis.mines
        opened |= found - board.mines
        known |= found & board.mines
    return "evil" if len(knots) >= 3 else "hard" if knots else grade, knots, opened
