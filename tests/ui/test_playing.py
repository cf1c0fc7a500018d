import pytest

from fiorito import Action, Level, Size, State
from fiorito.game.setup import Setup
from tests.support.driving import playing
from tests.support.fields import GARDEN, layout, seen

EXPERT = Setup(Level(Size(30, 16), 99), name="expert", seed=4)


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("right j j", (4, 3)),
        ("2 h up", (1, 1)),
        ("1 0 0 l", (5, 2)),
        ("home pageup", (0, 0)),
        ("end pagedown", (5, 3)),
        ("home b L", (4, 2)),
        ("home b shift+up", (0, 0)),
        ("home b shift+k", (0, 0)),
        ("home b H", (0, 2)),
        ("home b tab", (4, 2)),
        ("home b 3 tab", (0, 0)),
        ("home b shift+tab", (4, 1)),
        ("2 left_shift H", (1, 2)),
    ],
)
async def test_the_cursor_keys(keys, cursor):
    async with playing(layout(*GARDEN)) as player:
        await player.press(*keys.split())
        assert player.cursor == cursor


async def test_a_flag_before_the_first_open_stays_and_deals_nothing():
    async with playing(EXPERT) as player:
        await player.press("a", "b")
        assert player.game.board is None
        await player.press("right", "b")
        assert player.game.state == State.PLAYING
        assert player.game.flags == 1


async def test_the_same_keys_chord_and_flag_around_a_number():
    async with playing(layout(*GARDEN)) as player:
        await player.press("home", "b", "pageup", "enter", "f", "down", "right", "space")
        assert seen(player.game)[0] == "1F1HHH"


async def test_the_clock_waits_for_the_first_open_and_stands_still_in_a_pause():
    async with playing(layout(*GARDEN), glyphs=True) as player:
        player.time.seconds = 50
        await player.press("home", "b")
        player.time.seconds = 57
        await player.press("p")
        assert "Paused" in player.text
        assert "1" not in player.text.replace(player.top, "")
        player.time.seconds = 500
        await player.press("b")
        assert "0:07" in player.top
        assert len(player.game.moves) == 1


async def test_a_dialog_stops_the_clock_until_it_closes():
    async with playing(layout(*GARDEN)) as player:
        await player.press("home", "b", "?")
        player.time.seconds = 60
        await player.press("escape")
        player.time.seconds = 62
        await player.press("pageup", "a")
        assert player.game.time_ms == 2000


@pytest.mark.parametrize("key", ["n", "r", "u"])
async def test_one_stray_key_never_discards_or_taints_a_game(key):
    async with playing(layout(*GARDEN)) as player:
        await player.press("home", "b", key)
        assert f"Press {key} again" in player.text
        await player.press("right", key)
        assert player.game.opened == 12
        assert not player.game.assisted
        await player.press(key)
        assert player.game.opened == 0


async def test_the_same_board_again_is_practice_and_starts_where_the_first_try_did():
    async with playing(Setup(EXPERT.level)) as player:
        await player.press("b", "home")
        dealt = player.game.board
        assert "practice" not in player.text
        await player.press("r", "r")
        assert player.game.board == dealt
        assert player.cursor == (15, 8)
        assert "practice" in player.top


async def test_a_win_stays_on_screen_while_open_is_still_being_pressed():
    async with playing(layout("..*", "...")) as player:
        await player.press("home", "b")
        player.time.seconds = 4
        await player.press("end", "b", "b", "enter", "space")
        assert "You won" in player.words
        assert player.play.query_one("Digits").value == "4.00"
        assert "3BV 2 (clicks needed) 3BV/s 0.50 (your speed)" in player.words
        assert "Efficiency 100% (2 clicks made)" in player.words
        await player.press("escape")
        assert "You won" not in player.text
        assert player.game.state == State.WON


async def test_a_loss_shows_every_flower_and_the_wrong_flag_and_can_be_undone():
    async with playing(layout(*GARDEN), glyphs=True) as player:
        await player.click(1, 1)
        await player.click(0, 0, button=3)
        await player.click(1, 1)
        assert "You lost" in player.text
        assert "You chorded next to a wrong flag" in player.words
        assert "The flag on the ⚑! cell was wrong" in player.words
        assert player.cell(0, 0)[0].strip() == "⚑!"
        await player.press("escape")
        shown = [player.cell(*cell)[0].strip() for cell in [(0, 0), (1, 0), (4, 2), (5, 3)]]
        assert shown == ["X", "✿!", "✿", "✿"]
        await player.press("u")
        assert player.game.state == State.PLAYING
        assert player.cell(4, 2)[0].strip() == ""
        assert "assisted" in player.top


async def test_the_status_bar_says_when_only_flags_are_missing():
    async with playing(layout("..*", win_needs_flags=True)) as player:
        await player.press("home", "b")
        assert "Flag every flower to win" in player.top


async def test_the_board_is_dumped_as_soon_as_it_is_dealt(tmp_path):
    async with playing(EXPERT, dump_to=tmp_path / "dump") as player:
        assert not (tmp_path / "dump").exists()
        await player.press("b")
        assert (tmp_path / "dump").read_text().count("* ") == 99
        assert player.game.assisted


