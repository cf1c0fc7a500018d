"""Plays a board or a puzzle with a SAT solver. It shares no code with the game's own solvers."""

from itertools import combinations

from pysat.solvers import Gluecard4


def touch(kind, width, height, a, b):
    (x, y), (to_x, to_y) = divmod(a, width)[::-1], divmod(b, width)[::-1]
    dx, dy = abs(x - to_x), abs(y - to_y)
    if kind == "hex":  # In half cells, since odd rows are shifted.
        return (abs(2 * x + y % 2 - 2 * to_x - to_y % 2), dy) in ((2, 0), (1, 1))
    if kind == "wrap":
        dx, dy = min(dx, width - dx), min(dy, height - dy)
    return dx * dy == 2 if kind == "knight" else max(dx, dy) == 1


class Oracle:
    def __init__(self, board, opened, silent=(), counts=()):
        size, self.mines, self._silent = board.size, board.mines, silent
        self._around = {
            a: {b for b in size.cells if touch(size.kind, size.width, size.height, a, b)}
            for a in size.cells
        }
        self.unknown, self._clues, self._sat = set(size.cells), [], Gluecard4()
        self._exactly(self.unknown)
        for cells in counts:
            self._add_clue(set(cells))
        self.settle(opened)

    def _exactly(self, cells):
        need = len(cells & self.mines)
        self._sat.add_atmost([cell + 1 for cell in cells], need)
        self._sat.add_atmost([-cell - 1 for cell in cells], len(cells) - need)

    def _add_clue(self, cells):
        self._clues.append(cells)
        if cells:
            self._exactly(cells)

    def _truth(self, cell):
        return cell + 1 if cell in self.mines else -cell - 1

    def settle(self, cells):
        for cell in self.unknown.intersection(cells):
            self.unknown.remove(cell)
            self._sat.add_clause([self._truth(cell)])
            if cell not in self.mines and cell not in self._silent:
                self._add_clue(self._around[cell])

    def proves(self, cell):
        return not self._sat.solve([-self._truth(cell)])

    def _by_one(self):
        groups = [clue & self.unknown for clue in self._clues] + [self.unknown]
        return set().union(*(g for g in groups if len(g & self.mines) in (0, len(g))))

    def _by_two(self):
        groups, found = [rest for clue in self._clues if (rest := clue & self.unknown)], set()
        for a, b in combinations(groups, 2):
            more = len(a & self.mines) - len(b & self.mines)
            if a & b and more in (len(a - b), -len(b - a)):
                found |= a ^ b
        return found

    def solve(self):
        """Gives the grade and the number of knots, or None if it needs a guess."""
        knots, needs_two = 0, False
        while self.unknown - self.mines:
            if not (found := self._by_one()):
                found = self._by_two()
                needs_two |= bool(found)
            if not found:
                found, knots = set(filter(self.proves, self.unknown)), knots + 1
                if not found - self.mines:
                    return None
            self.settle(found)
        names = "medium" if needs_two else "easy", "hard", "hard"
        return (names[knots] if knots < 3 else "evil"), knots
