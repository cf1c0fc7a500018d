"""An independent check of a hint's JSON steps. It shares no code with the prover."""

from collections import Counter

from tests.support.fields import touching


class WrongProof(AssertionError):
    pass


def require(condition, step):
    if not condition:
        raise WrongProof(step)


def check(shown, steps, known, refuting=False):
    """Returns what is known after the steps. When refuting, the last sum must be unreachable."""
    known, size = dict(known), shown.size
    covered = {cell for cell in range(size.area) if not shown.is_open(cell)}
    for step in steps:
        claims = {size.cell(*xy): key == "mines" for key in ("safe", "mines") for xy in step[key]}
        ends = refuting and step is steps[-1]
        require(step["text"] and bool(claims) != ends, step)
        if "suppose" in step:
            cell, is_mine = size.cell(*step["suppose"]["cell"]), step["suppose"]["is_mine"]
            require(step["steps"] and cell not in known and claims == {cell: not is_mine}, step)
            check(shown, step["steps"], known | {cell: is_mine}, refuting=True)
        else:
            equations = [(step["total"], covered, shown.mines)]
            for sign, key in ((1, "plus"), (-1, "minus")):
                for number in (size.cell(*xy) for xy in step[key]):
                    require(shown.is_open(number), step)
                    cells = covered.intersection(touching(size, number))
                    equations.append((sign, cells, shown.number(number)))
            weights, right = Counter(), 0
            for sign, cells, mines in equations:
                right += sign * (mines - sum(known.get(cell, 0) for cell in cells))
                weights.update(dict.fromkeys(cells - known.keys(), sign) or {})
            most = sum(weight for weight in weights.values() if weight > 0)
            proven = {cell: weight > 0 for cell, weight in weights.items() if weight}
            require(right > most if ends else right == most and claims == proven, step)
        known |= claims
    return known


def sums_in(steps):
    for step in steps:
        yield from sums_in(step["steps"]) if "suppose" in step else [step]