@pytest.mark.parametrize("rows", [["*" + "." * 9], ["*", *"." * 9], ["*."], ["...", "..."], ["."]])
async def test_odd_fields_play_normally(rows):
    async with playing(layout(*rows)) as player:
        await player.press("end", "pagedown", "b")
        assert "You won" in player.text


async def test_the_palette_runs_a_command():
    async with playing(layout(*GARDEN)) as player:
        await player.press("home", "b", "ctrl+p", *"diffi")
        await player.press("enter")
        assert "Custom field" in player.text


class TestMouse:
    async def test_left_opens_and_chords_and_right_or_ctrl_flags(self):
        async with playing(layout(*GARDEN)) as player:
            await player.click(1, 1)
            await player.click(1, 0, button=3)
            await player.click(5, 3, ctrl=True)
            await player.click(1, 1)
            assert seen(player.game)[0] == "1F1HHH"
            assert player.game.flags == 2

    @pytest.mark.parametrize("downs", [(1, 3), (3, 1), (2,)])
    @pytest.mark.parametrize("order", [1, -1])
    async def test_both_buttons_or_the_middle_one_make_one_chord(self, downs, order):
        async with playing(layout(*GARDEN)) as player:
            await player.click(1, 1)
            await player.click(1, 0, button=3)
            await player.mouse(*(("down", button, 1, 1) for button in downs))
            assert player.play.field.view.pressed == {0, 2, 6, 8, 12, 13, 14}
            await player.mouse(*(("up", button, 1, 1) for button in downs[::order]))
            actions = [move.action for move in player.game.moves]
            assert actions == [Action.OPEN, Action.FLAG, Action.CHORD]

    @pytest.mark.parametrize(("downs", "row"), [((1, 3), "HHHHHH"), ((3, 1), "FHHHHH")])
    async def test_both_buttons_on_a_covered_cell_flag_it_if_the_right_was_first(self, downs, row):
        async with playing(layout(*GARDEN)) as player:
            await player.mouse(*((kind, b, 0, 0) for kind in ("down", "up") for b in downs))
            assert seen(player.game)[0] == row

    @pytest.mark.parametrize("downs", [(1, 3), (3, 1)])
    async def test_a_chord_may_begin_beside_the_field(self, downs):
        async with playing(layout(*GARDEN)) as player:
            await player.mouse(("down", downs[0], -1, 0), ("down", downs[1], 0, 0))
            await player.mouse(("up", 1, 0, 0), ("up", 3, 0, 0))
            assert [move.action for move in player.game.moves] == [Action.CHORD]

    async def test_a_right_click_that_slides_flags_the_pressed_cell(self):
        async with playing(layout(*GARDEN)) as player:
            await player.mouse(("down", 3, 1, 0), ("move", 3, 2, 0), ("up", 3, 2, 0))
            assert seen(player.game)[0] == "HFHHHH"

    async def test_a_release_outside_the_field_opens_nothing(self):
        async with playing(layout(*GARDEN)) as player:
            await player.mouse(("down", 1, 0, 0), ("up", 1, -1, 0))
            assert player.game.moves == []
            assert player.play.field.view.pressed == frozenset()

    async def test_the_left_button_alone_can_flag(self):
        async with playing(layout(*GARDEN)) as player:
            await player.click_text("Flag")
            await player.click(1, 0)
            await player.click_text("a Flag")
            await player.click(0, 0)
            assert seen(player.game)[0] == "1FHHHH"

    async def test_hover_highlights(self):
        async with playing(layout(*GARDEN)) as player:
            before = player.cell(0, 0)
            await player.mouse(("move", 0, 0, 0))
            assert player.cell(0, 0) != before


class TestDifficulty:
    async def test_a_larger_level_can_follow_a_finished_game(self):
        async with playing(layout("*........", *["." * 9] * 8)) as player:
            await player.press("b", "d")
            await player.click_text("16×16")
            assert "40 left" in player.top
            assert not {"✿", "❀"} & set(player.text.replace(player.top, ""))

    async def test_a_level_and_its_rules(self):
        async with playing(layout(*GARDEN)) as player:
            await player.press("d")
            assert "Question marks" not in player.text
            await player.click_text("More rules")
            await player.click_text("Question marks")
            await player.click_text("30×16")
            assert player.game.level == EXPERT.level
            assert player.game.rules.question_marks

    async def test_a_custom_size_is_checked_as_it_is_typed(self):
        async with playing(EXPERT) as player:
            await player.press("d", "home", *["down"] * 6, "enter", *"501")
            assert "from 1 to 500" in player.words
            await player.press("enter", "backspace", "tab", *"10", "tab", *"20%")
            assert "Flowers: 100" in player.words
            await player.press("enter")
            assert player.game.level == Level(Size(50, 10), 100)

    async def test_the_player_s_own_levels_appear_and_a_broken_one_says_why(self, home):
        (home / "boards").mkdir()
        (home / "boards/[b]orto.txt").write_text("5 4 1 0 3")
        (home / "boards/rotto.txt").write_text("5 4 1 0")
        async with playing(EXPERT, home=home) as player:
            await player.press("d", "end")
            await player.click_text("Rotto")
            assert "five numbers" in player.words
            await player.click_text("[b]orto")
            assert "[b]orto 5×4" in player.top
