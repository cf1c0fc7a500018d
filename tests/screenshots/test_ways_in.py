"""Every way in takes a screenshot, and nothing is proven from a cell that is in doubt."""

import json
import subprocess
import sys

import pytest
from PIL import Image, ImageGrab

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import analyse_diagram
from fiorito.controller.analysis_board import edits
from fiorito.controller.requests import Intent
from fiorito.game.diagram import NO_EDGE
from fiorito.game.level import Level
from fiorito.game.setup import Setup
from fiorito.game.size import Size
from tests.screenshots import own
from tests.support.driving import playing
from tests.support.fields import seen
from tests.support.positions import diagram
from tests.support.program import PROGRAM, objects, refusal, run, terminal
from tests.support.screenshot import STUCK, drawn, saved
from tests.support.stored import FRESH

SHOWN = [row.replace("?", "H") for row in STUCK]
MISREAD = [*STUCK[:3], "17001F3HH", *STUCK[4:]]
CROP = [row[:6] for row in STUCK[:6]]


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "Screen Shot 1.png").write_bytes(saved())
    return path


def faces(player):
    return str(player.app.screen.diagram.position).split("\n")


def test_show_gives_the_rows_and_no_total(file):
    (found,) = objects("show", file)
    assert (found["rows"], found["doubtful"], found["mines"]) == (SHOWN, [], None)


def test_solve_answers_as_it_does_for_the_same_position_typed(file):
    (found,), (typed,) = (objects("solve", one, "--mines", 15) for one in (file, "\n".join(SHOWN)))
    assert found["safe"] == typed["safe"] != []
    assert found["probabilities"] == typed["probabilities"]


def test_standard_input_takes_a_picture():
    done = subprocess.run([PROGRAM, "show", "-", "--json"], input=saved(), capture_output=True)
    assert json.loads(done.stdout)["rows"] == SHOWN


def test_the_commands_name_the_cells_in_doubt(file):
    file.write_bytes(saved(drawn(MISREAD)))
    (found,), (solved,) = objects("show", file), objects("solve", file)
    assert [1, 3] in found["doubtful"]
    assert "1,3" in (shown := run("show", file)).stderr
    assert shown.stdout.split("\n")[3][1] == "H"
    assert "7~" in run("solve", file).stdout
    assert not [cell for cell in found["doubtful"] if cell in solved["safe"]]


def test_a_picture_is_no_board_to_play_or_game_to_import(file):
    assert "picture, not a replay" in refusal("import", file)
    assert "holds no moves" in refusal("review", file)


def test_analyse_opens_on_the_reason_for_a_move(file):
    with terminal("analyse", file) as game:
        assert game.wait_for("safe", 30), game.text


