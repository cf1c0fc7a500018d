"""This module names the simplest way on from a position, and turns a position into a drill.

A skill is needed when the simpler ones, used for as long as they prove mines, give no safe cell.
As in a hint, a flag counts as known only if its mine can be proven.
"""

from collections.abc import Iterable

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.guessing.fifty_fifty import fifty_fifties
from fiorito.analysis.judging import Judgement, Verdict
from fiorito.analysis.proofs.hints import Hint, explain
from fiorito.analysis.proofs.patterns import named
from fiorito.analysis.proofs.prover import frontier
from fiorito.analysis.proofs.steps import Clues, Kind, Step, by_one, by_two
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.analysis.solver.clues import given, where
from fiorito.game.position import COVERED, FLAG, IS_NUMBER, IS_OPEN, Position, marking
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill

_RANK = {skill: rank for rank, skill in enumerate(Skill)}
_NUMBERS_IN_A_CHAIN = 4
_MOST_TARGETS = 6
"""Each cell that is tried as a drill's target costs a hint."""
_IS_ZERO = marking(b"\0")


def skill_needed(position: Position, budget: Budget | None = None) -> Skill | None:
    """Returns the simplest way to a safe cell, or else the kind of guess.

    There is none before the first move, when only mines are left, or if the position is too
    tangled to tell whether a cell is safe.
    """
    if _one_number_is_enough(position):
        return Skill.ONE_NUMBER
    budget = budget or Budget()
    return _simplest_way(analyse(position, budget), budget)[0]


def drill_of(position: Position, budget: Budget | None = None) -> Drill | None:
    """Asks for the skill that a position needs. Marks that cannot be proven are taken off."""
    budget = budget or Budget()
    analysis = analyse(position, budget)
    skill, cells = _simplest_way(analysis, budget)
    if skill is None:
        return None
    flags = _right_flags(analysis)
    faces = bytes(
        face if chance is None else FLAG if cell in flags else COVERED
        for cell, (face, chance) in enumerate(zip(position.faces, analysis.chances, strict=True))
    )
    position = Position(position.size, position.mines, faces)
    if skill.is_guess:
        guess = best_guess(analysis, budget)
        assert guess
        return Drill(skill, position, good_guesses(analysis, guess.risk), guess.cell)
    hints = (explain(analysis, [cell], cell, budget) for cell in cells[:_MOST_TARGETS])
    target = next((hint.cell for hint in hints if skill_shown(hint) == skill), cells[0])
    return Drill(skill, position, analysis.safe, target)


def good_guesses(analysis: Analysis, coach_risk: float) -> frozenset[Cell]:
    """Returns the cells that a review would not call a poor guess."""
    return frozenset(
        cell
        for cell, risk in enumerate(analysis.chances)
        if risk
        and risk < 1
        and not Judgement(Verdict.FORCED_GUESS, risk, coach_risk=coach_risk).poor_guess
    )


def skill_shown(hint: Hint) -> Skill:
    """Names the hint's hardest step. A reason that is too long to show counts as the hardest."""
    skills = (_skill_of(step, hint.position) for step in hint.steps)
    return max(skills, key=_RANK.__getitem__, default=Skill.SUPPOSE)


def by_simple_steps(position: Position, known: Iterable[Cell]) -> tuple[Skill | None, list[Cell]]:
    """Returns the simplest skill of one number or two that gives safe cells, and those cells."""
    clues, facts = frontier(position), dict.fromkeys(known, True)
    hardest, mines_left = Skill.ONE_NUMBER, position.mines
    while True:
        clues = {n: rest for n, clue in clues.items() if (rest := given(clue, facts))[1]}
        mines_left -= len(facts)
        steps = list(by_one(clues))
        if not steps and not mines_left:
            return hardest, []
        if not steps:
            pairs = [_as_a_player_sees(position, clues, pair) for pair in by_two(clues)]
            if not pairs:
                return None, []
            simplest = min((skill for skill, _step in pairs), key=_RANK.__getitem__)
            steps = [step for skill, step in pairs if skill == simplest]
            hardest = max(hardest, simplest, key=_RANK.__getitem__)
        if safe := {cell for step in steps for cell in step.safe}:
            return hardest, sorted(safe)
        facts = {cell: True for step in steps for cell in step.mines}


def _simplest_way(analysis: Analysis, budget: Budget) -> tuple[Skill | None, list[Cell]]:
    """Returns the skill, and the safe cells that it gives."""
    position = analysis.position
    if 1 not in position.faces.translate(IS_NUMBER):
        return None, []
    if analysis.safe:
        skill, cells = by_simple_steps(position, _right_flags(analysis))
        if skill:  # With no cells, every mine is found, and so all the rest is safe.
            return skill, cells or sorted(analysis.safe)
        hint = explain(analysis, analysis.safe, position.size.centre, budget)
        return skill_shown(hint), [hint.cell]
    if not analysis.exact or len(analysis.mines) == position.mines:
        return None, []
    return Skill.FIFTY_FIFTY if fifty_fifties(analysis) else Skill.BEST_GUESS, []


def _right_flags(analysis: Analysis) -> frozenset[Cell]:
    return analysis.mines.intersection(where(analysis.position.faces, FLAG))


def _as_a_player_sees(position: Position, clues: Clues, pair: Step) -> tuple[Skill, Step]:
    """A plain 1-2 is seen as such, even where it is one end of a longer pattern that is reduced."""
    step = named(position.size, clues, pair)
    if step.steps and not _is_plain(step, position) and _is_plain(pair, position):
        return Skill.ONE_TWO, pair
    return _skill_of(step, position), step


def _skill_of(step: Step, position: Position) -> Skill:
    match step.kind:
        case Kind.ONE:
            return Skill.ONE_NUMBER
        case Kind.TWO if step.pattern:
            return Skill(step.pattern) if _is_plain(step, position) else Skill.REDUCTION
        case Kind.TWO:
            return Skill.TWO_NUMBERS
        case Kind.SUM:
            return Skill.CHAIN if len(step.clues) >= _NUMBERS_IN_A_CHAIN else Skill.THREE_NUMBERS
        case Kind.COUNT:  # That every mine is found takes no more than reading one number.
            return Skill.COUNTING if step.numbers else Skill.ONE_NUMBER
    return Skill.SUPPOSE


def _is_plain(step: Step, position: Position) -> bool:
    """Says whether the step's numbers still need all that they show."""
    return all(need == position.number(number) for number, (need, _cells) in step.clues.items())


def _one_number_is_enough(position: Position) -> bool:
    """Answers for most moves of a game at once, with the field as an integer of a byte a cell."""
    size = position.size

    def zeros(field: int) -> int:
        return int.from_bytes(field.to_bytes(size.area, "little").translate(_IS_ZERO), "little")

    def touching(cells: int) -> int:
        return size.ones ^ zeros(size.block_sums(cells))

    opened = int.from_bytes(position.faces.translate(IS_OPEN), "little")
    covered = size.ones ^ opened
    digits = int.from_bytes(position.faces, "little") & 0x0F * opened
    mines = covered & touching(opened & zeros(digits ^ size.block_sums(covered)))
    full = opened & zeros(digits ^ size.block_sums(mines))
    return bool((covered ^ mines) & touching(full))
