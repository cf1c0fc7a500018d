"""Paints a screen as a terminal would, into a picture. It needs the DejaVu fonts."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 12, 24
_FONT_SIZE, _BASELINE = 20, 19

# Fonts leave gaps between blocks and between lines, so terminals draw those themselves.
# A block is (left, top, right, bottom), in eighths of a character.
_BLOCKS = {
    "▀": (0, 0, 8, 4),
    "▔": (0, 0, 8, 1),
    "▐": (4, 0, 8, 8),
    "▕": (7, 0, 8, 8),
    **{block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: (0, 0, n + 1, 8) for n, block in enumerate("▏▎▍▌▋▊▉")},
}
_THICKNESS = {"LIGHT": 2, "HEAVY": 4}
_ARMS = {
    "LEFT": "l",
    "RIGHT": "r",
    "UP": "u",
    "DOWN": "d",
    "HORIZONTAL": "lr",
    "VERTICAL": "ud",
}


def paint(strips):
    picture = Image.new("RGB", (strips[0].cell_length * WIDTH, len(strips) * HEIGHT))
    pen = ImageDraw.Draw(picture)
    characters = [
        (x * WIDTH, y * HEIGHT, character, style)
        for y, strip in enumerate(strips)
        for x, (character, style) in enumerate((c, part.style) for part in strip for c in part.text)
    ]
    # Every background comes first, because a symbol may spill into the next character.
    for x, y, _character, style in characters:
        _fill(pen, x, y, (0, 0, WIDTH, HEIGHT), style.bgcolor.get_truecolor())
    for x, y, character, style in characters:
        if character.isspace():
            continue
        ink = style.color.get_truecolor()
        if shapes := _shapes(character):
            for shape in shapes:
                _fill(pen, x, y, shape, ink)
        else:
            pen.text((x, y + _BASELINE), character, ink, _font(bool(style.bold)), anchor="ls")
    return picture


def _fill(pen, x, y, shape, colour):
    left, top, right, bottom = shape
    pen.rectangle((x + left, y + top, x + right - 1, y + bottom - 1), colour)


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", _FONT_SIZE)


@cache
def _shapes(character):
    """Gives the rectangles of a block or a line. A line's Unicode name says which arms it has."""
    if block := _BLOCKS.get(character):
        sides = zip(block, (WIDTH, HEIGHT) * 2, strict=True)
        return [tuple(round(eighths * side / 8) for eighths, side in sides)]
    words = unicodedata.name(character, "").split()
    if words[:2] != ["BOX", "DRAWINGS"] or words[2] not in _THICKNESS:
        return []
    half = _THICKNESS[words[2]] // 2
    left, right = WIDTH // 2 - half, WIDTH // 2 + half
    top, bottom = HEIGHT // 2 - half, HEIGHT // 2 + half
    arms = {
        "l": (0, top, right, bottom),
        "r": (left, top, WIDTH, bottom),
        "u": (left, 0, right, bottom),
        "d": (left, top, right, HEIGHT),
    }
    return [arms[arm] for word in words for arm in _ARMS.get(word, "")]
