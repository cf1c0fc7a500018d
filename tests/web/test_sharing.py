"""Links, copying and pasting, through the browser's real clipboard and shortcuts."""

import random
from urllib.parse import quote

import pytest

from fiorito import Size
from fiorito.formats.boards import share_code
from fiorito.game.board import Board
from tests.support.serving import free_port, server
from tests.web.tab import CODE, PHONE, Tab


@pytest.fixture
def plain_http():
    """The address of a page that has no clipboard API."""
    port = free_port()
    with server("--url", url := f"http://game.test:{port}", port=port):
        yield url


def in_another_page(tab, text, *keys):
    page = tab.page.context.new_page()
    page.set_content("<textarea></textarea>")
    page.fill("textarea", text)
    for key in keys:
        page.press("textarea", key)
    value = page.input_value("textarea")
    page.close()
    tab.page.bring_to_front()
    return value


def clipboard(tab):
    return in_another_page(tab, "", "Control+v")


def set_clipboard(tab, text):
    in_another_page(tab, text, "Control+a", "Control+c")


def shortcut(tab, modifier, letter):
    """On a Mac the browser itself runs a command for cmd and the letter, so that is sent too."""
    if modifier == "Control":
        tab.page.keyboard.press(f"Control+{letter}")
        return
    session = tab.page.context.new_cdp_session(tab.page)
    key = {"key": letter, "modifiers": 4, "windowsVirtualKeyCode": ord(letter.upper())}
    commands = ["copy" if letter == "c" else "paste"]
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "commands": commands, **key})
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})


@pytest.mark.long
def test_c_gives_a_link_that_asks_before_it_replaces_a_friend_s_game(chromium):
    with server() as served:
        tab = Tab(chromium, f"{served.url}/?code={CODE}")
        tab.sees("3 left")
        assert tab.page.url == f"{served.url}/"
        tab.page.keyboard.press("c")
        tab.says("Copied.")
        tab.sees("A link to this board")
        assert "Try pasting" not in tab.screen.text
        link = clipboard(tab)
        assert link == f"{served.url}/?code={CODE}"

        friend = Tab(chromium, served.url)
        friend.begin()
        friend.page.goto(link)
        friend.sees("Open the board from the link?")
        assert "3 left" not in friend.screen.text
        friend.page.keyboard.press("Enter")
        friend.sees("3 left")


@pytest.mark.long
def test_a_link_carries_a_long_code_and_never_reaches_a_shell(chromium, tmp_path):
    size = Size(500, 500)
    bitmap = random.Random(1).randbytes(size.area // 8)
    code = share_code.write(Board.from_bitmap(size, bitmap), None)
    assert len(code) > 40_000
    with server() as served:
        Tab(chromium, f"{served.url}/?code={code}").sees("500×500")
        nonsense = quote(f"'\"; touch {tmp_path}/made; $(touch {tmp_path}/made) \0\x1b[2J")
        Tab(chromium, f"{served.url}/?code={nonsense}").sees("holds no board")
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("modifier", ["Control", "Meta"])
@pytest.mark.long
def test_the_shortcuts_paste_and_copy(chromium, plain_http, modifier):
    tab = Tab(chromium, plain_http)
    page = tab.page
    assert page.evaluate("navigator.clipboard") is None
    set_clipboard(tab, CODE)
    page.keyboard.press("g")
    tab.sees("Paste")
    shortcut(tab, modifier, "v")
    tab.sees(CODE)
    page.keyboard.press("Enter")
    tab.sees("3 left")

    page.keyboard.press("c")
    tab.says("Copied.")
    assert clipboard(tab) == f"{plain_http}/?code={CODE}"

    set_clipboard(tab, "something else")
    tab.sees(CODE)
    row, line = next(each for each in enumerate(tab.screen.screen.display) if CODE in each[1])
    page.keyboard.down("Shift")
    page.mouse.move(*tab.pixel(line.index(CODE) - 0.4, row))
    page.mouse.down()
    page.mouse.move(*tab.pixel(line.index(CODE) + len(CODE) + 2, row), steps=3)
    page.mouse.up()
    page.keyboard.up("Shift")
    page.mouse.move(*tab.pixel(3, 3), steps=3)
    shortcut(tab, modifier, "c")
    assert clipboard(tab) == CODE

    page.keyboard.type("c?")
    tab.sees("How to play")
    assert tab.errors == []


@pytest.mark.long
def test_a_copy_that_the_browser_refuses_is_not_claimed(chromium, plain_http):
    tab = Tab(chromium, f"{plain_http}/?code={CODE}")
    tab.sees("3 left")
    tab.page.evaluate("() => { document.execCommand = () => false; }")
    tab.page.keyboard.press("c")
    tab.says("did not copy")
    tab.page.keyboard.press("Control+c")
    assert clipboard(tab) == f"{plain_http}/?code={CODE}"


@pytest.mark.parametrize("may_read", [True, False])
@pytest.mark.long
def test_a_long_press_pastes_on_a_phone(chromium, may_read):
    port = free_port()
    url = f"http://{'127.0.0.1' if may_read else 'game.test'}:{port}"
    with server("--url", url, port=port):
        tab = Tab(chromium, url, permissions=["clipboard-read"] * may_read, **PHONE)
        set_clipboard(tab, CODE)
        tab.page.keyboard.press("g")
        tab.sees("Paste")
        fingers = tab.page.context.new_cdp_session(tab.page)
        for kind, points in (("touchStart", [{"x": 200, "y": 280}]), ("touchEnd", [])):
            tab.page.wait_for_timeout(700)
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        if not may_read:
            tab.says("choose Paste")
            tab.page.keyboard.press("Control+v")  # The phone's own menu cannot be driven.
        tab.sees(CODE)
        tab.page.keyboard.press("Enter")
        tab.sees("3 left")
