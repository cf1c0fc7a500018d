import pytest

from fiorito.analysis.drills.drill import Finding
from fiorito.game.skill import Skill
from fiorito.storage.findings import Findings
from fiorito.ui.train.advice import AdviceScreen
from fiorito.wording import skills
from tests.support.driving import playing
from tests.support.stored import FRESH, stock
from tests.support.studied import MISSED, ON_THE_WALL, SEEN


async def open_advice(player):
    answers = []
    player.app.call_later(player.app.open_screen, AdviceScreen(), answers.append)
    await player.settle()
    return answers


def find_every_skill(player):
    """Each skill comes up five times in the one game, and every chain is missed."""
    moves = enumerate([*Skill] * 5)
    found = [Finding(number, skill, skill == Skill.CHAIN, 1200) for number, skill in moves]
    Findings(player.history.database).record({1: found})


async def test_with_no_games_it_says_so_and_offers_no_drill(home):
    async with playing(FRESH, home=home) as player:
        answers = await open_advice(player)
        await player.press("down", "enter")
        assert "too little to go on" in player.words
        assert "Drill it" not in player.text
        assert answers == []


async def test_games_are_studied_behind_the_screen_which_then_names_the_weakness(home):
    stock(home, *[SEEN] * 5, *[MISSED] * 3, setup=ON_THE_WALL)
    async with playing(FRESH, home=home) as player:
        await open_advice(player)
        await player.until(lambda: "in 8 recent games" in player.words)
        assert "The 1-2-1: you missed the safe cell 3 times out of 8." in player.words
        assert "The 1-2-1 8 3 1.0 s –" in player.words


async def test_the_study_waits_under_another_screen_and_then_goes_on(home):
    async with playing(FRESH, home=home) as player:
        await open_advice(player)
        await player.press("ctrl+p")
        stock(home, SEEN, setup=ON_THE_WALL)
        await player.press("down")
        assert Findings(player.history.database).unstudied() == [1]
        await player.press("escape")
        await player.until(lambda: "without help in 1 game." in player.words)


@pytest.mark.parametrize(("keys", "skill"), [([], Skill.CHAIN), (["down"], Skill.COUNTING)])
async def test_one_key_drills_the_weakest_unless_another_is_chosen(home, keys, skill):
    stock(home, SEEN, setup=ON_THE_WALL)
    async with playing(FRESH, home=home) as player:
        find_every_skill(player)
        answers = await open_advice(player)
        await player.press(*keys, "enter")
        assert answers == [skill]


@pytest.mark.parametrize("spoken", ["en", "it"])
async def test_every_skill_fits_a_usual_terminal_in_straight_columns(home, spoken):
    stock(home, SEEN, setup=ON_THE_WALL)
    async with playing(FRESH, home=home) as player:
        player.controller.change_settings(language=spoken)
        find_every_skill(player)
        await open_advice(player)
        rows = [player.lines[player.find(f" {skills.name(skill)}  ")[1]] for skill in Skill]
        assert len({row.index("5", 24) for row in rows}) == 1


async def test_on_a_phone_the_weakest_is_in_view_and_a_tap_drills_it(home):
    stock(home, SEEN, setup=ON_THE_WALL)
    async with playing(FRESH, size=(40, 30), home=home, touch=True) as player:
        find_every_skill(player)
        answers = await open_advice(player)
        player.time.seconds += 1
        await player.click_text("Missed: 5 of 5")
        assert answers == [Skill.CHAIN]


@pytest.mark.parametrize("width", [30, 40, 71])
async def test_a_narrow_screen_keeps_each_time_whole_beside_its_skill(home, width):
    stock(home, SEEN, setup=ON_THE_WALL)
    async with playing(FRESH, size=(width, 50), home=home, touch=True) as player:
        find_every_skill(player)
        await open_advice(player)
        line = player.lines[player.find("Three numbers")[1]]
        assert line.split()[:4] == ["Three", "numbers", "1.2", "s"]
