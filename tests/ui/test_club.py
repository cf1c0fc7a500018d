import pytest

from fiorito.controller.visitor import START_AGAIN
from fiorito.storage.host import codes
from tests.support import hosting
from tests.support.driving import playing
from tests.support.hosting import play_daily, visitor
from tests.support.stored import FRESH

STAYS = "stays here until its day is over"


async def type_in(player, text):
    await player.press(*("space" if letter == " " else letter for letter in text), "enter")


async def play_the_daily(player, seconds, wins=True):
    await player.press(".", "enter")
    player.time.seconds += 1
    await player.press("b")
    hosting.finish(player.controller, seconds, wins)
    await player.settle()


async def test_someone_who_plays_alone_or_has_not_joined_sees_no_club(home):
    for options in ({"home": home}, {"visitor": visitor(home, "Anna")}):
        async with playing(FRESH, **options) as player:
            seen = player.text
            await player.press(".")
            assert "club" not in (seen + player.text).lower()
            await player.press("escape", "ctrl+p", *"club")
            assert ("The club" in player.text) == ("visitor" in options)


async def test_joining_takes_the_code_and_a_free_name(home):
    anna = visitor(home, "Anna", "Anna")
    codes.set_join_code(anna.host, "ABCD2345")
    async with playing(FRESH, visitor=visitor(home, "Bo")) as player:
        await player.choose("club")
        await type_in(player, "x")
        assert "not the join code" in player.words
        await player.press("backspace")
        await type_in(player, "abcd-2345")
        await type_in(player, "ANNA")
        assert "has that name" in player.words
        await type_in(player, "2")
        assert "Nobody is in this table yet" in player.words
        await player.press("escape", ".")
        assert "The club" in player.words


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize(("wins", "place"), [(True, "number 1 of 2"), (False, "1 of the 2 who")])
async def test_one_line_says_where_you_came(home, size, wins, place):
    play_daily(home, "Anna", 50)
    async with playing(FRESH, size, visitor=visitor(home, "Bo", "Bo")) as player:
        await play_the_daily(player, 5, wins)
        assert place in player.words


async def test_a_name_is_only_text_and_a_try_is_watched_after_one_s_own(home):
    play_daily(home, name := "[b]A[/] [@click=x]", 50)
    async with playing(FRESH, visitor=visitor(home, "Bo", "Bo")) as player:
        await player.choose("club")
        assert name in player.text
        await player.press("enter")
        assert "own try" in player.words
        await player.press("escape")
        await play_the_daily(player, 5, wins=False)
        await player.press(".")
        await player.click_text("The club")
        await player.press("up", "enter")
        assert "Review" in player.top and name in player.top
        await player.press("escape", "tab")
        assert "8 points" in player.words
        await player.click_text("Best times")
        assert "0:50.00" in player.words


@pytest.mark.parametrize("way", ["", "r", "s", "v", "vr"], ids=lambda way: f"after {way}")
async def test_today_s_board_cannot_be_passed_on_from_any_screen(home, way):
    async with playing(FRESH, visitor=visitor(home, "Bo", "Bo")) as player:
        await play_the_daily(player, 5, wins=False)
        await player.press(*way)
        screen = player.app.screen
        for key in "ce" + "/" * (way != "s"):
            await player.press(key)
            assert player.app.screen is screen
            assert STAYS in player.words


async def test_a_refused_copy_does_not_spoil_the_try_and_a_pause_says_that_the_clock_runs(home):
    async with playing(FRESH, visitor=visitor(home, "Bo", "Bo")) as player:
        await player.press(".", "enter")
        player.time.seconds += 1
        await player.press("b", "c", "c", "p")
        assert not player.game.assisted
        assert "clock runs on" in player.words


async def test_a_code_shown_on_one_device_is_typed_on_another(home):
    async with playing(FRESH, visitor=visitor(home, "laptop", "Anna")) as laptop:
        await laptop.choose("devices")
        await laptop.press("enter")
        code = laptop.words.split(" Type it on")[0].split()[-1]
    async with playing(FRESH, visitor=visitor(home, "phone")) as phone:
        await phone.choose("devices")
        await phone.press("down", "enter", *code)
        phone.send_key("enter")
        await phone.until(lambda: phone.app.return_code == START_AGAIN)
    async with playing(FRESH, visitor=visitor(home, "phone")) as phone:
        await phone.choose("devices")
        await phone.click_text("last here")
        phone.time.seconds += 1
        await phone.press("enter")
        assert "laptop" not in phone.words
        await phone.click_text("Leave the club, where I am Anna")
        phone.time.seconds += 1
        await phone.press("enter")
        assert "Anna" not in phone.words
    assert visitor(home, "laptop").folder != visitor(home, "phone").folder


async def test_deleting_everything_needs_the_word(home):
    play_daily(home, "Anna", 5)
    async with playing(FRESH, visitor=(anna := visitor(home, "Anna"))) as player:
        await player.choose("devices")
        await player.click_text("Delete all")
        await player.press("enter")
        await type_in(player, "delet")
        assert "Nothing was deleted" in player.words
        assert not anna.has_moved()
        await player.press("e")
        player.send_key("enter")
        await player.until(lambda: player.app.return_code == START_AGAIN)
    assert anna.has_moved()
