"""What is drawn on the field can be read, in every theme and with any number of colours."""

from itertools import combinations
from math import dist

import pytest
from textual.color import Color, rgb_to_lab

from fiorito.storage import themes as theme_files
from fiorito.storage.home import Home
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field import colours
from fiorito.ui.terminal import colour_depth, themes

THEMES = list(theme_files.paths(Home()))
HINTS = ("safe", "mine", "shared", "limited", "supposed")
HEATS = [f"heat-{n}" for n in range(1, 6)]
DIGITS = [f"number-{n}" for n in range(1, 9)]
everywhere = pytest.mark.parametrize(
    ("name", "depth"), [(name, depth) for name in THEMES for depth in (1 << 24, 256, 16)]
)


def fitted(name, depth):
    return colour_depth.fitted(themes.find(Home(), name), depth, ascii=False)


def style(theme, *parts):
    first, *others = (colours.style_of(part, theme) for part in parts)
    return sum(others, first)


def contrast(*pair):
    """The ratio that WCAG defines."""

    def luminance(colour):
        channels = colour.get_truecolor().normalized
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, pair))
    return (light + 0.05) / (dark + 0.05)


def legibility(style):
    return contrast(style.color, style.bgcolor)


def difference(theme, *parts):
    """The distance between two grounds in CIELAB, where 2 is just noticeable."""
    return dist(*(rgb_to_lab(Color.from_rich_color(style(theme, part).bgcolor)) for part in parts))


@everywhere
def test_the_coach_s_signs_read_as_text_does(name, depth):
    theme = fitted(name, depth)
    parts = ("clue", "limit", *HINTS, *HEATS)
    assert [part for part in parts if legibility(style(theme, part)) < 4.5] == []


@everywhere
def test_flags_and_flowers_stand_out_from_their_ground(name, depth):
    theme = fitted(name, depth)
    looks = [(mark.part,) for mark in MARKS.values()] + [(f"petal-{n}",) for n in (1, 2, 3)]
    looks += [(ground, "flag") for ground in ("covered", "covered-alt", "cursor-covered")]
    assert [look for look in looks if legibility(style(theme, *look)) < 3] == []


@everywhere
def test_hints_differ_from_the_field_and_from_each_other(name, depth):
    theme = fitted(name, depth)
    pairs = [*combinations((*HINTS, "covered", "open"), 2), ("clue", "limit"), ("limit", "open")]
    pairs.remove(("covered", "open"))
    assert [pair for pair in pairs if difference(theme, *pair) < 25] == []


@pytest.mark.parametrize("depth", [1 << 24, 256])
def test_in_contrast_lightness_alone_sets_hints_apart_from_covered_cells(depth):
    theme = fitted("contrast", depth)
    covered = style(theme, "covered-alt").bgcolor
    parts = (*HINTS, *HEATS, "fatal", "wrong", "found")
    assert [part for part in parts if contrast(style(theme, part).bgcolor, covered) < 3] == []


@everywhere
def test_dimmed_numbers_step_back_and_can_still_be_read(name, depth):
    theme = fitted(name, depth)
    lit = [style(theme, "open", digit) for digit in DIGITS]
    dim = [colours.dimmed(each, theme) for each in lit]
    assert min(map(legibility, dim)) >= 2.3
    assert sum(map(legibility, dim)) < 0.85 * sum(map(legibility, lit))


@pytest.mark.parametrize("name", THEMES)
def test_sixteen_colours_leave_the_field_and_the_odds_on_black(name):
    theme = fitted(name, 16)
    grounds = {style(theme, part).bgcolor.triplet.hex for part in ("covered", "open", *HEATS)}
    assert grounds == {"#000000"}
    assert len({style(theme, part).color for part in HEATS}) == len(HEATS)


def test_dimmed_covered_and_open_cells_stay_apart_in_greys():
    theme = fitted("prato", 256)
    grounds = [colours.dimmed(style(theme, part), theme).bgcolor for part in ("covered", "open")]
    assert contrast(*grounds) >= 3
