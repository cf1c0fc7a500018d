"""The course: its lessons, and how far the player has come in each."""

from collections.abc import Callable, Iterable
from typing import Any

from fiorito.analysis.drills.dealing import deal_drill
from fiorito.controller.training.series import (
    PracticeSeries,
    Series,
    SeriesStep,
    SkillSeries,
    SprintSeries,
    step_of,
)
from fiorito.controller.training.trainer import Trainer
from fiorito.formats.player import lessons
from fiorito.formats.player.lessons import Lesson
from fiorito.game.example import Example
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.home import built_in

_DRILLS_A_LESSON = 3


def read_lessons() -> list[Lesson]:
    return lessons.read((built_in("boards") / "lessons.toml").read_text(encoding="utf-8"))


def length(lesson: Lesson) -> int:
    return len(lesson.examples) + _DRILLS_A_LESSON


class Course:
    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self.lessons = read_lessons()

    def steps_done(self, lesson: Lesson) -> int:
        return self.trainer.lesson_place(lesson.name)

    def is_done(self, lesson: Lesson) -> bool:
        return self.steps_done(lesson) >= length(lesson)

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """Gives the next unfinished lesson, going round to those that were passed over."""
        start = self.lessons.index(after) + 1 if after else 0
        in_order = self.lessons[start:] + self.lessons[: max(start - 1, 0)]
        return next((lesson for lesson in in_order if not self.is_done(lesson)), None)


class LessonSeries(Series):
    def __init__(
        self, course: Course, now: Callable[[], float], lesson: Lesson, solved: Iterable[int] = ()
    ) -> None:
        super().__init__(course.trainer, now)
        self._course, self._lesson, self._solved = course, lesson, set(solved)
        self._done = course.steps_done(lesson)
        """It is counted here too, since a full disk keeps the stored count behind."""
        self.first = 0 if course.is_done(lesson) else self._done

    def bookmark(self) -> list[object]:
        return ["lesson", self._lesson.name, sorted(self._solved)]

    def title(self, index: int) -> str:
        steps = length(self._lesson)
        return f"{min(index + 1, steps)}/{steps} {self._lesson.title}"

    def step(self, index: int) -> SeriesStep | None:
        lesson = self._lesson
        if index >= length(lesson):
            return None
        if index >= len(lesson.examples):
            return step_of(self.trainer.fresh(lesson.skill))
        example = lesson.examples[index]
        if isinstance(example, Example):
            return SeriesStep(example.text, lambda _budget: example)
        text = _("{idea} Follow the reasons, and open the cell.").format(idea=example.text)
        return SeriesStep(
            text, lambda budget: deal_drill(lesson.skill, example.seed, budget), worked=True
        )

    def solve(self, index: int) -> None:
        """A step that was skipped is made up for by a later one, but not by solving one twice."""
        if index >= self._done and index not in self._solved:
            self._done += 1
            self.trainer.set_lesson_place(self._lesson.name, self._done)
        self._solved.add(index)

    def finish(self) -> str:
        if self._done < length(self._lesson):
            return _("You skipped some of this lesson. Press {key} to finish it.")
        if lesson := self._course.next_lesson(self._lesson):
            done = _("This lesson is done. The next is: {title}.").format(title=lesson.title)
            return f"{done}\n" + _("Press {key} to begin it.")
        return _(
            "That is the whole course. A few minutes a day will keep it fresh: "
            "press {key} for today's practice."
        )

    def following(self) -> Series:
        if self._done < length(self._lesson):
            return LessonSeries(self._course, self.now, self._lesson)
        if lesson := self._course.next_lesson(self._lesson):
            return LessonSeries(self._course, self.now, lesson)
        return PracticeSeries(self.trainer, self.now)


def series_from(trainer: Trainer, now: Callable[[], float], bookmark: list[Any]) -> Series:
    match bookmark:
        case ["lesson", name, solved]:
            course = Course(trainer)
            lessons = {lesson.name: lesson for lesson in course.lessons}
            return LessonSeries(course, now, lessons[name], solved)
        case ["practice", tasks, int(solved)]:
            return PracticeSeries(trainer, now, [trainer.task(*task) for task in tasks], solved)
        case ["sprint", int(score), int(misses), int(ms)]:
            return SprintSeries(trainer, now, score, misses, ms)
    return SkillSeries(trainer, now, Skill(bookmark[1]))
