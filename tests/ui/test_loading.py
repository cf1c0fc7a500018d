"""The Load box and a paste into the game take any spelling."""

from fiorito.ui.sharing import load
from tests.support.driving import playing
from tests.support.fields import board
from tests.support.stored import FRESH


async def test_a_pasted_grid_keeps_its_lines_and_its_remark_is_shown():
    async with playing(FRESH) as player:
        await player.paste("*1 \r121\r 1*\r")
        await player.press("enter")
        assert player.game.board == board("*..", "...", "..*")
        assert "Spaces were read as open blanks" in player.words


async def test_rows_can_be_typed_and_pasted_into_the_box():
    async with playing(FRESH) as player:
        await player.press("g", "*", ".", "ctrl+j")
        await player.paste("\x1b[31m..\r\n.*")
        await player.press("enter")
        assert player.game.board == board("*.", "..", ".*")


async def test_a_slip_is_named_and_can_be_mended():
    async with playing(FRESH) as player:
        await player.paste("*..\n..l")
        await player.press("enter")
        assert "On line 2: 'l' is not a cell" in player.words
        await player.press("escape", "backspace", ".", "enter")
        assert player.game.board == board("*..", "...")


async def test_a_paste_that_is_too_long_is_left_out_whole(monkeypatch):
    monkeypatch.setattr(load, "LONGEST", 5)
    async with playing(FRESH) as player:
        await player.paste("*..\n...")
        assert "too long to paste" in player.words
        assert player.app.screen.query_one("TextBox").text == ""


async def test_a_pasted_position_opens_on_the_analysis_board_with_its_remark():
    async with playing(FRESH) as player:
        await player.paste("1xx\nxxx")
        await player.press("enter")
        assert player.app.screen.player.analysis_board.position.now.faces == b"1HHHHH"
        assert "read as a covered cell" in player.words
