"""The installed program, run as a person or a script would run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = str(Path(sys.executable).with_name("fiorito-tui"))


def run(*arguments, **options):
    command = [PROGRAM, *map(str, arguments)]
    options = {"stdin": subprocess.DEVNULL, "timeout": 120, **options}
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def objects(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(*arguments):
    done = run(*arguments)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def terminal(*arguments, size=(80, 24), command=(PROGRAM,), ready="Prato Fiorito", **env):
    pytest.importorskip("termios", reason="pseudo-terminals need a POSIX system")
    from tests.support.terminal import Terminal

    env = {"FIORITO_HOME": os.environ["FIORITO_HOME"], "TEXTUAL_ANIMATIONS": "none", **env}
    session = Terminal([*command, *map(str, arguments)], size, env)
    if not session.wait_for(ready, 30):
        with session:
            pytest.fail(f"The program did not start:\n{session.text}")
    return session


def keys_to_open(cells):
    """Keys that go to each (x, y) from wherever the cursor is, and open it."""
    return "".join("\x1b[H\x1b[5~" + "l" * x + "j" * y + "b" for x, y in cells)


def safe_cells(facts):
    mines = {tuple(cell) for cell in facts["mine_cells"]}
    cells = ((x, y) for y in range(facts["height"]) for x in range(facts["width"]))
    return [cell for cell in cells if cell not in mines]
