"""Decides each cell's face from what the network saw, lets the rules check it, and lists doubts."""

from typing import NamedTuple

import numpy as np

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import analyse_diagram
from fiorito.analysis.solver.clues import Impossible
from fiorito.analysis.solver.conflicts import fewest_in_conflict
from fiorito.game.diagram import Diagram
from fiorito.game.position import BLANK, COVERED, DIGITS
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.screenshots.blanks import MINE, Blanks
from fiorito.screenshots.looks import SAME_GROUND, Looks
from fiorito.screenshots.network import Array

_SIGNS = np.frombuffer(b"H12345678F?*", np.uint8)
"""These are the network's labels, with one for every plain cell and none for what is no cell."""
_NUMBERS, _MARKS = np.s_[1:9], np.s_[9:]
_UNLIKELY, _UNLIKELY_MARK, _CERTAIN = 0.02, 0.1, 0.99
"""A mark proves nothing, so it takes more to raise a doubt about one."""
_HOW_COMMON = np.array([1, 1, 1, 1, 0.7, 0.4, 0.1, 0.04, 0.02, 1, 1, 1])
"""High numbers are far rarer in games than they were in training."""
_WORK_A_CHECK, _MOST_CONFLICTS, _SECOND_CHOICES = 100_000, 30, 12


class Reading(NamedTuple):
    faces: bytes
    doubts: list[frozenset[Cell]]
    is_cut: bool
    """Its numbers fit only if the field goes on past the picture's edge."""


def _cells(where: Array) -> frozenset[Cell]:
    return frozenset(np.flatnonzero(where).tolist())


def _shares(weights: Array) -> Array:
    shares: Array = weights / weights.sum(axis=1, keepdims=True)
    return shares


