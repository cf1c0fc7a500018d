"""One try at a drill or an example. Only right moves are played, and any other is explained."""

from abc import ABC, abstractmethod
from dataclasses import replace

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.solver.analysis import analyse
from fiorito.controller.requests import Intent, targets_of
from fiorito.game.example import Example
from fiorito.game.move import Action, Move
from fiorito.game.position import COVERED, FLAG, Position
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.wording import drills
from fiorito.wording.pages import Page, Role

_LARGEST_AT_A_GLANCE = 150
"""On a field of more cells than this, the cursor starts near the answer."""


class Attempt(ABC):
    def __init__(self, given: Position) -> None:
        self.given = self.position = given
        self.found: dict[Cell, Role] = {}
        """A drill has no numbers under its covered cells, so its right answers are marked."""

    @property
    @abstractmethod
    def wanted(self) -> int:
        """This many cells are still to be found."""

    @abstractmethod
    def hints(self, budget: Budget) -> list[Page]:
        """The last page puts the cursor on a cell that is accepted."""

    @abstractmethod
    def _open(self, cells: list[Cell]) -> None: ...

    @property
    def first_cursor(self) -> Cell:
        return self.given.size.centre

    def targets(self, intent: Intent, cell: Cell) -> list[Cell]:
        return targets_of(self.position, intent, cell)

    def refusal(self, intent: Intent, cell: Cell) -> str:
        """Says why a move is not made, where trying it is no mistake."""
        if self.given.is_flagged(cell):
            return _("That flag is given, and it is right.")
        if intent == Intent.OPEN and self.position.is_open(cell) and not self.targets(intent, cell):
            return _("That cell is open already. Choose a covered one.")
        return ""

    def objection(self, intent: Intent, cell: Cell, budget: Budget) -> list[Page]:
        """Explains a wrong move, and gives no page for a right one. It changes nothing."""
        analysis, flagging = analyse(self.position, budget), intent == Intent.FLAG
        for target in self.targets(intent, cell):
            if target not in (analysis.mines if flagging else analysis.safe):
                return drills.objection(analysis, target, flagging, budget)
        return []

    def play(self, intent: Intent, cell: Cell) -> None:
        """Makes a move that met no refusal and no objection."""
        cells = self.targets(intent, cell)
        if intent != Intent.FLAG:
            self._open(cells)
            return
        faces = bytearray(self.position.faces)
        for target in cells:
            faces[target] = COVERED if faces[target] == FLAG else FLAG
        self.position = replace(self.position, faces=bytes(faces))


class DrillAttempt(Attempt):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill.position)
        self.drill = drill

    @property
    def wanted(self) -> int:
        return 0 if self.found else 1

    @property
    def first_cursor(self) -> Cell:
        size = self.given.size
        numbers = list(filter(self.given.is_open, range(size.area)))
        near = self.drill.target if size.area > _LARGEST_AT_A_GLANCE else size.centre
        return min(numbers, key=lambda number: size.distance(number, near), default=near)

    def hints(self, budget: Budget) -> list[Page]:
        return drills.way_to_target(self.drill, budget)

    def objection(self, intent: Intent, cell: Cell, budget: Budget) -> list[Page]:
        if intent == Intent.FLAG:
            return super().objection(intent, cell, budget)
        for target in self.targets(intent, cell):
            if target not in self.drill.answers:
                analysis = analyse(self.position, budget)
                if self.drill.skill.is_guess:
                    return drills.poor_guess(analysis, self.drill, target, budget)
                return drills.objection(analysis, target, False, budget)
        return []

    def _open(self, cells: list[Cell]) -> None:
        self.found = dict.fromkeys(cells, Role.GUESS if self.drill.skill.is_guess else Role.SAFE)


class ExampleAttempt(Attempt):
    def __init__(self, example: Example) -> None:
        super().__init__(example.game.position)
        self.example, self._game = example, example.game.until(len(example.game.moves))

    @property
    def _left(self) -> list[Cell]:
        return list(filter(self.position.can_open, self.example.to_open | self.example.to_flag))

    @property
    def wanted(self) -> int:
        return len(self._left)

    @property
    def first_cursor(self) -> Cell:
        return 0

    def hints(self, budget: Budget) -> list[Page]:
        if self.example.chord is not None:
            return drills.way_to_chord(self.example.chord)
        return drills.way_to_one_of(analyse(self.position, budget), self._left, budget)

    def refusal(self, intent: Intent, cell: Cell) -> str:
        if self.example.chord is not None and intent == Intent.OPEN and cell in self._left:
            return _("This time, open the number itself.")
        return super().refusal(intent, cell)

    def _open(self, cells: list[Cell]) -> None:
        for cell in cells:
            self._game.play(Move(0, Action.OPEN, cell))
        pairs = zip(self.position.faces, self._game.position.faces, strict=True)
        faces = bytes(FLAG if before == FLAG else after for before, after in pairs)
        self.position = replace(self.position, faces=faces)


def attempt_at(exercise: Drill | Example) -> Attempt:
    return DrillAttempt(exercise) if isinstance(exercise, Drill) else ExampleAttempt(exercise)
