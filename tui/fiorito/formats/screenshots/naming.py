"""Decides each cell's face from what the network saw, lets the rules check it, and lists doubts.

Within one picture, cells that mean the same look the same, so a group of them is named together.
No network can tell a blank from a covered cell in a skin that it has never seen. But the two never
touch, so each patch of plain cells is all one or all the other, as the numbers around it show.
"""

from typing import NamedTuple

import numpy as np

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import analyse_diagram
from fiorito.analysis.solver.clues import Impossible
from fiorito.analysis.solver.conflicts import fewest_in_conflict
from fiorito.formats.screenshots.network import LABELS, MARGIN, Array
from fiorito.game.diagram import Diagram
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION
from fiorito.game.shape import Cell
from fiorito.game.size import Size

_MINE = ord("*")
_SIGNS = b"12345678F?*"
_ALIKE, _SAME_GROUND = 14, 11
"""Two tiles look alike if their colours differ by less than this, as a root of the mean square."""
_FAINT, _ODD = 20, 0.6
"""Every sign stands out by more levels than the first, and correlates with its like by more."""
_UNLIKELY, _SAMPLED = 0.02, 100
_STRONG, _SURE = 8, 3
"""Evidence about a plain patch is in log odds that it is covered."""
_WORK_A_CHECK, _MOST_CONFLICTS = 100_000, 30


class Reading(NamedTuple):
    faces: bytes
    doubts: list[frozenset[Cell]]
    is_cut: bool
    """Its numbers fit only if the field goes on past the picture's edge."""


def _apart(looks: Array, look: Array) -> Array:
    distances: Array = np.sqrt(((looks - look) ** 2).mean(axis=-1))
    return distances


def _groups(looks: Array, cells: Array, nearer_than: float = _ALIKE) -> list[Array]:
    groups = []
    while len(cells):
        alike = _apart(looks[cells], looks[cells[0]]) < nearer_than
        groups.append(cells[alike])
        cells = cells[~alike]
    return groups


