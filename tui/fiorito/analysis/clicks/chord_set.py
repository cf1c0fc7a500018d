"""A whole line of clicks is fixed by the set of numbers that it chords.

    clicks = chords + mines that touch a chord + groups + lone cells that no chord reaches

A group is a connected set of chords and openings. It takes one click to start, after which each
of its chords opens the next. An opening that touches no chord is a group by itself.
"""

from fiorito.analysis.clicks.units import units_of
from fiorito.game.board import MINE, Board
from fiorito.game.position import BLANK
from fiorito.game.shape import Cell


class ChordSet:
    """This is a set of chords that knows its clicks, and what a change of one chord would cost.

    An opening takes part as its first blank, which is always in the set.
    """

    def __init__(self, board: Board) -> None:
        units, faces, area = units_of(board), board.faces, board.size.area
        neighbours = board.size.neighbour_table
        self.numbers = [cell for cell in range(area) if faces[cell] > BLANK]
        self.chords: set[Cell] = set()
        self.clicks = len(units.openings) + sum(units.lone)
        self.work = 0
        """This counts the cells that changes and searches have visited."""
        self.joined: list[set[Cell]] = [set() for _cell in range(area)]
        """Each cell has the chords and openings that it touches."""
        self.local_cost = [1] * area
        """This is what toggling each number would cost, leaving groups aside."""
        # A mine costs a click once any chord reaches it, and a lone cell then saves one.
        self._price = [(face == MINE) - lone for face, lone in zip(faces, units.lone, strict=True)]
        self._times_reached = [0] * area
        self._reaches: list[list[Cell]] = [[]] * area
        self._reached_by: list[list[Cell]] = [[] for _cell in range(area)]
        self._touches: list[list[Cell]] = [[]] * area
        for number in self.numbers:
            around = neighbours[number]
            self._touches[number] = [cell for cell in around if faces[cell] > BLANK]
            self._reaches[number] = [cell for cell in (number, *around) if self._price[cell]]
            for cell in self._reaches[number]:
                self._reached_by[cell].append(number)
                self.local_cost[number] += self._price[cell]
            for place in units.openings_beside.get(number, ()):
                blank = units.openings[place].blanks[0]
                self._touches[number].append(blank)
                self.joined[number].add(blank)

    def cost(self, number: Cell) -> int:
        """Gives the clicks that toggling this number would add. A saving is negative."""
        groups = len(self.joined[number])
        if groups > 1:
            groups = self._groups_around(number)
        return self.local_cost[number] + (groups - 1 if number in self.chords else 1 - groups)

    def toggle(self, number: Cell, cost: int) -> None:
        chords, local_cost, times = self.chords, self.local_cost, self._times_reached
        own, step = local_cost[number], -1 if number in chords else 1
        self.clicks += cost
        self.work += 10
        chords.discard(number)
        for cell in self._reaches[number]:
            others = times[cell] - (step < 0)
            times[cell] += step
            if others == 0:  # Whoever comes next finds this cell paid for, or no longer so.
                change = step * self._price[cell]
                for other in self._reached_by[cell]:
                    local_cost[other] -= change
            elif others == 1:  # The one other chord stops, or starts, being alone on this cell.
                for other in self._reached_by[cell]:
                    if other in chords:
                        local_cost[other] += step * self._price[cell]
                        break
        local_cost[number] = -own
        if step > 0:
            chords.add(number)
            for other in self._touches[number]:
                self.joined[other].add(number)
        else:
            for other in self._touches[number]:
                self.joined[other].remove(number)

    def _groups_around(self, number: Cell) -> int:
        """Counts the groups that touch a number, as they would be without it."""
        joined, groups = self.joined, 0
        unreached, seen = set(joined[number]), {number}
        while len(unreached) > 1:
            groups += 1
            queue = [unreached.pop()]
            seen.add(queue[0])
            for cell in queue:
                if new := joined[cell] - seen:
                    unreached -= new
                    if not unreached:
                        break
                    seen |= new
                    queue += new
        self.work += len(seen)
        return groups + len(unreached)
