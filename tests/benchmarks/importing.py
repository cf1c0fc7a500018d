"""What importing costs beyond reading: python -m tests.benchmarks.importing

The replays are generated Expert wins, in EVF. Those with a pointer have about as many events as
a fast player's. Those with clicks only are the hardest case, as they take the least reading.
Times are CPU time of the whole process, start-up included. It needs Linux.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fiorito.formats.exports import export
from tests.benchmarks.measuring import report
from tests.support.replays import EXPERT, won_elsewhere

GAMES = 1000
READ = """
import pathlib, sys
from fiorito.storage import files
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.evf")):
    files.load(path)
"""
IMPORT = """
import sys, fiorito.cli
sys.argv.insert(1, "import")
fiorito.cli.main()
"""
# The peak that wait4 reports would be this script's own, which a child inherits.
TELL_COST = """
import atexit, os, time
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
peak = lambda: open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
atexit.register(lambda: print(time.process_time(), peak()))
"""


def costs(*jobs):
    """Gives the seconds and the most megabytes of each script, with its folder and its home.

    They take turns on one core, so that a drift in the machine's speed falls on all alike.
    """
    running = [
        subprocess.Popen(
            [sys.executable, "-c", TELL_COST + script, folder],
            env={**os.environ, "FIORITO_HOME": str(home)},
            stdout=subprocess.PIPE,
        )
        for script, folder, home in jobs
    ]
    told = [process.communicate()[0].split()[-2:] for process in running]
    assert not any(process.returncode for process in running)
    return [(float(seconds), int(kilobytes) / 1024) for seconds, kilobytes in told]


def measure(name, points_a_move, top):
    games, quarter = top / "games", top / "games" / "0"
    for seed in range(GAMES):
        (folder := games / str(seed % 4)).mkdir(parents=True, exist_ok=True)
        replay = won_elsewhere(seed, EXPERT, points_a_move)
        (folder / f"{seed}.evf").write_bytes(export(replay, ".evf"))
    reading, importing = (READ, games, top), (IMPORT, games, top / "whole")
    (read, _), (whole, memory), (part, part_memory) = costs(
        reading, importing, (IMPORT, quarter, top / "part")
    )
    (read_again, _), (again, _) = costs(reading, importing)
    report(f"Import of 1,000, {name}, against reading", whole, "s", read, 1.5)
    report("  against four imports of 250", whole, "s", 4 * part, 1.1)
    report("  memory, against an import of 250", memory, "MB", part_memory, 1.1)
    report("  a second import, against reading", again, "s", read_again)
    size = (top / "whole" / "history.sqlite3").stat().st_size
    report("  stored for a game", size / GAMES / 1000, "kB")


if __name__ == "__main__":
    for name, points_a_move in [("clicks only", 0), ("with a pointer", 20)]:
        with tempfile.TemporaryDirectory() as top:
            measure(name, points_a_move, Path(top))
