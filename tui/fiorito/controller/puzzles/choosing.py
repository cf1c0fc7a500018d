"""Which puzzle the player gets: one of the path, the day's, a dealt one, or one that they bring."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import dealing, solver
from fiorito.controller.player import Player
from fiorito.formats.boards import puzzle_code, puzzle_file
from fiorito.game.errors import FioritoError
from fiorito.game.level import Grade
from fiorito.game.puzzle import Endless, Puzzle
from fiorito.language import _
from fiorito.storage import files, puzzles
from fiorito.storage.home import built_in

Wish: TypeAlias = Puzzle | Endless | date
Progress: TypeAlias = Callable[[float], object]
IN_A_CHAPTER = 5


class Chosen(NamedTuple):
    puzzle: Puzzle
    grade: Grade
    day: str = ""
    is_club_s: bool = False


@cache
def path() -> dict[str, Puzzle]:
    """Gives the puzzles of the path by their codes, in order."""
    texts = (one.read_text("ascii") for one in files.listing(built_in("boards") / "puzzles"))
    return {puzzle_code.write(puzzle): puzzle for puzzle in map(puzzle_file.read, texts)}


def solved_on_path(player: Player) -> list[bool]:
    query = "SELECT code FROM puzzles WHERE solved"
    solved = {code for (code,) in player.history.database.rows(query)}
    return [code in solved for code in path()]


def unfinished(player: Player) -> Puzzle | None:
    """Gives the puzzle that the player last left half done."""
    tries = puzzles.tries(player.history.database, "NOT solved AND marks GLOB '*[^.]*'")
    for one in sorted(tries, key=lambda one: -one.played):
        with suppress(FioritoError):
            return puzzle_code.read(one.code)
    return None


def finder(player: Player, wish: Wish) -> Callable[[Progress], Chosen]:
    """Looks in the history now, and returns the rest of the work, which any thread may do."""
    if isinstance(wish, Endless):
        return lambda progress: Chosen(dealing.deal_endless(wish, progress), wish.grade)
    if isinstance(wish, Puzzle):
        return partial(_graded, wish)
    for one in puzzles.of_days(player.history.database, wish, wish, player.is_member):
        with suppress(FioritoError):
            return partial(_graded, puzzle_code.read(one.code))
    secret, grade = player.club_secret(), dealing.WEEK[wish.weekday()].grade
    return lambda progress: Chosen(
        dealing.deal_daily(wish, secret, progress), grade, wish.isoformat(), bool(secret)
    )


def _graded(puzzle: Puzzle, progress: Progress) -> Chosen:
    def poll() -> bool:
        progress(0)
        return False

    puzzle.check_unsolved()
    grading = solver.grade(puzzle, Budget(cancelled=poll))
    if grading.is_too_tangled:
        raise FioritoError(_("This puzzle is too tangled to tell whether logic finishes it."))
    if not grading.grade:
        raise FioritoError(_("This puzzle needs a guess. fiorito-tui show draws where logic ends."))
    return Chosen(puzzle, grading.grade)
