import pytest

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.boards import position_code
from fiorito.formats.content import LoadedPosition
from fiorito.formats.exports import diagram_file
from fiorito.game.diagram import Diagram, Edge
from tests.support.positions import diagram, scattered

CORNER = diagram("HHHH", "12FH", "HHHH", goes_on=Edge.RIGHT | Edge.BOTTOM, trusts_flags=True)


def test_a_code_gives_back_the_same_diagram():
    for drawn in (CORNER, *(Diagram.of(scattered(seed)) for seed in range(50))):
        assert position_code.read(position_code.write(drawn)) == drawn


def test_any_wrong_letter_is_noticed():
    code = position_code.write(CORNER)
    for at in range(len("PFP1-"), len(code) - 1):
        with pytest.raises(FioritoError, match="typo"):
            position_code.read(code[:at] + "AB"[code[at] == "A"] + code[at + 1 :])


@pytest.mark.parametrize(
    "spelling",
    ["{}", "“{}”", "What now? {} (I am stuck).", "Look: https://example.org/?lang=it&code={} !"],
)
def test_a_code_is_found_wherever_it_stands_and_asks_a_question(spelling):
    text = spelling.format(position_code.write(CORNER))
    assert recognise.read(text.encode()) == LoadedPosition(CORNER, is_question=True)


@pytest.mark.parametrize(
    ("drawn", "extension"),
    [
        (CORNER, ".position"),
        (diagram("1H", "FH"), ".position"),
        (diagram("1H", "?H", mines=1), ".position"),
        (diagram("1H", "FH", mines=1, trusts_flags=True), ".position"),
        (diagram("FF", "FF", mines=4), ".position"),
        (diagram("1H", "FH", mines=1), ".mine"),
    ],
)
def test_a_saved_diagram_reads_back_whole_and_is_no_question(drawn, extension):
    written_as, data = diagram_file(drawn)
    seen = recognise.read(data)
    assert (written_as, seen.diagram, seen.is_question) == (extension, drawn, False)
