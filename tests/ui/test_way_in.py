"""What a newcomer meets: the welcome, the drill after a loss, the menu, and their own levels."""

import re

import pytest

from fiorito import FioritoError, Level, Size
from fiorito.formats.boards import share_code
from fiorito.game.setup import Setup
from fiorito.game.skill import Skill
from fiorito.storage import levels
from fiorito.ui.actions import Scope
from tests.support.driving import playing
from tests.support.fields import GARDEN, board, layout
from tests.support.stored import FRESH, player_at

WELCOME = "if you open a flower, you lose"


async def test_the_welcome_stays_until_a_game_is_played_to_its_end(home):
    async with playing(None, home=home, first_run=True) as player:
        await player.press("a", "n")
        assert WELCOME in player.words
        assert "w starts a short course" in player.words
    async with playing(None, home=home, first_run=True) as player:
        await player.paste(share_code.write(board(*GARDEN), 18))
        await player.press("enter")
        assert "3 left" in player.top
        assert WELCOME in player.words
        await player.click(0, 3)
        await player.click(1, 0)
        await player.press("n")
        assert WELCOME not in player.words
    async with playing(None, home=home, first_run=True) as player:
        assert WELCOME not in player.words


async def test_one_press_drills_the_skill_that_a_loss_missed():
    async with playing(layout("*.*..", ".....", ".....")) as player:
        await player.click(0, 2)
        await player.click(0, 0)
        assert "w drills it" in player.words
        await player.choose("Trainer")
        assert player.app.screen.scope == Scope.TRAINER
        await player.press("escape")
        missed = player.play.missed
        assert missed not in (Skill.FIFTY_FIFTY, Skill.BEST_GUESS)
        await player.press("w")
        assert player.app.screen.attempt.drill.skill == missed
        await player.press("escape")
        assert player.app.screen.scope == Scope.RESULT


async def test_bad_luck_offers_no_drill():
    async with playing(layout("*.", "..", "..")) as player:
        await player.click(0, 2)
        await player.click(0, 0)
        assert "Drill it" not in player.text
        await player.press("w")
        assert player.app.screen.scope == Scope.TRAINER


async def test_every_flower_shows_on_each_page_of_a_loss():
    async with playing(layout("*.*..", ".....", "....*")) as player:
        await player.click(0, 2)
        await player.click(0, 0)
        for _page in range(3):
            marks = map(player.play.field.view.mark, player.game.board.mines)
            assert {mark.glyph for mark in marks} <= {"mine", "fatal", "bloom"}
            await player.press("i")


async def test_the_menu_has_groups_and_lists_nothing_twice():
    async with playing(FRESH, (80, 50)) as player:
        await player.press("ctrl+p")
        options = player.app.screen.query_one("OptionList").options
        headings = [str(option.prompt).strip() for option in options if option.disabled]
        assert headings == ["Play", "Learn", "Your games", "Settings"]
        assert options[1].id == "new"
        assert len({str(option.prompt) for option in options}) == len(options)


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        *[(word, "lessons") for word in ("learn", "tutorial", "impara", "corso")],
        *[(word, "today") for word in ("daily", "oggi", "giornaliero")],
        *[(word, "history") for word in ("stats", "statistiche")],
    ],
)
async def test_the_menu_knows_the_words_that_people_type(typed, action):
    async with playing(FRESH) as player:
        await player.press("ctrl+p", *typed)
        assert player.app.screen.query_one("OptionList").highlighted_option.id == action


async def test_on_a_touch_screen_no_sentence_names_a_key():
    names_a_key = re.compile(r"any key|\b[b-z](:| to | starts| drills| shows)|[Ee]nter|shift")
    async with playing(FRESH, (48, 41), touch=True, first_run=True) as player:
        player.controller.change_settings(confirm_assists=False)
        for keys in ("", "home pagedown b i", "p", "escape ?", "escape /", "m", "?", "escape"):
            await player.press(*keys.split())
            assert not names_a_key.search(player.words), player.text
        await player.press("escape")
        await player.click(1, 0)
        for keys in ("", "v", "?", "escape w"):
            await player.press(*keys.split())
            assert not names_a_key.search(player.words), player.text
            assert "Menu" in player.lines[-2]


async def test_a_first_tap_on_the_analysis_board_only_selects():
    async with playing(FRESH, touch=True) as player:
        await player.choose("Analysis")
        await player.click(2, 2)
        assert (player.cursor, player.app.screen.position.is_open(20)) == ((2, 2), False)
        await player.click(2, 2)
        assert player.app.screen.position.is_open(20)


async def test_an_own_level_is_renamed_and_deleted_and_a_built_in_one_is_not(home):
    levels.add(player_at(home).home, "orto", board(*GARDEN), 18)
    (home / "settings.toml").write_text('level = "orto"')
    async with playing(Setup(Level(Size(9, 9), 10)), home=home) as player:
        await player.press("d", "x", "r")
        assert player.app.screen.scope == Scope.DIFFICULTY
        await player.press("end", "r", *"expert", "enter")
        assert "already a level" in player.words
        await player.press(*["backspace"] * 6, *"prato", "enter")
        assert [path.name for path in (home / "boards").iterdir()] == ["prato.txt"]
        assert player.controller.player.settings.level == "prato"
        await player.press("x", "escape")
        assert "Prato  " in player.text
        player.time.seconds += 1
        await player.press("x", "enter")
        assert list((home / "boards").iterdir()) == []
        assert player.controller.player.settings.level == "last"


async def test_saving_over_an_own_level_asks_first(home):
    own = player_at(home).home
    levels.add(own, "orto", board(*GARDEN), 18)
    with pytest.raises(FioritoError, match="already"):
        levels.add(own, "aiuola", board(*GARDEN), 18, replacing=True)
    async with playing(FRESH, home=home) as player:
        await player.choose("Analysis")
        await player.press("m", "b", "s", *"orto", "enter", "enter")
        assert "Replace this level?" in player.words
        assert levels.find(own, "orto").setup.level.mines == 3
        player.time.seconds += 1
        await player.press("enter")
        assert levels.find(own, "orto").setup.level.mines == 1
