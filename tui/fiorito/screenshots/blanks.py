"""Tells blanks from covered cells, which no network can do in a skin that it has never seen.

The two never touch, so each patch of plain cells is all one or all the other. The numbers around
it show which, and so do other cells with the same ground. Evidence is in log odds of "covered".
"""

from typing import NamedTuple

import numpy as np

from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.screenshots.looks import SAME_GROUND, Looks, apart, grouped
from fiorito.screenshots.network import Array

MINE = ord("*")
_STRONG, _SURE = 8, 3
_BESIDE_A_MARK = {MINE: 4, FLAG: 2, QUESTION: 2}


class Blanks(NamedTuple):
    size: Size
    looks: Looks
    odds: Array
    """This is the network's own opinion of each cell."""
    at_the_edge: frozenset[Cell]
    loose: frozenset[Cell]
    """These may hide a number, and so must not join two patches."""

    def decide(self, signs: Array) -> tuple[bytes, set[Cell]]:
        """In `signs` every plain cell is covered. Gives the faces, and the cells in doubt."""
        faces, doubtful = np.where(signs == MINE, COVERED, signs).astype(np.uint8), set[Cell]()
        patches = self._patches(signs)
        plain = [cell for patch in patches for cell in patch]
        numbers = np.flatnonzero(np.isin(signs, list(DIGITS))).tolist()
        by_look, from_numbers = np.zeros((2, self.size.area))
        from_numbers[plain] = np.minimum(self.looks.distances(plain, numbers), 255)
        weighed = list(zip(patches, self._evidence(signs, patches, from_numbers), strict=True))
        covered, opened = np.flatnonzero(signs == FLAG).tolist(), list(numbers)
        for patch, odds in weighed:
            (covered if odds > 0 else opened).extend(patch * int(abs(odds) >= _SURE))
        near = [self.looks.distances(plain, others) + 2 for others in (opened, covered)]
        with np.errstate(invalid="ignore"):
            ratio = np.nan_to_num(np.log(near[0]) - np.log(near[1]), posinf=0, neginf=0)
        by_look[plain] = np.clip(3 * ratio, -6, 6)
        for patch, odds in weighed:
            odds += np.median(by_look[patch])
            faces[patch] = COVERED if odds > 0 else BLANK
            against = np.sign(odds) * (by_look[patch] + self.odds[patch]) < -_SURE
            against |= (
                (odds > 0) & (from_numbers[patch] < SAME_GROUND / 2) & (self.odds[patch] < -1.5)
            )
            doubtful.update(np.array(patch)[against | (abs(odds) < _SURE)].tolist())
        return faces.tobytes(), doubtful

    def _patches(self, signs: Array) -> list[list[Cell]]:
        left = set(np.flatnonzero(signs == COVERED).tolist())
        patches = [[cell] for cell in left & self.loose]
        left -= self.loose
        while left:
            patch = [left.pop()]
            for cell in patch:
                patch += (touching := left.intersection(self.size.neighbours(cell)))
                left -= touching
            patches.append(patch)
        return patches

    def _evidence(self, signs: Array, patches: list[list[Cell]], from_numbers: Array) -> Array:
        """Where no number needs one patch to be covered, some may need those that look like it."""
        grounds = np.array([np.median(self.looks.grounds[patch], axis=0) for patch in patches])
        evidence = np.array([self._by_the_rules(signs, patch) for patch in patches], float)
        # If the grounds differ, the one nearest to the numbers' is likely to be open.
        far = np.log([np.median(from_numbers[patch]) + 3 for patch in patches])
        far = np.minimum(far - far.min(initial=9), 2)
        evidence += 4 * far - 1.5 * far.max(initial=0)
        for alike in grouped(
            sorted(range(len(patches)), key=lambda at: -len(patches[at])),
            lambda others, one: apart(grounds[others], grounds[one]) < SAME_GROUND,
        ):
            together = self._by_the_rules(signs, [cell for at in alike for cell in patches[at]])
            for at in alike:
                evidence[at] += together + np.median(self.odds[patches[at]])
        return evidence

    def _by_the_rules(self, signs: Array, patch: list[Cell]) -> float:
        size, own = self.size, set(patch)
        if len(patch) == size.area:
            return _STRONG
        border = size.near(patch) - own
        numbers = [cell for cell in border - self.at_the_edge if signs[cell] in DIGITS]
        short = sum(
            signs[number] - BLANK
            > sum(signs[c] not in DIGITS for c in set(size.neighbours(number)) - own)
            for number in numbers
        )
        marked = sum(_BESIDE_A_MARK.get(signs[cell], 0) for cell in border)
        # One misread number must not outweigh many that have no need of the patch.
        odds = 3 * short + marked - (len(numbers) - short) / (5 if short or marked else 3)
        return max(min(float(odds), _STRONG), -_STRONG)
