"""These are boards on which to count clicks."""

import json
import random
from pathlib import Path

from fiorito import Action, Board, Game, Level, Move, Size

DATA = Path(__file__).parents[1] / "data" / "clicks.json"


def known_boards():
    """Yields each board of clicks.json with what other programs made of it."""
    for entry in json.loads(DATA.read_text())["boards"]:
        rows = entry["rows"]
        mines = frozenset(cell for cell, face in enumerate("".join(rows)) if face == "*")
        yield Board(Size(len(rows[0]), len(rows)), mines), entry


def random_board(width, height, mines, seed):
    cells = random.Random(seed).sample(range(width * height), mines)
    return Board(Size(width, height), frozenset(cells))


def odd_boards(count, longest=14):
    """Yields boards of every shape and density, from one row and one mine to one safe cell."""
    for seed in range(count):
        chance = random.Random(seed)
        width, height = chance.randint(1, longest), chance.randint(2, longest)
        if seed % 2:
            width, height = height, width
        density = chance.choice([0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.4, 0.7, 1])
        mines = min(max(1, round(density * width * height)), width * height - 1)
        yield random_board(width, height, mines, seed)


def for_ms_toollib(board):
    return [
        [-1 if face == ord("*") else face - ord("0") for face in row]
        for row in board.size.rows(board.faces)
    ]


def scripted(rows, script, rules=None):
    """Plays moves such as "open 0,0; flag 1,0 @4000". Without a time, a move takes 100 ms."""
    mines = frozenset(cell for cell, face in enumerate("".join(rows)) if face == "*")
    board = Board(Size(len(rows[0]), len(rows)), mines)
    game = Game(Level(board.size, len(mines)), rules, board)
    for step in script.split(";"):
        words, _at, ms = step.partition("@")
        action, *place = words.split()
        cell = board.size.cell(*map(int, place[0].split(","))) if place else None
        game.play(Move(int(ms) if ms else game.time_ms + 100, Action(action), cell))
    return game


def sloppy_win(board, seed):
    """Wins beside the open cells, with spare flags, empty chords and opens one by one."""
    game, chance = Game(Level(board.size, len(board.mines)), board=board), random.Random(seed)
    size, safe = board.size, sorted(set(range(board.size.area)) - board.mines)
    while not game.over:
        position = game.position
        opened = list(filter(position.is_open, safe))
        beside = sorted(filter(position.can_open, size.near(opened)))
        choices = [(Action.FLAG if cell in board.mines else Action.OPEN, cell) for cell in beside]
        choices = choices or [(Action.OPEN, cell) for cell in filter(position.can_open, safe)]
        if opened and chance.random() < 0.3:
            choices = [(chance.choice([Action.CHORD] * 4 + [Action.OPEN]), c) for c in opened]
        pause = chance.choice([200] * 20 + [2500])
        game.play(Move(game.time_ms + pause, *chance.choice(choices)))
    return game
