"""The review's screen, which steps through a game."""

from contextlib import suppress
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from fiorito import wording
from fiorito.analysis.budget import Budget
from fiorito.analysis.grading.grade import Grading, grade_of_game, knot_moves
from fiorito.analysis.review import Review, review
from fiorito.formats.replays import own_replay
from fiorito.game.daily import is_late, is_secret
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.game import State
from fiorito.game.replay import Replay
from fiorito.game.setup import Origin
from fiorito.language import N_, _
from fiorito.storage import imports
from fiorito.storage.bookmark import Screens
from fiorito.storage.database import NotSaved
from fiorito.ui.actions import Scope
from fiorito.ui.coach.coach import Coach
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field.arrangement import Arrangement, Needs
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.mouse import LEFT
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.field.view import FieldView, Mark, Marks
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.status_bar import Status
from fiorito.ui.review import commentary, playback
from fiorito.ui.review.clicks_screen import ClicksScreen
from fiorito.ui.review.figures import COLUMNS, WORD_ROWS, share_room
from fiorito.ui.review.par_screen import ParScreen
from fiorito.ui.review.playback import Playback
from fiorito.ui.review.progress_chart import ProgressChart
from fiorito.ui.review.summary import Summary
from fiorito.ui.review.targets import Targets
from fiorito.wording import grades
from fiorito.wording.pages import Role

_TRAIL = Mark("shared")
_CHART_ROWS, _LEAST_HEIGHT_FOR_BOTH = 2, 26


