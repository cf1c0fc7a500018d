"""Compares the cells of one picture, in which those that mean the same look the same."""

from collections.abc import Callable, Iterable

import numpy as np

from fiorito.game.shape import Cell
from fiorito.screenshots.network import MARGIN, Array

_SAME_SIGN = 0.33
"""Two signs are the same if they differ by less than this share of the stronger one."""
SAME_GROUND, _FAINT = 11, 20
"""These are in levels of colour. Every sign stands out from its ground by more than the second."""
_SAMPLED = 100


def sample(cells: list[Cell]) -> Array:
    return np.array(cells[:: len(cells) // _SAMPLED + 1], int)


def apart(looks: Array, look: Array) -> Array:
    distances: Array = np.sqrt(((looks - look) ** 2).mean(axis=-1))
    return distances


def grouped(items: Iterable[int], are_alike: Callable[[Array, int], Array]) -> list[Array]:
    left, groups = np.fromiter(items, int), []
    while len(left):
        alike = are_alike(left, left[0])
        groups.append(left[alike])
        left = left[~alike]
    return groups


class Looks:
    def __init__(self, tiles: Array) -> None:
        inner = tiles[:, :, MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.float32)
        coarse = inner.reshape(-1, 9, 2, 9, 2, 3).mean(axis=(2, 4))
        self.grounds = coarse[:, [0, 1, 7, 8]][:, :, [0, 1, 7, 8]].reshape(len(coarse), -1)
        """No sign reaches the corners of its cell, so they show its ground."""
        # A sign is in the middle, and keeps its outline on a ground of any shade.
        middles = coarse[:, 2:7, 2:7]
        self._signs = (middles - middles.mean((1, 2), keepdims=True)).reshape(len(coarse), -1)
        self._strengths = apart(self._signs, np.zeros(1))

    def groups(self, cells: Iterable[Cell]) -> list[Array]:
        """Groups the cells by their signs. All that have none are alike."""

        def are_alike(others: Array, cell: Cell) -> Array:
            stronger = np.maximum(self._strengths[others], self._strengths[cell])
            alike: Array = apart(self._signs[others], self._signs[cell]) < _SAME_SIGN * stronger + 1
            return alike

        return grouped(cells, are_alike)

    def like_many_of(self, cells: list[Cell]) -> Array:
        """Says of every cell whether a quarter of these show the same."""
        alike = np.zeros(len(self._signs))
        for cell in (some := sample(cells)):
            alike += np.abs(self._signs - self._signs[cell]).max(axis=1) < _FAINT
        return alike > max(len(some) / 4, 3)

    def fainter_than(self, cells: list[Cell]) -> Array:
        """Says of every cell whether its sign has under half the usual strength of theirs."""
        fainter: Array = self._strengths < (np.median(self._strengths[cells]) / 2 if cells else 0)
        return fainter

    def odd_among(self, cells: list[Cell]) -> Array:
        """Gives those whose sign has the outline of no other, in any colour."""
        outlines = self._signs / (np.linalg.norm(self._signs, axis=1, keepdims=True) + 1e-6)
        own, others = np.array(cells), sample(cells)
        likeness = np.abs(outlines[own] @ outlines[others].T) * (own[:, None] != others)
        odd: Array = own[likeness.max(axis=1) < 0.6]
        return odd

    def distances(self, cells: list[Cell], others: list[Cell]) -> Array:
        """Gives how far each cell's ground is from the nearest of the others', if there is one."""
        own, some = self.grounds[cells].astype(float), self.grounds[sample(others)].astype(float)
        squares = (own**2).sum(axis=1)[:, None] - 2 * own @ some.T + (some**2).sum(axis=1)
        squares[np.equal.outer(cells, sample(others))] = np.inf
        found: Array = np.sqrt(np.abs(squares.min(axis=1, initial=np.inf)) / own.shape[1])
        return found
