"""Few colours, dropped files and hostile file names."""

from functools import partial
from itertools import combinations

import pytest
from textual.color import Color
from textual.geometry import Size as ScreenSize

from fiorito.storage import sources
from fiorito.storage.home import Home
from fiorito.ui.field import colours
from fiorito.ui.field.cell_art import CellArt
from fiorito.ui.terminal import colour_depth, themes
from fiorito.ui.terminal.colour_depth import NoColour
from tests.support.driving import playing
from tests.support.stored import FRESH


@pytest.mark.parametrize("depth", [1 << 24, 256, 16, 2])
@pytest.mark.parametrize("name", ["prato", "classic", "notte", "contrast"])
@pytest.mark.parametrize("cell", [(2, 1), (5, 2), (7, 3)])
def test_every_state_of_a_cell_looks_different(name, depth, cell):
    theme = colour_depth.fitted(themes.find(Home(), name), depth, ascii=False)
    art = CellArt(theme, ScreenSize(*cell), partial(colours.style_of, theme=theme))
    states = [("H", touch) for touch in ("", "hover", "pressed", "cursor")]
    states += [(face, touch) for face in "01F" for touch in ("", "hover", "cursor")]

    def seen(face, touch):
        segments = [part for line in art[ord(face), 0, touch, None] for part in line]
        return NoColour().apply(segments, Color(0, 0, 0)) if depth == 2 else segments

    alike = [(a, b) for a, b in combinations(states, 2) if seen(*a) == seen(*b)]
    assert alike == []


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("a (b).avf", r"{}/a\ \(b\).avf "),
        ("a (b).avf", "'{}/a (b).avf' "),
        ("a (b).avf", "{}/a (b).avf"),
        ("a (b).avf", "file://{}/a%20%28b%29.avf"),
        ("l'orto [1] & $2.txt", r"{}/l\'orto\ \[1\]\ \&\ \$2.txt"),
        ("l'orto.txt", r"'{}/l'\''orto.txt'"),
        ("l'orto.txt", "{}/l'orto.txt"),
        ("a\\b.txt", "{}/a\\b.txt"),
    ],
)
def test_a_dropped_file_is_found_however_the_terminal_escapes_it(tmp_path, name, dropped):
    (tmp_path / name).touch()
    assert sources.typed_path(dropped.format(tmp_path)) == tmp_path / name


async def test_the_picker_shows_any_name_as_plain_text(home, tmp_path, monkeypatch):
    (folder := tmp_path / "[/bold]\x1b]0;x\x07".replace("/", "")).mkdir()
    (folder / "a\x1b[31m[b]\udcff.txt").write_text("*..\n...")
    monkeypatch.chdir(folder)
    async with playing(FRESH, home=home) as player:
        await player.press("g", "tab")
        assert "a[b]?.txt" in player.text
        assert "".join(player.lines).isprintable()
        await player.press("down", "enter")
        assert player.game.level.size.area == 6
