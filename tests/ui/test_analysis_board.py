import pytest

from fiorito import Action, Level, Size, analyse
from fiorito.controller.analysis_board import edits
from fiorito.formats import recognise
from fiorito.formats.boards import own_position, position_code
from fiorito.formats.content import as_diagram
from fiorito.game.diagram import Edge
from fiorito.game.game import State
from fiorito.game.setup import Setup
from fiorito.storage import files, levels
from fiorito.ui.actions import Scope
from tests.support.disk import full_disk
from tests.support.driving import playing
from tests.support.positions import diagram

BEGINNER = Setup(Level(Size(9, 9), 10))
ONE_TWO_ONE = diagram("HHH", "121", mines=2)


def rows(driver, count=3, width=4):
    return [row[:width] for row in str(driver.app.screen.position).splitlines()[:count]]


def marked(driver, part):
    view = driver.app.screen.field.view
    cells = range(view.position.size.area)
    return [cell for cell in cells if (mark := view.mark(cell)) and mark.part == part]


async def open_board(driver, shown=None):
    if shown:
        driver.controller.player.analysis_board.position.replace(shown)
    await driver.press("ctrl+p", *"Analysis", "enter")
    assert driver.app.screen.scope & (Scope.POSITION | Scope.MINES)


async def test_typed_rows_are_analysed_as_they_come_and_explained():
    async with playing(BEGINNER) as driver:
        await open_board(driver)
        await driver.press(*"001", "enter", *"001", "enter", *"124", "backspace", "3")
        assert rows(driver) == ["001H", "001H", "123H"]
        assert (marked(driver, "safe"), marked(driver, "mine")) == ([21], [29])
        assert "With no total there are no odds" in driver.words
        assert driver.app.screen.field.view.mark(80) is None
        await driver.press("i")
        assert "A 1-1 pattern" in driver.words
        await driver.press("escape", "d", "tab", "tab", *"10", "enter")
        exact = analyse(driver.app.screen.position).risk(80)
        assert driver.app.screen.field.view.mark(80).percent == round(100 * exact)


async def test_enter_after_a_full_row_skips_none():
    async with playing(BEGINNER) as driver:
        await open_board(driver, diagram("HH", "HH", "HH"))
        await driver.press("1", "f", "enter", "x", "1")
        assert rows(driver) == ["1F", "H1", "HH"]


async def test_a_key_that_is_no_cell_says_so_and_other_spellings_are_typed():
    async with playing(BEGINNER) as driver:
        await open_board(driver)
        await driver.press(*"1#*2.")
        assert rows(driver, 1) == ["1HF2"]
        assert ". is not a cell" in driver.words


async def test_a_drag_paints_every_cell_on_its_way_and_is_one_step():
    async with playing(BEGINNER) as driver:
        await open_board(driver)
        await driver.mouse(("down", 1, 0, 0), ("move", 1, 3, 0), ("up", 1, 3, 0))
        await driver.click(1, 0)
        await driver.mouse(("down", 3, 0, 2), ("move", 3, 1, 2), ("up", 3, 1, 2))
        await driver.mouse(("down", 1, 3, 0), ("move", 1, 2, 0), ("up", 1, 2, 0))
        assert rows(driver) == ["01HH", "HHHH", "FFHH"]
        await driver.press("u", "u", "u")
        assert rows(driver) == ["0000", "HHHH", "HHHH"]
        await driver.press("u", "r", "r")
        assert rows(driver, 1) == ["0100"]


async def test_an_impossible_position_marks_its_conflict_and_can_be_mended():
    async with playing(BEGINNER) as driver:
        await open_board(driver, diagram("1H0HH1"))
        assert marked(driver, "fatal") == [0, 2]
        assert "The 2 marked numbers cannot all be right" in driver.words
        await driver.press("i", "right", "right", "1")
        assert (marked(driver, "fatal"), marked(driver, "safe")) == ([], [3])


