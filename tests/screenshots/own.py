"""Screenshots of our own game, in every theme and cell size, with what each cell shows."""

from itertools import islice
from random import Random
from typing import NamedTuple

from PIL import Image

import tests.conftest  # noqa: F401 (It sets the environment, which Textual reads when imported.)
from fiorito import Action, Level, Move, Rules, Size, analyse
from fiorito.controller.requests import Intent
from fiorito.game.setup import Setup
from fiorito.screenshots.picture import Lines
from tests.support import painting
from tests.support.driving import playing
from tests.support.positions import played

THEMES = ("prato", "classic", "notte", "contrast")
TERMINALS = ((80, 24), (80, 24), (100, 30), (120, 35), (160, 45), (200, 55))
LEVELS = (Level(Size(9, 9), 16), Level(Size(16, 16), 55), Level(Size(30, 16), 110))


def mid_game(level, seed, moves):
    *_earlier, game = islice(played(level, seed), moves)
    for cell in sorted(analyse(game.position).mines)[::2] * (not game.over):
        game.play(Move(game.time_ms, Action.FLAG, cell))
    return game


class Screenshot(NamedTuple):
    image: Image.Image
    across: Lines
    down: Lines
    rows: list[str]
    """A mine that is shown is `*`."""
    lit: list[tuple[int, int]]
    """The cursor is at the first of these, and a loss is explained around the second."""


async def screenshot(seed):
    chance = Random(seed)
    level = chance.choice(LEVELS)
    game = mid_game(level, seed, chance.randint(1, level.size.area // 3))
    setup = Setup(level, Rules(question_marks=True), board=game.board)
    async with playing(setup, chance.choice(TERMINALS), theme=THEMES[seed % 4]) as player:
        play = player.app.controller.play
        for move in game.moves:
            play(Intent[move.action.name], move.cell)
        covered = [cell for cell, face in enumerate(game.position.faces) if face == ord("H")]
        for cell in chance.sample(covered, min(len(covered) // 4, 8)):
            for _press in range(chance.randint(1, 2)):
                play(Intent.FLAG, cell)
        faces = list(player.game.position.faces.decode())
        fatal = []
        if chance.random() < 0.15:
            fatal.append(min(cell for cell in game.board.mines if faces[cell] == "H"))
            play(Intent.OPEN, *fatal)
        for keys in (("left", "right"), ("up", "down")):
            await player.press(*[chance.choice(keys)] * chance.randint(0, 4))
        for cell in game.board.mines if player.game.over else ():
            faces[cell] = "*"
        (x, y), (right, bottom) = player.point(0, 0), player.point(1, 1)
        width, height = level.size.width, level.size.height
        return Screenshot(
            painting.paint(player.strips),
            Lines(x * painting.WIDTH, (right - x) * painting.WIDTH, width),
            Lines(y * painting.HEIGHT, (bottom - y) * painting.HEIGHT, height),
            ["".join(faces[at : at + width]) for at in range(0, width * height, width)],
            [player.cursor, *map(level.size.xy, fatal)],
        )
