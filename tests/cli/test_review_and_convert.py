import pytest

from tests.support import foreign
from tests.support.program import objects, refusal, run, terminal
from tests.support.stored import BEGUN, LOST, WON, stock


def test_a_stored_game_is_reviewed_by_its_id_or_from_its_export(home, tmp_path):
    stock(home, LOST)
    (found,) = objects("review", 1)
    assert found["result"] == "lost"
    assert [(m["cell"], m["time_ms"], m["verdict"]) for m in found["moves"]] == [
        ([0, 3], 0, "first"),
        ([1, 0], 1000, "needless_guess"),
    ]
    for extension in ("fiorito", "evf", "rawvf"):
        assert run("convert", 1, tmp_path / f"a.{extension}").returncode == 0
        assert objects("review", tmp_path / f"a.{extension}") == [found]
    assert "Needless guess: a risk of 83.3%" in run("review", 1).stdout
    assert "no game 9" in refusal("review", 9)


def test_looking_into_an_unfinished_game_makes_it_assisted(home, tmp_path):
    stock(home, WON, BEGUN)
    for id in (1, 2):
        run("convert", id, tmp_path / f"{id}.mine")
    unfinished, won = objects("history")
    assert unfinished["assisted"] is True
    assert won["assisted"] is False
    assert "F" in (tmp_path / "1.mine").read_text()
    assert "F" not in (tmp_path / "2.mine").read_text()


def test_convert_overwrites_only_by_force_and_leaves_nothing_when_it_refuses(tmp_path):
    (dealt,), out = objects("generate", "--seed", 1), tmp_path / "a.MBF"
    out.write_text("mine")
    assert "--force" in refusal("convert", dealt["code"], out)
    assert out.read_text() == "mine"
    run("convert", dealt["code"], out, "--force")
    assert objects("show", out)[0]["mine_cells"] == dealt["mine_cells"]
    assert "no moves" in refusal("convert", out, tmp_path / "b.evf")
    assert ".rawvf" in refusal("convert", out, tmp_path / "b.avf")
    assert "no moves" in refusal("review", out)
    assert not list(tmp_path.glob("b.*"))
    assert objects("show", dealt["code"])[0]["code"] == dealt["code"]


def test_an_import_is_reviewed_in_a_terminal_and_never_enters_the_history(tmp_path):
    (path := tmp_path / "replay").write_bytes(foreign.avf(name=b"[b]Anna"))
    with terminal("review", path, ready="Luck") as session:
        assert "[b]Anna" in session.text
        session.send("b")
        assert session.wait_for("Won in 0:02.50")
        session.send("\x1b")
        assert session.ends()
    assert objects("history") == []


def test_a_dump_never_overwrites_the_file_being_played_under_another_name(tmp_path):
    (path := tmp_path / "a.txt").write_text("*..\n...")
    (link := tmp_path / "b.txt").hardlink_to(path)
    assert "would overwrite" in refusal(path, "--dump-board", link)


@pytest.mark.parametrize(
    ("mode", "rule", "name"), [(9, "fair", "Fair"), (10, "forgiving", "Forgiving")]
)
@pytest.mark.long(keep=1)
def test_a_mode_is_named_in_place_of_luck_and_survives_every_export(tmp_path, mode, rule, name):
    (source := tmp_path / "source.evf").write_bytes(foreign.evf(4, mode=mode))
    told = run("review", source).stdout
    assert f"{name} mode" in told
    assert "Luck:" not in told
    for extension in ("fiorito", "evf", "rawvf"):
        run("convert", source, tmp_path / f"a.{extension}")
        (found,) = objects("review", tmp_path / f"a.{extension}")
        assert found["guesses"] == rule
        assert 0 < found["luck"] < 1
    own = tmp_path / "a.fiorito"
    own.write_text(own.read_text().replace(f'"{rule}"', "[1]"))
    assert "guesses" in refusal("review", own)
