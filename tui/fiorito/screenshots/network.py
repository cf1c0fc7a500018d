"""A small neural network says what a tile shows. tests/screenshots/training.py made its weights.

It has seen our own skins and others drawn at random, and so knows no other program's art.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

Array: TypeAlias = np.ndarray[Any, Any]

CELL, MARGIN = 18, 3
SIDE = CELL + 2 * MARGIN
"""A tile is one cell and a little of its neighbours, at this many pixels a side."""
LABELS = "_H012345678F?*"
"""The first is no cell at all, and the last a mine that a lost game shows."""
WEIGHTS = Path(__file__).with_name("weights.npz")
_AT_ONCE = 128


@cache
def _layers() -> list[tuple[Array, Array]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def inputs(tiles: Array) -> Array:
    """Beside each colour is the root of its distance from the mean, which shows faint lines."""
    colours = tiles.astype(np.float32) / 255
    apart = colours - colours[:, MARGIN:-MARGIN, MARGIN:-MARGIN].mean((1, 2), keepdims=True)
    return np.concatenate([colours - 0.5, 2 * apart / np.sqrt(np.abs(apart) + 0.01)], axis=3)


def _convolved(image: Array, layer: tuple[Array, Array], stride: int = 1) -> Array:
    weights, bias = layer
    side, (count, high, wide, channels) = len(weights), image.shape
    padded = np.zeros((count, high + 2, wide + 2, channels), np.float32)  # np.pad is far slower.
    padded[:, 1:-1, 1:-1] = image
    windows = sliding_window_view(padded, (side, side), (1, 2))[:, ::stride, ::stride]
    found: Array = np.maximum(np.tensordot(windows, weights, ((4, 5, 3), (0, 1, 2))) + bias, 0)
    return found


def _halved(image: Array) -> Array:
    rows = np.maximum(image[:, ::2], image[:, 1::2])
    halved: Array = np.maximum(rows[:, :, ::2], rows[:, :, 1::2])
    return halved


def chances(tiles: Array) -> Array:
    """Gives each tile's chance of each label."""
    first, second, third, (hidden, hidden_bias), (last, last_bias) = _layers()
    scores = []
    for start in range(0, len(tiles), _AT_ONCE):
        image = _convolved(inputs(tiles[start : start + _AT_ONCE]), first, stride=2)
        image = _halved(_convolved(_halved(_convolved(image, second)), third))
        features = np.maximum(image.reshape(len(image), -1) @ hidden + hidden_bias, 0)
        scores.append(features @ last + last_bias)
    odds = np.exp((joined := np.concatenate(scores)) - joined.max(axis=1, keepdims=True))
    shares: Array = odds / odds.sum(axis=1, keepdims=True)
    return shares
