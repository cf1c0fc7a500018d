"""Fuzzes one reader with atheris, which is not needed for anything else.

pip install atheris; python -m tests.support.fuzzing evf -max_total_time=180

The word chooses the first inputs by the end of their names. `pasted` chooses what people paste.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fiorito"]):
    from fiorito import FioritoError
    from fiorito.formats import recognise
    from fiorito.formats.content import LoadedPosition
    from fiorito.formats.exports import EXPORTS, diagram_file, export
    from fiorito.game.replay import Replay
    from tests.support import foreign
    from tests.support.fields import DATA


def read(data):
    try:
        items = recognise.read_all(data)
    except FioritoError:
        return
    for content, _name in items:
        if isinstance(content, Replay):
            assert recognise.read(export(content, ".fiorito")).game.moves == content.game.moves
        elif isinstance(content, LoadedPosition):
            assert recognise.read(diagram_file(content.diagram)[1]).diagram == content.diagram


if __name__ == "__main__":
    written = {f"ours{kind}": export(recognise.read(foreign.avf()), kind) for kind in EXPORTS}
    pasted = {f"{path.name}.pasted": path.read_bytes() for path in (DATA / "inputs").iterdir()}
    with tempfile.TemporaryDirectory() as corpus:
        for name, seed in (foreign.every() | written | pasted).items():
            if name.endswith(sys.argv[1]):
                Path(corpus, name).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], read)
        atheris.Fuzz()