def test_nothing_is_imported_until_a_picture_comes():
    script = (
        "import sys, fiorito.ui.app, fiorito.web.preloaded, fiorito.formats.recognise as r;"
        "r.read(b'1H\\nHH'); print({'numpy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


async def test_a_file_dropped_on_the_terminal_is_explained_and_its_total_offered(home, file):
    async with playing(FRESH, home=home) as player:
        await player.paste(f"'{file}' ")
        await player.until(lambda: "safe" in player.words)
        assert faces(player) == STUCK
        assert "usually 10" in player.words
        assert player.app.screen.diagram.mines is None
        await player.press("d", "enter")
        assert player.app.screen.diagram.mines == 10


@pytest.mark.parametrize("keys", [["ctrl+v"], ["g", "ctrl+v"]])
async def test_the_clipboard_s_picture_is_read(home, monkeypatch, keys):
    monkeypatch.setattr(ImageGrab, "grabclipboard", drawn)
    async with playing(FRESH, home=home) as player:
        await player.press(*keys)
        assert faces(player) == STUCK


async def test_an_empty_clipboard_is_named(home, monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    async with playing(FRESH, home=home) as player:
        await player.press("ctrl+v")
        assert "holds no picture" in player.words


async def test_an_empty_clipboard_leaves_what_was_typed_under_load(home, monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    async with playing(FRESH, home=home) as player:
        await player.press("g", *"typed", "ctrl+v")
        assert "typed" in player.text
        assert "holds no picture" in player.text


@pytest.mark.parametrize("keys", [["ctrl+v"], ["g", "ctrl+v"]])
async def test_a_guest_never_gets_the_host_s_clipboard(monkeypatch, keys):
    monkeypatch.setattr(ImageGrab, "grabclipboard", drawn)
    async with playing(FRESH) as player:
        await player.press(*keys)
        assert "cannot be sent over this connection" in player.words


async def test_doubts_are_marked_and_outlast_a_restart(home, file):
    file.write_bytes(saved(drawn(MISREAD)))
    async with playing(FRESH, home=home) as player:
        await player.paste(str(file))
        await player.until(lambda: "may be misread" in player.words)
        doubts = player.app.screen.diagram.doubts
    async with playing(FRESH, home=home) as player:
        await player.choose("Analysis board")
        await player.until(lambda: "may be misread" in player.words)
        assert player.app.screen.diagram.doubts == doubts


def test_nothing_is_safe_that_rests_on_a_doubtful_cell():
    rows = "11H", "HHH"
    assert analyse_diagram(diagram(*rows), Budget(), {}).safe == {2, 5}
    for cell in (0, 1):
        doubted = diagram(*rows, doubts=(frozenset({cell}),))
        assert not analyse_diagram(doubted, Budget(), {}).safe


def test_correcting_a_cell_corrects_all_that_look_like_it():
    doubted = diagram("7H7", "H7H", doubts=(frozenset({0, 2}), frozenset({4})))
    corrected = edits.with_face(doubted, 2, ord("1"))
    assert (corrected.faces, edits.confirmed(corrected, 2).doubtful) == (b"1H1H7H", {4})


def test_clicks_count_a_whole_group_up_and_leave_it_in_doubt():
    doubted = diagram("H0H0H", "HHHHH", doubts=(frozenset({1, 3}),))
    twice = edits.next_face(edits.next_face(doubted, 1), 1)
    assert (twice.faces[:5], twice.doubtful) == (b"H2H2H", {1, 3})


@pytest.mark.parametrize("key", "pcs")
async def test_a_position_is_passed_on_only_once_its_doubts_are_settled(home, file, key):
    file.write_bytes(saved(drawn(MISREAD)))
    async with playing(FRESH, home=home) as player:
        await player.paste(str(file))
        await player.press(key)
        assert "First correct or confirm" in player.words
        assert "sets them" not in player.words
        await player.press(*"=" * len(player.app.screen.diagram.doubts))
        assert not player.app.screen.diagram.doubts
        assert faces(player) == MISREAD


async def test_a_crop_opens_with_the_edges_at_which_it_may_go_on(home, file):
    file.write_bytes(saved(drawn(CROP, border=0)))
    async with playing(FRESH, home=home) as player:
        await player.paste(str(file))
        await player.until(lambda: "only a part" in player.words)
        assert player.app.screen.diagram.goes_on == ~NO_EDGE
        assert "Impossible" not in player.words


def test_solve_proves_of_a_crop_only_what_holds_of_the_whole_field(file):
    (whole,) = objects("solve", file)
    file.write_bytes(saved(drawn(CROP, border=0)))
    (part,) = objects("solve", file)
    assert part["certain_mines"]
    for key in ("safe", "certain_mines"):
        assert all(cell in whole[key] for cell in part[key])


def test_clicks_take_a_doubtful_flag_through_every_face():
    doubted, shown = diagram("FH", doubts=(frozenset({0}),)), ""
    for _click in range(12):
        shown += chr((doubted := edits.next_face(doubted, 0)).faces[0])
    assert shown == "?012345678HF"


@pytest.mark.parametrize("is_of_the_game", [True, False])
async def test_a_picture_of_the_game_in_hand_makes_it_assisted(home, monkeypatch, is_of_the_game):
    game = own.mid_game(Level(Size(9, 9), 16), 3, 4)
    monkeypatch.setattr(
        ImageGrab, "grabclipboard", lambda: drawn(seen(game) if is_of_the_game else STUCK)
    )
    async with playing(Setup(game.level, game.rules, board=game.board), home=home) as player:
        for move in game.moves:
            player.app.controller.play(Intent[move.action.name], move.cell)
        await player.press("ctrl+v")
        if is_of_the_game:
            await player.confirm()
        assert player.app.screen.diagram.size == Size(9, 9)
        assert player.game.assisted == is_of_the_game


def test_a_4k_screen_is_read_as_a_bmp(file):
    (screen := Image.new("RGB", (3840, 2160), "navy")).paste(drawn(), (900, 700))
    file.write_bytes(saved(screen, "BMP"))
    assert objects("show", file)[0]["rows"] == SHOWN
    file.write_bytes(file.read_bytes() * 2)
    assert "the limit is 40 MB" in refusal("show", file)


def test_doubts_move_with_their_cells_when_the_size_changes():
    doubted = diagram("HH", "H1", doubts=(frozenset({3}),))
    assert edits.resized(doubted, Size(3, 2), doubted.goes_on, None).doubtful == {4}
