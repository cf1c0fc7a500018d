"""A screenshot is read rightly, or its doubts are marked, or it is refused with the cause."""

import json
import os
import struct
import sys
import zlib
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from fiorito import FioritoError, Level, Size, screenshots
from fiorito.game.diagram import NO_EDGE
from tests.screenshots import own
from tests.support.fields import seen
from tests.support.screenshot import STUCK, drawn, saved

SAMPLES = os.environ.get("FIORITO_SAMPLES")
EXPERT = Level(Size(30, 16), 99)


def read(image, kind="PNG", **options):
    return screenshots.read(saved(image, kind, **options))


def rows_of(found):
    return str(found.position).split("\n")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
@pytest.mark.parametrize("is_dark", [False, True])
def test_each_kind_of_picture_is_read_with_its_flags_and_question_marks(kind, is_dark):
    found = read(drawn(is_dark=is_dark), kind)
    assert rows_of(found) == STUCK
    assert not found.diagram.doubts


@pytest.mark.parametrize("mode", ["RGBA", "P", "L", "CMYK"])
def test_a_picture_is_read_whatever_its_colours_are_stored_as(mode):
    image = drawn().quantize() if mode == "P" else drawn().convert(mode)
    assert rows_of(read(image, "JPEG" if mode == "CMYK" else "PNG")) == STUCK


def test_a_picture_that_a_phone_stored_on_its_side_is_turned():
    (exif := Image.Exif())[0x0112] = 6
    assert rows_of(read(drawn().transpose(Image.ROTATE_90), "JPEG", exif=exif)) == STUCK


@pytest.mark.long(keep=3)
@pytest.mark.parametrize("seed", range(12))
def test_a_field_is_found_anywhere_on_a_desktop_at_any_scale(seed):
    chance, rows = Random(seed), seen(own.mid_game(EXPERT, seed, 60))
    scale, window = (12 + 3.3 * seed) / 32, drawn(rows, 32, is_dark=seed % 2)
    window = window.resize((round(window.width * scale), round(window.height * scale)))
    desktop = Image.linear_gradient("L").resize((1920, 1080)).convert("RGB")
    text = ("The quick brown fox jumps over 12 lazy dogs. " * 6 + "\n") * 60
    ImageDraw.Draw(desktop).text((9, 9), text, "teal", ImageFont.load_default(15))
    room = desktop.width - window.width, desktop.height - window.height
    desktop.paste(window, [chance.randint(0, side) for side in room])
    assert rows_of(read(desktop, "JPEG", quality=75)) == rows


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1000, 1016))
async def test_our_own_screens_are_read(seed):
    taken = await own.screenshot(seed)
    assert rows_of(read(taken.image)) == [row.replace("*", "H") for row in taken.rows]


@pytest.mark.skipif(not SAMPLES, reason="FIORITO_SAMPLES names no folder of public samples")
def test_the_public_samples_give_their_known_answers():
    folder = Path(SAMPLES, "pictures")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert expected
    for name, answer in expected.items():
        assert rows_of(screenshots.read((folder / name).read_bytes())) == answer["rows"], name


def test_a_lost_game_s_mines_are_covered_again():
    lost = [*STUCK[:4], "*10012*HH", *STUCK[5:7], "H*HH*HHH*", STUCK[8]]
    assert rows_of(read(drawn(lost))) == STUCK


def test_a_field_that_is_not_begun_is_all_covered():
    assert rows_of(read(drawn(["H" * 9] * 9))) == ["H" * 9] * 9


def test_the_total_is_offered_and_never_assumed():
    found = read(drawn())
    assert found.diagram.mines is None
    assert "usually 10" in " ".join(found.remarks)


def test_a_crop_whose_numbers_need_more_field_says_so():
    rows = [row[:6] for row in STUCK[:6]]
    found = read(drawn(rows, border=0))
    assert rows_of(found) == rows
    assert "only a part of the field" in " ".join(found.remarks)


def test_a_picture_that_cuts_through_cells_may_go_on_at_every_edge():
    part = ImageOps.expand(drawn().crop((0, 0, 40 + 9 * 24, 40 + 7 * 24 + 8)), 40, "white")
    assert rows_of(found := read(part)) == STUCK[:7]
    assert found.cut == ~NO_EDGE
    assert not read(drawn(STUCK[:7])).cut


