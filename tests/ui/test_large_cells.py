"""The pictures of large cells, and the file that they come from."""

import shutil
from dataclasses import replace
from functools import partial

import pytest
from textual.color import Color
from textual.geometry import Size as ScreenSize

from fiorito import FioritoError
from fiorito.storage import levels
from fiorito.storage import themes as theme_files
from fiorito.storage.home import Home
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field import colours
from fiorito.ui.field.cell_art import CellArt
from fiorito.ui.field.view import DIMMED, Mark
from fiorito.ui.terminal import colour_depth, themes
from fiorito.ui.terminal.colour_depth import NoColour
from tests.support.driving import playing
from tests.support.fields import DATA, GARDEN, layout

THEMES = list(theme_files.paths(Home()))
LARGE = [(7, 3), (9, 4), (11, 5)]
MINE, BLOOM, BLOSSOM = Mark("petal-2", "mine"), Mark("petal-1", "bloom"), Mark("petal-3", "bloom")
BUD, FATAL, WRONG = Mark("found", "bud"), Mark("fatal", "fatal", "!"), Mark("wrong", "wrong")


def art_of(name="prato", cell=(7, 3), depth=1 << 24, ascii=False, home=None):
    theme = colour_depth.fitted(themes.find(Home(home, home), name), depth, ascii)
    return CellArt(theme, ScreenSize(*cell), partial(colours.style_of, theme=theme))


def shown(art, face="H", mark=None, touch=""):
    return tuple("".join(part.text for part in line) for line in art[ord(face), 0, touch, mark])


def own_theme(home, css="", toml="", art="", **options):
    (home / "themes").mkdir(exist_ok=True)
    for suffix, text in (("tcss", css), ("toml", toml), ("art.toml", art)):
        (home / f"themes/own.{suffix}").write_text(text, encoding="utf-8")
    return art_of("own", home=home, **options)


@pytest.mark.parametrize("depth", [1 << 24, 16, 2])
@pytest.mark.parametrize("cell", LARGE)
@pytest.mark.parametrize("name", ["prato", "classic"])
def test_every_sign_has_a_shape_of_its_own_that_fills_its_cell(name, cell, depth):
    art = art_of(name, cell, depth)
    shapes = [shown(art, face) for face in "12345678F?"]
    shapes += [shown(art, mark=mark) for mark in (MINE, BUD, FATAL, WRONG)]
    assert len(set(shapes)) == len(shapes)
    assert {len(row) for shape in shapes for row in shape} == {cell[0]}
    assert min(sum(not row.isspace() for row in shape) for shape in shapes) >= 2


@pytest.mark.parametrize("cell", LARGE)
def test_a_meadow_has_three_kinds_of_flower(cell):
    assert len({shown(art_of(cell=cell), mark=mark) for mark in (MINE, BLOOM, BLOSSOM)}) == 3


