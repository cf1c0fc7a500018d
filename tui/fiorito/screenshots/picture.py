"""A picture at each halving of its size, from which a grid's tiles can be cut."""

import warnings
from collections.abc import Callable
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageOps

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.screenshots.network import CELL, MARGIN, SIDE, Array

MAX_MEGAPIXELS = 21
"""This is room for a 6K screen, and keeps the memory that a picture takes under 500 MB."""
_SMALLEST_SIDE, _LONGEST_SIDE = 24, 20_000
"""A thin picture is searched as if it were wider, so its length needs a limit of its own."""


class Lines(NamedTuple):
    """A grid's columns, or its rows, in the pixels of the whole picture."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: float, cells: int) -> "Lines":
        return Lines(self.start + first * self.pitch, self.pitch, cells)


def decode(data: bytes) -> Image.Image:
    return checked(lambda: Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP")))


def checked(opening: Callable[[], Image.Image]) -> Image.Image:
    """Pillow reads only the size at first, so a picture that is too large costs nothing."""
    too_large = _(
        "The picture is too large: the limit is {most} million pixels, and {side} on a side."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = opening()
            megapixels = image.width * image.height / 1_000_000
            if megapixels > MAX_MEGAPIXELS or max(image.size) > _LONGEST_SIDE:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return image if image.mode == "RGB" else image.convert("RGB")
    except Image.DecompressionBombError:
        raise FioritoError(too_large.format(most=MAX_MEGAPIXELS, side=_LONGEST_SIDE)) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise FioritoError(_("The picture is damaged, or cut short.")) from None


class Picture:
    def __init__(self, image: Image.Image) -> None:
        self.size, self.halvings = image.size, [image]
        while min(self.halvings[-1].size) >= 2 * _SMALLEST_SIDE:
            self.halvings.append(self.halvings[-1].reduce(2))

    def tiles(self, columns: Lines, rows: Lines) -> Array:
        """Gives them by row and column. Whatever lies outside the picture is black."""
        finest = min(columns.pitch, rows.pitch)
        level = max(min(floor(np.log2(finest / CELL)), len(self.halvings) - 1), 0)
        (left, right), (top, bottom) = (
            ((one.start - margin) / 2**level, (one.end + margin) / 2**level)
            for one in (columns, rows)
            for margin in [one.pitch * MARGIN / CELL]
        )
        x, y = floor(left), floor(top)
        cut = self.halvings[level].crop((x, y, ceil(right), ceil(bottom)))
        size = columns.cells * CELL + 2 * MARGIN, rows.cells * CELL + 2 * MARGIN
        scaled = cut.resize(
            size, Image.Resampling.BILINEAR, (left - x, top - y, right - x, bottom - y)
        )
        windows: Array = sliding_window_view(np.asarray(scaled), (SIDE, SIDE, 3))
        return windows[::CELL, ::CELL, 0]
