"""A study finds which skill each of the player's own moves used, or missed.

A right move is put down to the simplest proof of the cell that it opened. A needless risk is put
down to the simplest way to any safe cell, since that is what the player did not see.
"""

from collections.abc import Sequence
from contextlib import suppress

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.drills.drill import Finding
from fiorito.analysis.drills.skills import skill_needed, skill_shown
from fiorito.analysis.judging import Judge, Verdict
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import Memory, analyse
from fiorito.game.game import Game
from fiorito.game.move import ASSISTS, Action
from fiorito.game.position import DIGITS, Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill

WORK_A_GAME = 5_000_000
"""An Expert game takes a small part of this. A huge one is studied as far as it lasts."""
_WORK_A_MOVE, _CELLS_COPIED_A_STEP = 300, 100
_WORK_A_CELL_READ = 3
"""The solver counts only its searches, so looking at the field is counted here."""
_KNOTS = (Skill.THREE_NUMBERS, Skill.CHAIN, Skill.COUNTING, Skill.SUPPOSE)


class _SharedBudget(Budget):
    """The questions that would each get a budget of their own all draw on this one."""

    def beside(self, work: float) -> Budget:
        return self.part(work)


def study(whole: Game, budget: Budget | None = None, work: float = WORK_A_GAME) -> list[Finding]:
    """Stops at the first hint, undo or other help. The coach's play begins with a hint too."""
    shared = _SharedBudget(work, budget.cancelled if budget else bool)
    game, student = whole.until(0), _Student(shared)
    found, seen, since = [], game.position, 0
    with suppress(OutOfBudget):
        for number, move in enumerate(whole.moves):
            if move.action in ASSISTS:
                break
            shared.spend(_WORK_A_MOVE + game.level.size.area // _CELLS_COPIED_A_STEP)
            opens = move.action in (Action.OPEN, Action.CHORD)
            cells = game.targets(move.action, move.cell) if opens and move.cell is not None else []
            if cells and game.opened:
                outcome = student.outcome(seen, game.position, cells)
                shared.spend(0)  # An answer that ran out of work may be wrong, and is dropped.
                if outcome:
                    found.append(Finding(number, *outcome, int(move.ms - since)))
            game.play(move)
            if cells:
                seen, since = game.position, move.ms
    return found


class _Student:
    """Follows one game, and remembers what the earlier moves have shown."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._judge = budget, Judge(budget)
        self._memory: Memory = {}
        self._credited: set[Cell] = set()
        """A pattern counts once, though it may free several cells."""

    def outcome(
        self, seen: Position, now: Position, cells: Sequence[Cell]
    ) -> tuple[Skill, bool] | None:
        """Gives the skill and whether it was missed, or None if the move shows nothing.

        `seen` lacks the flags that were placed for this move. With them, flagging a 1-2's mine
        and then chording would pass for reading one number.
        """
        if all(_one_number_frees(now, cell) for cell in cells):
            return None if self._credited.issuperset(cells) else (Skill.ONE_NUMBER, False)
        self._budget.spend(_WORK_A_CELL_READ * now.size.area)
        judged = self._judge.judge(now, cells)
        if judged.verdict == Verdict.NOT_ANALYSED:
            return None
        missed = judged.mistake or judged.poor_guess
        if missed:
            skill = skill_needed(now, self._budget)
        elif judged.verdict == Verdict.SAFE:
            skill = self._skill_used(seen, cells)
        else:
            skill = Skill.FIFTY_FIFTY if judged.fifty_fifty else Skill.BEST_GUESS
        return (skill, missed) if skill else None

    def _skill_used(self, seen: Position, cells: Sequence[Cell]) -> Skill | None:
        if not (new := [cell for cell in cells if cell not in self._credited]):
            return None
        analysis = analyse(seen, self._budget, self._memory)
        if not analysis.safe.issuperset(new):
            return None
        hint = explain(analysis, new, new[0], self._budget)
        skill = skill_shown(hint)
        if skill in _KNOTS:  # Where something simpler was on offer, this was most likely luck.
            needed = skill_needed(seen, self._budget)
            if not hint.steps or needed not in _KNOTS:
                return None
        if skill != Skill.ONE_NUMBER:
            self._credited.update(hint.steps[-1].safe)
        return skill


def _one_number_frees(position: Position, cell: Cell) -> bool:
    """Most moves are beside a number whose mines are each plain from another number."""

    def numbers_around(cell: Cell) -> list[Cell]:
        return [near for near in position.size.neighbours(cell) if position.faces[near] in DIGITS]

    def is_plain_mine(cell: Cell) -> bool:
        numbers = numbers_around(cell)
        return any(position.number(n) == len(position.covered_around(n)) for n in numbers)

    return any(
        position.number(number) == sum(map(is_plain_mine, others))
        for number in numbers_around(cell)
        for others in [set(position.covered_around(number)) - {cell}]
    )
