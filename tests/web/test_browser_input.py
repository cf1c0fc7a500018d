"""Mouse buttons, pastes and sizes as a real browser sends them."""

from pathlib import Path

import psutil
import pytest

from fiorito.formats import recognise
from fiorito.game.move import Action
from tests.support.serving import server
from tests.web.tab import Tab

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.mark.long
def test_a_long_paste_of_emoji_with_escape_sequences_arrives_whole(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        # Rows of an odd length put the cuts between the halves of an emoji.
        rows = ["\x1b[1m" + "🟦" * 150, *["🟦" * 150] * 148, "🟦" * 149 + "\x1b[201~🚩"]
        tab.page.evaluate(PASTE, "\n".join(rows))
        tab.sees("Paste a share code")
        tab.page.keyboard.press("Enter")
        tab.sees("150×150")


@pytest.mark.long
def test_a_browser_that_claims_a_huge_size_takes_little_memory(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.page.evaluate(
            """() => new Promise((done) => {
              const socket = new WebSocket(`ws://${location.host}/ws?width=65535&height=65535`);
              socket.binaryType = "arraybuffer";
              let asked = false;
              socket.onmessage = ({ data }) => {
                const text = typeof data === "string" ? "" : new TextDecoder().decode(data);
                if (text.includes("How to play")) done();
                if (asked || !text.includes("Quit")) return;
                asked = true;
                socket.send(JSON.stringify(["resize", { width: 65535, height: 65535 }]));
                socket.send(JSON.stringify(["stdin", "\\x1b[48;65535;65535;0;0t"]));
                setTimeout(() => socket.send(JSON.stringify(["stdin", "?"])), 1000);
              };
            })"""
        )
        games = psutil.Process(served.pid).children(recursive=True)
        assert max(game.memory_info().rss for game in games) < 100e6


@pytest.mark.parametrize("downs", [("right", "left"), ("left", "right")])
@pytest.mark.long
def test_both_buttons_make_one_chord_and_no_other_click(chromium, downs):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.load_the_garden()
        cells, mouse = tab.cells(), tab.page.mouse
        mouse.click(*cells[0, 3])
        mouse.click(*cells[0, 0])
        mouse.move(*cells[1, 0])
        mouse.down(button="right")  # This flags, and goes on into a chord: the 1.5 click.
        mouse.move(*cells[1, 1])
        mouse.down()
        mouse.up()
        mouse.up(button="right")
        for ups in (downs, downs[::-1]):
            for button in downs:
                mouse.down(button=button)
            for button in ups:
                mouse.up(button=button)
        for cell in [(5, 0), (5, 2), (4, 3)]:
            mouse.click(*cells[cell])
        tab.sees("You won")
        tab.page.keyboard.press("e")
        tab.sees("nothing lost")
        with tab.page.expect_download() as download:
            tab.page.keyboard.press("Enter")
        game = recognise.read(Path(download.value.path()).read_bytes()).game
        open, flag, chord = Action.OPEN, Action.FLAG, Action.CHORD
        assert [move.action for move in game.moves] == [open] * 2 + [flag] + [chord] * 3 + [
            open
        ] * 3
