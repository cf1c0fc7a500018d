import random

from tests.support.program import keys_to_open, objects, safe_cells, terminal

DEAL = ("--level", "expert", "--seed", 11)


def click(x, y, button=0):
    """At a cell of an Expert field in an 80x24 terminal."""
    report = f"\x1b[<{button};{11 + 2 * x};{3 + y}"
    return f"{report}M{report}m"


def test_a_whole_game_by_keyboard():
    (board,) = objects("generate", "--seed", 5)
    with terminal("--seed", 5) as game:
        game.send("b" + keys_to_open(safe_cells(board)))
        assert game.wait_for("You won"), game.text
        game.send("q")
        game.settle()
        assert game.output.rfind(b"\x1b[?1049l") > game.output.rfind(b"You won")


def test_a_whole_game_by_mouse_and_a_loss_with_its_animation():
    (board,) = objects("generate", *DEAL)
    with terminal(*DEAL, TEXTUAL_ANIMATIONS="") as game:
        game.send(click(15, 8) + click(*board["mine_cells"][0]))
        assert game.wait_for("(?s)You lost.*i:.next"), game.text
        game.send("i" * 20)  # The last page of the proof shows the whole field.
        assert game.wait_for(r"(?s)You cleared"), game.text
        assert game.wait_for(r"\A[^✿]*(✿[^✿]*){101}You lost"), game.text
        game.send("r")
        assert game.wait_for(r" 0%")
        for row in range(16):
            game.send("".join(click(x, y) for x, y in safe_cells(board) if y == row))
            game.settle(0.01, 0.01)
        assert game.wait_for("You won"), game.text


def test_500_keys_and_clicks_in_one_write_keep_their_order():
    chance, cursor, flags, batch = random.Random(1), (15, 8), set(), ""
    steps = {"\x1b[C": (1, 0), "h": (-1, 0), "j": (0, 1), "\x1b[A": (0, -1)}
    for _input in range(500):
        key = chance.choice([*steps, "a", "click"])
        if key in steps:
            x, y = (at + step for at, step in zip(cursor, steps[key], strict=True))
            cursor = min(max(x, 0), 29), min(max(y, 0), 15)
        else:
            if key == "click":
                cursor = chance.randrange(30), chance.randrange(16)
                key = click(*cursor, button=2)
            flags ^= {cursor}
        batch += key
    with terminal(*DEAL) as game:
        game.send(batch + "m")
        assert game.wait_for("Clicks now")
        lines = game.text.split("\n")
        shown = {(x, y) for y in range(16) for x in range(30) if lines[2 + y][10 + 2 * x] == "⚑"}
        assert shown == flags


def test_the_clock_ticks_with_no_input_once_it_runs():
    with terminal(*DEAL) as game:
        game.settle(1.3, 1.3, 1.3)
        assert "0:00" in game.text
        game.send("b")
        assert game.wait_for("0:0[2-9]")
