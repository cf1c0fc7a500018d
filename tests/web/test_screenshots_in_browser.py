"""A visitor pastes, drops or chooses a screenshot, and the host does not keep it."""

import pytest

from tests.support.screenshot import saved
from tests.support.serving import server
from tests.web.tab import Tab


def paste(tab, data):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    script = """(bytes) => navigator.clipboard.write([
        new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})}),
    ])"""
    tab.page.evaluate(script, list(data))
    tab.page.keyboard.press("Control+v")


def choose(tab, data):
    tab.page.keyboard.press("g")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.locator("#files button").click()
    chooser.value.set_files({"name": "IMG_1.png", "mimeType": "image/png", "buffer": data})


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("send", [paste, choose, lambda tab, data: tab.drop("stuck.png", data)])
def test_a_screenshot_opens_on_the_analysis_board_and_is_not_kept(chromium, home, send):
    with server() as served:
        tab = Tab(chromium, served.url)
        send(tab, saved())
        tab.sees("The field in the picture")
        tab.sees("safe")
        tab.drop("stuck.png", saved()[:300])
        tab.sees("damaged")
        assert not tab.errors
    assert not [path for path in home.rglob("*") if path.is_file() and b"PNG" in path.read_bytes()]
