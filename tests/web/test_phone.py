import pytest

from tests.support.serving import server
from tests.web.tab import PHONE, Tab

UPRIGHT, SIDEWAYS = {"width": 500, "height": 900}, {"width": 780, "height": 330}
NARROW = {"width": 320, "height": 520}


def character(tab):
    """Its width and height in CSS pixels."""
    (left, top), (right, bottom) = tab.pixel(0, 0), tab.pixel(1, 1)
    return right - left, bottom - top


def tap(tab, words):
    tab.sees(words)
    tab.page.wait_for_timeout(600)  # A quicker tap would pass for the end of a double one.
    lines = tab.screen.screen.display
    row = max(y for y, line in enumerate(lines) if words in line)
    tab.page.touchscreen.tap(*tab.pixel(lines[row].index(words), row))


@pytest.mark.parametrize("viewport", [NARROW, SIDEWAYS])
@pytest.mark.long
def test_a_phone_gets_cells_and_buttons_that_fit_a_finger(chromium, viewport):
    with server() as served:
        tab = Tab(chromium, served.url, first="Menu", **PHONE | {"viewport": viewport})
        tab.load_the_garden()
        cells = tab.cells()
        assert cells[1, 0][0] - cells[0, 0][0] >= 30
        assert cells[0, 1][1] - cells[0, 0][1] >= 30
        assert 5 * character(tab)[0] >= 30
        button = tab.page.locator("#keyboard").bounding_box()
        assert min(button["width"], button["height"]) >= 44
        tap(tab, "Menu")
        tab.sees("Choose")
        assert tab.errors == []


@pytest.mark.long
def test_the_font_is_chosen_again_when_the_phone_turns(chromium):
    with server() as served:
        tab = Tab(chromium, served.url, first="Menu", **PHONE | {"viewport": UPRIGHT})
        upright = character(tab)[0]
        tab.page.set_viewport_size(SIDEWAYS)
        tab.until(lambda: tab.screen.screen.columns > 80)
        assert 6 <= character(tab)[0] < upright
        tab.page.set_viewport_size(UPRIGHT)
        tab.until(lambda: tab.screen.screen.columns < 60)
        assert character(tab)[0] == pytest.approx(upright)
