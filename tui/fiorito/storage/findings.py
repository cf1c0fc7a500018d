"""What the study of each game found, kept so that no game is studied twice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median_low
from typing import NamedTuple

from fiorito.analysis.drills.drill import Finding
from fiorito.game.skill import Skill
from fiorito.storage.database import Database, NotSaved

RECENT_GAMES = 200
"""Older games say little about today's player. The limit also keeps every query quick."""

# A board played again is left out, because the player may remember where its mines are.
_RECENT = (
    "SELECT id, started FROM games WHERE result != 'unfinished' AND origin != 'retry' "
    f"ORDER BY started DESC, id DESC LIMIT {RECENT_GAMES}"
)
_SKILLS = {skill.value: skill for skill in Skill}


class SkillInGame(NamedTuple):
    """How one skill went in one game."""

    game: int
    skill: Skill
    came_up: int
    missed: int
    ms: int | None
    """This is the median time of the moves that were right, if any was."""


class Findings:
    """A row that holds a value of the wrong type, or an unknown skill, is passed over."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def unstudied(self) -> list[int]:
        """Lists the recent games that are still to be studied, the latest first."""
        query = f"SELECT id FROM ({_RECENT}) WHERE id NOT IN studied ORDER BY started DESC, id DESC"
        return [id for (id,) in self._database.rows(query)]

    def record(self, studies: Mapping[int, Sequence[Finding]]) -> None:
        """A game that was deleted meanwhile, or that another copy has studied, is left alone."""
        with suppress(NotSaved), self._database.writing() as connection:
            for game, found in studies.items():
                mark = "INSERT OR IGNORE INTO studied SELECT id FROM games WHERE id = ?"
                if connection.execute(mark, [game]).rowcount:
                    tallies = _tallies(game, found)
                    misses = [(game, one.number, one.skill) for one in found if one.missed]
                    connection.executemany("REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)", tallies)
                    connection.executemany("REPLACE INTO misses VALUES (?, ?, ?)", misses)

    def tallies(self) -> list[SkillInGame]:
        """Gives those of the recent games, the oldest first."""
        rows = self._database.rows(
            f"SELECT game, skill, came_up, missed, ms FROM ({_RECENT}) CROSS JOIN tallies "
            "WHERE game = id AND typeof(came_up) = 'integer' AND typeof(missed) = 'integer' "
            "AND came_up > 0 AND missed BETWEEN 0 AND came_up "
            "AND (ms IS NULL OR typeof(ms) = 'integer' AND ms >= 0) ORDER BY started, game"
        )
        return [
            SkillInGame(id, _SKILLS[skill], *rest) for id, skill, *rest in rows if skill in _SKILLS
        ]

    def missed(self, most: int) -> list[tuple[int, int, Skill]]:
        """Lists missed positions and poor guesses as (game, move number, skill), latest first.

        A lost game that was taken up again is left out, since a drill would help with it.
        """
        rows = self._database.rows(
            f"SELECT game, number, skill FROM ({_RECENT}) CROSS JOIN misses "
            "WHERE game = id AND typeof(number) = 'integer' AND number >= 0 "
            "ORDER BY started DESC, game DESC, number DESC LIMIT ?",
            most,
        )
        return [(id, number, _SKILLS[skill]) for id, number, skill in rows if skill in _SKILLS]


def _tallies(game: int, found: Sequence[Finding]) -> list[SkillInGame]:
    tallies = []
    for skill in Skill:
        if moves := [one for one in found if one.skill == skill]:
            times = [one.ms for one in moves if not one.missed]
            usual = median_low(times) if times else None
            tallies.append(SkillInGame(game, skill, len(moves), len(moves) - len(times), usual))
    return tallies
