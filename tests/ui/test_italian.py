import re
from string import Formatter

import pytest

from fiorito import Level, Size, analyse, find_hint, language
from fiorito.game.setup import Setup
from fiorito.storage import themes
from fiorito.ui.coach.marks import with_chips
from fiorito.wording.reasons import explanation
from tests.support import catalogue
from tests.support.driving import playing
from tests.support.fields import layout
from tests.support.positions import EXPERT, known
from tests.support.stored import LOST, WON, stock

ADVICE = "Run python -m tests.support.catalogue, translate what is new, and run it again."


def pairs():
    for message in catalogue.read():
        if message.id:
            yield from zip(
                *(p if message.pluralizable else [p] for p in (message.id, message.string)),
                strict=True,
            )


def test_no_translation_is_missing_or_stale():
    italian = catalogue.read()
    assert {message.id for message in italian if message.id} == set(catalogue.messages()), ADVICE
    assert [english for english, text in pairs() if not text] == [], ADVICE
    assert [message.id for message in italian if message.fuzzy] == []
    assert catalogue.COMPILED.read_bytes() == catalogue.compiled(italian), ADVICE


def test_each_translation_keeps_its_blanks_and_its_subject():
    def blanks(text):
        return sorted(
            {part[1:] for part in Formatter().parse(text) if part[1] is not None}, key=str
        )

    for english, italian in pairs():
        assert blanks(english) == blanks(italian), english
        assert "lower" in english or not re.search(r"\b[Ff]ior[ei]\b", italian), english


@pytest.mark.parametrize(("theme", "words"), [("prato", "un fiore"), ("classic", "una mina")])
async def test_a_game_in_both_genders(theme, words):
    language.Language("it").use()
    async with playing(layout("*.."), theme=theme, first_run=True) as player:
        assert "resta 1" in player.top
        assert words in player.words
        await player.click(2, 0)
        assert "Hai vinto!" in player.words


@pytest.mark.parametrize("keys", ["", "/"])
async def test_a_narrow_bar_never_cuts_the_count(keys):
    language.Language("it").use()
    async with playing(Setup(Level(Size(30, 16), 125)), size=(40, 16)) as player:
        await player.press(*keys)
        assert "⚑ 125" in player.top


async def test_the_language_changes_at_once_from_the_settings():
    async with playing(Setup(EXPERT)) as player:
        await player.press(",", "down", "left")
        assert "Impostazioni" in player.words
        await player.press("escape")
        assert "Esperto" in player.top
        assert "Aiuto" in player.lines[-1]


@pytest.mark.parametrize("spoken", language.LANGUAGES)
@pytest.mark.long(keep=1)
async def test_everything_fits_80x24(spoken, home):
    language.Language(spoken).use()
    stock(home, WON, LOST, WON)
    theme = themes.default()
    longest = max(
        (
            with_chips(page.words, hint.position, theme).plain
            for hint in map(
                find_hint, map(analyse, (shown for shown, _case in known("knots.json")))
            )
            if hint
            for page in explanation(hint)
        ),
        key=len,
    )
    async with playing(Setup(EXPERT, seed=4), home=home) as player:
        await player.press("b")
        player.play.message = longest
        player.app.redraw()
        await player.settle()
        assert player.play.field.size == (60, 16)
        assert " ".join(longest.split()) in player.words
        await player.click(12, 10)
        for keys in ("?", "d", "g", "c", "e", "v", "v ?", "s", "s tab"):
            await player.press(*keys.split())
            for widget in player.app.screen.query(".card, Statistics, Field"):
                assert widget.max_scroll_x == 0, (keys, widget)
                assert widget.max_scroll_y == 0, (keys, widget)
            assert "…" not in player.text, player.text
            await player.press(*["escape"] * (1 + (keys == "v ?")))


def test_no_message_hides_from_the_catalogue_inside_an_f_string():
    """Before Python 3.12, Babel does not look inside them."""
    for path in language.CATALOGUES.parent.rglob("*.py"):
        assert not re.search(r"\{(_|ngettext)\(['\"]", path.read_text(encoding="utf-8")), path
