"""Boards and games, written the way they look."""

from pathlib import Path

from hypothesis import strategies as st

from fiorito import Action, Board, Game, Level, Move, Rules, Size
from fiorito.game.setup import Setup

DATA = Path(__file__).parents[1] / "data"
GARDEN = (".*....", "......", "....*.", ".....*")


def board(*rows):
    size = Size(len(rows[0]), len(rows))
    return Board(size, frozenset(i for i, cell in enumerate("".join(rows)) if cell == "*"))


def layout(*rows, **rules):
    setup = Setup.of_layout(board(*rows))
    return setup.under(**rules)


def game_on(dealt, **rules):
    return Game(Level(dealt.size, len(dealt.mines)), Rules(**rules), dealt)


def play(game, script):
    """Plays "open 0,0; flag 1,2; undo", a second a move."""
    for step in script.split(";"):
        action, *where = step.split()
        cell = game.level.size.cell(*map(int, where[0].split(","))) if where else None
        game.play(Move(0 if game.first_cell is None else game.time_ms + 1000, Action(action), cell))
    return game


def seen(game):
    return str(game.position).split("\n")


def touching(size, cell):
    """The neighbours, worked out independently of the game's own geometry."""
    y, x = divmod(cell, size.width)
    return [
        row * size.width + column
        for row in range(max(y - 1, 0), min(y + 2, size.height))
        for column in range(max(x - 1, 0), min(x + 2, size.width))
        if (column, row) != (x, y)
    ]


@st.composite
def boards(draw, side=9):
    size = Size(draw(st.integers(1, side)), draw(st.integers(1, side)))
    cells = st.integers(0, size.area - 1)
    return Board(size, draw(st.frozensets(cells, max_size=size.area // 3)))


@st.composite
def games(draw, actions=(Action.OPEN, Action.CHORD, Action.FLAG, Action.FLAG_AROUND, Action.UNDO)):
    dealt = draw(boards())
    game = game_on(dealt, question_marks=draw(st.booleans()))
    steps = st.tuples(
        st.sampled_from(actions), st.integers(0, dealt.size.area - 1), st.integers(0, 900)
    )
    for action, cell, wait in draw(st.lists(steps, max_size=30)):
        ms = 0 if game.first_cell is None else game.time_ms + wait
        game.play(Move(ms, action, None if action == Action.UNDO else cell))
    return game
