"""The room that a visitor's games take: python -m tests.benchmarks.allowance"""

import tempfile
from contextlib import closing
from pathlib import Path

from fiorito import Game, Level, Size, deal
from fiorito.cli.serve import MEGABYTES_EACH
from fiorito.game.live_game import LiveGame
from fiorito.game.move import Action, Move
from fiorito.game.position import COVERED
from fiorito.game.setup import Setup
from fiorito.storage.database import FILE_NAME
from tests.benchmarks.measuring import report
from tests.support.stored import player_at

EXPERT, FIRST, GAMES = Level(Size(30, 16), 99), 255, 200
TWENTY_YEARS = 20 * 365


def long_win(seed):
    """Flags every mine, and opens each cell that no opening uncovers with a click of its own."""
    setup = Setup(EXPERT, name="expert", board=deal(EXPERT, FIRST, seed))
    game, mines = Game(EXPERT, setup.rules, setup.board), setup.board.mines
    for cell in [FIRST, *mines, *range(EXPERT.size.area)]:
        if not game.over and game.faces(cell, cell + 1)[0] == COVERED:
            action = Action.FLAG if cell in mines else Action.OPEN
            game.play(Move(500 * len(game.moves), action, cell))
    return setup, game


def bytes_a_game(folder):
    player, moves = player_at(folder), 0
    with closing(player.history.database):
        player.history.database.settle()
        empty = (folder / FILE_NAME).stat().st_size
        for setup, game in map(long_win, range(GAMES)):
            player.autosave.leave()
            player.autosave.follow(LiveGame(setup, player.clock, game))
            moves += len(game.moves)
    report("Moves in an Expert win", moves / GAMES, "")
    return ((folder / FILE_NAME).stat().st_size - empty) / GAMES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        each = bytes_a_game(Path(scratch))
    report("Room for an Expert win", each / 1024, "KB")
    report("Twenty years of five a day", 5 * TWENTY_YEARS * each / 2**20, "MB")
    report("Wins a day that the allowance holds", (MEGABYTES_EACH << 20) / each / TWENTY_YEARS, "")
