"""Finds the field in a picture.

Windows of the picture whose edges repeat both across and down are the candidates. In each, the
network looks for cells. From the likeliest cell the grid then grows a line at a time, for as long
as the network takes the next line for cells, and is fitted to the edges again as it grows.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from fiorito.screenshots import network
from fiorito.screenshots.network import SIDE, Array
from fiorito.screenshots.picture import Lines, Picture

LEAST_LINES, MOST_LINES = 3, 100
_WINDOW, _STEP, _ALONG = 96, 48, 4
"""An edge is averaged over `_ALONG` pixels of its length, which takes out most noise."""
_PITCHES = np.arange(9, 30)
"""A larger pitch is found at a smaller halving."""
_HALF_EDGE = 6
"""A step of this many levels counts as half an edge, so a faint line nearly equals a strong one."""
_WINDOWS_A_HALVING, _MOST_GROWN, _MOST_NUDGES, _SAMPLED = 7, 6, 5, 6
_MOST_OBLONG, _HARMONICS = 1.7, np.arange(1, 5)


class Grid(NamedTuple):
    columns: Lines
    rows: Lines

    @property
    def cells(self) -> tuple[int, int]:
        return self.columns.cells, self.rows.cells

    def with_lines(self, axis: int, lines: Lines) -> "Grid":
        return Grid(self.columns, lines) if axis else Grid(lines, self.rows)

    def squared(self) -> Iterator["Grid"]:
        """Cells that are nearly square may be so. The longer side then has the better pitch."""
        axis = int(self.columns.cells > self.rows.cells)
        short, pitch = self[axis], self[1 - axis].pitch
        if 0.03 < abs(short.pitch / pitch - 1) < 0.2:
            middle = short.part((short.cells - 1) // 2, 1)
            yield self.with_lines(axis, Lines((middle.start + middle.end - pitch) / 2, pitch, 1))

    def holds(self, other: "Grid") -> bool:
        """An oblong grid may be a poor fit, so it holds only cells of its own shape."""
        is_square = abs(self.columns.pitch / self.rows.pitch - 1) < 0.03
        return all(
            own.start < (its.start + its.end) / 2 < own.end
            and (is_square or abs(own.pitch / its.pitch - 1) < 0.03)
            for own, its in zip(self, other, strict=True)
        )


class Found(NamedTuple):
    grid: Grid
    tiles: Array
    chances: Array
    """Both are by row and column."""

    @property
    def is_clean(self) -> bool:
        return bool(self.chances[..., 0].mean() < 0.03)

    @property
    def merit(self) -> float:
        """Other things on a screen come in grids too, but seldom with small numbers."""
        return float((1 - self.chances[..., 0]).sum() + 5 * self.chances[..., 3:8].sum())


def _edges(image: Image.Image, axis: int) -> Array:
    """Gives the strength of the edges that part columns, or rows, which run along the last axis."""
    colours = np.asarray(image.reduce((_ALONG, 1) if axis else (1, _ALONG)), np.int16)
    colours = colours.swapaxes(0, 1) if axis else colours
    steps = np.abs(np.diff(colours, axis=1, prepend=colours[:, :1]))
    step = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2]).astype(np.float32)
    strengths: Array = step / (step + _HALF_EDGE)
    return strengths


def _repeats(edges: Array) -> Array:
    """Gives, for each window, how strongly its edges repeat at each pitch."""
    bands, length = (
        max(-(-side // step), 2)
        for side, step in zip(edges.shape, (_STEP // _ALONG, _STEP), strict=True)
    )
    edges = np.pad(
        edges, ((0, bands * _STEP // _ALONG - len(edges)), (0, length * _STEP - edges.shape[1]))
    )
    sums = edges.reshape(bands, _STEP // _ALONG, -1).sum(axis=1)
    profiles = sliding_window_view(sums[1:] + sums[:-1], _WINDOW, axis=1)[:, ::_STEP]
    power = np.abs(np.fft.rfft(profiles - profiles.mean(axis=2, keepdims=True), 128)) ** 2
    # Slow changes are no grid, and the fastest ones differ from line to line.
    power *= np.minimum(np.arange(65) / 5, 1) ** 4 * np.cos(np.arange(65) * np.pi / 128) ** 2
    repeats: Array = np.maximum(np.fft.irfft(power)[..., _PITCHES], 0)
    return repeats


class _Halving:
    def __init__(self, picture: Picture, level: int) -> None:
        self._picture, self._scale = picture, 2**level
        self._edges = [_edges(picture.halvings[level], axis) for axis in (0, 1)]

    def windows(self) -> Iterator[Grid]:
        across, down = _repeats(self._edges[0]), _repeats(self._edges[1]).swapaxes(0, 1)
        oblong = np.abs(np.log(_PITCHES[:, None] / _PITCHES))
        weights = np.where(oblong < 0.09, 1, 0.5) * (oblong < np.log(_MOST_OBLONG))
        scores = across[..., :, None] * down[..., None, :] * weights.astype(np.float32)
        for _window in range(_WINDOWS_A_HALVING):
            y, x, wide, high = np.unravel_index(scores.argmax(), scores.shape)
            if not scores[y, x, wide, high]:
                return
            alike = np.s_[..., max(wide - 1, 0) : wide + 2, max(high - 1, 0) : high + 2]
            scores[alike] *= 0.5
            scores[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3][alike] = 0
            pitches = float(_PITCHES[wide]), float(_PITCHES[high])
            yield Grid(
                *(
                    Lines(
                        float(at * _STEP * self._scale), pitch * self._scale, round(_WINDOW / pitch)
                    )
                    for at, pitch in zip((x, y), pitches, strict=True)
                )
            )

    def fitted(self, grid: Grid, axis: int, is_rough: bool = False) -> Grid:
        """Takes the pitch at which the edges pile up best, and puts the lines where they do."""
        lines, other = grid[axis], grid[1 - axis]
        start, pitch = lines.start / self._scale, lines.pitch / self._scale
        first, last = (max(round(at / self._scale / _ALONG), 0) for at in (other.start, other.end))
        left = max(round(start - 0.2 * pitch), 0)
        edges = self._edges[axis][
            first : last + 1, left : round(start + (lines.cells + 0.2) * pitch) + 1
        ]
        if min(edges.shape) < 2:
            return grid
        profile, middle = edges.mean(axis=0) ** 2, lines.cells // 2
        places = np.arange(len(profile)) + left - (start + middle * pitch)
        spread = 1 if is_rough else 0.3 * pitch / lines.cells
        pitches = pitch + np.linspace(-spread, spread, 25)
        turns = 2j * np.pi * _HARMONICS / pitches[:, None]
        # Each harmonic is a power of the first, which spares most of the exponentials.
        first_wave = np.exp(-turns[:, :1, None] * places)
        harmonics = first_wave.repeat(len(_HARMONICS), axis=1).cumprod(axis=1)
        waves = harmonics @ (profile - profile.mean())
        best = (np.abs(waves) ** 2).sum(axis=1).argmax()
        shifts = np.linspace(-1, 1, 41) * pitch * (0.5 if is_rough else 0.2)
        piled = (np.exp(shifts[:, None] * turns[best]) @ (waves[best] / _HARMONICS)).real
        start += middle * (pitch - pitches[best]) + shifts[piled.argmax()]
        return grid.with_lines(
            axis, Lines(float(start * self._scale), float(pitches[best] * self._scale), lines.cells)
        )

    def seed(self, window: Grid) -> tuple[float, Grid]:
        """A column of digits has edges too, so the lines may really lie half a cell away."""
        grid = self.fitted(self.fitted(window, 0, is_rough=True), 1, is_rough=True)
        options = [
            Grid(
                *(
                    one._replace(
                        start=one.start + (one.cells // 2 - 1 + shift) * one.pitch, cells=2
                    )
                    for one, shift in zip(grid, (x, y), strict=True)
                )
            )
            for x in (0, -0.5)
            for y in (0, -0.5)
        ]
        tiles = np.stack([self._picture.tiles(*one) for one in options])
        likely = 1 - network.chances(tiles.reshape(-1, SIDE, SIDE, 3))[:, 0].reshape(-1, 4)
        best = likely.sum(axis=1).argmax()
        (y, x), (columns, rows) = divmod(int(likely[best].argmax()), 2), options[best]
        return float(likely[best].mean()), Grid(columns.part(x, 1), rows.part(y, 1))

    def _doubt(self, grid: Grid, axis: int, line: Lines) -> float:
        """Gives the chance that the line holds no cells."""
        overhang = max(-line.start, line.end - self._picture.size[axis])
        if overhang > 0.25 * line.pitch:
            return 1
        tiles = self._picture.tiles(*grid.with_lines(axis, line)).reshape(-1, SIDE, SIDE, 3)
        return float(network.chances(tiles[:: -(-len(tiles) // _SAMPLED)])[:, 0].mean())

    def grown(self, grid: Grid) -> Grid:
        for _nudge in range(_MOST_NUDGES):
            grid = self._spread(grid)
            if min(grid.cells) < LEAST_LINES or grid == (grid := self._nudged(grid)):
                break
        return grid

    def _spread(self, grid: Grid) -> Grid:
        before, ended = (0, 0), set[tuple[int, int]]()
        while before != (before := grid.cells) and max(before) <= MOST_LINES:
            for axis in (0, 1):
                for end in (end for end in (0, 1) if (axis, end) not in ended):
                    lines = grid[axis]
                    doubt = self._doubt(grid, axis, lines.part(lines.cells if end else -1, 1))
                    if doubt < 0.5:
                        grid = grid.with_lines(axis, lines.part(end - 1, lines.cells + 1))
                    elif doubt > 0.9 and min(grid.cells) > _SAMPLED:
                        ended.add((axis, end))
                if grid[axis].cells > max(before[axis], 4):
                    grid = self.fitted(grid, axis)
        return grid

    def _nudged(self, grid: Grid) -> Grid:
        """Faint lines give a poor pitch, and the next cells then lie a little off their place."""
        for axis, end, shift in product((0, 1), (0, 1), (-0.25, 0.25)):
            lines = grid[axis]
            line = lines.part((lines.cells if end else -1) + shift, 1)
            if self._doubt(grid, axis, line) < 0.15:
                start, stop = min(lines.start, line.start), max(lines.end, line.end)
                cells = lines.cells + 1
                return grid.with_lines(axis, Lines(start, (stop - start) / cells, cells))
        return grid


def _classified(picture: Picture, grid: Grid) -> Found:
    """A line that was taken early, on the word of a cell or two, may have to go again."""
    tiles = picture.tiles(*grid)
    chances = network.chances(tiles.reshape(-1, SIDE, SIDE, 3)).reshape(*tiles.shape[:2], -1)
    for axis in (0, 1):
        kept = np.flatnonzero(chances[..., 0].mean(axis=axis) < 0.5)
        part = np.arange(kept[0], kept[-1] + 1) if len(kept) else np.arange(1)
        grid = grid.with_lines(axis, grid[axis].part(int(part[0]), len(part)))
        tiles, chances = tiles.take(part, 1 - axis), chances.take(part, 1 - axis)
    return Found(grid, tiles, chances)


def find(picture: Picture) -> Found | None:
    """A sure seed grows at once, which spares the other windows of its field. The rest wait."""
    found: list[Found] = []
    waiting = []

    def is_wanted(grid: Grid) -> bool:
        is_known = any(one.is_clean and one.grid.holds(grid) for one in found)
        return not is_known and len(found) < _MOST_GROWN

    def grow(seed: Grid, halving: _Halving) -> None:
        grid = halving.grown(seed) if is_wanted(seed) else seed
        for one in [grid, *map(halving.grown, grid.squared() if grid != seed else ())]:
            if min(one.cells) >= LEAST_LINES:
                found.append(_classified(picture, one))

    for level in range(len(picture.halvings)):
        halving = _Halving(picture, level)
        windows = list(halving.windows())
        for window in filter(is_wanted, windows):
            likely, seed = halving.seed(window)
            if likely > 0.95 and len(found) < _MOST_GROWN // 2:
                grow(seed, halving)
            elif likely > 0.2:
                waiting.append((likely, seed, halving))
            elif not level and min(window.columns.pitch, window.rows.pitch) >= 2 * _PITCHES[0]:
                # The edges of small cells may repeat more strongly at every other cell.
                finer = Grid(*(Lines(one.start, one.pitch / 2, 2 * one.cells) for one in window))
                windows.append(finer)
    for _likely, seed, halving in sorted(waiting, key=lambda one: -one[0]):
        grow(seed, halving)
    return max(found, key=lambda one: one.merit, default=None)
