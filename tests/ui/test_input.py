"""Keys, pastes and mouse reports, as terminals really send them."""

import pytest
from textual import events

from fiorito.formats.boards import share_code
from tests.support.driving import playing
from tests.support.fields import board
from tests.support.program import terminal
from tests.support.stored import FRESH, LOST, WON, stock

EXPERT = ("--level", "expert", "--seed", 4)


@pytest.mark.parametrize("key", ["A", "ф", "Ф", "α"])
async def test_caps_lock_and_other_alphabets_reach_the_same_keys(key):
    async with playing(FRESH) as player:
        await player.press(key)
        assert player.game.flags == 1


async def test_a_letter_that_cannot_be_placed_is_explained():
    async with playing(FRESH) as player:
        await player.press("ש")
        assert "keys are Latin letters" in player.words


@pytest.mark.parametrize("text", ["", " \n"])
async def test_an_empty_paste_does_nothing(text):
    async with playing(FRESH) as player:
        await player.paste(text)
        assert player.app.screen is player.play


async def test_a_paste_as_the_first_input_can_be_loaded_with_enter():
    async with playing(FRESH) as player:
        player.app.post_message(events.AppBlur())
        await player.paste(share_code.write(board("*..", "..."), None))
        await player.press("enter")
        assert player.game.level.size.area == 6


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("ctrl+alt+x", "\x1b\x18"),
        ("shift+ctrl+left", "\x1b[1;6D"),
        ("ctrl+space", "\0"),
        ("alt+b", "\x1bb"),
    ],
)
def test_a_key_with_modifiers_fires_however_it_is_written(home, written, sent):
    (home / "settings.toml").write_text(f'[keys]\nflag = "{written}"')
    with terminal(*EXPERT) as game:
        game.send(sent)
        assert game.wait_for("98 left")


def test_old_style_mouse_reports_are_understood_and_the_new_style_is_asked_for():
    with terminal(*EXPERT) as game:
        game.settle()
        before = len(game.output)
        game.send('\x1b[M"@*\x1b[M#@*')
        assert game.wait_for("98 left")
        assert b"\x1b[?1006h" in game.output[before:]


@pytest.mark.parametrize("size", [(1, 1), (1, 30), (80, 4)])
@pytest.mark.long(keep=1)
async def test_no_screen_ends_the_program_at_any_size(size, home):
    stock(home, WON, LOST)
    tours = [
        "s",
        "s tab",
        "s x",
        "s v",
        "s v ?",
        "? enter",
        "w",
        ",",
        ".",
        ". pageup",
        "d",
        "d tab",
        "g",
        "g tab",
    ]
    tours += ["w enter", "w down enter", "w up up enter"]
    async with playing(FRESH, size=size, home=home) as player:
        for keys in [*tours, "ctrl+p", "?", "c", "e"]:
            player.time.seconds += 1
            await player.press(*keys.split())
            assert player.app.screen is not player.play
            await player.press("pagedown", "pageup", "end", "down", "escape")
            player.app.back_to_game()
            await player.settle()
        assert player.app.is_running
