from fiorito import Level, Size
from fiorito.game.replay import Replay
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from tests.support.driving import playing

FAIR = Setup(Level(Size(9, 9), 10), Rules(guesses=Guesses.FAIR), seed=377973)


async def test_the_odds_under_the_fair_rule_say_what_an_open_will_do():
    async with playing(FAIR, glyphs=True) as player:
        await player.click(4, 4)
        await player.press("o", "o")
        assert "fatal guess" in player.words
        assert "Risk" not in player.words
        assert "x" in player.cell(8, 8)[0]
        for cell in [(1, 7), (4, 7), (0, 4), (5, 7), (8, 2)]:
            await player.click(*cell)
        assert "?" in player.cell(8, 8)[0]
        await player.click(*player.game.level.size.xy(max(player.game.board.mines)))
        assert not player.game.fatal


async def test_after_a_loss_is_undone_the_hint_goes_to_the_other_cell_of_a_fifty_fifty():
    async with playing(Setup(Level(Size(3, 2), 1), seed=1)) as player:
        await player.click(0, 0)
        (mine,) = player.game.board.mines
        await player.click(*player.game.level.size.xy(mine))
        await player.press("u")
        await player.press("i")
        assert "certainly safe" in player.words
        await player.press(*"iiii", "b")
        assert player.game.state == "won"


async def test_the_review_of_an_assisted_game_says_so():
    async with playing(FAIR) as player:
        await player.click(4, 4)
        await player.press("o", "o")
        await player.review(Replay.of(FAIR, player.game))
        assert "Review · assisted" in player.top