class Namer:
    def __init__(self, tiles: Array, chances: Array, at_the_edge: frozenset[Cell]) -> None:
        """The cells `at_the_edge` of the picture may have neighbours that it does not show."""
        height, width = tiles.shape[:2]
        self._size, self._at_the_edge = Size(width, height), at_the_edge
        inner = tiles[:, :, MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.float32)
        coarse = inner.reshape(-1, 9, 2, 9, 2, 3).mean(axis=(2, 4))
        self._looks = coarse.reshape(len(coarse), -1)
        # No sign reaches the corners of its cell, so they show its ground.
        self._grounds = coarse[:, [0, 1, 7, 8]][:, :, [0, 1, 7, 8]].reshape(len(coarse), -1)
        # A sign is in the middle, and keeps its outline on a ground of any shade.
        middles = coarse[:, 2:7, 2:7]
        self._middles = (middles - middles.mean((1, 2), keepdims=True)).reshape(len(coarse), -1)
        chances = chances.reshape(len(coarse), -1) + 1e-6
        self._is_no_cell = chances[:, 0] > 0.9
        self._covered_odds = np.clip(np.log(chances[:, 1] / chances[:, 2]), -3, 3)
        signs = chances[:, [LABELS.index(chr(sign)) for sign in _SIGNS]]
        self._chances = np.column_stack([chances[:, 1] + chances[:, 2], signs])
        """The first is the chance of a plain cell."""
        self._chances /= self._chances.sum(axis=1, keepdims=True)

    def read(self) -> Reading:
        self._favour_plain_cells()
        groups = _groups(self._looks, np.flatnonzero(self._chances[:, 0] < 0.5))
        for group in groups:
            own = np.log(self._chances[group])
            pooled = np.exp(0.7 * own.mean(axis=0) + 0.3 * own)
            self._chances[group] = pooled / pooled.sum(axis=1, keepdims=True)
        signs = np.frombuffer(b"H" + _SIGNS, np.uint8)[self._chances.argmax(axis=1)].copy()
        faces, doubtful = self._with_blanks(signs)
        is_cut = not self._fits(faces) and self._fits(faces, self._at_the_edge)
        unchecked = self._at_the_edge if is_cut else frozenset()
        if not self._fits(faces, unchecked):
            renamed = self._rename_a_group(signs, groups, unchecked)
            faces, doubtful = self._with_blanks(signs)
            doubtful |= renamed | self._in_conflict(faces, unchecked)
        doubtful |= self._unsure(faces, unchecked | doubtful)
        doubtful |= set(np.flatnonzero(self._is_no_cell).tolist()) | self._odd_ones(signs)
        return Reading(faces, self._look_alikes(faces, doubtful), is_cut)

    def _favour_plain_cells(self) -> None:
        """Few signs are far from every number, so what looks like many cells there is plain."""
        numbers = np.flatnonzero(self._chances[:, 1:9].sum(axis=1) > 0.5).tolist()
        far = sorted(set(self._size.cells).difference(numbers, self._size.near(numbers)))
        alike = np.zeros(self._size.area)
        for cell in (sample := far[:: len(far) // _SAMPLED + 1]):
            alike += np.abs(self._middles - self._middles[cell]).max(axis=1) < _FAINT
        self._chances[alike > max(len(sample) / 4, 3), 0] *= 300
        self._chances /= self._chances.sum(axis=1, keepdims=True)

    def _odd_ones(self, signs: Array) -> set[Cell]:
        """Something may be drawn over a sign that is unlike all others of its kind."""
        mines = np.flatnonzero(signs == _MINE).tolist()
        odd = set(mines if len(mines) < 3 else ())
        outlines = self._middles / (np.linalg.norm(self._middles, axis=1, keepdims=True) + 1e-6)
        for sign in _SIGNS[:-1]:
            if len(cells := np.flatnonzero(signs == sign)) > 2:
                sample = cells[:: len(cells) // _SAMPLED + 1]
                likeness = np.abs(outlines[cells] @ outlines[sample].T) * (cells[:, None] != sample)
                odd.update(cells[likeness.max(axis=1) < _ODD].tolist())
        return odd

    def _diagram(self, faces: bytes, unchecked: frozenset[Cell] | set[Cell]) -> Diagram:
        kept = bytes(COVERED if cell in unchecked else face for cell, face in enumerate(faces))
        return Diagram(self._size, kept)

    def _fits(self, faces: bytes, unchecked: frozenset[Cell] = frozenset()) -> bool:
        try:
            analyse_diagram(self._diagram(faces, unchecked), Budget(_WORK_A_CHECK), {})
        except Impossible:
            return False
        return True

    def _patches(self, signs: Array) -> list[list[Cell]]:
        left, patches = set(np.flatnonzero(signs == COVERED).tolist()), []
        while left:
            patch = [left.pop()]
            for cell in patch:
                patch += (touching := left.intersection(self._size.neighbours(cell)))
                left -= touching
            patches.append(patch)
        return patches

    def _evidence(self, signs: Array, patches: list[list[Cell]]) -> list[float]:
        """Where no number needs one patch to be covered, some may need those that look like it."""
        grounds = np.array([self._grounds[patch].mean(axis=0) for patch in patches])
        evidence = [self._by_the_rules(signs, patch) for patch in patches]
        for alike in _groups(grounds, np.arange(len(patches)), _SAME_GROUND):
            together = self._by_the_rules(signs, [cell for at in alike for cell in patches[at]])
            for at in alike:
                evidence[at] += together + np.median(self._covered_odds[patches[at]])
        return evidence

    def _by_the_rules(self, signs: Array, patch: list[Cell]) -> float:
        size, own = self._size, set(patch)
        border = size.near(patch) - own
        numbers = [cell for cell in border - self._at_the_edge if signs[cell] in DIGITS]
        short = sum(
            signs[number] - BLANK
            > sum(signs[c] not in DIGITS for c in set(size.neighbours(number)) - own)
            for number in numbers
        )
        marked = sum({_MINE: 4, FLAG: 2, QUESTION: 2}.get(signs[cell], 0) for cell in border)
        if len(patch) == size.area:
            return _STRONG
        return (
            min(3 * short + marked, _STRONG) if short or marked else -min(len(numbers) / 3, _STRONG)
        )

    def _with_blanks(self, signs: Array) -> tuple[bytes, set[Cell]]:
        """Gives the faces, and the plain cells that are in doubt."""
        patches = self._patches(signs)
        evidence = self._evidence(signs, patches)
        covered, blank = (
            [
                cell
                for patch, odds in zip(patches, evidence, strict=True)
                if side * odds >= _SURE
                for cell in patch
            ]
            for side in (1, -1)
        )
        opened = blank + np.flatnonzero(np.isin(signs, list(DIGITS))).tolist()
        covered += np.flatnonzero(signs == FLAG).tolist()
        faces, doubtful = np.where(signs == _MINE, COVERED, signs).astype(np.uint8), set[Cell]()
        for patch, odds in zip(patches, evidence, strict=True):
            by_look = self._by_look(patch, covered, opened)
            odds += float(np.median(by_look))
            faces[patch] = COVERED if odds > 0 else BLANK
            each = np.sign(odds) * (by_look + self._covered_odds[patch])
            doubtful.update(np.array(patch)[(each < -_SURE) | (abs(odds) < _SURE)].tolist())
        return faces.tobytes(), doubtful

    def _by_look(self, patch: list[Cell], covered: list[Cell], opened: list[Cell]) -> Array:
        """Says of each cell whether its ground is more like that of another covered or open one."""
        distances = []
        for others in (covered, opened):
            sample = np.array(others[:: len(others) // _SAMPLED + 1], int)
            apart = _apart(self._grounds[sample], self._grounds[patch][:, None]) + 2
            apart[np.array(patch)[:, None] == sample] = np.inf
            if not len(sample) or np.isinf(nearest := apart.min(axis=1)).any():
                return np.zeros(len(patch))
            distances.append(nearest)
        odds: Array = np.clip(3 * np.log(distances[1] / distances[0]), -6, 6)
        return odds

    def _rename_a_group(
        self, signs: Array, groups: list[Array], unchecked: frozenset[Cell]
    ) -> set[Cell]:
        """Tries the network's second thoughts, the likeliest first, until the rules allow one."""
        options = [
            (chance, group, sign)
            for group in groups
            for sign, chance in zip(_SIGNS, self._chances[group, 1:].mean(axis=0), strict=True)
            if sign != signs[group[0]] and chance > 1e-4
        ]
        for _chance, group, sign in sorted(options, key=lambda option: -option[0])[:12]:
            trial = signs.copy()
            trial[group] = sign
            if sign in DIGITS and self._fits(self._with_blanks(trial)[0], unchecked):
                signs[group] = sign
                return set(group.tolist())
        return set()

    def _in_conflict(self, faces: bytes, unchecked: frozenset[Cell]) -> set[Cell]:
        """Where numbers disagree, the fault may be in any of them, or in a cell beside one."""
        doubtful = set[Cell]()
        for _conflict in range(_MOST_CONFLICTS):
            diagram = self._diagram(faces, unchecked | doubtful)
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
            other = (b"H" + _SIGNS[:-1] + b"H")[option]
            if other != faces[cell] and (option or faces[cell] != BLANK) and cell not in unsure:
                is_a_mark = other not in DIGITS and faces[cell] not in DIGITS
                trial = faces[:cell] + bytes([other]) + faces[cell + 1 :]
                if is_a_mark or len(unsure) > _MOST_CONFLICTS or self._fits(trial, unchecked):
                    unsure.add(cell)
        return unsure

    def _look_alikes(self, faces: bytes, doubtful: set[Cell]) -> list[frozenset[Cell]]:
        each = (
            np.array([c for c in sorted(doubtful) if faces[c] == face], int) for face in set(faces)
        )
        return [
            frozenset(group.tolist()) for cells in each for group in _groups(self._looks, cells)
        ]
