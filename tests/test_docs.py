import doctest
import re
from pathlib import Path

import fiorito
from fiorito import State
from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import solver
from fiorito.formats import recognise
from fiorito.storage.settings import SETTINGS, Settings, SettingsFile
from fiorito.ui.actions import DEFAULT_KEYS

ROOT = Path(__file__).parents[1]


def blocks(page, language=""):
    found = re.findall(
        r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S
    )
    return [text for kind, text in found if kind == language]


def test_the_api_example_runs():
    failed, tried = doctest.testfile(ROOT / "docs/command-line.md", module_relative=False)
    assert failed == 0
    assert tried > 5


def test_the_settings_shown_are_the_defaults_and_every_action_is_named(tmp_path):
    shown, told = blocks("customising.md", "toml")[0], []
    (path := tmp_path / "settings.toml").write_text(shown)
    assert SettingsFile(path, told.append).now == Settings()
    assert told == []
    assert shown.count("\n") == len(SETTINGS)
    page = (ROOT / "docs/customising.md").read_text("utf-8")
    assert [
        name for name in DEFAULT_KEYS if f"`{re.sub('^(jump|edge)_', '', name)}`" not in page
    ] == []


def test_the_example_files_are_read():
    position, puzzle, replay = (recognise.read(block.encode()) for block in blocks("formats.md"))
    assert solver.grade(puzzle, Budget()).grade
    assert recognise.read(blocks("customising.md")[1].encode()).setup.level.size.holes
    assert position.diagram.trusts_flags
    assert replay.game.state == State.WON
    assert recognise.read(blocks("customising.md")[0].encode()).setup.drawing


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_every_link_to_a_heading_finds_it():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\(([^)#]+)#([^)]+)\)", page.read_text("utf-8")):
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in anchors, (page, target)


def test_every_name_of_the_api_is_described():
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert [name for name in fiorito.__all__ if not re.search(rf"`{name}[`(]", page)] == []


def test_every_module_opens_with_a_sentence_on_its_job():
    sources = {path: path.read_text("utf-8") for path in (ROOT / "tui").rglob("*.py")}
    assert [path for path, text in sources.items() if not text.startswith('"""')] == []
