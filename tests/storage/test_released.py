"""What players stored with each release still opens whole."""

import json
import shutil

import pytest

from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.game.diagram import Edge
from fiorito.storage import levels
from fiorito.storage.records import Records
from fiorito.ui import keymap
from fiorito.ui.terminal import themes
from tests.support.fields import DATA
from tests.support.program import objects
from tests.support.stored import FRESH, player_at


@pytest.mark.parametrize("release", sorted(DATA.glob("released-*")), ids=lambda path: path.name)
def test_a_release_s_files_open_whole(release, home):
    shutil.copytree(release, home, dirs_exist_ok=True)
    expected = json.loads((home / "expected.json").read_text())
    for found, then in zip(objects("history"), expected["history"], strict=True):
        assert {key: found[key] for key in then} == then
    if "progress" in expected:
        for found, then in zip(objects("train", "--progress"), expected["progress"], strict=True):
            assert {key: found[key] for key in then} == then

    player = player_at(home)
    for id, then in expected["games"].items():
        saved, replay = (
            player.history.load(int(id)),
            recognise.read((home / f"{id}.fiorito").read_bytes()),
        )
        assert str(saved.game.position) == then["position"]
        assert len(saved.game.moves) == then["moves"]
        assert saved.setup == replay.setup
        assert saved.game.moves == replay.game.moves
        assert recognise.read(then["code"].encode()).board == saved.game.board == replay.game.board
        assert recognise.read(export(replay, ".fiorito")).setup == saved.setup
    standings = [
        Records.of(player.history.database, category).standings
        for category in player.history.categories()
    ]
    assert standings == expected["standings"]

    assert player.settings.language == "it"
    assert keymap.resolve(player.settings.keys)[0]["hint"] == ("f1",)
    assert themes.starting(player, None).glyphs["flag"] == "P"
    assert levels.find(player.home, player.settings.level).setup.drawing
    assert player.remarks == []


def test_the_third_release_s_positions_open_whole(home):
    shutil.copytree(DATA / "released-3", home, dirs_exist_ok=True)
    expected = json.loads((home / "expected.json").read_text())["position"]
    work = player_at(home).analysis_board
    diagram = work.position.now
    assert str(diagram.position) == expected["rows"]
    assert (diagram.mines, diagram.goes_on, diagram.trusts_flags) == (None, Edge.RIGHT, True)
    assert recognise.read(expected["code"].encode()).diagram == diagram
    assert recognise.read((home / "corner.position").read_bytes()).diagram == diagram
    work.position.undo()
    assert str(work.position.now.position) == expected["earlier"]
    assert (work.mines.now.board, work.mines.now.chosen_first) == (FRESH.board, 18)
