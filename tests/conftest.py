import gc
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from fiorito.language import Language
from tests.support.needs import EVERYTHING

# Textual reads these as it is imported. The tests must not depend on the terminal that runs them.
os.environ |= {"TEXTUAL_ANIMATIONS": "none", "COLORTERM": "truecolor", "TERM": "xterm-256color"}
for variable in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE"):
    os.environ.pop(variable, None)
os.environ["LANG"] = "C.UTF-8"
# Hundreds of tests start the program, which would otherwise be compiled anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Screens make so many objects that collecting as often as usual takes an eighth of the run.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Many tests wait for a program or a clock, so one worker a core would leave it half idle."""
    return min(2 * (os.cpu_count() or 1), 8)


def pytest_collection_modifyitems(config, items):
    """The everyday run takes only the first `keep` cases of a test that is marked `long`."""
    seen, kept, left = Counter(), [], []
    for item in items:
        seen[name := item.nodeid.partition("[")[0]] += 1
        long = None if EVERYTHING else item.get_closest_marker("long")
        (left if long and seen[name] > long.kwargs.get("keep", 0) else kept).append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = kept


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder for the player's files, so that no test touches the real ones."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("FIORITO_HOME", str(folder))
    Language().use()
    return folder
