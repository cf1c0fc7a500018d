"""The history and the dialogs, on small screens and without a keyboard."""

import pytest

from fiorito import language, wording
from fiorito.game.size import Size
from fiorito.language import _
from fiorito.storage import levels
from fiorito.storage.home import Home
from fiorito.storage.settings import SETTINGS
from fiorito.ui.settings.dialog import choices, value_label
from tests.support.driving import playing
from tests.support.stored import BEGUN, FRESH, LOST, WON, stock

SMALL = [(46, 40), (46, 24), (108, 18)]


async def scroll_to(player, text):
    for _turn in range(40):
        if text in player.text:
            return
        await player.wheel("down", player.app.size.width // 2, 9)
    raise AssertionError(player.text)


async def tap(player, text, beside=""):
    await scroll_to(player, beside or text)
    _x, y = player.find(beside or text)
    player.time.seconds += 1
    await player.click_at(player.lines[y].index(text), y)


@pytest.mark.parametrize("spoken", ["en", "it"])
@pytest.mark.long(keep=1)
async def test_no_column_of_the_history_is_cut_at_any_width(home, spoken):
    language.Language(spoken).use()
    stock(home, BEGUN, WON, LOST)
    async with playing(levels.find(Home(), "intermediate").setup, home=home) as player:
        await player.press("b", "s")
        for width in (32, 40, 46, 56, 64, 72, 80, 120):
            await player.resize(width, 30)
            for entry in player.history.entries():
                date, level, result, time, _3bv, speed, _note = wording.entry_cells(entry)
                for detail in (date[5:], level, result, time, speed):
                    assert detail in player.text
            assert {line[0] + line[-1] for line in player.lines[:-1]} == {"  "}


@pytest.mark.parametrize("size", SMALL)
async def test_each_figure_of_the_statistics_stays_beside_its_label(home, size):
    language.Language("it").use()
    stock(home, BEGUN, WON, WON)
    async with playing(FRESH, size, home) as player:
        await player.press("s", "tab")
        assert "3BV è il minimo di clic" in player.words
        for label, value in [("Win rate", "67%"), ("Best streak", "2"), ("Abandoned", "1")]:
            await scroll_to(player, _(label))
            line = player.lines[player.find(_(label))[1]]
            assert line.split(_(label))[1].split()[0] == value


async def test_tabs_levels_and_headings_take_taps(home):
    stock(home, WON, LOST)
    async with playing(levels.find(Home(), "expert").setup, (46, 40), home) as player:
        await player.press("b", "s")
        await tap(player, "Games")
        assert "[Games]" in player.text
        for arrow in ("Date▲", "Level▼", "Level▲", "Date▼"):
            await tap(player, "Level", beside="Result")
            assert arrow in player.text
        await tap(player, "›")
        assert "Expert 30×16" in player.text
        await tap(player, "Statistics", beside="[Games]")
        await tap(player, "‹")
        assert "Win rate 50%" in player.words


@pytest.mark.parametrize("size", SMALL)
@pytest.mark.parametrize(
    ("keys", "error"),
    [
        (
            f"d home {'down ' * 6}enter x",
            "Width and height must be whole numbers from 1 to 500.",
        ),
        ("g P F 1 - x enter", "code"),
        ("s e tab x / y enter", "no such file or folder"),
        (", end enter ctrl+p", "only key"),
    ],
)
@pytest.mark.long(keep=4)
async def test_a_dialog_s_error_is_in_view(home, size, keys, error):
    stock(home, WON)
    async with playing(FRESH, size, home, touch=True) as player:
        await player.press(*keys.split())
        verdict = player.app.screen.query_one("#verdict")
        said = " ".join(str(verdict.content).split())
        assert error in said
        assert said.replace(" ", "") in player.words.replace(" ", "")


@pytest.mark.parametrize(("spoken", "size"), [("it", (46, 40)), ("en", (108, 18))])
async def test_every_setting_is_shown_whole_and_changed_by_a_tap(home, spoken, size):
    language.Language(spoken).use()
    async with playing(FRESH, size, home, touch=True) as player:
        await player.press(",")
        for name, setting in SETTINGS.items():
            label = setting.label
            before = player.controller.player.settings.value(name)
            await tap(player, _(label))
            after = player.controller.player.settings.value(name)
            assert after != before
            assert after in choices(name, Home())
            assert f"{_(label)} {value_label(name, after)}" in player.words


async def test_a_custom_field_and_its_rules_are_chosen_by_taps(home):
    async with playing(FRESH, (46, 40), home, touch=True) as player:
        await player.press("d", "home")
        await tap(player, "Custom field")
        await tap(player, "+", beside="Width")
        await tap(player, "-", beside="Height")
        await tap(player, "+", beside="Flowers  ")
        await tap(player, "More rules")
        await tap(player, "Question marks")
        await tap(player, "Play")
        assert player.game.level.size == Size(7, 3)
        assert player.game.level.mines == 4
        assert player.game.rules.question_marks


async def test_rows_and_boxes_are_three_lines_high_on_a_touch_screen(home):
    async with playing(FRESH, (80, 60), home, touch=True) as player:
        await player.press("d")
        await tap(player, "More rules")
        assert player.find("Aiuola")[1] - player.find("Anello")[1] == -3
        boxes = player.app.screen.query("Input, Checkbox, .stepper")
        assert {box.outer_size.height for box in boxes} == {3}
