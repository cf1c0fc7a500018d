from contextlib import closing

import pytest

from tests.support import needs

# Under the name game.test a page is not a secure context, as over plain HTTP from another machine.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP game.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def _browser():
    from playwright.sync_api import sync_playwright

    path = needs.program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        with closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as browser:
            yield browser


@pytest.fixture
def chromium(_browser):
    yield _browser
    for context in _browser.contexts:
        context.close()
