"""These are boards on which to count clicks."""

import json
import random
from pathlib import Path

from fiorito import Board, Size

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