async def test_nothing_is_concluded_from_an_edge_where_the_field_goes_on():
    async with playing(BEGINNER) as driver:
        await open_board(driver, diagram("11H", "HHH", mines=1))
        assert marked(driver, "safe") == [2, 5]
        await driver.press("d", *["tab"] * 5, "space", "enter")
        assert driver.app.screen.diagram.goes_on == Edge.LEFT
        assert not marked(driver, "safe")
        await driver.press("p")
        assert "needs its whole field" in driver.words


async def test_analysing_a_game_under_way_is_an_assist_and_shows_no_mine():
    async with playing(BEGINNER) as driver:
        await driver.press("b", "/")
        assert (driver.app.screen is driver.play, driver.game.assisted) == (True, False)
        await driver.press("/")
        assert driver.game.assisted
        assert driver.app.screen.position == driver.game.position
        await driver.press("m")
        assert driver.app.screen.placed.board.mines == frozenset()
        await driver.press("escape")
        assert (driver.app.screen is driver.play, driver.controller.live.paused) == (True, False)


async def test_playing_on_begins_at_the_position_and_a_retry_returns_to_it(tmp_path):
    shown = diagram("1HHH", "2HHH", "HHHH", mines=4)
    async with playing(BEGINNER, home=tmp_path) as driver:
        await open_board(driver, shown)
        await driver.press("p")
        assert (driver.app.screen, driver.game.position) == (driver.play, shown.position)
        assert "practice" in driver.top and "assisted" not in driver.top
        await driver.press("a", "u", "u", "r", "r")
        assert (driver.game.position, driver.game.state) == (shown.position, State.PLAYING)
        assert driver.game.moves[-1].action == Action.GIVEN
    async with playing(None, home=tmp_path) as driver:
        assert (driver.game.position, driver.game.undoable) == (shown.position, None)


@pytest.mark.parametrize("copies", [1, 2])
async def test_a_board_with_cells_open_shows_them_and_not_its_mines(copies):
    text = "rows: 4\n[real]\n001*1\n00122\n1111*\n1*111\n[view]\n001UU\n001UU\n111UU\nUUUUU\n"
    async with playing(BEGINNER) as driver:
        await open_board(driver)
        driver.time.seconds += 5
        await driver.paste(text * copies)
        await driver.press("enter")
        assert driver.app.screen.scope == Scope.POSITION
        assert rows(driver) == ["001H", "001H", "111H"]


async def test_a_placed_board_is_measured_and_saved_as_a_level(tmp_path):
    async with playing(BEGINNER, home=tmp_path) as driver:
        await open_board(driver)
        await driver.press("m")
        await driver.mouse(("down", 1, 0, 1), ("move", 1, 8, 1), ("up", 1, 8, 1))
        await driver.click(4, 8, button=3)
        assert "3BV 10. This board is easy" in driver.words
        await driver.press("s", *"Expert", "enter")
        assert "already a level" in driver.words
        await driver.press("ctrl+u", *"../x", "enter")
        assert "letters, digits" in driver.words
        await driver.press("ctrl+u", *"Wall", "enter")
        setup = levels.find(driver.controller.player.home, "wall").setup
        assert (setup.board.mines, setup.first) == (frozenset(range(9, 18)), 76)


@pytest.mark.parametrize("shown", [ONE_TWO_ONE, diagram("H1F", "HHH", goes_on=Edge.LEFT)])
async def test_a_saved_position_opens_whole(tmp_path, shown):
    async with playing(BEGINNER, home=tmp_path) as driver:
        await open_board(driver, shown)
        await driver.press("s", "ctrl+u")
        await driver.paste(str(tmp_path / "stuck"))
        await driver.press("enter")
        assert "Saved as" in driver.words
    (path,) = tmp_path.glob("stuck.*")
    assert as_diagram(files.load(path)) == shown


