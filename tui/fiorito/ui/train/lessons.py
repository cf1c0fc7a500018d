from dataclasses import replace

from fiorito.formats import lessons
from fiorito.language import N_
from fiorito.storage.home import built_in
from fiorito.ui.train.puzzle import PuzzleScreen


class LessonsScreen(PuzzleScreen):
    AFTER_THE_LAST = N_("That is the whole course. In any game, a hint gives reasons like these.")

    def on_mount(self) -> None:
        course = lessons.read((built_in("boards") / "lessons.toml").read_text(encoding="utf-8"))
        self.puzzles = [
            replace(lesson, title=f"{number}/{len(course)} {lesson.title}")
            for number, lesson in enumerate(course, 1)
        ]
        self.turn_to(0)
