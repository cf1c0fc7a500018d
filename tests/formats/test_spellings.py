"""Boards and positions as people publish, paste and type them."""

import pytest

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.boards import share_code
from fiorito.formats.content import as_board, as_diagram, as_level, remarks_of
from fiorito.formats.exports import export
from fiorito.game.setup import Setup
from tests.support import foreign
from tests.support.archives import evfs, zipped
from tests.support.fields import board

BOARD = board("...*.", ".....", "....*", ".*...")
OTHER = board("*....", ".....", ".....", "....*")
CODE = share_code.write(BOARD, None)
SEEN = "001HH\n001HH\n111HH\nHHHHH"
DOTS = "...*.\n.....\n....*\n.*..."


def read(text):
    return recognise.read(text.encode())


def said(content):
    return " ".join(remarks_of(content))


@pytest.mark.parametrize(
    "text",
    [
        "?b=54&m=2018",
        "Try https://example.org/#/game?mode=x&amp;m=2018&amp;b=54, it is fun.",
        "<https://example.org/mines.html#5x4%3A0%2C0%2Cu10028>",
        "The ID is 5x4n3:0,0,u10028. Good luck!",
        f"Here is “{CODE}”, can you beat it?",
        f"{CODE} is the one I meant",
        f"Here: {CODE[:12]}\n{CODE[12:]} and that is all",
        "[[0,0,1,-1,1],[0,0,1,2,2],[1,1,1,1,-1],[1,-1,1,1,1]]",
        "[0,0,1,-1,1], [0,0,1,2,2], [1,1,1,1,-1], [1,-1,1,1,1]",
        "b = np.array([[ 0.  0.  1. -1.\n 1.]\n [0. 0. 1. 2. 2.]\n [1 1 1 1 -1]\n [1 -1 1 1 1]])",
        "int b[4][5] = {{0,0,0,9,0},{0,0,0,0,0},{0,0,0,0,9},{0,9,0,0,0},};",
        "[0 0 1 -1 1; 0 0 1 2 2; 1 1 1 1 -1; 1 -1 1 1 1]",
        '{"rows": ["...*.", ".....", "....*", ".*..."]}',
        "[['...*.'], ['.....'], ['....*'], ['.*...']]",
        f"4 5\n{DOTS}\n0 0",
        f"1\n4 5 3\n{DOTS}",
        f"5x4\n{DOTS}",
        ",,1,*,1,\n,,1,2,2,\n1,1,1,1,*,\n1,*,1,1,1,",
        str(BOARD).replace("1", "\x1b[34m\uff11\x1b[0m"),
        export(Setup.of_layout(BOARD), ".chat").decode().upper().replace("\n", "\n\n", 2),
        f"Mines: 3\n{DOTS}",
        f"```text\n{DOTS}\n```",
        "> " + DOTS.replace("\n", "\n> "),
        "+-----+\n|   * |\n|     |\n|    *|\n| *   |\n+-----+",
        "┌───────────┐\n│     1 * 1 │\n│     1 2 2 │\n│ 1 1 1 1 * │\n│ 1 * 1 1 1 │\n└───────────┘",
        "-------\n|...*.|\n|.....|\n|....*|\n|.*...|\n-------",
        "| | | |*| |\n|---|---|---|---|---|\n| | | | | |\n| | | | |*|\n| |*| | | |",
        "⬜⬜1️⃣💣1️⃣\n⬜⬜1️⃣2️⃣2️⃣\n1️⃣1️⃣1️⃣1️⃣💣\n1️⃣💣1️⃣1️⃣1️⃣".replace("⬜", "0️⃣"),
        "Three mines!\n\n" + "".join(f"||`{c}`||" if c != "\n" else c for c in str(BOARD)),
        "".join(f">!{c}!< " if c != "\n" else "\n\n" for c in str(BOARD)).replace("*", ":boom:"),
        f"rows: 4\ncolumns: 5\nmines: 3\n[real]\n{BOARD}",
    ],
)
def test_a_board_that_can_mean_one_thing_is_read_without_a_remark(text):
    assert (as_board(read(text))[0], said(read(text))) == (BOARD, "")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("   * \n     \n    *\n *   ", "Spaces were read as open blanks, in a 5x4"),
        ("   *\n\n    *\n *", "in a 5x4"),
        ("  1*1\n  122\n1111*\n1*111", "in a 5x4"),
        ("    1 * 1\n    1 2 2\n1 1 1 1 *\n1 * 1 1 1", "in a 5x4"),
        ('["   * ", "     ", "    *", " *   "]', "in a 5x4"),
        ("001x1\n00122\n1111x\n1x111", "In a position, write ? for 'x'"),
        ("00010\n00000\n00001\n01000", "Each 1 was read as a mine"),
        (f"Board\n{DOTS}", "Line 1 was taken for a title"),
        (f"20245 final\n{DOTS}", "Line 1 was taken for a title"),
        (f"10 by 10\n{DOTS}", "Line 1 was taken for a title"),
        (f"A B C D E\n{DOTS}", "Line 1 was taken to count the columns"),
        (f"# from {share_code.write(OTHER, None)}\n{DOTS}", "Line 1 was taken for a title"),
        (
            "# 5 x 4 board 1\n" + "\n".join(map(" ".join, DOTS.replace(".", "_").split())),
            "Line 1 was taken for a title",
        ),
        ("Three mines!\n" + export(Setup.of_layout(BOARD), ".chat").decode(), "Line 1 was taken"),
        ("...*.\n.....\n\n....*\n.*...", "before line 4 was skipped"),
        (",0,1,2,3,4\n0,.,.,.,*,.\n1,.,.,.,.,.\n2,.,.,.,.,*\n3,.,*,.,.,.", "count the columns"),
        (f"5x4x3\n{DOTS}", "covered"),
    ],
)
def test_a_board_that_could_mean_two_things_says_what_was_assumed(text, remark):
    assert as_board(read(text))[0] == BOARD
    assert remark in as_level(read(text)).remark


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        *((SEEN.replace("H", mark), "") for mark in "?HU"),
        *((SEEN.replace("H", mark), f"{mark!r} was read as a covered") for mark in "x#_.⬜"),
        (SEEN.replace("0", ".").replace("H", "x"), "'x' was read as a covered"),
        (SEEN.replace("0", " "), "Spaces were read as open blanks"),
        (SEEN.replace("0", " ").replace("H", "."), "'.' was read as a covered"),
        (SEEN.replace("0", "_").replace("H", "#"), "'_' was read as an open blank"),
        ("0 0 1 10 10\n0 0 1 10 10\n1 1 1 10 12\n10 10 10 10 10", ""),
        ('[["0","0","1","?","?"],["0","0","1","?","?"],[1,1,1,10,10],[10,10,10,10,10]]', ""),
        (";;1;?;?\n;;1;?;?\n1;1;1;?;?\n?;?;?;?;?", ""),
        ("  0 1 2 3 4\n0 . . 1 ? ?\n1 . . 1 ? ?\n2 1 1 1 ? ?\n3 ? ? ? ? ?", "count the columns"),
        ("[view]\n0️⃣0️⃣1️⃣⬜❓\n0️⃣0️⃣1️⃣⬜⬜\n1️⃣1️⃣1️⃣⬜⬜\n⬜⬜⬜⬜⬜", ""),
        ("[view]\n001XU\n001UU\n111U@\nU@UUU", "covered again"),
    ],
)
def test_a_position_with_no_total(text, remark):
    seen = read(text)
    assert (str(seen.position), seen.diagram.mines, seen.board) == (SEEN, None, None)
    assert remark in said(seen) if remark else not said(seen)


