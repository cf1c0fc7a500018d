"""Fuzzes one reader with atheris, which is not needed for anything else.

pip install atheris; python -m tests.support.fuzzing evf -max_total_time=180
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fiorito"]):
    from fiorito import FioritoError
    from fiorito.formats import recognise
    from fiorito.formats.exports import EXPORTS, export
    from fiorito.game.replay import Replay
    from tests.support import foreign


def read(data):
    try:
        content = recognise.read(data)
    except FioritoError:
        return
    if isinstance(content, Replay):
        assert recognise.read(export(content, ".fiorito")).game.moves == content.game.moves


if __name__ == "__main__":
    written = {f"ours{kind}": export(recognise.read(foreign.avf()), kind) for kind in EXPORTS}
    with tempfile.TemporaryDirectory() as corpus:
        for name, seed in (foreign.every() | written).items():
            if name.endswith(sys.argv[1]):
                Path(corpus, name).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], read)
        atheris.Fuzz()
