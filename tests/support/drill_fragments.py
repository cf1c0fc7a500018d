"""Finds the fragments for rare drills anew: python -m tests.support.drill_fragments

Each is cut from a plainly dealt game, and kept if boards dealt around it often need its skill.
"""

from itertools import islice
from pathlib import Path
from random import Random

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills import games
from fiorito.analysis.drills.dealing import find
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.skill import Skill

WANTED = {
    Skill.ONE_TWO: 30,
    Skill.ONE_TWO_ONE: 30,
    Skill.ONE_TWO_TWO_ONE: 40,
    Skill.TWO_NUMBERS: 30,
    Skill.THREE_NUMBERS: 40,
    Skill.CHAIN: 35,
    Skill.SUPPOSE: 60,
}
TRIES, LEAST_HITS, LEAST_FREE = 8, 3, 18


def cut(drill, moment):
    """Keeps the cells within two of the proof's numbers."""
    grid, mines, _first = moment.deal
    hint = explain(analyse(drill.position), [drill.target], drill.target)
    numbers = {number for step in hint.steps for one in step.sums() for number in one.numbers}
    kept = grid.grow(grid.all & grid.grow(sum(map(grid.bit, numbers))))

    def face(bit):
        if not bit & kept:
            return games.FREE
        return games.MINE if bit & mines else games.OPEN if bit & moment.opened else games.SAFE

    return grid.size.rows(b"".join(face(grid.bit(cell)) for cell in range(grid.size.area)))


def good_fragments(skill):
    chance, budget = Random(skill.value).random, Budget()
    while True:
        found = find(skill, games.any_deal(chance), chance, budget)
        if found and b"".join(fragment := cut(*found)).count(games.FREE) >= LEAST_FREE:
            deals = (games.deal_around(fragment, chance) for _try in range(TRIES))
            if sum(bool(find(skill, deal, chance, budget)) for deal in deals) >= LEAST_HITS:
                yield fragment


if __name__ == "__main__":
    with Path(games.__file__).with_suffix(".txt").open("w", buffering=1) as file:
        for skill, count in WANTED.items():
            for fragment in islice(good_fragments(skill), count):
                print(skill, *map(bytes.decode, fragment), file=file)
