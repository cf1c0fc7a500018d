"""What the trainer remembers. A value that makes no sense is read as if nothing were stored."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple, TypeAlias

from fiorito.game.skill import Skill
from fiorito.storage.database import Database

ANSWERS_KEPT = 50
"""Only this many of each skill are kept, so that no amount of training fills a visitor's room."""

OwnPosition: TypeAlias = tuple[int, int]
"""This is a stored game's id, and the number of the move that was played in the position."""

_SKILLS = {str(skill): skill for skill in Skill}
_LESSON_PLACE = "SELECT steps_done FROM lessons WHERE name = ?"
_BEST_SPRINT = "SELECT value FROM memory WHERE key = 'best sprint'"


class Answer(NamedTuple):
    day: date
    solved: bool
    ms: int
    own: bool = False


class Recall(NamedTuple):
    """This is how well something was known after a day's answers, in the terms of FSRS."""

    day: date
    stability: float
    difficulty: float


class Schedule(NamedTuple):
    due: date
    latest: Recall
    earlier: Recall | None
    """This is from the day of practice before the latest, so that the latest can be rated again."""


class SkillTotals(NamedTuple):
    tried: int = 0
    solved: int = 0
    schedule: Schedule | None = None


Reschedule: TypeAlias = Callable[[Schedule | None, list[Answer]], Schedule]


class Progress:
    def __init__(self, database: Database) -> None:
        self.database = database

    def tallies(self) -> dict[Skill, SkillTotals]:
        """Returns every skill, in the order of the course."""
        rows = self.database.rows("SELECT skill, tried, solved, schedule FROM skills")
        stored = {skill: _tally(*rest) for skill, *rest in rows}
        return {skill: stored.get(skill, SkillTotals()) for skill in Skill}

    def answers(self, skill: Skill) -> list[Answer]:
        return _answers(self.database.rows(_ANSWERS, skill))

    def own_positions(self) -> dict[OwnPosition, tuple[Skill, Schedule]]:
        """Returns those asked before, except from a game taken up again, which they would help."""
        rows = self.database.rows(
            "SELECT game, number, skill, schedule FROM own_positions "
            "CROSS JOIN games ON id = game WHERE result != 'unfinished'"
        )
        return {
            (game, number): (_SKILLS[skill], schedule)
            for game, number, skill, text in rows
            if skill in _SKILLS and _count(number) == number and (schedule := _schedule(text))
        }

    def add_answer(
        self, skill: Skill, position: OwnPosition | None, answer: Answer, reschedule: Reschedule
    ) -> None:
        """Reads and writes in one transaction, so that two copies lose none of their answers."""

        def write(connection: sqlite3.Connection) -> None:
            query = "SELECT tried, solved, schedule FROM skills WHERE skill = ?"
            row = connection.execute(query, [skill]).fetchone()
            tried, solved, schedule = _tally(*row) if row else SkillTotals()
            _log(connection, skill, answer)
            if position:
                _reschedule_own(connection, skill, position, answer, reschedule)
            else:
                kept = _answers(connection.execute(_ANSWERS, [skill]).fetchall())
                that_day = [one for one in kept if one.day == answer.day and not one.own]
                schedule = reschedule(schedule, that_day)
            connection.execute(
                "REPLACE INTO skills VALUES (?, ?, ?, ?)",
                [skill, tried + 1, solved + answer.solved, schedule and _text(schedule)],
            )

        self.database.store(None, write)

    def lesson_place(self, name: str) -> int:
        return _place(self.database.rows(_LESSON_PLACE, name))

    def set_lesson_place(self, name: str, steps_done: int) -> None:
        """The place never goes back, whatever another copy or a waiting write has stored."""

        def write(connection: sqlite3.Connection) -> None:
            stored = _place(connection.execute(_LESSON_PLACE, [name]).fetchall())
            connection.execute(
                "REPLACE INTO lessons VALUES (?, ?)", [name, max(steps_done, stored)]
            )

        self.database.store(None, write)

    def best_sprint(self) -> int:
        return _score(self.database.rows(_BEST_SPRINT))

    def add_sprint(self, score: int) -> bool:
        """Returns whether the score is a new best, even if it cannot be saved yet."""

        def write(connection: sqlite3.Connection) -> None:
            best = _score(connection.execute(_BEST_SPRINT).fetchall())
            connection.execute("REPLACE INTO memory VALUES ('best sprint', ?)", [max(score, best)])

        is_best = score > self.best_sprint()
        self.database.store(None, write)
        return is_best


_ANSWERS = "SELECT day, solved, ms, own FROM answers WHERE skill = ? ORDER BY id"


def _log(connection: sqlite3.Connection, skill: Skill, answer: Answer) -> None:
    connection.execute(
        "INSERT INTO answers (skill, day, solved, ms, own) VALUES (?, ?, ?, ?, ?)",
        [skill, answer.day.isoformat(), answer.solved, answer.ms, answer.own],
    )
    connection.execute(
        "DELETE FROM answers WHERE id IN "
        "(SELECT id FROM answers WHERE skill = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        [skill, ANSWERS_KEPT],
    )


def _reschedule_own(
    connection: sqlite3.Connection,
    skill: Skill,
    position: OwnPosition,
    answer: Answer,
    reschedule: Reschedule,
) -> None:
    query = "SELECT schedule FROM own_positions WHERE game = ? AND number = ?"
    row = connection.execute(query, position).fetchone()
    schedule = _schedule(row[0]) if row else None
    if schedule and schedule.latest.day == answer.day:
        return  # The player has seen the answer today, so a second one shows nothing.
    # The game may have been deleted while its position was on the screen.
    connection.execute(
        "REPLACE INTO own_positions SELECT id, ?2, ?3, ?4 FROM games WHERE id = ?1",
        [*position, skill, _text(reschedule(schedule, [answer]))],
    )


def _count(stored: object) -> int:
    return stored if isinstance(stored, int) and 0 <= stored < 2**62 else 0


def _place(rows: list[tuple[int]]) -> int:
    return _count(rows[0][0]) if rows else 0


def _score(rows: list[tuple[str]]) -> int:
    with suppress(ValueError, IndexError):
        return _count(int(rows[0][0]))
    return 0


def _tally(tried: object, solved: object, schedule: str) -> SkillTotals:
    return SkillTotals(_count(tried), min(_count(solved), _count(tried)), _schedule(schedule))


def _answers(rows: list[tuple[str, int, int, int]]) -> list[Answer]:
    found = []
    for day, solved, ms, own in rows:
        with suppress(ValueError, TypeError):
            if _count(ms) == ms:
                found.append(Answer(date.fromisoformat(day), solved == 1, ms, own == 1))
    return found


def _text(schedule: Schedule) -> str:
    return json.dumps(schedule, default=date.isoformat)


def _schedule(text: str) -> Schedule | None:
    with suppress(ValueError, TypeError, RecursionError):
        due, latest, earlier = json.loads(text)
        before = None if earlier is None else _recall(*earlier)
        return Schedule(date.fromisoformat(due), _recall(*latest), before)
    return None


def _recall(day: str, stability: float, difficulty: float) -> Recall:
    if not (0.001 <= stability < 1e9 and 1 <= difficulty <= 10):
        raise ValueError
    return Recall(date.fromisoformat(day), float(stability), float(difficulty))
