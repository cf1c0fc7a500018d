"""The screen that plays lessons, practice, drills and sprints."""

from dataclasses import dataclass

from textual.content import Content

from fiorito.analysis.drills.drill import Drill
from fiorito.controller.player import Player
from fiorito.controller.requests import Intent
from fiorito.controller.training.attempt import Attempt, attempt_at
from fiorito.controller.training.course import series_from
from fiorito.controller.training.series import Series, SeriesStep, step_of
from fiorito.controller.training.trainer import Trainer
from fiorito.game.clock import Clock
from fiorito.game.example import Example
from fiorito.game.position import FLAG, Position
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import Scope
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field.arrangement import Needs
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.status_bar import Status
from fiorito.wording.pages import Page, Role

_WORD_ROWS_KEPT = 6
"""The task and a page fit in these, so the field seldom moves when a page appears."""
_DOUBLE_PRESS_MS = 300
_TICK_SECONDS = 0.25


@dataclass
class _Turn:
    step: SeriesStep
    exercise: Drill | Example | None = None
    scored: bool = False


class DrillScreen(CursorScreen[None]):
    """Plays any series of drills. The task's words stay in sight, and replies come below them."""

    SCOPES = Scope.DRILL
    CSS_PATH = "train.tcss"

    def __init__(self, series: Series) -> None:
        super().__init__()
        self.series, self.index = series, series.first
        self.attempt: Attempt | None = None
        self.pointing = Pointing(0)
        self.hint = HintPages(Background(self), self.turn_to_page)
        self._turns: dict[int, _Turn | None] = {}
        self._dealing, self._checking = Background(self), Background(self)
        self._being_dealt: _Turn | None = None
        self._clock = Clock(series.now)
        self._objecting = False
        self._last_words = ""

    @classmethod
    def as_left(cls, player: Player, left: Screens) -> "DrillScreen":
        """The same drill comes back, so a reload is neither a free skip nor a second first try."""
        trainer = Trainer(player)
        series = series_from(trainer, player.clock.now, left["series"])
        series.first = int(left["index"])
        screen = cls(series)
        screen.pointing.flag_mode = left["flag_mode"]
        if left["task"]:
            turn = _Turn(step_of(trainer.task(*left["task"])), scored=left["scored"])
            screen._turns[series.first] = turn
        return screen

    def bookmark(self) -> Screens:
        turn = self._turns.get(self.index)
        solved = bool(self.attempt and not self.attempt.wanted)
        drill = {
            "series": self.series.bookmark(),
            "index": self.index + solved,
            "task": turn.step.task.values if turn and turn.step.task and not solved else None,
            "scored": bool(turn and turn.scored),
            "flag_mode": self.pointing.flag_mode,
        }
        return {"drill": drill}

    def on_mount(self) -> None:
        self._ticking = Background(self).every(_TICK_SECONDS, lambda: None)
        self._begin(self.series)

    def _begin(self, series: Series) -> None:
        self.series = series
        self.set_class(series.timed, "-timed")
        (self._ticking.resume if series.timed else self._ticking.pause)()
        self._go_to(series.first)
        self.redraw()

    def _turn(self, index: int) -> _Turn | None:
        if index not in self._turns:
            step = self.series.step(index)
            self._turns[index] = _Turn(step) if step else None
        return self._turns[index]

    def _go_to(self, index: int) -> None:
        self._checking.cancel()
        self.hint.drop()
        self.index, self.attempt, self._last_words = index, None, ""
        if self.series.over or not self._turn(index):
            self._finish()
        else:
            self._show_and_deal()

    def _finish(self) -> None:
        self._ticking.pause()
        self._dealing.cancel()
        self._last_words = self.series.finish()

    def _show_and_deal(self) -> None:
        """Shows this turn's drill once it is dealt, and deals the next while it is played."""
        turn = self._turn(self.index)
        if turn and turn.exercise:
            if not self.attempt:
                self._show(attempt_at(turn.exercise), turn.step.worked)
            turn = self._turn(self.index + 1)
        if not turn or turn.exercise or (self._dealing.busy and turn is self._being_dealt):
            return

        def dealt(exercise: Drill | Example) -> None:
            turn.exercise = exercise
            self._show_and_deal()

        self._being_dealt = turn
        (self._dealing.start if self.attempt else self._dealing.ask)(turn.step.deal, dealt)

    def _show(self, attempt: Attempt, worked: bool) -> None:
        self.attempt, self._objecting = attempt, False
        self.pointing = Pointing(attempt.first_cursor, flag_mode=self.pointing.flag_mode)
        self.reveal(self.pointing.cursor)
        self._clock.stop(0)
        self._clock.start()
        if worked:
            self.hint.prepare(attempt.position, attempt.hints)

    def on_screen_suspend(self) -> None:
        self._clock.stop()

    def on_screen_resume(self) -> None:
        self._clock.start()

    @property
    def position(self) -> Position:
        return self.attempt.position if self.attempt else self.field.position

    @property
    def _unsolved(self) -> Attempt | None:
        playing = self.attempt and self.attempt.wanted and not self._last_words
        return self.attempt if playing else None

    @property
    def needs_a_look(self) -> bool:
        return bool(self._unsolved)

    def offers(self, action: str) -> bool:
        timed = self.series.timed
        if action == "hint_back":
            return self.hint.index > 0
        if action == "hint":
            return self.hint.has_more or (bool(self._unsolved) and not timed)
        if action == "previous_drill":
            return self.index > 0 and not timed
        if action == "retry":
            return bool(self.attempt) and not timed
        return action in ("close", "next_drill", "palette", "quit") or not self._last_words

    def follow_state(self) -> None:
        if self.series.over and not self._last_words:
            self._finish()
        self.hint.follow(self.attempt.position if self.attempt else None)

    def view(self) -> FieldView | None:
        if not self.attempt:
            return None
        pointing = self.pointing
        found = {cell: MARKS[role] for cell, role in self.attempt.found.items()}
        marks = (self.hint.marks(self.app.look) or found.get,)
        touches = pointing.cursor, pointing.pointer, pointing.pressed
        return FieldView(self.position, marks, *touches, flag_mode=pointing.flag_mode)

    def status(self) -> Status:
        parts = [self.series.title(self.index), *[_("flag mode")] * self.pointing.flag_mode]
        left = self.position.mines - self.position.faces.count(FLAG) if self.attempt else None
        alert = _("Not saving") * bool(self.player.saving_trouble)
        return Status(" · ".join(parts), alert, mines_left=left, ms=self.series.ms_left)

    def needs(self, word_rows: int) -> Needs:
        return Needs(max(word_rows, _WORD_ROWS_KEPT))

    def words_with_message(self) -> Content:
        hint_key, next_key = self.name_for("hint"), self.name_for("next_drill")
        reply = Content(self.message) or self.hint.words(self.app.look, hint_key)
        turn = self._turns.get(self.index)
        if self._last_words or not turn:
            lines = [Content(self._last_words.format(key=next_key)), reply]
        elif not self.attempt:
            lines = [Content(_("Dealing…")), reply]
        else:
            if count := self.attempt.wanted:
                wanted = ngettext("{count} cell to go.", "{count} cells to go.", count)
                state = wanted.format(count=count).replace(" ", "\xa0"), "bold $accent"
            else:
                praise = _("Well done! Press {key} for the next.")
                if Role.GUESS in self.attempt.found.values():
                    praise = _("Well done: no guess is much better. Press {key} for the next.")
                state = praise.format(key=next_key), "bold"
            task = Content.assemble(turn.step.text, " " if count else "\n", state)
            lines = [Content(self.series.score_line()), task, reply]
        return Content("\n").join(filter(None, lines))

    async def intend(self, intent: Intent, cell: Cell) -> None:
        attempt = self._unsolved
        # A sprint brings the next drill at once, which a double press must not answer.
        if not attempt or (self.series.timed and self._clock.ms < _DOUBLE_PRESS_MS):
            return
        if refusal := attempt.refusal(intent, cell):
            self.message = refusal
        elif attempt.targets(intent, cell):
            self._checking.ask(
                lambda budget: attempt.objection(intent, cell, budget),
                lambda objection: self._answer(attempt, intent, cell, objection),
            )

    def _answer(self, attempt: Attempt, intent: Intent, cell: Cell, objection: list[Page]) -> None:
        self.hint.drop()
        self._objecting = bool(objection)
        if objection:
            self._score(solved=False)
            self.hint.show(attempt.position, objection)
            return
        attempt.play(intent, cell)
        if not attempt.wanted:
            self._score(solved=True)
            self.series.solve(self.index)
            if self.series.timed and not self._last_words:
                self._go_to(self.index + 1)

    def _score(self, solved: bool) -> None:
        """Only the first try counts."""
        turn = self._turns[self.index]
        if turn and turn.step.task and not turn.scored:
            turn.scored = True
            self.series.answer(turn.step.task, solved, self._clock.ms)

    async def action_open(self) -> None:
        """With nothing left to open, the same key goes on, but not past a sprint's result."""
        if self._unsolved:
            await super().action_open()
        elif not self.series.timed:
            self.action_next_drill()

    def action_hint(self) -> None:
        """The key turns the pages of an objection too, and then begins the hint."""
        if self.hint.has_more or (self.hint.begun and not self._objecting):
            self.hint.turn(1)
        elif (attempt := self._unsolved) and not self.series.timed:
            self._score(solved=False)
            self._objecting = False
            self.hint.prepare(attempt.position, attempt.hints)

    def action_hint_back(self) -> None:
        self.hint.turn(-1)

    def action_next_drill(self) -> None:
        """It never closes the screen, or one press too many would reach the game behind."""
        if self._last_words:
            self._turns = {}
            self._begin(self.series.following())
        elif self.attempt:
            if self.series.timed:
                self._score(solved=False)
            self._go_to(self.index + 1)

    def action_previous_drill(self) -> None:
        if self.offers("previous_drill"):
            self._go_to(self.index - 1)

    def action_retry(self) -> None:
        if self.offers("retry"):
            self._go_to(self.index)
