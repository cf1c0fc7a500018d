from fiorito import Level, Size
from fiorito.game.level import Grade
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from tests.support.driving import playing
from tests.support.stored import player_at

BEGINNER = Setup(Level(Size(9, 9), 10))


def fair(size, mines, seed):
    return Setup(Level(size, mines), Rules(guesses=Guesses.FAIR), seed=seed)


async def test_a_grade_and_a_rule_for_guesses_put_each_other_out_and_are_remembered(home):
    async with playing(BEGINNER, home=home) as player:
        await player.press("d", "tab", *["right"] * 4)
        assert "Game: < no guessing, hard >" in player.words
        assert "two numbers will not be enough" in player.words
        await player.press("enter")
        assert player.game.level.grade == Grade.HARD
        assert player_at(home).settings.value("grade") == "hard"
        await player.press("d")
        await player.click_text("Game: < no guessing, hard >")
        await player.press("space")
        assert "Game: < forgiving >" in player.words
        await player.press("space", "enter", "n")
        assert "· fair" in player.top
    settings = player_at(home).settings
    assert [*map(settings.value, ("no_guess", "grade", "guesses"))] == [False, None, "fair"]


async def test_a_win_by_a_forgiven_guess_says_both():
    async with playing(fair(Size(3, 2), 1, seed=1)) as player:
        await player.click(0, 0)
        await player.click(*player.game.level.size.xy(*player.game.board.mines))
        assert "You won" in player.words
        assert "so it was forgiven" in player.words


async def test_a_loss_under_the_fair_rule_draws_the_safe_cell():
    async with playing(fair(Size(16, 16), 40, seed=1), glyphs=True) as player:
        await player.press("b", "end", "pageup", "b")
        assert "the fair rule made your guess a flower" in player.words
        assert "+" in player.cell(8, 10)[0]
