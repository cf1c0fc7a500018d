"""Reading real screenshots: python -m tests.benchmarks.screenshots FOLDER...

A folder holds pictures, and an expected.json that gives each one's `rows` and its `cell` in pixels.
Each picture is read as it is, and then as people pass it on.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

from PIL import Image

from fiorito import FioritoError
from fiorito.formats.screenshots import reading
from tests.screenshots import skins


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


if __name__ == "__main__":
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