def test_a_tight_picture_says_that_its_edges_are_taken_for_walls():
    assert "taken for a wall" in " ".join(read(drawn(border=0)).remarks)
    assert "taken for a wall" not in " ".join(read(drawn()).remarks)


def test_a_number_that_the_rules_forbid_is_in_doubt():
    found = read(drawn([*STUCK[:3], "17001F3HH", *STUCK[4:]]))
    assert 3 * 9 + 1 in found.diagram.doubtful
    assert "in doubt" in " ".join(found.remarks)


def test_a_sign_on_a_covered_cell_is_never_trusted_as_a_number():
    image = drawn()
    four = drawn(["4"], border=0).crop((5, 5, 20, 21))
    image.paste(four, (40 + 7 * 24 + 5, 40 + 7 * 24 + 4))
    diagram = read(image).diagram
    assert diagram.doubtful == {7 * 9 + 7}
    assert not diagram.position.is_open(7 * 9 + 7)


@pytest.mark.parametrize("seed", range(8))
def test_a_cell_under_a_scribble_is_right_or_in_doubt(seed):
    chance, image = Random(seed), drawn()
    x, y = 40 + 24 * chance.randint(1, 4), 40 + 24 * chance.randint(2, 5)
    points = [(x + chance.randint(0, 24), y + chance.randint(0, 24)) for _ in range(8)]
    ImageDraw.Draw(image).line(points, chance.choice(["red", "black", "yellow"]), 4)
    diagram = read(image).diagram
    pairs = enumerate(zip(diagram.faces.decode(), "".join(STUCK), strict=True))
    assert {cell for cell, (face, right) in pairs if face != right} <= diagram.doubtful


def _a_table():
    image, font = Image.new("RGB", (900, 600), "white"), ImageFont.load_default(14)
    pen, chance = ImageDraw.Draw(image), Random(0)
    for x, y in ((x, y) for x in range(0, 900, 90) for y in range(0, 600, 22)):
        pen.rectangle((x, y, x + 90, y + 22), None, "grey")
        pen.text((x + 5, y + 3), str(chance.randrange(10**6)), "black", font)
    return image


def _squared_paper():
    image = Image.new("RGB", (600, 400), "white")
    for at in range(0, 600, 20):
        ImageDraw.Draw(image).line((at, 0, at, 600, 0, 600, 0, at, 600, at), "lightblue")
    return image


def _a_chessboard():
    squares = bytes(90 + 140 * ((x + y) % 2) for x in range(8) for y in range(8))
    return ImageOps.expand(Image.frombytes("L", (8, 8), squares).resize((400, 400), 0), 30)


def _a_sudoku():
    chance = Random(0)
    return drawn(["".join(chance.choices("12345678" + "0" * 9, k=9)) for _ in range(9)], 40)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 2)),
        lambda: Image.new("RGB", (800, 600), "white"),
        lambda: Image.frombytes("RGB", (400, 300), Random(0).randbytes(360_000)),
        lambda: Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), 99),
        _a_table,
        _squared_paper,
        _a_chessboard,
        _a_sudoku,
    ],
)
def test_a_picture_of_something_else_is_refused(make):
    with pytest.raises(FioritoError, match="No Minesweeper field"):
        read(make())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
@pytest.mark.parametrize("share", [0.02, 0.5])
def test_a_picture_that_is_cut_short_is_refused(kind, share):
    data = saved(kind=kind)
    with pytest.raises(FioritoError, match="damaged, or cut short"):
        screenshots.read(data[: round(share * len(data))])


@pytest.mark.parametrize("size", [(4600, 4600), (12_000, 12_000), (2**31 - 1, 9), (1, 3_000_000)])
def test_a_picture_of_too_many_pixels_is_refused_by_its_header(size):
    header, data = b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0), saved()
    with pytest.raises(FioritoError, match="21 million pixels"):
        screenshots.read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.long
def test_a_field_of_too_many_cells_is_refused():
    with pytest.raises(FioritoError, match="100 cells on a side"):
        read(drawn(["H" * 110] * 9, 16))


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    data = saved()
    monkeypatch.setitem(sys.modules, "numpy", None)
    for name in ("picture", "reading"):
        monkeypatch.delitem(sys.modules, f"{screenshots.__name__}.{name}", raising=False)
        monkeypatch.delattr(screenshots, name, raising=False)
    with pytest.raises(FioritoError, match=r"pip install 'fiorito-tui\[pictures\]'"):
        screenshots.read(data)