class ReviewScreen(FieldScreen[bool]):
    """Shows the field as it was just before the selected move."""

    SCOPES = Scope.REVIEW
    CSS_PATH = "review.tcss"

    def __init__(self, replay: Replay, at: int | None = None, from_file: bool = False) -> None:
        """It opens at the move `at`, or else at a loss's last move or any other game's first."""
        super().__init__()
        self._replay, self.playback = replay, Playback(replay)
        self._timeline = self.playback.timeline
        self._can_be_kept = from_file and replay.game.first_cell is not None
        last = len(self._timeline.frames) - 1
        self._opens_at = (last if replay.game.fatal else 0) if at is None else at
        self._summary = Summary(self._timeline, replay)
        self._chart = ProgressChart(self._timeline, replay.time_ms, replay.game.progress)
        self._analysing, self._grading = Background(self), Background(self)
        self._coach = Coach(self, lambda page: self.reveal(page.look_at))
        self._review: Review | None = None
        self._targets = replay.game.board and Targets(self, replay.game.board)
        self._summary_first = self._summary_hidden = False
        self._done, self._ending = 0.0, Ending.of(replay.game) if replay.game.over else None

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._summary, self._chart)

    def on_mount(self) -> None:
        self._timer = self.set_interval(1 / 20, self._tick)
        self._select(self._opens_at)
        self._analysing.start(
            lambda budget: review(self._replay.game, budget, self._note_progress), self._reviewed
        )
        self._grading.ask(self._grade, self._graded)

    def bookmark(self) -> Screens:
        return {"review": self._timeline.at, "replay": self._text} if self._text else {}

    @cached_property
    def _text(self) -> str:
        """This is empty for a game that is too long for a file."""
        try:
            return own_replay.write(self._replay).decode()
        except FioritoError:
            return ""

    def _grade(self, budget: Budget) -> tuple[Grading | None, dict[int, int]]:
        game, frames = self._replay.game, self._timeline.frames
        grading = grade_of_game(game, budget)
        return grading, knot_moves(grading, frames, bool(game.fatal)) if grading else {}

    def _graded(self, found: tuple[Grading | None, dict[int, int]]) -> None:
        self._summary.grading, self._chart.knots = found

    def _note_progress(self, done: float) -> None:
        self._done = done

    def _reviewed(self, found: Review) -> None:
        self._review, self._chart.judgements = found, found.judgements
        if not self.playback.playing:
            self._select(self._timeline.at)

    def _tick(self) -> None:
        if self.playback.playing:
            self.playback.tick()
            self.reveal(self.view().cursor)
        elif not self._analysing.busy:
            self._timer.pause()
        self.redraw()

    def _select(self, index: int) -> None:
        self.playback.step_to(index)
        self._coach.hint.drop()
        frame, found, position = self._timeline.frame, self._review, self._timeline.position
        self.reveal(frame.move.cell if frame else None)
        if frame and found and commentary.has_lesson(frame, found):
            self._coach.hint.prepare(
                position, partial(commentary.pages, position, frame, found, self._replay)
            )

    @property
    def _before_a_safe_start(self) -> bool:
        """Nothing is open yet, and the first cell was safe by the rules and not by chance."""
        frame, (setup, game) = self._timeline.frame, (self._replay.setup, self._replay.game)
        if not (frame and game.board) or frame.progress or any(self._timeline.position.undone):
            return False
        dealt_around_it = self._replay.program or setup.origin not in (Origin.LAYOUT, Origin.RETRY)
        promised = dealt_around_it or setup.first == game.first_cell
        return bool(promised) and game.first_cell not in game.board.mines

    def follow_state(self) -> None:
        self._coach.follow(None if self._before_a_safe_start else self._timeline.position)

    def draw(self) -> None:
        self.footer.labels = {"play_back": N_("Stop")} if self.playback.playing else {}
        self._summary.review = self._review
        self._summary.progress = round(self._done, 2) if self._analysing.busy else None
        self._chart.point_to(self.playback.ms)
        super().draw()

    def view(self) -> FieldView:
        frame, first = self._timeline.frame, self._replay.game.first_cell
        trail = self.playback.trail() if self.playback.playing else []
        marks: list[Marks] = [*self._coach.marks]
        if self._coach.odds_on and self._before_a_safe_start and first is not None:
            marks.append({first: MARKS[Role.SAFE]}.get)
        if self._ending and not frame:
            marks.append(self._ending)
        if trail:
            marks.append(dict.fromkeys(set(trail) - {trail[-1]}, _TRAIL).get)
        cursor = trail[-1] if trail else frame.move.cell if frame else None
        return FieldView(self._timeline.position, tuple(marks), cursor)

    def status(self) -> Status:
        frame, replay = self._timeline.frame, self._replay
        level = wording.level_title(replay.setup)
        imported = _("imported") * (replay.setup.origin == Origin.IMPORTED)
        assisted = _("assisted") * (replay.game.assisted and not replay.game.given)
        assisted = _("race") if replay.setup.origin.is_race else assisted
        tags = (
            imported,
            assisted,
            _("late") * is_late(replay.setup, replay.started_ms),
            commentary.mode_tag(replay),
        )
        names = [_("Review"), *tags, level, replay.player[:20]]
        alert = self._coach.risk_at(frame.move.cell if frame else None)
        if self._coach.odds_on and self._before_a_safe_start:
            alert = _("The first cell is always safe")
        timeline, ms = self._timeline, int(self.playback.ms)
        title = " · ".join(filter(None, names))
        return Status(title, alert, timeline.mines_left, timeline.progress, ms)

    def words(self) -> str | Content:
        frame, game = self._timeline.frame, self._replay.game
        grading = self._summary.grading
        if self.playback.playing:
            return _("Playing at {speed:g}× speed.").format(speed=self.playback.speed)
        if frame is None:
            endings = {State.WON: _("Won in {time}."), State.LOST: _("Lost after {time}.")}
            message = endings.get(game.state) or _("The game stops here, after {time}.")
            ending = message.format(time=wording.exact_time(self._replay.time_ms))
            ending = f"{ending} {grades.sentence(grading)}" if grading else ending
            return Content("\n").join(filter(None, [Content(ending), self._way_to_clicks()]))
        place = _("Move {number} of {total}.").format(
            number=self._timeline.at + 1, total=len(self._timeline.frames)
        )
        about_board = ""
        if grading and (number := self._chart.knots.get(frame.number)):
            about_board = grades.knot(number, len(grading.knots))
        elif grading and not self._timeline.at:
            about_board = grades.sentence(grading)
        headline = f"{place} {commentary.headline(frame, self._review, about_board)}".strip()
        more = self._coach.words or (None if self._timeline.at else self._way_to_clicks())
        return Content("\n").join(filter(None, [Content(headline), more]))

    def _way_to_clicks(self) -> Content | None:
        """A narrow footer has no button for it, so the two ends of a won game name the key."""
        key = self.key_for("clicks")
        if self._replay.game.state != State.WON or self.player.touch or not key:
            return None
        return Content.styled(_("{key}: where clicks and time went").format(key=key), "$muted")

    def needs(self, word_rows: int) -> Needs:
        """On a short screen, a long reason takes the chart's room and not the field's."""
        crowded = word_rows > WORD_ROWS and self.app.size.height < _LEAST_HEIGHT_FOR_BOTH
        chart_rows = 0 if crowded else _CHART_ROWS
        first = self._summary_first
        return Needs(
            max(word_rows, WORD_ROWS), chart_rows, COLUMNS, first, self._summary.rows * first
        )

    def draw_words(self, words: str | Content, arranged: Arrangement) -> None:
        summary, text = share_room(arranged, self._summary.rows, str(words))
        self._summary_hidden = not summary
        self.put(self._summary, summary)
        self.put(self._chart, arranged.chart)
        super().draw_words(words, arranged._replace(words=text))

    def intercept(self, key: str, action: str) -> bool:
        """A digit goes to that tenth of the time."""
        is_digit = key in set("0123456789") and not action
        if is_digit:
            self._select(self._timeline.played_by(self._replay.time_ms * int(key) / 10 - 1))
        return is_digit

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        pressing = isinstance(event, events.MouseDown | events.MouseMove) and event.button == LEFT
        if pressing and self.under(event) is self._chart:
            start, stop = (self._chart.ms_at(event.screen_x + half) for half in (-0.5, 0.5))
            knots = self._chart.knots
            self._select(playback.most_telling(self._timeline, self._review, knots, start, stop))
            return True
        if pressing and (index := self._summary.hesitation_at(event.screen_offset)) is not None:
            self._select(index)
            return True
        return await super().take_mouse(event)

    async def perform(self, action: str) -> bool:
        if action not in playback.SEEKS:
            return False
        index = playback.destination(action, self._timeline, self._review)
        if index is not None:
            self._select(index)
        elif self._review and "mistake" in action:
            self.message = _("This game has no mistake.")
        elif self._review:
            self.message = _("This game has no hesitation.")
        return True

    def action_play_back(self) -> None:
        self.playback.toggle()
        self._timer.resume()
        if not self.playback.playing:
            self._select(self._timeline.at)

    def action_faster(self, steps: int = 1) -> None:
        self.playback.change_speed(steps)
        if not self.playback.playing:
            self.action_play_back()

    def action_slower(self) -> None:
        self.action_faster(-1)

    def action_odds(self) -> None:
        self._coach.toggle_odds()
        if not (self._coach.odds_on or self.playback.playing):
            self._select(self._timeline.at)

    def action_hint(self) -> None:
        frame = self._timeline.frame
        if frame and frame.progress and not self.playback.playing:
            self._coach.hint.next(self._timeline.position, frame.move.cell or 0)

    def explain(self) -> None:
        """Shows what could be proven here, unless a lesson is on show already."""
        if not self._coach.hint.begun:
            self.action_hint()
            self.action_hint()
        self.redraw()

    def action_hint_back(self) -> None:
        self._coach.hint.turn(-1)

    def offers(self, action: str) -> bool:
        if action == "keep":
            return self._can_be_kept
        if action == "summary":
            return self._summary_hidden or self._summary_first
        if action in ("clicks", "par"):
            return self._targets is not None
        return action != "hint_back" or self._coach.hint.index > 0

    async def action_try_from_here(self) -> None:
        replay, frames = self._replay, self._timeline.frames
        frame = self._timeline.frame or (frames[-1] if replay.game.over else None)
        game = replay.game.until(frame.number if frame else len(replay.game.moves))

        def begun() -> None:
            self.player.remarks.append(_("Play on from here. This game is practice."))
            self.app.back_to_game()

        asked = self.controller.start(replay.setup.continued(replay.game), game)
        await self.app.confirm(asked, begun)

    async def action_clicks(self) -> None:
        await self._open(ClicksScreen)

    async def action_par(self) -> None:
        await self._open(ParScreen)

    async def _open(self, screen: type[ClicksScreen | ParScreen]) -> None:
        if self.playback.playing:
            self.action_play_back()
        if self._targets:
            await self.app.open_screen(screen(self._replay, self._targets))

    def action_summary(self) -> None:
        self._summary_first = not self._summary_first

    def action_keep(self) -> None:
        if self._can_be_kept:
            with suppress(NotSaved):  # The player is told why.
                is_new = imports.add(self.player.history, self._replay)
                kept = _("It is now in your history."), _("It is in your history already.")
                self.message, self._can_be_kept = kept[not is_new], False

    @property
    def shows_a_secret(self) -> bool:
        return is_secret(self._replay.setup)

    async def with_position(self, use: Then) -> None:
        await run(use, Diagram.of(self.field.position))

    async def with_game(self, use: Then) -> None:
        await run(use, self._replay)

    def action_close(self) -> None:
        if self._analysing.busy:
            self._analysing.cancel()
        else:
            self.answer(True)

    action_close_review = action_close
