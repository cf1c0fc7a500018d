"""A shape is the part of a dealt game that made a rare skill needed, with the rest left free.

A new board that is dealt around a shape often needs that skill again. Each line of `shapes.txt`
has a skill and then the rows of a field. `python -m tests.support.drill_shapes` finds them anew.

    1-2-1 ??????? ?.*.*.? ?ooooo? ?ooooo? ???????
"""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

from fiorito.game.skill import Skill

MINE, SAFE, OPEN, FREE = b"*", b".", b"o", b"?"

Shape: TypeAlias = list[bytes]


@cache
def shapes_of(skill: Skill) -> list[Shape]:
    """A skill that plain dealing finds quickly has none."""
    lines = files("fiorito.analysis.drills").joinpath("shapes.txt").read_bytes().splitlines()
    return [rows for name, *rows in map(bytes.split, lines) if name.decode() == skill]
