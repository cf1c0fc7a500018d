"""The trainer's first screen, and its lists of lessons and of skills."""

from functools import partial

from textual.content import Content

from fiorito.controller.training.course import Course, LessonSeries, length
from fiorito.controller.training.series import PracticeSeries, SkillSeries, SprintSeries
from fiorito.controller.training.trainer import Trainer
from fiorito.formats.player.lessons import Lesson
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.train.advice import AdviceScreen, study_in_background
from fiorito.ui.train.choices import Activity, ChoiceScreen
from fiorito.ui.train.drill import DrillScreen
from fiorito.wording import skills

_COURSE, _PRACTICE, _SKILLS = range(3)


def _two_lines(name: str, detail: str) -> Content:
    return Content.assemble((name, "bold"), "\n", detail)


def _columns(rows: list[tuple[str, str]]) -> list[Content]:
    width = max(len(name) for name, _detail in rows)
    return [Content(f"{name:{width}}  {detail}".rstrip()) for name, detail in rows]


class TrainerScreen(ChoiceScreen):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer, _("Trainer"))

    def on_mount(self) -> None:
        study_in_background(self)

    def bookmark(self) -> Screens:
        return {"practise": True}

    def choices(self) -> tuple[list[Activity], int]:
        trainer, course = self.trainer, Course(self.trainer)
        lesson, due = course.next_lesson(), trainer.practice_is_due
        place = _("Every lesson is done.")
        if lesson:
            place = _("Lesson {number} of {count}: {title}").format(
                number=course.lessons.index(lesson) + 1,
                count=len(course.lessons),
                title=lesson.title,
            )
        practice = _("About five minutes, chosen for you.") if due else _("Done for today.")
        sprint = _("Three minutes or three misses.")
        if best := trainer.best_sprint:
            sprint += " " + _("Best: {score}.").format(score=best)
        rows = [
            Activity(_two_lines(_("The course"), place), lambda: CourseScreen(trainer)),
            Activity(
                _two_lines(_("Today's practice"), practice),
                lambda: DrillScreen(PracticeSeries(trainer, self.now)),
            ),
            Activity(
                _two_lines(_("Drills by skill"), _("As many as you like.")),
                lambda: SkillsScreen(trainer),
            ),
            Activity(
                _two_lines(_("Sprint"), sprint),
                lambda: DrillScreen(SprintSeries(trainer, self.now)),
            ),
            Activity(
                _two_lines(_("What to work on"), _("What your own games show.")),
                AdviceScreen,
                self.drill,
            ),
        ]
        return rows, _COURSE if lesson else _PRACTICE if due else _SKILLS

    async def drill(self, skill: Skill) -> None:
        await self.app.open_screen(DrillScreen(SkillSeries(self.trainer, self.now, skill)))


class CourseScreen(ChoiceScreen):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer, _("The course"))
        self._course = Course(trainer)

    def choices(self) -> tuple[list[Activity], int]:
        course, lessons = self._course, self._course.lessons
        labels = _columns(
            [(f"{n:2} {one.title}", self._progress(one)) for n, one in enumerate(lessons, 1)]
        )
        rows = [
            Activity(label, partial(self._screen_of, lesson))
            for label, lesson in zip(labels, lessons, strict=True)
        ]
        return rows, lessons.index(course.next_lesson() or lessons[0])

    def _progress(self, lesson: Lesson) -> str:
        if self._course.is_done(lesson):
            return _("done")
        steps = self._course.steps_done(lesson)
        return f"{steps}/{length(lesson)}" if steps else ""

    def _screen_of(self, lesson: Lesson) -> DrillScreen:
        return DrillScreen(LessonSeries(self._course, self.now, lesson))


class SkillsScreen(ChoiceScreen):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer, _("Drills by skill"))

    def choices(self) -> tuple[list[Activity], int]:
        progress, message = self.trainer.skills(), _("{solved} of {tried} right")
        labels = _columns(
            [
                (
                    skills.name(one.skill),
                    message.format(solved=one.solved, tried=one.tried) if one.tried else "",
                )
                for one in progress
            ]
        )
        rows = [
            Activity(label, partial(self._screen_of, one.skill))
            for label, one in zip(labels, progress, strict=True)
        ]
        return rows, next((n for n, one in enumerate(progress) if not one.solved), 0)

    def _screen_of(self, skill: Skill) -> DrillScreen:
        return DrillScreen(SkillSeries(self.trainer, self.now, skill))
