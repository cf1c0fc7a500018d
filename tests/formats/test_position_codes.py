import pytest

from fiorito import FioritoError
from fiorito.formats import position_code
from fiorito.game.diagram import Diagram, Edge
from tests.support.positions import diagram, scattered

CORNER = diagram("HHHH", "12FH", "HHHH", goes_on=Edge.RIGHT | Edge.BOTTOM, trusts_flags=True)


def test_a_code_gives_back_the_same_diagram():
    for drawn in (CORNER, *(Diagram.of(scattered(seed)) for seed in range(50))):
        assert position_code.read(position_code.write(drawn)) == drawn


def test_any_wrong_letter_is_noticed():
    code = position_code.write(CORNER)
    for at in range(len(position_code.PREFIX), len(code) - 1):
        with pytest.raises(FioritoError, match="typo"):
            position_code.read(code[:at] + "AB"[code[at] == "A"] + code[at + 1 :])
