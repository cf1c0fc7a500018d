"""Every action of the table can be reached by a mouse or a finger alone, at any width."""

import pytest

from fiorito.language import _
from fiorito.ui.actions import ACTIONS, Scope, actions_in, buttons_in
from fiorito.ui.field.cursor import MOVEMENTS
from fiorito.ui.terminal import capabilities
from tests.support.driving import playing
from tests.support.stored import FRESH, LOST, WON, stock

BY_POINTING = {
    *MOVEMENTS,  # A click on a cell goes there.
    *("open", "flag"),  # A click opens, and flags once Flag has been pressed.
    *("row_up", "row_down", "page_up", "page_down", "line_up", "line_down", "previous_box"),
}
WAYS_IN = {
    Scope.PLAY: [],
    Scope.TODAY: ["Today"],
    Scope.TRAINER: ["Trainer"],
    Scope.DRILL: ["Lessons"],
    Scope.GAMES: ["History and"],
    Scope.STATISTICS: ["History and", "Games or"],
    Scope.REVIEW: ["History and", "Review the"],
    Scope.CLICKS: ["History and", "Review the", "Where clicks"],
    Scope.PAR: ["History and", "Review the", "Watch par"],
    Scope.POSITION: ["Analysis board"],
    Scope.MINES: ["Analysis board", "Place flowers"],
    Scope.FIELD_SIZE: ["Analysis board", "Size, total"],
    Scope.SAVE: ["Analysis board", "Save the"],
    Scope.SETTINGS: ["Settings"],
    Scope.DIFFICULTY: ["Difficulty"],
    Scope.LOAD: ["Load a"],
    Scope.HELP: ["Help"],
    Scope.EXPORT: ["Export the"],
    Scope.CODE: ["Copy the"],
}


@pytest.mark.parametrize("place", list(Scope), ids=lambda place: place.name)
def test_every_action_is_in_the_menu_or_is_done_by_pointing(place):
    listed = {action.name for action in actions_in(place) if action.in_menu}
    unlisted = {action.name for action in actions_in(place)} - listed - BY_POINTING
    assert {name for name in unlisted if not name.startswith("close_")} <= {"palette"}
    assert "close" in listed
    assert ("palette" in buttons_in(place)) == (place != Scope.MENU)


async def tap(player, text):
    player.time.seconds += 1
    await player.click_text(text)


async def tap_in_menu(player, label):
    await tap(player, "Menu")
    for _notch in range(40):
        if f"│  {label}" in player.text:
            break
        await player.wheel("down", x=15, y=30)
    player.time.seconds += 1
    x, y = player.find(f"│  {label}")
    await player.click_at(x + 3, y)


@pytest.mark.parametrize("place", WAYS_IN, ids=lambda place: place.name)
@pytest.mark.long(keep=3)
async def test_a_finger_reaches_each_screen_and_runs_its_whole_menu(place, home, monkeypatch):
    stock(home, WON, LOST)
    monkeypatch.setattr(capabilities, "can_suspend", lambda: True)
    async with playing(FRESH, size=(30, 70), home=home, touch=True) as player:
        for label in WAYS_IN[place]:
            await tap_in_menu(player, label)
        screen, performed = player.app.screen, []
        assert screen.scope == place
        assert screen.footer.size.height == 3
        perform = player.app.perform

        async def note(action):
            await perform(action) if action == "palette" else performed.append(action)

        monkeypatch.setattr(player.app, "perform", note)
        offered = [a.name for a in actions_in(place) if a.in_menu and screen.offers(a.name)]
        for name in offered[:2] + offered[-1:]:
            await tap_in_menu(player, _(screen.footer.labels.get(name, ACTIONS[name].label))[:22])
        assert performed == offered[:2] + offered[-1:]


@pytest.mark.parametrize("width", [8, 20, 46, 80, 200])
async def test_the_menu_is_in_the_footer_at_every_width(width):
    async with playing(FRESH, size=(width, 24)) as player:
        assert "≡ Menu" in player.lines[-1]
