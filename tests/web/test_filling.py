"""The page chooses the font at which the field fills the window."""

import pytest

from tests.support.serving import server
from tests.web.tab import PHONE, Tab


def field_box(tab):
    """The left, top, right and bottom of the covered field, in pixels."""
    rows = tab.screen.screen.buffer
    green = [(x, y) for y in rows for x in rows[y] if rows[y][x].bg in ("4c9240", "45863a")]
    xs, ys = zip(*green or [(0, 0)], strict=True)
    return *tab.pixel(min(xs) - 0.5, min(ys) - 0.5), *tab.pixel(max(xs) + 0.5, max(ys) + 0.5)


def test_expert_fills_a_laptop_and_is_centred(chromium):
    with server() as served:
        tab = Tab(chromium, served.url, viewport={"width": 1366, "height": 768})
        tab.begin()
        tab.until(lambda: field_box(tab)[2] - field_box(tab)[0] >= 0.85 * 1366)
        left, _top, right, _bottom = field_box(tab)
        assert abs(left - (1366 - right)) <= 20
        assert tab.errors == []


@pytest.mark.long
def test_a_link_opens_today_and_beginner_fits_a_sideways_phone(chromium):
    with server() as served:
        sideways = PHONE | {"viewport": {"width": 844, "height": 390}}
        tab = Tab(chromium, f"{served.url}/?today", first="not played yet", **sideways)
        tab.page.keyboard.press("Escape")
        tab.sees("you lose")
        left, top, right, bottom = field_box(tab)
        (x0, y0), (x1, y1) = tab.pixel(0, 0), tab.pixel(1, 1)
        assert (round((right - left) / (x1 - x0)), round((bottom - top) / (y1 - y0))) == (45, 18)
