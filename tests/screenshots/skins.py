"""Makes up Minesweeper skins, and draws screenshots in them."""

import colorsys
import io
import string

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from fiorito.screenshots.picture import Lines
from tests.screenshots import signs

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (240, 10, 10)
_USUAL_INKS = [
    (90, 90, 90),
    (0, 0, 255),
    (0, 128, 0),
    RED,
    (0, 0, 128),
    (128, 0, 0),
    (0, 128, 128),
    BLACK,
    (128,) * 3,
]


def mixed(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def any_colour(chance, darkest=0.1, lightest=1.0):
    saturation = chance.choice([0, chance.uniform(0, 0.25), chance.random()])
    rgb = colorsys.hsv_to_rgb(chance.random(), saturation, chance.uniform(darkest, lightest))
    return tuple(round(255 * part) for part in rgb)


def _light(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def legible(ink, ground):
    while abs(_light(ink) - _light(ground)) < 55:
        ink = mixed(ink, BLACK if _light(ground) > 120 else WHITE, 0.2)
    return ink


class Skin:
    def __init__(self, chance):
        self._chance, between, self._tiles = chance, chance.uniform, {}
        self.width = self.height = chance.choice(
            [16, chance.randint(14, 26), chance.randint(20, 56)]
        )
        if chance.random() < 0.15:
            self.width = round(self.height * between(0.75, 1.5))
        self.style = chance.choice(
            ["bevel", "bevel", "bevel", "lines", "gaps", "gaps", "chequers", "chequers", "gloss"]
        )
        self.is_dark = chance.random() < 0.25
        self.open = (
            any_colour(chance, 0.08, 0.4)
            if self.is_dark
            else mixed(any_colour(chance, 0.7), (200,) * 3, 0.4)
        )
        self.covered = any_colour(chance, 0.25)
        if self.style == "bevel" and chance.random() < 0.7:
            self.covered = mixed(
                self.open, chance.choice([WHITE, BLACK]), chance.choice([0, between(0, 0.12)])
            )
        while self.style != "bevel" and np.abs(np.subtract(self.covered, self.open)).max() < 25:
            self.covered = any_colour(chance, 0.25)
        toward = BLACK if _light(self.open) > 60 and chance.random() < 0.75 else WHITE
        self.line = mixed(self.open, toward, between(0.15, 0.9 if self.style != "bevel" else 0.45))
        if self.style == "gaps":
            self.line = chance.choice(
                [legible(any_colour(chance), self.covered), mixed(self.open, toward, 0.3)]
            )
        self._has_chequers = self.style == "chequers" or (
            self.style == "bevel" and chance.random() < 0.2
        )
        self._gap = max(
            round(self.height * between(0.02, 0.14 if self.style == "gaps" else 0.07)), 1
        )
        self._bevel = max(round(self.height * between(0.05, 0.16)), 1)
        self._shine, self._shade = between(0.25, 1), between(0.2, 0.55)
        self._round, self._chequer = chance.choice([0, between(0, 0.25)]), between(0.025, 0.1)
        self._lines_all_over, self._sunken = chance.random() < 0.4, chance.random() < 0.15
        self._textures = {
            is_covered: signs.texture(chance) if chance.random() < share else []
            for is_covered, share in ((True, 0.8 if self.style == "gloss" else 0.3), (False, 0.15))
        }
        self._highlight = chance.choice([None, any_colour(chance)])
        self._choose_signs()

    def _choose_signs(self):
        chance, between = self._chance, self._chance.uniform
        palette, plain = chance.random(), any_colour(chance)
        inks = [mixed(ink, any_colour(chance), between(0, 0.35)) for ink in _USUAL_INKS]
        if palette > 0.55:
            inks = [plain if palette > 0.8 else any_colour(chance) for _digit in range(9)]
        self._grounds = {}
        if chance.random() < 0.15:
            self._grounds = {d: mixed(self.open, any_colour(chance, 0.6), 0.6) for d in "12345678"}
        masks = signs.digits(chance)
        self._signs = {
            d: [(masks[d], legible(ink, self._grounds.get(d, self.open)))]
            for d, ink in zip("012345678", inks, strict=True)
        }
        self._signs["0"] *= chance.random() < 0.04
        stark = legible(chance.choice([BLACK, WHITE, plain]), self.covered)
        cloth = chance.choice(
            [mixed(RED, any_colour(chance), between(0, 0.3))] * 3 + [stark, plain]
        )
        cloth = cloth if np.abs(np.subtract(cloth, self.covered)).max() > 70 else stark
        self._signs["F"] = signs.flag(
            chance, cloth, chance.choice([cloth, stark, BLACK, (200,) * 3])
        )
        self._signs["?"] = [(masks["?"], stark)]
        if chance.random() < 0.17:
            self._signs["?"] = signs.doubted_flag(chance, masks["?"], stark)
        self._grounds["*"] = chance.choice([self.open, self.open, self.covered, any_colour(chance)])
        self._grounds["!"] = chance.choice([RED, any_colour(chance)])
        for sign in "*!":
            body = legible(chance.choice([BLACK, BLACK, any_colour(chance)]), self._grounds[sign])
            self._signs[sign] = signs.mine(chance, body, chance.choice([WHITE, WHITE, RED, plain]))
        crossed = chance.choice([self._signs["*"], self._signs["F"], []])
        self._signs["x"] = crossed + signs.cross(chance, legible(RED, self.open))
        self._tall = between(0.42, 0.8) if self.height < 24 else between(0.3, 0.85)
        self._wide, self._sign_size = between(0.8, 1.35), between(0.45, 0.95)
        self._shadow = (chance.random() < 0.15) * between(0.02, 0.06)
        self._off = between(-0.06, 0.06), between(-0.06, 0.06)

    def _is_covered(self, face):
        return face in "HF?" or self._grounds.get(face) == self.covered != self.open

    def _ground(self, face, is_odd, is_hovered):
        is_covered = self._is_covered(face)
        colour = self.covered if is_covered else self._grounds.get(face, self.open)
        colour = mixed(colour, WHITE, 0.25 * is_hovered)
        if is_hovered and face in "12345678":
            colour = self._highlight or colour
        w, h, gap = 2 * self.width, 2 * self.height, 2 * self._gap
        tile = Image.new("RGB", (w, h), self.line)
        pen = ImageDraw.Draw(tile)
        if self._has_chequers and not (self.style == "bevel" and is_covered):
            away = BLACK if _light(colour) > 90 else WHITE
            pen.rectangle((0, 0, w, h), mixed(colour, away, self._chequer * is_odd))
            return tile
        inset = gap * (self.style != "bevel" or not is_covered or self._lines_all_over)
        radius = round(h * self._round) * (self.style in ("gaps", "gloss"))
        low, high = (inset // 2,) * 2 if self.style == "gaps" else (inset, 0)
        box = left, top, right, bottom = low, low, w - high - 1, h - high - 1
        pen.rounded_rectangle(box, radius, colour)
        if self.style in ("bevel", "gloss") and (is_covered or self._sunken):
            edge = 2 * self._bevel if is_covered else 2
            light, dark = mixed(colour, WHITE, self._shine), mixed(colour, BLACK, self._shade)
            light, dark = (light, dark) if is_covered else (dark, light)
            pen.rectangle(box, dark)
            pen.polygon([(left, top), (right, top), (left, bottom)], light)
            pen.rectangle((left + edge, top + edge, right - edge, bottom - edge), colour)
        if self.style == "gloss" and is_covered:
            sheen = Image.linear_gradient("L").rotate(180).resize((w, h))
            tile.paste(WHITE, mask=sheen.point(lambda value: value * self._shine * 0.5))
            tile = tile.filter(ImageFilter.GaussianBlur(1))
        return tile

    def tile(self, face, is_odd, is_hovered=False):
        if (key := (face, is_odd and self._has_chequers, is_hovered)) not in self._tiles:
            tile = self._ground(*key)
            for mask, colour in self._textures[self._is_covered(face)]:
                tile.paste(colour, mask=mask.resize(tile.size, Image.BILINEAR))
            for mask, colour in self._signs.get(face, ()):
                is_text = face in "012345678?" and mask.size != (signs.SIDE,) * 2
                high = min(tile.size) * (self._tall if is_text else self._sign_size)
                wide = min(
                    high * mask.width / mask.height * (self._wide if is_text else 1),
                    tile.width * 0.85,
                )
                mask = mask.resize((max(round(wide), 2), round(high)), Image.BILINEAR)
                x = (tile.width - mask.width) / 2 + self._off[0] * tile.width
                y = (tile.height - mask.height) / 2 + self._off[1] * tile.height
                if self._shadow:
                    reach = round(self._shadow * tile.height)
                    faint = mask.filter(ImageFilter.BoxBlur(1)).point(lambda value: value // 2)
                    tile.paste(BLACK, (round(x) + reach, round(y) + reach), faint)
                is_lit = is_hovered and self._highlight and face in "12345678"
                ink = legible(colour, self._highlight) if is_lit else colour
                tile.paste(ink, (round(x), round(y)), mask)
            if is_hovered and self._chance.random() < 0.2:
                for x, bracket in ((0.1, "["), (0.7, "]")):
                    mask = signs.lettered(bracket, signs.fonts()[0]).resize(
                        (tile.width // 6, tile.height * 2 // 3)
                    )
                    tile.paste(
                        self._signs["?"][0][1], (round(x * tile.width), tile.height // 6), mask
                    )
            elif is_hovered and self._chance.random() < 0.4:
                ImageDraw.Draw(tile).rectangle(
                    (1, 1, tile.width - 2, tile.height - 2), None, any_colour(self._chance), 3
                )
            self._tiles[key] = tile.reduce(2)
        return self._tiles[key]


def clutter(image, chance, pitch, count):
    """Draws what else a screen holds: panels, buttons, lines of text and icons."""
    pen = ImageDraw.Draw(image)
    for _thing in range(count):
        x, y = chance.randint(-pitch, image.width), chance.randint(-pitch, image.height)
        box = x, y, x + pitch * chance.uniform(0.6, 9), y + pitch * chance.uniform(0.6, 3)
        if (kind := chance.random()) < 0.35:
            pen.rectangle(
                box,
                chance.choice([None, any_colour(chance)]),
                any_colour(chance),
                chance.randint(1, 3),
            )
        elif kind < 0.45:
            pen.ellipse((x, y, x + pitch * 1.3, y + pitch * 1.3), any_colour(chance), BLACK)
        else:
            letters = chance.choice([string.ascii_letters + " " * 9, string.digits + " :"])
            text = "\n".join(
                "".join(chance.choices(letters, k=chance.randint(2, 14)))
                for _ in range(chance.randint(1, 3))
            )
            size = max(round(pitch * chance.uniform(0.3, 1.3) / 3) * 3, 9)
            pen.text(
                (x, y),
                text,
                any_colour(chance),
                signs.font(chance.choice(signs.fonts()[::9]), size),
            )


def _outline_the_covered(field, rows, skin, chance):
    """Covered ground may have an edge of its own, or cast a shadow."""
    faces = bytes(255 * (face in "HF?") for line in rows for face in line)
    covered = Image.frombytes("L", (len(rows[0]), len(rows)), faces)
    covered = covered.resize(field.size, Image.NEAREST)
    wider = covered.filter(ImageFilter.BoxBlur(max(skin.height * chance.uniform(0.04, 0.14), 1)))
    edge = ImageChops.subtract(wider, covered, chance.choice([1, 0.1]))
    field.paste(mixed(skin.covered, BLACK, chance.uniform(0.15, 0.7)), mask=edge)


def _draw_over(field, pitch, chance):
    """People ring the place that they ask about, and leave the mouse's pointer on the field."""
    pen, between = ImageDraw.Draw(field), chance.uniform
    x, y, reach = between(0, field.width), between(0, field.height), pitch * between(0.7, 3)
    ink, width = chance.choice([RED, any_colour(chance)]), round(pitch * between(0.06, 0.16))
    pen.ellipse((x - reach, y - reach * between(0.6, 1.4), x + reach, y + reach), None, ink, width)
    x, y, side = between(0, field.width), between(0, field.height), pitch * between(0.3, 0.9)
    pointer = [
        (x, y),
        (x, y + side),
        (x + 0.3 * side, y + 0.75 * side),
        (x + 0.7 * side, y + 0.7 * side),
    ]
    pen.polygon(pointer, *chance.sample([BLACK, WHITE], 2))


def screenshot(skin, rows, chance, size=None):
    """Gives the picture, its columns and its rows. `!` is the fatal mine, and `x` a wrong flag."""
    w, h, between = skin.width, skin.height, chance.uniform
    inner = len(rows[0]) * w, len(rows) * h
    size = size or (inner[0] + 4 * w, inner[1] + 4 * h)
    x, y = ((whole - part) // 2 for whole, part in zip(size, inner, strict=True))
    around = chance.choice([skin.open, skin.covered, skin.line, any_colour(chance), WHITE])
    image = Image.new(
        "RGB", size, skin.line if skin.style == "gaps" and chance.random() < 0.7 else around
    )
    clutter(image, chance, h, chance.choice([0, 6, 16]) * max(size[0] // 500, 1))
    pen, reaches = (
        ImageDraw.Draw(image),
        [between(0, 1.3) for _frame in range(chance.randint(0, 4))],
    )
    for reach in sorted(reaches, reverse=True):
        left, top, right, bottom = (
            x - reach * w,
            y - reach * h,
            x + inner[0] + reach * w,
            y + inner[1] + reach * h,
        )
        shades = [
            chance.choice([around, WHITE, skin.line, skin.covered, any_colour(chance)])
            for _ in "ab"
        ]
        pen.rectangle((left, top, right, bottom), shades[0])
        if chance.random() < 0.4:
            pen.polygon(
                [(left, top), (right, top), (x + inner[0], y), (x, y + inner[1]), (left, bottom)],
                shades[1],
            )
    field = Image.new("RGB", inner)
    for row, line in enumerate(rows):
        for column, face in enumerate(line):
            field.paste(
                skin.tile(face, (row + column) % 2, chance.random() < 0.02), (column * w, row * h)
            )
    if chance.random() < (0.6 if skin.style == "chequers" else 0.15):
        _outline_the_covered(field, rows, skin, chance)
    if skin.style == "gloss" or chance.random() < 0.1:
        slope = Image.linear_gradient("L").rotate(chance.choice([0, 90, 180])).resize(inner)
        field.paste(chance.choice([WHITE, BLACK]), mask=slope.point(lambda value: value * 0.4))
    if chance.random() < 0.06:  # A lost game may be faded.
        field = Image.blend(field, Image.new("RGB", inner, around), 0.4)
    if chance.random() < 0.12:
        _draw_over(field, h, chance)
    image.paste(field, (x, y))
    return image, Lines(x, w, len(rows[0])), Lines(y, h, len(rows))


def through_a_chat(image, scale, quality, resampling=Image.BICUBIC):
    image = image.resize((round(image.width * scale), round(image.height * scale)), resampling)
    if quality:
        image.save(file := io.BytesIO(), "JPEG", quality=quality)
        return Image.open(file).convert("RGB")
    return image