async def test_a_shared_position_asks_before_it_tells():
    async with playing(BEGINNER, link_base="/") as driver:
        await open_board(driver, ONE_TWO_ONE)
        await driver.press("c")
        link = driver.app.clipboard
    assert link == f"/?code={position_code.write(ONE_TWO_ONE)}"
    async with playing(BEGINNER) as driver:
        await driver.paste(position_code.write(ONE_TWO_ONE))
        await driver.press("enter")
        assert "What would you do here?" in driver.words
        assert not marked(driver, "safe")
        driver.time.seconds += 1
        await driver.click(0, 0)
        assert "No: that is a flower." in driver.words
        await driver.click(1, 0)
        assert "Right: that cell is safe." in driver.words
        assert driver.controller.player.analysis_board.position.now != ONE_TWO_ONE
        await driver.press("/")
        assert (marked(driver, "safe"), len(driver.app.screen_stack)) == ([1], 2)


async def test_a_question_mark_is_typed_as_a_covered_cell_and_f1_gives_the_help():
    async with playing(BEGINNER) as driver:
        await open_board(driver)
        await driver.press(*"?1?2")
        assert rows(driver, 1) == ["H1H2"]
        await driver.press("f1")
        assert "Type digits along a row" in driver.words


async def test_a_flag_added_among_opinions_is_supposed_and_the_answer_says_so():
    async with playing(BEGINNER) as driver:
        await driver.paste("??🚩\n1??")
        await driver.press("enter")
        assert (marked(driver, "safe"), "may be wrong" in driver.words) == ([], True)
        await driver.click(0, 0, button=3)
        assert (marked(driver, "supposed"), marked(driver, "safe")) == ([0], [1, 4])
        assert "This supposes a flower" in driver.words
        await driver.press("i")
        assert "This supposes a flower" in driver.words
        await driver.press("u")
        assert "supposes" not in driver.words


def test_a_supposed_flag_outlasts_a_new_size_and_a_file():
    typed = edits.flagged(recognise.read("??🚩\n1??".encode()).diagram, 1)
    wider = edits.resized(typed, Size(5, 2), Edge.TOP)
    assert wider.known == {wider.size.cell(1, 1): True}
    assert recognise.read(own_position.write(wider)).diagram == wider
    assert edits.resized(typed, Size(1, 2)).known == {}


async def test_a_flag_on_a_safe_cell_shares_the_blame():
    async with playing(BEGINNER) as driver:
        await driver.paste("???\n121")
        await driver.press("enter")
        await driver.click(1, 0, button=3)
        assert "cannot be right with the flags beside them" in driver.words


async def test_the_cursor_comes_along_from_a_game():
    async with playing(BEGINNER) as driver:
        await driver.press("b", "l", "/", "/")
        assert (driver.app.screen.scope, driver.cursor) == (Scope.POSITION, (5, 4))


async def test_typed_work_stays_one_undo_away_from_any_number_of_games(home):
    async with playing(BEGINNER, home=home) as driver:
        driver.controller.change_settings(confirm_assists=False, confirm_restarts=False)
        await open_board(driver)
        await driver.press(*"121", "escape")
        for _game in range(12):
            await driver.press("n", "b", "/", "escape")
    async with playing(BEGINNER, home=home) as driver:
        await open_board(driver)
        assert "u brings back what you typed" in driver.words
        await driver.press("u")
        assert (rows(driver, 1), "brings back" in driver.words) == (["121H"], False)


async def test_edits_on_a_full_disk_wait_for_room(home):
    async with playing(BEGINNER, home=home) as driver:
        await open_board(driver)
        with full_disk():
            await driver.press(*"121")
            assert "Not saving" in driver.top
        driver.controller.tick()
        await driver.settle()
        assert "Not saving" not in driver.top
    async with playing(BEGINNER, home=home) as driver:
        await open_board(driver)
        assert rows(driver, 1) == ["121H"]
        with full_disk():
            await driver.press("3")
            driver.controller.tick = str  # The App outlives its closed history here.
            assert "not saved" in driver.controller.close()
            driver.controller.close = driver.controller.tick = str
