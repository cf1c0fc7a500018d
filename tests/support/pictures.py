"""Makes the pictures in docs/ by playing the real game: python -m tests.support.pictures"""

import asyncio
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tests.conftest  # noqa: F401 (It sets the environment, which Textual reads when imported.)
from fiorito import Action, Game, Level, Move, Size, analyse, deal, find_hint
from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import solver
from fiorito.controller.puzzles import choosing
from fiorito.controller.requests import Intent
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from tests.support import hosting
from tests.support.driving import playing
from tests.support.painting import paint
from tests.support.racing import Track
from tests.support.solving import first_where
from tests.support.stored import player_at, store

DOCS = Path(__file__).parents[2] / "docs"
BEGINNER, INTERMEDIATE = Level(Size(9, 9), 10), Level(Size(16, 16), 40)
WIDE = Level(Size(15, 12), 30)


def dealt(level, name, seed):
    return Setup(level, name=name, board=deal(level, level.size.centre, seed))


def careful_moves(game):
    """Yields the moves of a player who flags what is certain, and stops where a guess is needed."""
    cell = game.level.size.centre
    yield Action.OPEN, cell
    while not game.over and (analysis := analyse(game.position)).safe:
        cell = min(analysis.safe, key=lambda other: (game.level.size.distance(other, cell), other))
        for mine in sorted(analysis.mines & game.level.size.near([cell])):
            if not game.position.is_flagged(mine):
                yield Action.FLAG, mine
        yield Action.OPEN, cell


async def play(player, until=lambda game: False):
    for action, cell in careful_moves(player.game):
        player.controller.play(Intent[action.name], cell)
        player.play.point_at(cell)
        player.time.seconds += 0.47
        if until(player.game):
            break
    await player.settle()


def save(player, name):
    paint(player.strips).save(DOCS / name, optimize=True)


async def a_win(home):
    setup, earlier = dealt(INTERMEDIATE, "intermediate", 3), player_at(home)
    script = "; ".join(
        "open {},{}".format(*INTERMEDIATE.size.xy(cell))
        for cell in range(INTERMEDIATE.size.area)
        if cell not in setup.board.mines
    )
    for seconds in (83, 71, 77, 64, 68, 57, 62, 53, 56, 49):
        store(earlier, script, setup, ms=1000 * seconds)
    earlier.history.database.close()
    async with playing(setup, size=(160, 53), home=home) as player:
        await play(player)
        assert "Your best time" in player.words, player.text
        save(player, "screenshot.png")


async def a_hint():
    def needs_two_numbers(game):
        hint = not game.over and game.flags > 2 and find_hint(analyse(game.position))
        return hint and len(hint.steps) == 1 and hint.steps[0].plus and hint.steps[0].minus

    def has_such_a_position(setup):
        game = Game(setup.level, board=setup.board)
        for action, cell in careful_moves(game):
            game.play(Move(0, action, cell))
            if needs_two_numbers(game):
                return True
        return False

    setup = next(filter(has_such_a_position, (dealt(BEGINNER, "beginner", n) for n in count())))
    async with playing(setup, size=(106, 32)) as player:
        await play(player, until=needs_two_numbers)
        await player.press("i", "i", "i", "i")
        save(player, "hint.png")


async def a_review():
    setup, chance = dealt(WIDE, "", 5), Random(1)
    game = Game(setup.level, board=setup.board)
    for action, cell in careful_moves(game):
        game.play(Move(game.time_ms + int(chance.lognormvariate(6.2, 0.9)), action, cell))
        if game.progress > 0.6 and (unproven := game.board.mines - analyse(game.position).mines):
            guess = min(unproven, key=lambda mine: (game.level.size.distance(mine, cell), mine))
            game.play(Move(game.time_ms + 2600, Action.OPEN, guess))
    async with playing(replace(setup, board=None), size=(150, 46)) as player:
        await player.review(Replay.of(setup, game))
        save(player, "review.png")


async def a_day(home):
    async with playing(None, home=home) as player:
        for days_back, level in ((4, 0), (2, 0), (0, 0), (0, 1)):
            await player.press(".", *["left"] * days_back)
            player.app.screen.query_one("OptionList").highlighted = level
            await player.press("enter", "b")
            await play(player)
            player.time.seconds += 1
        await player.press(".")
        save(player, "today.png")


async def a_puzzle():
    async with playing(None, size=(110, 34)) as player:
        await player.paste(list(choosing.path())[28])
        await player.press("enter")
        solving = player.app.screen.solving

        def compares_a_count():
            (step, *_more) = find_hint(
                solver.analyse(solving.puzzle, solving.position, Budget())
            ).steps
            return step.plus and step.minus and min(step.numbers) < -1 < max(step.numbers)

        while not compares_a_count():
            solving.play(Intent.OPEN, first_where(solving, is_mine=False, proven=True))
        await player.press("i", "i", "i")
        save(player, "puzzle.png")


async def a_club_and_a_race(home):
    times = {"Giulia": 14.82, "Marco": 21.07, "Nonna Pia": 38.5, "Tommaso": 64.19}
    for name, seconds in times.items():
        hosting.play_daily(home, name, seconds)
    hosting.play_daily(home, "Sara", 29.33)
    async with playing(None, home=home, visitor=hosting.visitor(home, "Sara")) as player:
        await player.choose("club")
        save(player, "club.png")
        await player.resize(90, 30)
        with closing(Track(home, player.time)) as track:
            rivals = track.gather(*list(times)[:3], level=INTERMEDIATE)
            await player.press("escape")
            await player.paste(f"?race={rivals[0].code}")
            rivals[0].start_round(0, deal(rivals[0].setup.level, INTERMEDIATE.size.centre, 3))
            track.wait(4)
            await player.until(lambda: player.app.screen.race.live)
            racers, chance = [player.app.screen.race, *rivals], Random(4)
            moves = [careful_moves(race.live.game) for race in racers]
            while any(race.is_playing for race in racers):
                track.wait(0.3)
                for race, own, speed in zip(racers, moves, (0.7, 0.9, 0.6, 0.45), strict=True):
                    if race.is_playing and chance.random() < speed:
                        action, cell = next(own)
                        race.play(Intent[action.name], cell)
                    race.tick()
            await player.until(lambda: track.wait(0) or "You lost most" in player.words)
            save(player, "race.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(a_club_and_a_race(Path(folder)))
    with TemporaryDirectory() as folder:
        asyncio.run(a_win(Path(folder)))
    with TemporaryDirectory() as folder:
        asyncio.run(a_day(Path(folder)))
    asyncio.run(a_hint())
    asyncio.run(a_puzzle())
    asyncio.run(a_review())
