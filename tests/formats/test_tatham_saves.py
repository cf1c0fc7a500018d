"""A saved game of Tatham's Mines gives the position that was saved."""

import pytest

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.content import as_board, as_position, is_position, remarks_of
from tests.support.fields import DATA

MIDGAME = (DATA / "inputs/tatham-midgame.sav").read_text()
BEGUN = "01HH/01HH/11HH/HHHH"


def saved(steps, dealt=True):
    steps = [step.split("=") if "=" in step else ("MOVE", step) for step in steps.split()]
    lines = MIDGAME.splitlines()[: 6 + dealt]
    pairs = [("STATEPOS", str(len(steps) + 1)), *steps]
    lines += [f"{key:8}:{len(value)}:{value}" for key, value in pairs]
    return recognise.read("\r\n".join(lines).encode())


@pytest.mark.parametrize(
    ("steps", "dealt", "rows", "under_way"),
    [
        ("O0,0", True, BEGUN, False),
        ("O2,1", False, "01HH/011H/11HH/HHHH", True),
        ("F0,1 O0,0", True, "01HH/F1HH/HHHH/HHHH", True),
        ("O0,0 F2,0 C1,1", True, "01FH/011H/111H/HHHH", True),
        ("O0,0 F2,0;F3,0 F2,0", True, "01HF/01HH/11HH/HHHH", True),
        ("O0,0 F2,0 RESTART=0,0,u2009 O2,2", True, "01HH/01HH/111H/HHHH", True),
        ("O0,0 F2,0 SOLVE=S", True, BEGUN, False),
    ],
)
def test_the_steps_are_played(steps, dealt, rows, under_way):
    content = saved(steps, dealt)
    assert str(as_position(content)) == rows.replace("/", "\n")
    assert is_position(content) == under_way
    assert as_board(content) == as_board(recognise.read(b"4x4:0,0,u2009"))


def test_a_lost_game_says_that_its_mine_is_covered_again():
    content = saved("O0,0 O2,2 O2,0")
    assert str(as_position(content)) == "01HH\n01HH\n111H\nHHHH"
    assert "covered again" in remarks_of(content)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MIDGAME[: MIDGAME.index("O2,2") + 3], "cut short"),
        (MIDGAME[: MIDGAME.index("MOVE")], "cut short"),
        (MIDGAME.replace("F2,0", "X2,0"), "MOVE"),
        (MIDGAME.replace("F2,0", "F9,0"), "outside"),
        (MIDGAME.replace("STATEPOS:1:5", "STATEPOS:1:0"), "STATEPOS"),
        (MIDGAME + "MOVE:4:F2,0\n" * 500_000, "too long"),
    ],
    ids=lambda text: text[-9:],
)
def test_damage_is_named(text, cause):
    with pytest.raises(FioritoError, match=cause):
        recognise.read(text.encode())
