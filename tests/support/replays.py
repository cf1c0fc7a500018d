"""Replays as another program would have recorded them."""

from dataclasses import replace
from random import Random

from fiorito import Action, Game, Level, Move, Size, deal
from fiorito.game.replay import POINTS_A_CELL, Point, Replay
from fiorito.game.setup import Setup

EXPERT = Level(Size(30, 16), 99)
BEGINNER = Level(Size(9, 9), 10)
NEW_YEAR_2020 = 1_577_836_800_000
DAY_MS = 86_400_000


def won_elsewhere(seed, level=BEGINNER, points_a_move=3):
    """Wins a seeded board, on the day that the seed counts from the start of 2020."""
    random, size = Random(seed), level.size
    board = deal(level, size.centre, seed)
    setup = Setup.of_layout(board)
    game, path, ms = Game(setup.level, setup.rules, board), [], 0
    for cell in [size.centre, *range(size.area)]:
        action = Action.FLAG if cell in board.mines else Action.OPEN
        wanted = random.random() < 0.3 if cell in board.mines else game.targets(action, cell)
        if wanted and not game.over:
            x, y = (POINTS_A_CELL * place for place in size.xy(cell))
            for _point in range(points_a_move * bool(game.moves)):
                ms += random.randrange(5, 15)
                path.append(Point(ms, x + random.randrange(16), y + random.randrange(16)))
            ms += random.randrange(50, 150) * bool(game.moves)
            game.play(Move(ms, action, cell))
    replay = Replay.of(setup, game, NEW_YEAR_2020 + seed * DAY_MS)
    return replace(replay, path=tuple(path), player="Ada", program="Elsewhere 2")
