import pytest
from textual.geometry import Offset

from fiorito.analysis.puzzles import dealing
from fiorito.controller.puzzles import choosing
from fiorito.game.position import FIRST_COUNT
from fiorito.ui.actions import Scope
from tests.support.driving import playing
from tests.support.hosting import visitor
from tests.support.solving import first_where, solve
from tests.support.stored import FRESH

CODES = list(choosing.path())


async def open_path(player, number):
    await player.paste(CODES[number - 1])
    await player.press("enter")
    await player.until(lambda: player.app.screen.scope == Scope.PUZZLE)
    return player.app.screen


async def click(player, clue, button=1):
    screen = player.app.screen
    await player.click(*screen.layout_of.size.xy(screen.layout_of.places[clue]), button=button)


async def test_the_path_from_the_menu_to_the_second_puzzle_and_back(home):
    async with playing(FRESH, home=home) as player:
        await player.press("b")
        own_game = player.game.position
        await player.choose("Puzzles")
        await player.press("enter")
        solving = player.app.screen.solving
        assert "Puzzle 1" in player.top and "0:00" not in player.top
        await click(player, first_where(solving, is_mine=True))
        assert "turned back" in player.words
        while solving.left:
            await click(player, first_where(solving, is_mine=False, proven=True))
        assert "Solved, with 1 slip." in player.words
        await player.press("y")
        assert player.app.clipboard == "Prato Fiorito puzzle · easy · solved, 1 slip"
        await player.press("escape", "n", "t")
        assert "Puzzle 2" in player.top and "0:00" in player.top
        await player.press("escape")
        assert "Sure moves ✿ · · · ·" in player.words
        await player.press("escape")
        assert player.game.position == own_game


@pytest.mark.parametrize("number", [15, 20, 30, 32, 33, 34])
async def test_hints_alone_solve_it(number):
    async with playing(FRESH) as player:
        screen = await open_path(player, number)
        while screen.solving.left:
            await player.press("i")
            await player.until(lambda: screen.hint.page)
            await player.press(*"i" * 40 if screen.hint.has_more else "")
            await player.press("b")
        assert screen.solving.state.slips == 0


async def test_a_count_lights_its_cells_and_fades_when_they_are_settled():
    async with playing(FRESH) as player:
        screen = await open_path(player, 20)
        count, places = screen.solving.puzzle.counts[0], screen.layout_of.places
        assert f"{count.name}{count.need}" in player.text
        await click(player, FIRST_COUNT)
        assert screen.field.view.lit == {places[cell] for cell in count.cells}
        assert not screen.field.view.mark(places[FIRST_COUNT]).faint
        solve(screen.solving)
        await player.press("left")
        assert screen.field.view.mark(places[FIRST_COUNT]).faint


async def test_pencil_marks_cost_nothing_clear_at_once_and_survive_a_reload(home):
    async with playing(FRESH, home=home) as player:
        solving = (await open_path(player, 30)).solving
        mine, safe = (first_where(solving, is_mine) for is_mine in (True, False))
        await player.press("p")
        await click(player, mine)
        await click(player, safe, button=3)
    async with playing(None, home=home) as player:
        await player.until(lambda: player.app.screen.scope == Scope.PUZZLE)
        solving = player.app.screen.solving
        assert (solving.pencilled, solving.state.slips) == ({mine: False, safe: True}, 0)
        assert "Pencil off" in player.text
        await player.press("u")
        assert not solving.pencilled


@pytest.mark.parametrize(("size", "touch"), [((80, 24), False), ((48, 44), True)])
async def test_the_largest_puzzles_fit_whole(size, touch):
    async with playing(FRESH, size, touch=touch) as player:
        await open_path(player, 36)
        for _puzzle in range(5):
            field = player.app.screen.field
            assert Offset(field.max_scroll_x, field.max_scroll_y) == (0, 0), player.text
            assert "Knots come" in player.words
            await player.press("[" if "Puzzle 40" in player.top else "]")


async def test_escape_puts_a_hint_away_and_the_club_s_puzzle_asks_before_one(home, monkeypatch):
    monkeypatch.setattr(dealing, "WEEK", [dealing.WEEK[0]] * 7)
    async with playing(FRESH, visitor=visitor(home, "Anna", "Anna")) as player:
        await player.press(".", "down", "down", "down", "enter")
        screen = player.app.screen
        await player.press("i")
        assert "will not count in the club" in player.words
        await player.press("escape", "c")
        assert "stays here" in player.words and not screen.solving.state.hints
        await player.press("i")
        player.time.seconds += 1
        await player.press("enter")
        assert screen.hint.begun
        await player.press("escape")
        assert player.app.screen is screen and not screen.hint.begun