@pytest.mark.parametrize(
    "text",
    ["5x4x3\n..1HH\n..1HH\n111HH\nHHHHH", "5x4x3\n  1xx\n  1xx\n111xx\nxxxxx", f"{SEEN}\n3 mines"],
)
def test_a_position_with_a_total(text):
    assert (str(read(text).position), read(text).diagram.mines) == (SEEN, 3)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("1x2x1\nxxxxx", "1H2H1\nHHHHH"),
        ("1##\n1##", "1HH\n1HH"),
        ("1 2 2 2 1\n? ? ? ? ?", "12221\nHHHHH"),
        ("10 10 10 10 10\n1 1 1 1 1", "HHHHH\n11111"),
        ("1 1\n? ?", "11\nHH"),
        ("3x2x1\n1..\n...", "1HH\nHHH"),
    ],
)
def test_a_first_row_may_look_like_the_start_of_another_format(text, faces):
    assert str(read(text).position) == faces


@pytest.mark.parametrize(
    ("text", "trusted"),
    [
        ("1*?\n11?", True),
        ("1F?\n11?", True),
        ("[[1,11,10],[1,1,10]]", False),
        ("3x2x1\n1FH\n11H", False),
    ],
)
def test_typed_flags_are_trusted_and_a_game_s_are_not(text, trusted):
    diagram = read(text).diagram
    assert (diagram.faces, diagram.trusts_flags) == (b"1FH11H", trusted)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("# . . . l\n. . . . #\n. . . . .", "line 1: 'l'"),
        ("..ll\n.*..\n....", "line 1: 'l'"),
        ("1 2 2 2 1\n? ? ? l ?", "line 2: 'l'"),
        ("....\n.*..\nqwer\n....\n*...", "line 3: 'q'"),
        ("001??\n001?\n111??", "line 2: the row is 4 wide"),
        ("1x3\n111", "the 3 touches one mine.*no position either"),
        ("[[0,0],\n[0,-1],\n[0]]", "line 3: the row is 1 wide"),
        ("[[0,0],[0,-1],[0,", "cut short"),
        (f"5 5\n{DOTS}", "line 1: the size is 5 by 5"),
        (f"4 5\n{DOTS}\n4 5\n", "line 6: the size is 4 by 5"),
        (f"mines: 4\n{DOTS}", "4 as the total"),
        ("?b=54&m=201", "should have 4 characters"),
        ("?b=22&m=1", "outside"),
        ("https://example.org/game/123", "link holds no board"),
        (f"Try {CODE[:-2]} now", "typo"),
        ("||:one:|| ||:bomb:||\n||:two:|| ||:one:||", "line 2: the 2 touches one mine"),
        ("||:one:|| ||:tulip:||\n||:one:|| ||:one:||", "line 1: ':tulip:'"),
        (f"rows: 5\n[real]\n{BOARD}", "should have 5 rows"),
        ("[real]\n1*\n[view]\n2U", "line 4: the 2 touches one mine"),
        ("[real]\n1*\n[view]\nU1", "line 4: the 1 stands on a mine"),
    ],
)
def test_a_slip_is_named(text, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read_all(text.encode())


@pytest.mark.parametrize(
    "data",
    [
        f"4 5\n{DOTS}\n4 5\n*....\n.....\n.....\n....*\n0 0\n",
        f"Field #1:\n{BOARD}\n\nField #2:\n{OTHER}\n",
        f"{BOARD}\n\n{OTHER}",
        f"{CODE}\n{share_code.write(OTHER, 2)}\n",
        "".join(export(Setup.of_layout(b), ".tatham").decode() for b in (BOARD, OTHER)),
        "".join(export(Setup.of_layout(b), ".mine").decode() for b in (BOARD, OTHER)),
        "".join(export(Setup.of_layout(b), ".board").decode() for b in (BOARD, OTHER)),
        "".join(export(Setup.of_layout(b), ".hex").decode() for b in (BOARD, OTHER)),
        "\n".join(export(Setup.of_layout(b), ".chat").decode() for b in (BOARD, OTHER)),
        str([[list(row) for row in str(b).split()] for b in (BOARD, OTHER)]),
        zipped({"a.txt": DOTS, "in/b.mbf": export(Setup.of_layout(OTHER), ".mbf")}),
    ],
    ids=lambda data: repr(data[:20]),
)
def test_a_file_of_several_boards_gives_them_all(data):
    items = recognise.read_all(data if isinstance(data, bytes) else data.encode())
    assert [as_board(item.content)[0] for item in items] == [BOARD, OTHER]
    assert "the first of 2" in said(recognise.first_of(items, in_a_file=False))


def test_one_bad_file_in_a_zip_does_not_hide_the_others():
    inner = zipped({"a.txt": DOTS})
    bad, nested, good = recognise.read_all(zipped({"a": "Hello", "b.zip": inner, "c": DOTS}))
    assert "neither a level" in str(bad.content)
    assert "archive inside an archive" in str(nested.content)
    assert (good.name, good.content.board) == ("c", BOARD)


def test_a_set_of_replays_asks_which():
    game = export(recognise.read(foreign.avf()), ".evf")
    with pytest.raises(FioritoError, match="add #1 to #2"):
        recognise.first_of(recognise.read_all(evfs({"a": game, "b": game})), in_a_file=True)


def test_a_set_cut_inside_its_first_game_is_not_called_an_evf():
    game = export(recognise.read(foreign.avf()), ".evf")
    with pytest.raises(FioritoError, match=r"EVFS.*cut short"):
        recognise.read(evfs({"a.evf": game})[: len(game) // 2])


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: zipped(dict.fromkeys("abc", b"\x07" * (6 << 20))), "16 MB"),
        (lambda: zipped({str(n): DOTS for n in range(1001)}), "1000"),
        (lambda: f"{CODE}\n".encode() * 1001, "1000 boards"),
        (lambda: b"2 3\n*..\n...\n" * 1001, "1000 boards"),
    ],
)
def test_too_much_is_refused(make, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read_all(make())


@pytest.mark.parametrize(
    ("data", "extension", "told"),
    [
        (b"\x11M\x01\x05" + bytes(90), "", "Minesweeper Clone .MVF"),
        (b"\x08\x08\x00\x0a\x01\x01\x02", ".mvf", "Minesweeper Clone .MVF"),
        (b"II*\0\x08\0\0\0", ".mbf", "picture .TIFF"),
        (b"GIF89a\x10\0", "", "picture .GIF"),
        (b"%PDF-1.7\n", "", "document .PDF"),
        (b"\x1f\x8b\x08\0\0\0", "", "archive .gzip"),
        (zipped({"[Content_Types].xml": "<x/>"}), "", "document .Office"),
    ],
)
def test_a_format_that_is_not_read_is_named(data, extension, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read(data, extension)


@pytest.mark.parametrize(
    ("text", "rows", "remark"),
    [
        ("  1*\n  11", (".*", ".."), "spaces beside its rows were left out"),
        ("*;1;\n1;1;", ("*..", "..."), "taken to begin an empty cell"),
        ("[0, 1, -1, 1]", ("..*.",), "a single row of 4"),
    ],
)
def test_a_width_in_doubt_is_remarked_on(text, rows, remark):
    assert read(text).board == board(*rows)
    assert remark in said(read(text))


def test_a_board_file_keeps_its_view_and_its_board():
    seen = read(f"[real]\n{BOARD}\n[view]\n001FU\n001UU\n111UU\nUUUUU")
    assert (seen.board, seen.under_way) == (BOARD, True)
    assert read(export(seen, ".board").decode()) == seen
    assert str(as_diagram(seen).position).startswith("001FH")


def test_what_is_written():
    setup = Setup.of_layout(BOARD)
    assert export(setup, ".query") == b"?b=54&m=2018\n"
    assert export(Setup.of_layout(board(*["." * 30] * 8)), ".query").startswith(b"?b=3008&")
    assert export(Setup.of_layout(board(*["." * 30] * 16)), ".query").startswith(b"?b=3&")
    chat = export(setup, ".chat").decode()
    assert chat.startswith(":zero: :zero: :one: ||:bomb:|| ||:one:||\n")
    assert str(as_diagram(read(chat)).position) == SEEN


def test_the_length_of_m_splits_b():
    assert str(read("?b=1216&m=" + "0" * 39).level.size) == "12x16"
    assert str(read("?b=1216&m=" + "0" * 44).level.size) == "1x216"
    assert "taken to be 11x10" in said(read("?b=1110&m=" + "0" * 22))
    with pytest.raises(FioritoError, match="cannot tell 1x110"):
        export(Setup.of_layout(board(*["."] * 110)), ".query")


def test_no_total_is_never_written_as_a_total_of_none():
    with pytest.raises(FioritoError, match="needs a total"):
        export(read(SEEN), ".mine")
    for extension in (".board", ".code", ".position"):
        assert read(export(read(SEEN), extension).decode()).diagram == read(SEEN).diagram
