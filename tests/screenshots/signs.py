"""Draws digits, flags and mines at random. Each is a few layers: a mask, and a colour for it."""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 64
_FONTS = Path("/usr/share/fonts")


@cache
def fonts():
    """Bold ones are listed again, since games prefer them."""
    left_out = (
        "italic",
        "oblique",
        "thin",
        "hair",
        "light",
        "symbol",
        "d050",
        "z003",
        "math",
        "noto",
    )
    found = [
        p
        for p in sorted(_FONTS.rglob("*.[ot]tf"))
        if not any(w in p.name.lower() for w in left_out)
    ]
    return found + [path for path in found if "Bold" in path.name or "Black" in path.name]


@cache
def font(path, size):
    return ImageFont.truetype(path, size)


@cache
def _named(name):
    return next(_FONTS.rglob(name))


def _canvas():
    mask = Image.new("L", (SIDE, SIDE))
    return mask, ImageDraw.Draw(mask)


def _at(points):
    return [(x * SIDE, y * SIDE) for x, y in points]


@cache
def lettered(text, path, size=48, smooth=True):
    mask, pen = _canvas()
    pen.fontmode = "L" if smooth else "1"
    pen.text((SIDE / 2, SIDE / 2), text, 255, font(path, size), anchor="mm")
    mask = mask.crop(mask.getbbox())
    return mask if smooth else mask.resize((5 * mask.width, 5 * mask.height), Image.NEAREST)


def _strokes(digit, cut, variant):
    """`cut` takes off the corners, as a pixel font does."""
    a, b, up, down = cut, 1 - cut, 0.5 - cut * 0.7, 0.5 + cut * 0.7
    lower = [(b, 0.5), (1, down), (1, b), (b, 1)]
    upper = [(b, 0), (1, a), (1, up), (b, 0.5)]
    ring = [(b, 0), (a, 0), (0, a), (0, b), (a, 1), (b, 1), (1, b), (1, a), (b, 0)]
    return {
        "1": [
            [(0.15, 0.25 * variant[0]), (0.5, 0), (0.5, 1)],
            *[[(0.1, 1), (0.9, 1)]] * variant[1],
        ],
        "2": [
            [
                (0, a),
                (a, 0),
                *upper[:3],
                *([] if variant[2] else [(b, 0.5), (a, 0.5)]),
                (0, 0.8 if variant[2] else down),
                (0, 1),
                (1, 1),
            ]
        ],
        "3": [[(0, 0), *upper, (0.35 * variant[0], 0.5)], [*lower, (0, 1)]],
        "4": [
            [(0.3 * variant[0], 0), (0, 0.5), (1, 0.5)],
            [(1 - 0.25 * variant[2], 0), (1 - 0.25 * variant[2], 1)],
        ],
        "5": [[(1, 0), (0, 0), (0, 0.5), *lower, (0, 1)]],
        "6": [[*ring[:6], *lower[::-1], (0, 0.5)]],
        "7": [[(0, 0), (1, 0), (1, 0.25), (1 - 0.55 * variant[2], 1)]],
        "8": [
            [
                (a, 0.5),
                (0, up),
                (0, a),
                (a, 0),
                *upper,
                (a, 0.5),
                (0, down),
                (0, b),
                (a, 1),
                *lower[::-1],
            ]
        ],
        "0": [ring],
    }[digit]


def _stroked(digit, cut, variant, thick, wide):
    mask, pen = _canvas()
    for line in _strokes(digit, cut, variant):
        points = [(12 + 40 * x * wide, 12 + 40 * y) for x, y in line]
        for (x, y), (to_x, to_y) in pairwise(points):
            for step in range(13):
                cx, cy = x + (to_x - x) * step / 12, y + (to_y - y) * step / 12
                pen.rectangle((cx - thick[0], cy - thick[1], cx + thick[0], cy + thick[1]), 255)
    return mask.crop(mask.getbbox())


def digits(chance):
    """Gives a mask for each digit and for the question mark, all in one style."""
    style, path = chance.random(), chance.choice(fonts())
    size = chance.randint(9, 16) if style < 0.15 else 48
    found = {sign: lettered(sign, path, size, size > 16) for sign in "012345678?"}
    if style > 0.65:
        cut, variant = chance.choice([0, 0.1, 0.15, 0.2]), [chance.random() < 0.7 for _ in range(3)]
        thick = chance.uniform(2, 5.5)
        thick, wide = (thick * chance.uniform(1, 1.6), thick), chance.uniform(0.5, 0.95)
        found |= {sign: _stroked(sign, cut, variant, thick, wide) for sign in "012345678"}
    elif style < 0.25 and chance.random() < 0.5:
        found = {sign: _fatter(mask) for sign, mask in found.items()}
    return found


def _fatter(mask):
    wider = Image.new("L", (mask.width + 4, mask.height + 4))
    wider.paste(mask, (2, 2))
    return wider.filter(ImageFilter.MaxFilter(5))


