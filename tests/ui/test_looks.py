from itertools import combinations

import pytest
from textual.color import Color
from textual.geometry import Size as ScreenSize

from fiorito import FioritoError, Level, Size
from fiorito.game.setup import Drawing, Setup
from fiorito.storage import files, levels
from fiorito.storage import themes as theme_files
from fiorito.storage.home import Home
from fiorito.ui.field.arrangement import CELL_SIZES, Needs, arrange
from fiorito.ui.field.drawing import stretch
from fiorito.ui.terminal import themes
from tests.support.driving import playing
from tests.support.fields import DATA, GARDEN, layout

THEMES = list(theme_files.paths(Home()))
EXPERT = Setup(Level(Size(30, 16), 99), name="expert", seed=4)


def contrast(*colours):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(luminance(Color.parse(colour).normalized) for colour in colours)
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_digits_and_text_reach_the_contrast_of_readable_text(name):
    colours = themes.find(Home(), name).variables
    digits = [f"number-{n}" for n in range(1, 9)]
    pairs = [(d, g) for d in digits for g in ("open", "open-alt", "hover-open", "cursor-open")]
    inks = ("foreground", "muted", "primary", "accent", "success", "error")
    pairs += [(ink, ground) for ink in inks for ground in ("background", "surface")]
    grounds = ("safe", "shared", *(f"heat-{n}" for n in range(1, 6)))
    pairs += [("clue", "clue-ink"), ("mine", "mine-ink"), *((g, "coach-ink") for g in grounds)]
    assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []
    assert len({colours[digit] for digit in digits}) == 8


async def test_digits_take_their_colour_from_the_player_s_own_css(home):
    (home / "themes").mkdir()
    css = "\ufeff$number-1: #123456;\r\nField > .field--number-2 { color: #654321; }\r\n"
    (home / "themes/My Own.tcss").write_text(css, encoding="utf-8")
    (home / "themes/My Own.toml").write_text('hides = "mines"\n[glyphs]\nflag = "P"')
    async with playing(layout(*GARDEN), home=home, glyphs=True) as player:
        await player.press("home", "b", "pagedown", "4", "l", "b", "up", "a", "pageup")
        for _theme in THEMES:
            await player.press("t")
        colours = [player.cell(*cell)[1].color.triplet.hex for cell in [(0, 1), (4, 3)]]
        assert colours == ["#123456", "#654321"]
        assert player.cell(4, 2)[0].strip() == "P"
        await player.press("?")
        assert "hides no mine" in player.words
        await player.press("escape", "t")
        assert player.cell(4, 3)[1].color.triplet.hex != "#654321"


async def test_a_theme_s_rule_for_a_widget_that_was_renamed_still_applies(home):
    (home / "themes").mkdir()
    (home / "themes/old.tcss").write_text("KeyBar { background: #123456; }")
    async with playing(EXPERT, home=home, theme="old") as player:
        assert player.play.footer.styles.background.hex == "#123456"


@pytest.mark.parametrize(
    ("css", "toml", "told"),
    [
        ("$open: blurple;", "", "not a colour"),
        ("$open: $open;", "", "refers to"),
        ("\nField { colour: red; }", "", "Line 2"),
        ("Field { color: $nothing; }", "", "Line 1"),
        ("}{ [bold]", "", "Line 1"),
        ("", "dark = ", "not valid TOML"),
        ("", "hides = 3", "not an option"),
        ("", '[glyphs]\nflag = "\\u001b"', "one narrow character"),
    ],
)
def test_a_broken_theme_names_its_fault(home, css, toml, told):
    (home / "themes").mkdir()
    (home / "themes/bad.tcss").write_text(css)
    (home / "themes/bad.toml").write_text(toml)
    with pytest.raises(FioritoError, match=told):
        themes.find(Home(home, home), "bad")


async def test_a_broken_theme_never_stops_the_game(home):
    (home / "themes").mkdir()
    (home / "themes/prato.tcss").write_text("Field {")
    async with playing(EXPERT, home=home) as player:
        assert "prato.tcss" in player.text


