"""Two players in one process share neither a language nor a choice of flowers."""

import asyncio

from fiorito.controller.controller import Change
from fiorito.language import Language
from tests.support.driving import playing
from tests.support.stored import FRESH


async def test_each_player_keeps_their_own_language_and_flowers():
    both = asyncio.Barrier(2)

    async def read_a_hint(code, theme):
        async with playing(FRESH, theme=theme, language=Language(code)) as player:
            player.controller.change_settings(confirm_assists=False)
            await both.wait()
            await player.click(0, 3)
            await player.press("i", "i", "i")
            await both.wait()
            return player.words

    italian, english = await asyncio.gather(
        read_a_hint("it", "prato"), read_a_hint("en", "classic")
    )
    assert ("fior" in italian.replace("Fiorito", ""), "Hint" in italian) == (True, False)
    assert ("mine" in english, "flower" in english, "Hint" in english) == (True, False, True)


async def test_listeners_are_told_what_changed():
    async with playing(FRESH) as player:
        told = []
        player.controller.listeners.append(told.append)
        await player.click(0, 3)
        await player.press("p", "p")
        await player.click(1, 0)
        await player.press("t", "n")
    assert told == [Change[name] for name in ["MOVE", "PAUSE", "PAUSE", "END", "SETTINGS", "GAME"]]
