"""Where a game's clicks went, and a way to step through it click by click."""

from collections import defaultdict
from typing import NamedTuple, TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.waits import Wait, long_waits
from fiorito.analysis.clicks.waste import Kind, Waste, wasted_clicks
from fiorito.game.game import Game
from fiorito.game.move import CLICKS, Action, Move
from fiorito.game.skill import Skill
from fiorito.game.timeline import Timeline

Stop: TypeAlias = Waste | Wait


class Topic(NamedTuple):
    """A topic is one kind of waste, or the long waits for one skill, in the order of play."""

    subject: Kind | Skill | None
    stops: list[Stop]

    @property
    def total(self) -> int:
        """This counts clicks for waste, and milliseconds for waits."""
        return sum(stop.ms if isinstance(stop, Wait) else stop.clicks for stop in self.stops)


class ClickReport:
    """The stops form a ring, topic after topic, with the overview between the last and first."""

    def __init__(self, game: Game, budget: Budget) -> None:
        waste, by_skill = wasted_clicks(game, budget), defaultdict[Skill | None, list[Stop]](list)
        for wait in long_waits(game, budget):
            by_skill[wait.skill].append(wait)
        self.waste = [Topic(kind, [one for one in waste if one.kind == kind]) for kind in Kind]
        self.waits = sorted(map(Topic._make, by_skill.items()), key=lambda topic: -topic.total)
        self._topics = [None, *(topic for topic in (*self.waste, *self.waits) if topic.stops)]
        self.topic: Topic | None = None
        """It is None in the overview."""
        self.index = 0

    @property
    def stop(self) -> Stop | None:
        return self.topic.stops[self.index] if self.topic else None

    def choose(self, topic: Topic | None) -> None:
        self.topic, self.index = topic, 0

    def change_topic(self, way: int) -> None:
        self.choose(self._topics[(self._topics.index(self.topic) + way) % len(self._topics)])

    def step(self, way: int) -> None:
        if self.topic and 0 <= self.index + way < len(self.topic.stops):
            self.index += way
            return
        self.change_topic(way)
        if self.topic and way < 0:
            self.index = len(self.topic.stops) - 1


class ClickByClick:
    """Clicks count as they do for efficiency: wasted ones too, and each flag of a flag-around."""

    def __init__(self, game: Game) -> None:
        self.game, self.timeline = game, Timeline(game)
        self.at = 0
        """This many clicks have been played."""
        self._clicks: list[tuple[Move, int]] = []
        """Each click has its move, and the number of frames played once it is made."""
        frames, played = {frame.number: frame for frame in self.timeline.frames}, 0
        for number, move in enumerate(game.moves[game.given :], game.given):
            played += number in frames
            if move.action == Action.FLAG_AROUND and number in frames:
                self._clicks += [(move, played)] * len(frames[number].changes)
            elif move.action in CLICKS:
                self._clicks.append((move, played))

    @property
    def total(self) -> int:
        return len(self._clicks)

    @property
    def latest(self) -> Move | None:
        return self._clicks[self.at - 1][0] if self.at else None

    def seek(self, clicks: int) -> None:
        self.at = min(max(clicks, 0), self.total)
        if self.at == self.total:
            self.timeline.seek(len(self.timeline.frames))
        else:
            self.timeline.seek(self._clicks[self.at - 1][1] if self.at else 0)
