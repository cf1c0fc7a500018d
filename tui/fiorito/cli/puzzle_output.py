"""Prints a puzzle, for `generate` and `show`."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import solver
from fiorito.cli import json_output, streams
from fiorito.cli.json_output import JsonObject
from fiorito.formats.boards import puzzle_code, puzzle_file
from fiorito.game.puzzle import Puzzle, left_to_open
from fiorito.wording import grades, puzzles


def tell(puzzle: Puzzle, as_json: bool, more: JsonObject) -> None:
    puzzle.check_unsolved()
    size, grading = puzzle.size, solver.grade(puzzle, Budget())
    end = None if grading.is_too_tangled else grading.end
    if not as_json:
        print(puzzle_file.write(puzzle), end="", flush=True)
        streams.remark(puzzles.sentence(grading))
        if end:
            drawn = puzzle_file.grid(size, {cell: chr(end.faces[cell]) for cell in size.cells})
            streams.remark("\n".join([grades.where_logic_ends(left_to_open(end)), *drawn]))
        return
    listed = {"mine_cells": puzzle.board.mines, "open": puzzle.open, "silent": puzzle.silent}
    json_output.emit(
        {"width": size.width, "height": size.height, "mines": len(puzzle.board.mines)}
        | {"shape": size.kind, "cells": [*map(size.xy, size.cells)]}
        | {key: [*map(size.xy, sorted(cells))] for key, cells in listed.items()}
        | {"counts": [[*map(size.xy, count.cells)] for count in puzzle.counts]}
        | {"grade": grading.grade, "knots": len(grading.knots) if grading.grade else None}
        | {"needs_guess": None if grading.is_too_tangled else not grading.grade}
        | {"logic_ends": end and str(end).split("\n"), "code": puzzle_code.write(puzzle)}
        | more
    )
