"""What saving and a long history cost: python -m tests.benchmarks.history"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from fiorito import Level, Size, deal
from fiorito.game.setup import Setup
from fiorito.storage.database import FILE_NAME
from tests.benchmarks.measuring import first_frames, game, report, response, running, time_to
from tests.support.program import keys_to_open, objects, safe_cells
from tests.support.stored import stock

DEAL = ("--size", "30x16", "--mines", "200", "--seed", "4")
UNSAVED = (
    "import fiorito.cli, fiorito.storage.autosave as a; a.Autosave.save = int; fiorito.cli.main()"
)


def saving():
    cells = safe_cells(*objects("generate", *DEAL))[:150]
    with running(game(*DEAL)) as saved, running((sys.executable, "-c", UNSAVED, *DEAL)) as unsaved:
        times = {saved: [], unsaved: []}
        for cell in [(15, 8), *cells]:
            for session, found in times.items():
                response(session, keys_to_open([cell])[:-1])
                ms, size = response(session, "b", patience=0.1)
                found += [ms] * (size > 0)
    report("Open to paint, saving", median(times[saved]), "ms", median(times[unsaved]), 1.2)


def fill(folder, games):
    """Copies of one real game, all in one category: the hardest case for the statistics.

    They are spread over twenty years with no day missed, which is the hardest for the streak.
    """
    level = Level(Size(30, 16), 99)
    stock(folder, "open 15,8", setup=Setup(level, name="expert", board=deal(level, 255, 1)))
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.executescript(f"""
            WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {games})
            INSERT INTO games (started, played, league, name, origin, day)
                SELECT started, played, league, name, origin, day FROM games, n;
            UPDATE games SET result = iif(id % 3, 'lost', 'won'), standing = iif(id % 3, 'L', 'W'),
                decided = started + id, time_ms = 60000 + id * 7919 % 90000, bbbv = 170,
                solved = 170, clicks = 220, cause = iif(id % 3, 'luck', NULL);
            UPDATE games SET started = started - id / 14 * 86400000,
                day = iif(id % 14 < 3, date(started / 1000 - id / 14 * 86400, 'unixepoch'), '');
            INSERT INTO boards SELECT id, rules_version, setup, mines
                FROM games, boards WHERE id > 1;
            INSERT INTO moves SELECT id, number, ms, action, cell FROM games, moves WHERE id > 1;
        """)


def long_history(empty, full):
    fill(full, 100_000)
    expert = game("--level", "expert")
    empty_frame, full_frame = first_frames((expert, empty), (expert, full), rounds=41)
    report("First frame, 100,000 games", full_frame, "ms", empty_frame, 1.1)
    tables, statistics, trainers, todays = [], [], [], []
    for _round in range(7):
        # Each run asks for a level, or it would come back to the screen that the last one left.
        with running(expert, full) as session:
            tables.append(time_to(session, "s", b"lost"))
            session.settle(0.2)
            statistics.append(time_to(session, "\t", b"Best times"))
        with running(expert, full) as session:
            trainers.append(time_to(session, "w", b"Sprint"))
        with running(expert, full) as session:
            todays.append(time_to(session, ".", b"streak"))
    report("History screen, 100,000 games", median(tables), "ms", empty_frame, 1)
    report("Statistics, 100,000 games", median(statistics), "ms", empty_frame, 1)
    report("Trainer, 100,000 games", median(trainers), "ms", empty_frame, 1)
    report("Today, 100,000 games", median(todays), "ms", empty_frame, 0.5)


if __name__ == "__main__":
    saving()
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        long_history(Path(one), Path(other))
