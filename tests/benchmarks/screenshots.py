"""Reading screenshots: python -m tests.benchmarks.screenshots [FOLDER...]

A folder holds pictures, and an expected.json that gives each one's `rows` and its `cell` in pixels.
Each picture is read as it is, and then as people pass it on. With no folder, it measures time and
memory instead, on Linux.
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

from fiorito import FioritoError, Level, Size
from fiorito.screenshots import reading
from tests.benchmarks.measuring import first_frames, game, report
from tests.screenshots import own, skins
from tests.support.fields import seen
from tests.support.screenshot import drawn


def on_a_desktop(image, size, seed):
    chance = Random(seed)
    desktop = Image.effect_noise((16, 9), 60).convert("RGB").resize(size, Image.BICUBIC)
    skins.clutter(desktop, chance, 24, 150)
    spare = [whole - part for whole, part in zip(size, image.size, strict=True)]
    desktop.paste(image, [chance.randint(0, room) for room in spare])
    return desktop


def passed_on(image, cell, name):
    yield "as it is", image
    yield "at 12 pixels a cell", skins.through_a_chat(image, 12.3 / cell, 0)
    yield (
        "through a chat",
        skins.through_a_chat(image, min(0.8, 19.4 / cell) if cell > 19 else 1, 70),
    )
    fitting = skins.through_a_chat(image, min(1900 / image.width, 1000 / image.height, 1.25), 0)
    yield "on a desktop", skins.through_a_chat(on_a_desktop(fitting, (1920, 1080), name), 1, 85)


def verdict(image, rows):
    try:
        diagram = reading.read(image).diagram
    except FioritoError:
        return "refused"
    if (diagram.size.width, diagram.size.height) != (len(rows[0]), len(rows)):
        return "wrong size"
    pairs = enumerate(zip(diagram.faces.decode(), "".join(rows), strict=True))
    wrong = {cell for cell, (read, right) in pairs if read != right}
    if wrong - diagram.doubtful:
        return "wrong in silence"
    return "wrong, and marked" if wrong else "right, with doubts" if diagram.doubts else "right"


def cost(path):
    """Gives the milliseconds and the peak megabytes of a whole `show`, with its start."""
    started = time.perf_counter()
    # The peak of a forked process would begin at this one's, so the game reports its own.
    script = (
        "import atexit; from fiorito.cli import main;"
        "atexit.register(lambda: print(open('/proc/self/status').read())); main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "show", path], capture_output=True)
    peak = re.search(rb"VmHWM:\s*(\d+)", done.stdout)[1]
    return 1000 * (time.perf_counter() - started), int(peak) / 1000


def costs(folder):
    rows = seen(own.mid_game(Level(Size(30, 16), 99), 1, 90))
    pictures = {
        "1080p.png": on_a_desktop(drawn(rows, 32), (1920, 1080), 0),
        "4K.png": (large := on_a_desktop(drawn(rows, 64), (3840, 2160), 0)),
        "4K.webp": large,
        "largest.png": large.resize((6100, 3431)),
        "largest.webp": large.resize((6100, 3431)),
        "no field.jpg": Image.effect_noise((1920, 1080), 60),
    }
    for name, image in pictures.items():
        image.save(path := folder / name)
        # The two take turns, since a machine's speed drifts.
        runs = ((*cost(path), *first_frames((game(),), rounds=1)) for _run in range(7))
        times, peaks, frames = zip(*runs, strict=True)
        report(name, median(times), "ms", median(frames), 2 if name == "1080p.png" else None)
        report(name, max(peaks), "MB", target=300 if "4K" in name else None)


if __name__ == "__main__":
    if not sys.argv[1:]:
        with TemporaryDirectory() as scratch:
            costs(Path(scratch))
    for folder in map(Path, sys.argv[1:]):
        counts = Counter()
        for name, answer in json.loads((folder / "expected.json").read_text()).items():
            image = Image.open(folder / name).convert("RGB")
            cell = answer.get("cell") or image.width / (len(answer["rows"][0]) + 2)
            for way, shown in passed_on(image, cell, name):
                counts[found := verdict(shown, answer["rows"])] += 1
                if not found.startswith("right"):
                    print(f"  {name}, {way}: {found}", flush=True)
        print(folder.name, counts.total(), dict(counts))