@pytest.mark.parametrize("theme", THEMES)
async def test_the_cursor_hides_nothing_in_the_smallest_cells(theme):
    async with playing(layout(*GARDEN), size=(20, 8), theme=theme) as player:
        await player.click(0, 3)
        await player.click(1, 0, button=3)
        looks, field = [], player.play.field
        for cell in [(0, 0), (1, 0), (1, 1), (1, 2)]:
            field.view = field.view._replace(cursor=None)
            looks.append(player.cell(*cell))
            field.view = field.view._replace(cursor=player.game.level.size.cell(*cell))
            looks.append(player.cell(*cell))
        assert all(a != b for a, b in combinations(looks, 2))
        assert "⚑" in looks[3][0]
        assert "1" in looks[5][0]


async def test_expert_is_whole_at_80x24_even_under_the_result():
    async with playing(EXPERT) as player:
        assert "Help" in player.lines[-1]
        assert "Quit" in player.lines[-1]
        await player.press("b")
        await player.click(*EXPERT.level.size.xy(min(player.game.board.mines)))
        field = player.play.field.region
        assert field.size == (60, 16)
        assert field.bottom <= player.play.notice.region.y


async def test_any_resize_keeps_the_cursor_in_view_and_the_picture_recovers():
    async with playing(EXPERT) as player:
        await player.press("b", "end", "pagedown")
        before, field = player.text, player.play.field
        for size in [(20, 5), (1, 1), (30, 40), (200, 60), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.settle()
            assert size == (1, 1) or (29 in field.in_view[0] and 15 in field.in_view[1])
        assert player.text == before


async def test_a_large_field_scrolls_and_clicks_land_on_the_right_cell():
    async with playing(Setup(Level(Size(500, 500), 50_000))) as player:
        await player.press("end", "pagedown")
        assert player.play.field.show_vertical_scrollbar
        await player.click(497, 496, button=3)
        assert player.game.position.is_flagged(496 * 500 + 497)


def test_cells_grow_when_there_is_room():
    sizes = [
        arrange(Size(30, 16), None, ScreenSize(w, h), CELL_SIZES, Needs()).cell
        for w, h in [(80, 22), (160, 46)]
    ]
    assert sizes == [(2, 1), (5, 2)]


def test_frames_stretch_and_text_does_not():
    lines = ("  A long title", "+--+ ╔═ Hi ═╗", "|  | ║      ║ no", "+--+ ╚══════╝")
    picture = stretch(Drawing(lines, 6, 2), Size(6, 1), 2, 2)
    assert ["".join(line).rstrip() for line in picture.lines] == [
        "     A long title",
        "+--+ ╔════ Hi ════╗",
        "|  | ║            ║",
        "|  | ║            ║ no",
        "+--+ ╚════════════╝",
    ]


@pytest.mark.parametrize(
    ("rows", "cell", "lines"),
    [(40, (7, 3), 36), (21, (5, 2), 21), (12, (3, 1), 12), (11, (3, 1), 0)],
)
def test_margins_give_way_then_larger_cells_then_the_drawing(rows, cell, lines):
    setup = files.load(DATA / "boards/console-cp437-crlf.txt").setup
    space = ScreenSize(112, rows + 1)  # The panel takes 32 columns, and the status bar a row.
    found = arrange(setup.level.size, setup.drawing, space, CELL_SIZES, Needs())
    assert found.cell == cell
    assert len(found.lines) == lines


async def test_brackets_in_a_drawing_are_text():
    async with playing(files.load(DATA / "boards/utf8-bom-trimmed.txt").setup) as player:
        assert "Il prato più lungo [bold]del paese[/]" in player.text


def test_every_built_in_level_loads_with_its_drawing():
    loaded = [levels.load(*entry) for entry in levels.paths(Home()).items()]
    assert [level.remark for level in loaded] == [""] * len(loaded)
    standard = [(str(level.setup.level.size), level.setup.level.mines) for level in loaded[:3]]
    assert standard == [("9x9", 10), ("16x16", 40), ("30x16", 99)]


@pytest.mark.parametrize("keys", ["b a", "?", "d"])
async def test_snapshots(keys, snapshot):
    async with playing(EXPERT) as player:
        await player.press(*keys.split())
        assert player.text == snapshot
