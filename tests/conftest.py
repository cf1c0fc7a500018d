import os

import pytest
from hypothesis import HealthCheck, settings

from fiorito.language import Language

# Textual reads these as it is imported. The tests must not depend on the terminal that runs them.
os.environ |= {"TEXTUAL_ANIMATIONS": "none", "COLORTERM": "truecolor", "TERM": "xterm-256color"}
for variable in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE"):
    os.environ.pop(variable, None)
os.environ["LANG"] = "C.UTF-8"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder for the player's files, so that no test touches the real ones."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("FIORITO_HOME", str(folder))
    Language().use()
    return folder
