"""The analysis board, opened from the command line in a real terminal."""

import pytest

from fiorito.formats.boards import position_code
from tests.support.positions import diagram
from tests.support.program import PROGRAM, refusal, terminal

TYPED = "001??\n001??\n111??\n?????"


def test_a_piped_position_is_edited_by_the_terminal_s_keys_and_survives_a_kill():
    script = f"printf '{TYPED}' | '{PROGRAM}' analyse - --mines 3"
    with terminal(command=("sh", "-c", script), ready="Risk:") as session:
        session.send("8")
        assert session.wait_for("The marked 8", 10), session.text
        session.send("q")
    with terminal("analyse", ready="The marked 8") as session:
        session.send("7")
        assert session.wait_for("The marked 7", 10), session.text
        session.kill()
    with terminal(ready="The marked 7") as session:
        assert "3 left" in session.text
        session.send("q")
        assert session.ends()
    with terminal(ready="Beginner") as session:
        assert "Analysis" not in session.text


@pytest.mark.parametrize("command", [(), ("analyse",)])
def test_a_position_code_asks_its_question(command):
    code = position_code.write(diagram("HHH", "121", mines=2))
    with terminal(*command, code, ready="What would you do here?") as session:
        assert "cell is safe" not in session.text
        session.send("/")
        assert session.wait_for("1 cell is safe", 10), session.text


def test_a_total_that_cannot_be_is_refused_with_its_cause():
    assert "cannot number 99" in refusal("analyse", TYPED, "--mines", 99)