def flag(chance, cloth_colour, pole_colour, may_turn=True):
    if chance.random() < 0.08:
        return [(lettered(chance.choice("⚑⚑⚐"), _named("DejaVuSans.ttf")), cloth_colour)]
    (pole, pole_pen), (cloth, cloth_pen), between = _canvas(), _canvas(), chance.uniform
    x, lean = between(0.08, 0.5 if may_turn else 0.25), chance.choice([0, 0, between(-0.15, 0.15)])
    low, tip, top = between(0.45, 0.7), between(0.8, 1), between(0, 0.1)
    pole_pen.line(_at([(x + lean, 0.03), (x, 1)]), 255, round(between(3, 10)))
    if (foot := chance.random()) < 0.4 and may_turn:
        pole_pen.polygon(
            _at([(x - 0.42, 1), (x - 0.42, 0.85), (x, 0.68), (x + 0.42, 0.85), (x + 0.42, 1)]), 255
        )
    elif foot < 0.65:
        pole_pen.ellipse(
            _at([(x - between(0.1, 0.3), between(0.78, 0.9)), (x + between(0.1, 0.3), 1.05)]), 255
        )
    wave, notch = between(-0.1, 0.1), chance.choice([0, 0, 0.2])
    edge = [(tip, between(0.25, 0.45))]
    if chance.random() < 0.4:
        middle = (x + tip) / 2
        edge = [
            (middle, top + wave),
            (tip, top + 0.08),
            (tip - notch, low / 2),
            (tip, low),
            (middle, low + wave),
        ]
    cloth_pen.polygon(_at([(x + lean - 0.04, top), *edge, (x - 0.04, low)]), 255)
    layers = [(pole, pole_colour), (cloth, cloth_colour)]
    if may_turn and chance.random() < 0.45:
        return [(mask.transpose(Image.FLIP_LEFT_RIGHT), colour) for mask, colour in layers]
    return layers


def doubted_flag(chance, question, colour):
    mark = _canvas()[0]
    wide, high = chance.randint(16, 24), chance.randint(24, 34)
    mark.paste(question.resize((wide, high)), (SIDE - wide - chance.randint(0, 8), SIDE - high))
    while (layers := flag(chance, colour, colour, may_turn=False))[0][0].size != mark.size:
        pass
    return [*layers, (mark, colour)]


def mine(chance, colour, other_colour):
    if chance.random() < 0.2:
        return [(lettered(chance.choice("✿❀✹✱☀✺●☢*✶✷✸★◆☠❁⚘✦"), _named("DejaVuSans.ttf")), colour)]
    (body, pen), (shine, shine_pen), between = _canvas(), _canvas(), chance.uniform
    radius, spikes = between(0.26, 0.42), chance.choice([0, 0, 4, 5, 6, 6, 8, 8, 8, 12])
    pen.ellipse(_at([(0.5 - radius,) * 2, (0.5 + radius,) * 2]), 255)
    turn, width, short = (
        chance.choice([0, 0, math.pi / 2, between(0, 1)]),
        round(between(3, 12)),
        between(0.8, 1),
    )
    is_pointed = chance.random() < 0.35
    for spike in range(spikes):
        angle, reach = turn + 2 * math.pi * spike / spikes, 0.5 * (short if spike % 2 else 1)
        end = 0.5 + reach * math.cos(angle), 0.5 + reach * math.sin(angle)
        if is_pointed:
            across = 0.6 * radius * math.sin(angle), -0.6 * radius * math.cos(angle)
            pen.polygon(
                _at([end, *((0.5 + s * across[0], 0.5 + s * across[1]) for s in (1, -1))]), 255
            )
        else:
            pen.line(_at([(0.5, 0.5), end]), 255, width)
    if not spikes and chance.random() < 0.5:
        pen.line(_at([(0.5, 0.5), (0.8, 0.15), (0.95, 0.1)]), 255, 7)
    middle, size = chance.choice([0.4, 0.4, 0.5]), between(0.03, 0.16)
    shine_pen.ellipse(
        _at([(middle - size,) * 2, (middle + size,) * 2]), 255 * (chance.random() < 0.7)
    )
    return [
        (body, colour),
        (shine.filter(ImageFilter.BoxBlur(chance.choice([0, 6]))), other_colour),
    ]


def texture(chance):
    """Gives a light and a dark layer for a cell's ground: a sheen, a shadow or a grain."""
    between, layers = chance.uniform, []
    for colour in ((255, 255, 255), (0, 0, 0)):
        mask, pen = _canvas()
        if (kind := chance.random()) < 0.2:
            side = chance.choice([3, 5, 8, 16, 32])
            grain = Image.frombytes("L", (side, side), chance.randbytes(side * side))
            mask = grain.resize(mask.size, Image.BICUBIC)
        elif kind < 0.35:
            mask = Image.radial_gradient("L").resize(mask.size)
        elif kind < 0.5:
            mask = Image.linear_gradient("L").rotate(90 * chance.randrange(4)).resize(mask.size)
        elif kind < 0.65:
            inset = between(0.03, 0.25)
            pen.rectangle(_at([(inset,) * 2, (1 - inset,) * 2]), None, 255, chance.randint(2, 7))
        elif kind < 0.9:
            x, y, wide, high = between(0, 1), between(0, 1), between(0.3, 1), between(0.3, 1)
            box = _at([(x - wide, y - high), (x + wide, y + high)])
            pen.ellipse(box, chance.choice([255, None]), 255, chance.randint(4, 12))
        mask = mask.filter(ImageFilter.GaussianBlur(chance.choice([0, 1, 3, 6])))
        layers.append((Image.blend(_canvas()[0], mask, between(0.05, 0.33)), colour))
    return layers


def cross(chance, colour):
    mask, pen = _canvas()
    width = chance.randint(4, 12)
    pen.line((0, 0, SIDE, SIDE), 255, width)
    pen.line((0, SIDE, SIDE, 0), 255, width)
    return [(mask, colour)]
