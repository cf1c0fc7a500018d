"""Positions, and slow, plain ways to answer questions about them that share no code with ours."""

import json
from itertools import combinations
from random import Random

from fiorito import Action, Game, Level, Move, Position, Size, Start, analyse, best_guess, deal
from fiorito.game.diagram import Diagram
from tests.support.fields import DATA, touching

EXPERT = Level(Size(30, 16), 99)


def position(mines, *rows):
    return Position(Size(len(rows[0]), len(rows)), mines, "".join(rows).encode())


def diagram(*rows, **more):
    return Diagram(Size(len(rows[0]), len(rows)), "".join(rows).encode(), **more)


def known(name):
    cases = json.loads((DATA / name).read_text())["positions"]
    return [(position(case["mines"], *case["rows"]), case) for case in cases]


def scattered(seed):
    """A small field with a random share of its safe cells open, and some flags, right or wrong."""
    chance = Random(seed)
    size = Size(chance.randint(2, 6), chance.randint(1, 4))
    level = Level(size, chance.randint(0, min(size.area // 2, 6)), Start.SAFE)
    share, faces = chance.uniform(0.25, 0.8), deal(level, 0, seed).faces
    shown = (
        face if face != ord("*") and chance.random() < share else chance.choice(b"HHHHHHHF")
        for face in faces
    )
    return Position(size, level.mines, bytes(shown))


def layouts(shown):
    covered = [cell for cell in range(shown.size.area) if not shown.is_open(cell)]
    clues = [
        (shown.number(cell), set(touching(shown.size, cell)))
        for cell in range(shown.size.area)
        if shown.is_open(cell)
    ]
    every = map(set, combinations(covered, shown.mines))
    return [mines for mines in every if all(len(mines & near) == need for need, near in clues)]


def layouts_after(game, opened, hit):
    """The layouts for a player who has ever had these cells open, and has hit these mines."""
    faces = (face if cell in opened else ord("H") for cell, face in enumerate(game.board.faces))
    shown = Position(game.level.size, game.level.mines, bytes(faces))
    return [mines for mines in layouts(shown) if hit <= mines]


def forces(shown, numbers, uses_total, cell, is_mine):
    """Whether no layout suits these numbers and has the opposite in the cell. By backtracking."""
    covered = {other for other in range(shown.size.area) if not shown.is_open(other)}
    clues = [(shown.number(n), covered.intersection(touching(shown.size, n))) for n in numbers]

    def solvable(mines, safe):
        while True:
            rest = [(need - len(cells & mines), cells - mines - safe) for need, cells in clues]
            if any(not 0 <= need <= len(cells) for need, cells in rest):
                return False
            rest = [(need, cells) for need, cells in rest if cells]
            plain = [(need, cells) for need, cells in rest if need in (0, len(cells))]
            if not plain:
                break
            mines = mines.union(*(cells for need, cells in plain if need))
            safe = safe.union(*(cells for need, cells in plain if not need)) - mines
        if not rest:
            return not uses_total or len(mines) <= shown.mines <= len(covered - safe)
        pick = {min(min(rest, key=lambda clue: len(clue[1]))[1])}
        return solvable(mines | pick, safe) or solvable(mines, safe | pick)

    return not (solvable(set(), {cell}) if is_mine else solvable({cell}, set()))


def played(level, seed, lucky=True):
    """The game before each move of a player who opens one safe cell at a time, and never flags."""
    first = level.size.centre
    game = Game(level, board=deal(level, first, seed))
    game.play(Move(0, Action.OPEN, first))
    while not game.over:
        yield game
        analysis = analyse(game.position)
        cell = min(analysis.safe) if analysis.safe else best_guess(analysis).cell
        if lucky and cell in game.board.mines:
            cell = next(
                c for c, risk in enumerate(analysis.chances) if risk and c not in game.board.mines
            )
        game.play(Move(game.time_ms + 400, Action.OPEN, cell))


def cleared(side, seed=0):
    """A whole game at Expert's density. It opens all that is proven, and then guesses luckily."""
    size, memory = Size(side, side), {}
    level = Level(size, size.area * EXPERT.mines // EXPERT.size.area)
    game = Game(level, board=deal(level, size.centre, seed))
    game.play(Move(0, Action.OPEN, size.centre))
    while not game.over:
        analysis = analyse(game.position, memory=memory)
        lucky = (cell for cell in analysis.doubtful if cell not in game.board.mines)
        for cell in sorted(analysis.safe) or [min(lucky, key=analysis.risk)]:
            if game.targets(Action.OPEN, cell):
                game.play(Move(game.time_ms + 400, Action.OPEN, cell))
    return game


def with_guesses(side, moves, seed=0, every=25):
    """A game at Expert's density in which one open in `every` is a lucky guess, needed or not."""
    size, chance = Size(side, side), Random(seed)
    level = Level(size, size.area * EXPERT.mines // EXPERT.size.area)
    game = Game(level, board=deal(level, size.centre, seed))
    game.play(Move(0, Action.OPEN, size.centre))
    safe, memory = [], {}
    while len(game.moves) < moves and not game.over:
        guessing = len(game.moves) % every == 0
        safe = [cell for cell in safe if game.targets(Action.OPEN, cell)]
        if guessing or not safe:
            analysis = analyse(game.position, memory=memory)
            safe = sorted(analysis.safe)
        if guessing or not safe:
            unproven = (cell for cell, risk in enumerate(analysis.chances) if risk)
            cell = chance.choice(
                [cell for cell in unproven if cell not in game.board.mines] or safe
            )
        else:
            cell = safe.pop()
        game.play(Move(game.time_ms + 400, Action.OPEN, cell))
    return game
