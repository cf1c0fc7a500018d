from fiorito import Action, Game, Level, Move, State
from fiorito.formats.grids import reading
from tests.support.clicks import known_boards
from tests.support.fields import DATA
from tests.support.program import objects, refusal, run


def saved_board(folder):
    board, entry = list(known_boards())[23]
    (folder / "board.txt").write_text(reading.write(board))
    return folder / "board.txt", board, entry


def test_show_gives_zini_and_works_par_out_only_when_asked(tmp_path):
    path, board, entry = saved_board(tmp_path)
    (shown,) = objects("show", path)
    assert (shown["zini"], shown["human_zini"]) == (entry["zini"], entry["human_zini"])
    assert "par" not in shown
    (shown,) = objects("show", path, "--par")
    moves = [
        Move(0, Action(move["action"]), board.size.cell(*move["cell"]))
        for move in shown["par_moves"]
    ]
    game = Game.replayed(Level(board.size, len(board.mines)), None, board, moves)
    assert game.state == State.WON
    assert shown["par"] == len(moves) == len(game.moves) == entry["optimum"]


def test_par_in_words_leaves_the_output_a_layout(tmp_path):
    path, board, _entry = saved_board(tmp_path)
    done = run("show", path, "--par")
    assert done.stdout == reading.write(board)
    words, line = done.stderr.split("Par 15, the best found:\n")
    assert "3BV 21, ZiNi 16, human ZiNi 17." in words
    assert len(line.splitlines()) == 15


def test_a_level_has_no_par():
    assert "board" in refusal("show", DATA / "boards/header-only.txt", "--par")