class Namer:
    def __init__(self, tiles: Array, chances: Array, at_the_edge: frozenset[Cell]) -> None:
        """The cells `at_the_edge` of the picture may have neighbours that it does not show."""
        self._size, self._at_the_edge = Size(tiles.shape[1], tiles.shape[0]), at_the_edge
        self._looks = Looks(tiles)
        no_cell, covered, blank, *signs = chances.reshape(self._size.area, -1).T + 1e-6
        self._no_cells = _cells(no_cell > 0.8)
        self._chances = _shares(np.column_stack([covered + blank, *signs]) * _HOW_COMMON)
        self._discount_textures()
        self._groups = self._looks.groups(np.flatnonzero(self._chances[:, 0] < 0.5))
        for group in self._groups:  # The less sure a cell is, the more it follows its group.
            own = np.log(self._chances[group])
            weight = np.minimum(2.5 * (1 - self._chances[group].max(axis=1, keepdims=True)), 0.7)
            self._chances[group] = _shares(np.exp(weight * own.mean(axis=0) + (1 - weight) * own))
        loose = self._no_cells | _cells(self._chances[:, _NUMBERS].sum(axis=1) > 0.1)
        odds = np.clip(np.log(covered / blank), -3, 3)
        self._blanks = Blanks(self._size, self._looks, odds, at_the_edge, loose)

    def _discount_textures(self) -> None:
        """A texture is far fainter than the numbers, or is seen on many cells far from them."""
        numbers = _cells(self._chances[:, _NUMBERS].sum(axis=1) > 0.5)
        is_plain = self._chances[:, 0] > 0.5
        self._chances[is_plain & self._looks.fainter_than(sorted(numbers)), 1:] /= 10
        far = sorted(set(self._size.cells).difference(numbers, self._size.near(numbers)))
        self._chances[self._looks.like_many_of(far), _MARKS] /= 300
        self._chances = _shares(self._chances)

    def read(self) -> Reading:
        signs = _SIGNS[self._chances.argmax(axis=1)]
        faces, doubtful = self._blanks.decide(signs)
        if misplaced := self._on_covered_ground(signs, faces):
            signs[misplaced] = _SIGNS[_MARKS][self._chances[misplaced, _MARKS].argmax(axis=1)]
            faces, doubtful = self._blanks.decide(signs)
        fits = self._fits(faces)
        is_cut = not fits and self._fits(faces, self._at_the_edge)
        unchecked = self._at_the_edge if is_cut else frozenset()
        if not (fits or is_cut):
            renamed = self._rename_a_group(signs)
            faces, doubtful = self._blanks.decide(signs)
            doubtful |= renamed | self._in_conflict(faces)
        doubtful.update(misplaced)
        doubtful |= self._unsure(faces, unchecked | doubtful) | self._odd(signs) | self._no_cells
        groups = (
            frozenset(group.tolist())
            for face in sorted(set(faces))
            for group in self._looks.groups(c for c in sorted(doubtful) if faces[c] == face)
        )
        return Reading(faces, list(groups), is_cut)

    def _on_covered_ground(self, signs: Array, faces: bytes) -> list[Cell]:
        """A number stands on open ground, so these are marks that only look like numbers."""
        shown, misplaced = np.frombuffer(faces, np.uint8), []
        covered = sorted(_cells((signs == COVERED) & (shown == COVERED)))
        for digit in set(faces).intersection(DIGITS[1:]):
            own, others = (
                sorted(_cells(where))
                for where in (shown == digit, np.isin(shown, list(DIGITS)) & (shown != digit))
            )
            to_covered, to_open = (self._looks.distances(own, one) for one in (covered, others))
            is_misplaced = (to_covered < SAME_GROUND) & (to_open > 2 * to_covered + SAME_GROUND)
            misplaced += np.array(own)[is_misplaced & np.isfinite(to_open)].tolist()
        return misplaced

    def _diagram(self, faces: bytes, unchecked: frozenset[Cell] | set[Cell]) -> Diagram:
        return Diagram(self._size, faces).covering(unchecked)

    def _fits(self, faces: bytes, unchecked: frozenset[Cell] = frozenset()) -> bool:
        try:
            analyse_diagram(self._diagram(faces, unchecked), Budget(_WORK_A_CHECK), {})
        except Impossible:
            return False
        return True

    def _rename_a_group(self, signs: Array) -> set[Cell]:
        """Tries the network's second choices, the likeliest first, until the rules allow one."""
        plain = [np.array([cell]) for cell in self._blanks.loose if signs[cell] == COVERED]
        options = [
            (chance, group, sign)
            for group in self._groups + plain
            for sign, chance in zip(_SIGNS, self._chances[group].mean(axis=0), strict=True)
            if sign != signs[group[0]] and chance > (1e-3 if sign in DIGITS else _UNLIKELY_MARK)
        ]
        for _chance, group, sign in sorted(options, key=lambda one: -one[0])[:_SECOND_CHOICES]:
            trial = signs.copy()
            trial[group] = sign
            if self._fits(self._blanks.decide(trial)[0]):
                signs[group] = sign
                return set(group.tolist())
        return set()

    def _in_conflict(self, faces: bytes) -> set[Cell]:
        """Where numbers disagree, the fault may be in any of them, or in a cell beside one."""
        doubtful = set[Cell]()
        for _conflict in range(_MOST_CONFLICTS):
            diagram = self._diagram(faces, doubtful)
            try:
                analyse_diagram(diagram, Budget(_WORK_A_CHECK), {})
            except Impossible as error:
                numbers = fewest_in_conflict(diagram, error.near, Budget(_WORK_A_CHECK))
                doubtful |= {*numbers, *(c for c in self._size.near(numbers) if faces[c] in DIGITS)}
            else:
                return doubtful
        return set(self._size.cells)

    def _unsure(self, faces: bytes, unchecked: frozenset[Cell]) -> set[Cell]:
        """Lists the cells that may have another face, unless the rules forbid that one."""
        unsure = set[Cell]()
        for cell, option in np.argwhere(self._chances > _UNLIKELY).tolist():
            other = COVERED if _SIGNS[option] == MINE else int(_SIGNS[option])
            if other == faces[cell] or (faces[cell] == BLANK and not option) or cell in unsure:
                continue
            if other not in DIGITS and faces[cell] not in DIGITS:
                is_open = self._chances[cell, option] > _UNLIKELY_MARK
            else:
                trial = faces[:cell] + bytes([other]) + faces[cell + 1 :]
                is_open = len(unsure) > _MOST_CONFLICTS or self._fits(trial, unchecked)
            unsure.update([cell] * bool(is_open))
        return unsure

    def _odd(self, signs: Array) -> frozenset[Cell]:
        """Something may be drawn over a lone mine, or a sign that is unlike all of its kind."""
        odd = list(mines if len(mines := _cells(signs == MINE)) < 3 else ())
        for sign in _SIGNS[1:-1]:
            if len(cells := sorted(_cells(signs == sign))) > 2:
                odd += self._looks.odd_among(cells).tolist()
        return _cells(self._chances.max(axis=1) < _CERTAIN).intersection(odd)
