import ast
import os
import re
from itertools import combinations

import pytest

from fiorito.language import CATALOGUES
from tests.support.program import objects, run, terminal

TERMINALS = {
    "256": {"COLORTERM": ""},
    "16": {"COLORTERM": "", "TERM": "xterm"},
    "none": {"NO_COLOR": "1"},
}
EXPERT = ("--level", "expert", "--seed", 4)
# Each screen: the keys that lead there from the last, and something that it says in Italian.
TOUR = [
    ("bii" + "ii", "Quindi"),
    ("\x1b[Ho", "Rischio"),
    ("o?", "Come si gioca"),
    ("\r", "dicono i numeri"),
    ("\x1b", "Nuova"),
    ("d", "Campo su misura"),
    ("\x1b", "Nuova"),
    (",", "Lingua"),
    (",c", "incollar"),
    ("ce", "Metasweeper"),
    ("\x1b", "Nuova"),
    ("g\t", "Scegli un file"),
    ("\x1b", "Incolla"),
    ("\x1b", "Nuova"),
    ("\x10", "Rigioca lo schema"),
    ("\x1b", "Indizio"),
    ("\x1b[H\x1b[5~12l10jb", "Hai perso!"),
    ("v", "Errore grave: rischio"),
    ("vs", "Esito"),
    ("\t", "Tempi migliori"),
    ("w", "Palestra"),
]


@pytest.mark.parametrize(
    ("options", "env"),
    [
        (["--ascii"], {"LANG": "it_IT.UTF-8", "NO_COLOR": "1"}),
        ([], {"LANG": "it_IT.ISO-8859-1", **TERMINALS["16"]}),
    ],
)
@pytest.mark.long(keep=1)
def test_every_screen_is_ascii_italian_and_readable(options, env):
    with terminal(*EXPERT, *options, **env) as game:
        for keys, words in TOUR:
            game.send(keys)
            assert game.wait_for(words), game.text
            game.settle(0.15, 0.15)
            inked = (
                char
                for row in game.screen.buffer.values()
                for char in row.values()
                if char.data.isalnum()
            )
            assert [char for char in inked if char.fg == char.bg != "default"] == [], game.text
        assert game.output.isascii()
        assert bool(
            re.search(rb"\x1b\[[\d;]*\b(3[0-8]|4[0-8]|9[0-7])\b[\d;]*m", game.output)
        ) != bool(options)


def looks_of_cells(game):
    """Reads an Expert field in an 80x24 terminal, whose top left cell is flagged."""
    game.settle()
    top = next(y for y, line in enumerate(game.text.split("\n")[1:], 1) if "⚑" in line)
    rows = game.screen.buffer
    return {
        (x, y): tuple(
            (char.data, char.fg, char.bg, char.reverse)
            for char in (rows[top + y][10 + 2 * x], rows[top + y][11 + 2 * x])
        )
        for x in range(30)
        for y in range(16)
    }


@pytest.mark.parametrize("kind", TERMINALS)
@pytest.mark.parametrize("theme", ["prato", "classic", "notte", "contrast"])
@pytest.mark.long(keep=3)
def test_cells_stay_distinct_with_fewer_colours(kind, theme):
    with terminal(*EXPERT, "--theme", theme, **TERMINALS[kind]) as game:
        game.send("b\x1b[H\x1b[5~al")
        assert game.wait_for("98 left")
        cells = looks_of_cells(game)
        inks = {
            look[0][0]: look[0][1]
            for look in cells.values()
            if look[0][0].isdigit() and look[1][0] == " "
        }
        assert len(inks) == 4
        assert len(set(inks.values())) == (1 if kind == "none" else 4)
        game.send("iiii")  # A hint fades the other digits, so their inks were read before it.
        assert game.wait_for("So the")
        faded = looks_of_cells(game)
        sign = "✿●"[theme == "classic"]
        hinted = next(look for look in faded.values() if sign in (look[0][0], look[1][0]))
        for shown in (cells, faded):
            covered, blank, flag, cursor = shown[29, 15], shown[15, 8], shown[0, 0], shown[1, 0]
            assert all(a != b for a, b in combinations([covered, blank, flag, cursor, hinted], 2))
        assert b"38;2;" not in game.output


def test_a_stray_byte_neither_ends_the_game_nor_swallows_a_key():
    with terminal(*EXPERT) as game:
        os.write(game._fd, b"\xe8a\xff\xc3")  # noqa: SLF001
        game.settle()
        game.send("la")
        assert game.wait_for("97 left")


@pytest.mark.parametrize("keys", ["b", "b?", "bd\t", "bg", "b\x10", "bs", "boo"])
@pytest.mark.long(keep=2)
def test_an_idle_screen_sends_next_to_nothing(keys):
    with terminal(*EXPERT) as game:
        game.send(keys)
        game.settle(0.7, 5)
        before = len(game.output)
        game.settle(2, 2, 2)
        assert len(game.output) - before < 1000


def test_nothing_posix_only_is_imported():
    posix = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "curses"}
    for path in CATALOGUES.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not posix & {
                    getattr(node, "module", ""),
                    *(name.name for name in node.names),
                }, path


@pytest.mark.parametrize(
    ("env", "setting", "options", "italian"),
    [
        ({"LANG": "it_CH.UTF-8"}, "auto", (), True),
        ({"LANG": "it_IT", "LC_ALL": "en_GB"}, "auto", (), False),
        ({"LANG": "en_US", "LC_MESSAGES": "it_IT@euro"}, "auto", (), True),
        ({"LANG": "de_DE", "LANGUAGE": "de:it:en"}, "auto", (), True),
        ({"LANG": "en_US"}, "it", (), True),
        ({"LANG": "it_IT"}, "it", ("--lang", "en"), False),
    ],
)
def test_the_language_follows_the_option_the_setting_and_the_locale(
    home, env, setting, options, italian
):
    (home / "settings.toml").write_text(f'language = "{setting}"')
    assert ("Ancora nessuna" in run("history", *options, env=os.environ | env).stdout) == italian


def test_json_is_the_same_in_both_languages(tmp_path):
    (path := tmp_path / "a.mine").write_text("3x1x1\n1HH\n")
    assert objects("solve", path, "--lang=it") == objects("solve", path)
    assert "è sicura" in run("solve", path, "--lang=it").stdout


@pytest.mark.parametrize("colours", ["16", "none"])
def test_covered_cells_of_one_row_can_be_seen(colours):
    with terminal("--level", "intermediate", **TERMINALS[colours]) as game:
        game.settle(0.15, 0.15)
        assert sum(map(game.text.count, "▒░")) > 250, game.text
