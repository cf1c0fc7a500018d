from random import Random

import pytest
from hypothesis import given

from fiorito import Board, FioritoError, Level, Size, deal
from fiorito.formats import recognise
from fiorito.formats.boards import share_code
from fiorito.formats.content import as_board
from fiorito.formats.exports import export
from fiorito.game.setup import Setup
from tests.support.fields import GARDEN, board, boards
from tests.support.positions import EXPERT


@pytest.mark.parametrize("extension", [".txt", ".code", ".mbf", ".hex", ".tatham", ".mine"])
@given(boards(side=20))
def test_a_board_survives_every_format(extension, dealt):
    first = max(set(range(dealt.size.area)) - dealt.mines)
    again, cell = as_board(recognise.read(export(Setup.of_layout(dealt, first), extension)))
    assert again == dealt
    assert cell == (first if extension in (".code", ".tatham") else None)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("03 02 00 01 02 01", ("...", "..*")),
        ("0302\n0001 0201\n", ("...", "..*")),
        ("4x4:3,3,u8000", ("*...", "....", "....", "....")),
        ("2n1a:8", ("*.", "..")),
        ("7x4:m07fa650", ("...*..*", "...**.*", "...*.*.", "**..***")),
        (
            "SAVEFILE:41:Simon\nGAME    :5:Mines\nPARAMS  :5:2x2n1\nDESC    :6:1,1,u8\n",
            ("*.", ".."),
        ),
        ("3x2x1\r\n01?\r\nH11\r\nMSG:x", ("..*", "...")),
        ("PF1-Z2zMNE5u2PZ3LEI", GARDEN),
    ],
)
def test_known_spellings(text, rows):
    assert as_board(recognise.read(text.encode()))[0] == board(*rows)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"\3\2\0\2\1\1\1\1", "MBF.*twice"),
        (b"\3\2\0\1\3\1", "MBF.*outside"),
        (b"\x1e\x10\0\x63\1\1", "MBF.*cut short"),
        (b"03 02 00 02 02 01", "MBF.*cut short"),
        (b"9x9n10#12345", "after the first click"),
        (b"9x9:r10,u,abc", "after the first click"),
        (b"9x9:7,8,mc0d6", "21 hex digits"),
        (b"PF3-abcdef", "newer version"),
        (b"3x2x1\nHHHH\nHHH", "Row 1"),
    ],
)
def test_a_bad_board_names_its_format_and_fault(data, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read(data)


def test_a_position_is_no_board_unless_its_flags_fit_its_numbers():
    for text in (b"3x1x1\n1HH", b"3x1x1\n1HF"):
        with pytest.raises(FioritoError, match="try solve"):
            as_board(recognise.read(text))


def test_an_expert_code_fits_a_line_and_any_typo_is_noticed():
    code, chance = share_code.write(deal(EXPERT, 255, 1), 255), Random(1)
    assert len(code) <= 80
    for at in range(len("PF1-"), len(code)):
        other = chance.choice([letter for letter in "AQgw0-_" if letter != code[at]])
        for typo in (code[:at], code[:at] + code[at + 1 :], code[:at] + other + code[at + 1 :]):
            with pytest.raises(FioritoError, match="typo"):
                share_code.read(typo)
    assert share_code.read(f' "{code[:30]}\n{code[30:]}"\n').first == 255


@pytest.mark.parametrize("mines", [0, 1, 125_000, 249_999])
def test_the_largest_boards_have_codes(mines):
    dealt = deal(Level(Size(500, 500), mines), 7, 1)
    assert share_code.read(share_code.write(dealt, 7)).board == dealt
    with pytest.raises(FioritoError, match="255x255"):
        export(Setup.of_layout(Board(dealt.size, frozenset())), ".mbf")


def test_a_million_carriage_returns_are_read_in_one_pass():
    with pytest.raises(FioritoError, match="too many lines"):
        recognise.read(b"*" + b"\r" * 1_000_000 + b".")


@pytest.mark.parametrize(
    "link", ["https://example.org/fiorito/?code={}", "<http://a:8/?x=1&code={}>"]
)
def test_a_link_to_a_served_game_is_read_as_its_code(link):
    garden = board(".*.", "...")
    assert recognise.read_code(link.format(share_code.write(garden, 3))).board == garden


@pytest.mark.parametrize("chat", ["{}).", "({})", "“{}”,", "[{}]!", "{}?\n"])
@pytest.mark.parametrize("code", ["{}", "https://example.org/?code={}", "3x2:u40"])
def test_the_punctuation_of_a_chat_is_no_part_of_a_code(chat, code):
    garden = board(".*.", "...")
    assert (
        recognise.read_code(chat.format(code.format(share_code.write(garden, 3)))).board == garden
    )
