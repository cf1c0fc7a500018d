from textual import events

from fiorito import Action, State
from fiorito.formats import recognise
from fiorito.formats.boards import share_code
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from tests.support import foreign
from tests.support.driving import playing
from tests.support.fields import GARDEN, layout
from tests.support.positions import EXPERT, played
from tests.support.stored import BEGUN, FRESH, LOST, stock


async def lose(player):
    await player.click(0, 3)
    player.time.seconds = 4
    await player.click(1, 0)


async def test_a_loss_is_explained_then_reviewed_then_tried_again(home):
    async with playing(FRESH, home=home, glyphs=True) as player:
        await lose(player)
        assert "You guessed, but a safe cell was available." in player.words
        await player.press("v")
        assert "Needless guess: a risk of 83.3%, with a safe cell" in player.words
        assert "the + cell" in player.words
        assert any(player.cell(x, 0)[0].strip() == "+" for x in range(6))
        await player.press("left")
        assert "First move" in player.words
        await player.press("]", "o")
        assert "83%" in player.cell(1, 0)[0]
        await player.press("r")
        assert player.game.state == State.PLAYING
        assert player.game.opened == 12
        assert player.controller.setup.practice
        await player.press("s", "down", "tab")
        for figure in ("Lost by a mistake 1 ", "By a poor guess 0 ", "By bad luck 0 "):
            assert figure in player.words


async def test_an_expert_review_is_whole_at_80x24_and_seeks_by_key_and_click():
    *_, game = played(EXPERT, 1)
    async with playing(FRESH) as player:
        await player.review(Replay.of(Setup(EXPERT), game))
        screen, timeline = player.app.screen, player.app.screen.playback.timeline
        assert screen.field.size == (60, 16)
        assert screen.field.max_scroll_y == 0
        assert all(word in player.words for word in ("Luck", "Efficiency", "Wasted", "▲"))
        await player.press("5")
        assert abs(timeline.at - len(timeline.frames) / 2) < 2
        y = screen.query_one("ProgressChart").region.bottom - 1
        start, end = player.lines[y].index("0:00 ") + 5, player.lines[y].rstrip().rindex(" ")
        await player.click_at(start + (end - start) // 4, y)
        assert abs(timeline.at - len(timeline.frames) / 4) < 6
        await player.press("end")
        assert screen.field.position == game.position
        assert "Won in" in player.words
        await player.press("home", "+", "+")
        await player.until(lambda: timeline.at > 1)
        assert "4× speed" in player.words
        assert timeline.at > 1


async def test_playback_follows_the_recorded_pointer():
    async with playing(FRESH) as player:
        await player.review(recognise.read(foreign.avf()))
        screen = player.app.screen
        screen.playback.toggle()
        screen.playback.seek(300)
        screen.redraw()
        assert player.cursor == (1, 1)


async def test_reviewing_an_unfinished_game_takes_a_second_press_and_assists_it(home):
    stock(home, BEGUN)
    async with playing(None, home=home, glyphs=True) as player:
        await player.press("s", "v")
        assert "will count as assisted" in player.words
        assert not player.game.assisted
        await player.press("v", "end")
        assert "stops here" in player.words
        assert player.game.assisted
        assert player.cell(1, 0)[0].strip() == ""


async def test_a_blunder_with_no_safe_cell_left_claims_none_and_is_no_puzzle(home):
    async with playing(layout("*.", win_needs_flags=True), home=home) as player:
        await player.click(1, 0)
        await player.click(0, 0)
        await player.press("v")
        assert "Blunder." in player.words
        assert "safe cell available" not in player.words
        await player.press("escape", "w")
        assert not any(task.own for task in player.app.screen.trainer.practice())


async def test_with_second_presses_off_an_unfinished_game_is_reviewed_at_once(home):
    stock(home, BEGUN)
    (home / "settings.toml").write_text("second_press = false")
    async with playing(None, home=home) as player:
        await player.press("s", "v")
        assert "Summary" in player.words


class TestSharing:
    async def test_a_code_is_copied_shown_and_played_when_pasted(self):
        async with playing(layout(*GARDEN)) as player:
            await player.click(0, 3)
            await player.press("c", "c")
            code = share_code.write(player.game.board, 18)
            assert player.app.clipboard == code
            assert code in player.text
            assert player.game.moves[-1].action == Action.DUMP
            await player.press("escape", "n", "n")
            player.app.post_message(events.Paste(code))
            await player.settle()
            await player.press("enter")
            assert player.game.board == foreign.BOARD
            assert player.cursor == (0, 3)

    async def test_a_game_is_exported_once_and_loaded_by_its_path(
        self, home, tmp_path, monkeypatch
    ):
        monkeypatch.chdir(tmp_path)
        stock(home, LOST)
        async with playing(FRESH, home=home) as player:
            await player.press("s", "e", "down", "enter")
            (path,) = tmp_path.glob("*.evf")
            await player.press("enter")
            assert "It exists" in player.words
            await player.press("escape", "escape", "g")
            player.app.screen.query_one("TextBox").text = f"'{path}'"
            await player.press("enter")
            assert "Needless guess" in player.words

    async def test_the_game_in_hand_is_exported_with_its_date(self, home, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        async with playing(FRESH, home=home) as player:
            await player.click(0, 3)
            await player.press("e", "e", "enter")
            (path,) = tmp_path.glob("*.fiorito")
            (entry,) = player.app.screen.player.history.entries()
            assert recognise.read(path.read_bytes()).started_ms == entry.started_ms

    async def test_a_file_is_picked(self, home, tmp_path, monkeypatch):
        (tmp_path / "here").mkdir()
        monkeypatch.chdir(tmp_path / "here")
        (tmp_path / "here/[b]a.txt").write_text("*..\n...")
        async with playing(FRESH, home=home) as player:
            await player.press("g", "tab")
            await player.press("down", "enter")
            assert player.game.level.size.area == 6

    async def test_a_guest_can_name_no_path(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "a").write_text("*..\n...")
        async with playing(FRESH) as player:
            await player.press("g", "a", "tab", "enter")
            assert "not a share code" in player.words
            assert "Browse" not in player.words
            await player.press("escape")
            await lose(player)
            await player.press("e", "enter")
            assert player.app.clipboard.startswith("fiorito replay 2")
            assert {path.name for path in tmp_path.iterdir()} == {"a", "home"}
