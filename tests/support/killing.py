"""Kills the real program in mid-play. For hundreds of rounds: python -m tests.support.killing"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from fiorito.storage.database import Database
from fiorito.storage.history import History
from tests.support.program import terminal


def kill_in_mid_play(seed, home):
    """The flags that were on the screen at the kill, and those in the history after it."""
    chance = random.Random(seed)
    with terminal(
        "--size", "30x16", "--mines", 300, "--seed", seed, FIORITO_HOME=str(home)
    ) as game:
        game.send("b\x1b[5~\x1b[H")
        assert game.wait_for(r" [1-9]\d*%")
        for _flag in range(chance.randrange(1, 29)):
            game.send("al")
            time.sleep(chance.random() / 200)
        game.kill()
        lines = game.text.split("\n")
        shown = {x for x in range(30) if lines[2][10 + 2 * x] == "⚑"}
    history = History(Database.for_reading(home))
    position = history.load(history.entries()[0].id).game.position
    history.database.close()
    return shown, {x for x in range(30) if position.is_flagged(x)}


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 300
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIORITO_HOME"] = folder
        outcomes = [kill_in_mid_play(seed, Path(folder)) for seed in range(rounds)]
    missing = sum(len(shown - stored) for shown, stored in outcomes)
    print(
        f"{rounds} kills, {sum(len(shown) for shown, _ in outcomes)} moves shown, {missing} missing"
    )
    sys.exit(bool(missing))