@pytest.mark.parametrize("cell", LARGE)
def test_the_coach_s_marks_differ_without_colour_and_keep_their_badges(cell):
    art = art_of(cell=cell, depth=2)
    signs = {(mark.glyph, mark.badge): mark for mark in MARKS.values() if mark.glyph}
    assert len({shown(art, mark=mark) for mark in signs.values()}) == len(signs)
    for mark in signs.values():
        assert mark.badge in shown(art, mark=mark, touch="cursor")[cell[1] // 2]


@pytest.mark.parametrize("cell", [(4, 2), (5, 2), *LARGE])
@pytest.mark.parametrize("name", THEMES)
def test_the_cursor_frames_the_whole_cell(name, cell):
    for face in "H03F":
        top, *_middle, bottom = shown(art_of(name, cell), face, touch="cursor")
        assert top[0] + top[-1] + bottom[0] + bottom[-1] == "┏┓┗┛"


def test_ascii_keeps_plain_digits_and_draws_the_rest():
    art = art_of(ascii=True)
    assert shown(art, "3", touch="cursor") == ("[     ]", "[  3  ]", "[     ]")
    assert shown(art, mark=MINE) == ("   _   ", "  (*)  ", r"  \|/  ")


def test_odds_are_written_out():
    assert shown(art_of(), mark=Mark("heat-2", ":", percent=17))[1] == "  17%  "


@pytest.mark.parametrize("depth", [16, 2])
def test_with_few_colours_a_cell_steps_back_by_being_small(depth):
    art = art_of(depth=depth)
    assert ["".join(shown(art, face, DIMMED)).strip() for face in "H3F"] == ["·", "3", "⚑"]


def test_without_colour_a_flower_is_one_solid_shape():
    lines = art_of(depth=2)[ord("H"), 0, "", MINE]
    parts = NoColour().apply([part for line in lines for part in line], Color(0, 0, 0))
    assert not any(part.style.reverse for part in parts)


def test_a_released_theme_keeps_its_flag_and_shows_mines(home):
    shutil.copytree(DATA / "released-1/themes", home / "themes")
    art = art_of("blu", home=home)
    assert "P" in shown(art, "F")[1]
    assert {shown(art, mark=mark) for mark in (MINE, BLOOM, BLOSSOM)} == {
        shown(art_of("classic"), mark=MINE)
    }


def test_a_theme_s_own_mine_and_cursor_glyphs_are_shown(home):
    art = own_theme(home, toml='[glyphs]\nmine = "@"\nbloom = "&"\ncursor-left = "<"')
    assert [shown(art, mark=mark)[1].strip() for mark in (MINE, BLOSSOM)] == ["@", "&"]
    assert shown(art, touch="cursor") == ("<     ]",) * 3


def test_a_large_flag_takes_the_colour_that_a_theme_gave_the_small_one(home):
    lines = own_theme(home, css="$flag: #123456;")[ord("F"), 0, "", None]
    inks = {part.style.color.triplet.hex for line in lines for part in line if part.text.strip()}
    assert inks == {"#123456"}


def test_a_player_s_pictures_are_drawn_in_their_inks_and_prato_supplies_the_rest(home):
    text = '\ufeff[inks]\r\nx = "$sun"\r\n[rows-3]\r\nmine = """\r\n  #.#\r\n  x#.\r\n"""\r\n'
    art = own_theme(home, css="$sun: #ffee00;", art=text, cell=(11, 5))
    assert shown(art, mark=BLOOM)[2] == "    ▀▄▀    "
    assert art[ord("H"), 0, "", MINE][2][1].style.bgcolor.triplet.hex == "#ffee00"
    assert shown(art, "F") == shown(art_of(cell=(11, 5)), "F")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[rows-3", "not valid TOML"),
        ("[rows-9]", "rows-9 is not one of the tables"),
        ("inks = 3", "inks is not one of the tables"),
        ('[inks]\nx = "nothing"', "The ink x"),
        ('[inks]\n"." = "flag"', "The ink ."),
        ('[rows-3]\ntree = "#"', "no picture called tree"),
        ('[rows-3]\nflag = "#z"', r"\[rows-3\] flag: 'z' is not a pixel"),
        ('[rows-3]\nflag = "## #"', "same length"),
        ("[rows-3]\nflag = []", "at least one row"),
        ('[rows-3]\nflag = "######"', "at most 5 wide and 6 high"),
        ('[rows-4]\nflag = ["a", "b", "c", "d", "e"]', "at most 7 wide and 4 high"),
        ('[rows-3]\nflag = ["花"]', "narrow characters"),
        ('[rows-3]\nflag = ["\\u001b"]', "narrow characters"),
        ("[rows-3]\nflag = 3", "text of pixels"),
        ('[ascii]\nflag = ["⚑"]', "ASCII characters"),
    ],
)
def test_broken_art_names_its_file_and_its_fault(home, text, told):
    with pytest.raises(FioritoError, match=f"own.art.toml: .*{told}"):
        own_theme(home, art=text)


async def test_pictures_are_first_read_when_a_cell_shows_one():
    theme_files.built_in_art.cache_clear()
    async with playing(layout(*GARDEN), size=(200, 55)) as player:
        assert theme_files.built_in_art.cache_info().misses == 0
        await player.press("home", "a", "right", "a")
        assert theme_files.built_in_art.cache_info().misses == 1


@pytest.mark.parametrize("cell", [(2, 1), (5, 2), *LARGE])
def test_the_cursor_does_not_fade_with_the_cells_around_it(cell):
    art, faded = art_of(cell=cell), Mark("", dim=True)
    assert art[ord("H"), 0, "cursor", faded] == art[ord("H"), 0, "cursor", None]
    assert art[ord("H"), 0, "", faded] != art[ord("H"), 0, "", None]


@pytest.mark.parametrize("size", [(80, 24), (120, 35), (200, 55)])
@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
async def test_a_digit_is_large_and_stands_in_the_middle_of_its_cell(size, level):
    setup = replace(levels.find(Home(), level).setup, seed=4)
    async with playing(setup, size) as player:
        await player.press("b", "home", "pageup")
        field, position = player.play.field, player.game.position
        (width, height), (x, y) = field.cell_size, position.size.xy(position.faces.index(b"2"))
        lines = [field.render_line(y * height + n).text[x * width :][:width] for n in range(height)]
        inked = [n for n, line in enumerate(lines) if line.strip()]
        assert abs(inked[0] - (height - 1 - inked[-1])) <= (height > 3)
        assert 2 * len(inked) > height


async def test_the_cursor_on_a_small_digit_adds_no_bracket():
    async with playing(layout(*GARDEN)) as player:
        player.controller.change_settings(cell_size="small")
        await player.click(0, 0)
        assert player.cell(0, 0)[0] == "1 "
        assert player.cell(0, 0)[1].underline
