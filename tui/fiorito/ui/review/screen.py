from collections.abc import Iterable
from textwrap import wrap

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from fiorito import wording
from fiorito.analysis.review import Review, review
from fiorito.game.game import Game, State
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import N_, _
from fiorito.ui.coach import marks as overlays
from fiorito.ui.field.cell_art import Mark
from fiorito.ui.field.ending import ending
from fiorito.ui.field.mouse import LEFT
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.parts.background import Thinking
from fiorito.ui.parts.footer import KeyBar, Offer
from fiorito.ui.review import commentary
from fiorito.ui.review.playback import Playback
from fiorito.ui.review.progress_chart import ProgressChart
from fiorito.ui.review.summary import Summary
from fiorito.ui.sharing.actions import Sharing

_OFFERS = (
    Offer("sideways", N_("Step"), 3, clicked="right"),
    Offer("open", N_("Watch"), 2),
    Offer("speed", N_("Speed"), 7, clicked="faster"),
    Offer("mistakes", N_("Mistakes"), 1, clicked="next_mistake"),
    Offer("odds", N_("Odds"), 6),
    Offer("retry", N_("Try from here"), 4),
    Offer("next", N_("Hesitations"), 9),
    Offer("export", N_("Export"), 8),
    Offer("help", N_("Help")),
    Offer("close", N_("Close")),
)
_STEPS = {"left": -1, "right": 1, "up": -10, "down": 10, "jump_left": -10, "jump_right": 10}
_SHARES = {"edge_left": -1, "edge_right": 1, "edge_up": -0.1, "edge_down": 0.1}
_TRAIL = Mark("shared")
_LINES_BESIDE_EXPERT = 4


class ReviewScreen(FieldScreen[tuple[Setup, Game] | bool]):
    """Shows the field as it was just before the selected move. It may answer with a game to try."""

    CSS_PATH = "review.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide"), (100, "-roomy")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, replay: Replay) -> None:
        super().__init__(rows_for_messages=0)
        self.assistants = (Sharing(self, lambda: replay),)
        self._replay, self.playback = replay, Playback(replay)
        self._timeline, self._summary = self.playback.timeline, Summary(replay.game)
        self._chart = ProgressChart(self._timeline, replay.time_ms, replay.game.progress)
        self._analysing, self._explaining = Thinking(self), Thinking(self)
        self._done, self._ending = 0.0, ending(replay.game) if replay.game.over else None

    def compose(self) -> ComposeResult:
        yield from (self.status, Horizontal(self.stage, self._summary, id="desk"))
        yield from (self._chart, self.notice, KeyBar(*_OFFERS))

    def on_mount(self) -> None:
        self._timer = self.set_interval(1 / 20, self._tick)
        self._select(len(self._timeline.frames) - 1 if self._replay.game.fatal else 0)
        self.stage.arrange_field()
        self._analysing.ask_aside(
            lambda budget: review(self._replay.game, budget, self._note), self._reviewed
        )

    def _note(self, done: float) -> None:
        self._done = done

    def _reviewed(self, found: Review) -> None:
        self._summary.review, self._chart.judgements = found, found.judgements
        if not self.playback.playing:
            self._select(self._timeline.at)

    def _tick(self) -> None:
        if self._analysing.busy:
            self._summary.progress = round(self._done, 2)
        if self.playback.playing:
            self.playback.tick()
            self.show()
        elif not self._analysing.busy:
            self._timer.pause()

    def _select(self, index: int) -> None:
        self.playback.step_to(index)
        self._explaining.cancel()
        self.coach.hint.drop()
        self.show()
        frame, found, position = self._timeline.frame, self._summary.review, self.field.position
        if frame and found and commentary.lesson_in(frame, found) != (None, None):
            self._explaining.ask(
                lambda budget: commentary.pages(position, frame, found, budget),
                lambda pages: self.coach.hint.show(position, pages) if pages else None,
            )

    def say(self, text: str) -> None:
        self.show()

    def show(self) -> None:
        playback, frame, game = self.playback, self._timeline.frame, self._replay.game
        self.field.position = position = self._timeline.position
        trail = playback.trail() if playback.playing else []
        self.field.cursor = trail[-1] if trail else frame and frame.move.cell
        self.field.reveal(self.field.cursor)
        marks = [self.coaching(position), None if frame else self._ending]
        self.field.overlay = overlays.stacked(
            [*marks, dict.fromkeys(trail, _TRAIL).get if trail else None]
        )
        self._chart.point_to(playback.ms)
        title = [wording.level_title(self._replay.setup), self._replay.player[:20]]
        self.status.heading.detail = " · ".join(filter(None, [_("Review"), *title]))
        self.status.count((frame or game).mines_left, (frame or game).progress)
        self.status.tick(int(playback.ms))
        self._tell(self.player.take_remarks() or self._words())

    def _words(self) -> str:
        frame, game = self._timeline.frame, self._replay.game
        if self.playback.playing:
            return _("Playing at {speed:g}× speed.").format(speed=self.playback.speed)
        if frame is None:
            endings = {State.WON: _("Won in {time}."), State.LOST: _("Lost after {time}.")}
            message = endings.get(game.state) or _("The game stops here, after {time}.")
            return message.format(time=wording.exact_time(self._replay.time_ms))
        place = _("Move {number} of {total}.").format(
            number=self._timeline.at + 1, total=len(self._timeline.frames)
        )
        headline = commentary.headline(frame, self._summary.review)
        return f"{place} {headline}\n{self.coach.words}".strip()

    def _tell(self, text: str) -> None:
        """On a short screen, a long reason takes the chart's room and not the field's."""
        lines = sum(len(wrap(line, max(self.size.width - 4, 1))) for line in text.split("\n"))
        self._chart.display = lines <= _LINES_BESIDE_EXPERT or not 0 < self.size.height < 26
        self.notice.say(text, lines, _LINES_BESIDE_EXPERT)

    async def take_key(self, key: str) -> bool:
        if key in set("0123456789") and not self.action_for(key):
            self._select(self._timeline.played_by(self._replay.time_ms * int(key) / 10 - 1))
            return True
        return await super().take_key(key)

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        pressing = isinstance(event, events.MouseDown | events.MouseMove) and event.button == LEFT
        if pressing and self.under(event) is self._chart:
            self._select(self._nearest(event.screen_x))
            return True
        return await super().take_mouse(event)

    def _nearest(self, x: int) -> int:
        """The move in that column of the timeline that most deserves a look."""
        start, stop = (
            self._timeline.played_by(self._chart.ms_at(x + half)) for half in (-0.5, 0.5)
        )
        judged, frames = self._chart.judgements, self._timeline.frames
        risky = [n for n in range(start, stop) if (j := judged.get(frames[n].number)) and j.risk]
        return max(risky, key=lambda n: judged[frames[n].number].mistake, default=start)

    async def click(self, *_gesture: object) -> None:
        """The field is only looked at."""

    async def perform(self, action: str) -> bool:
        at, frames = self._timeline.at, len(self._timeline.frames)
        if action in _STEPS:
            self._select(at + _STEPS[action])
        elif action in _SHARES:
            self._select(at + int((frames + 9) * _SHARES[action]))
        elif action in ("open", "pause"):
            self.playback.toggle()
            self._timer.resume()
            if self.playback.playing:
                self.show()
            else:
                self._select(self._timeline.at)
        elif action in ("faster", "slower"):
            self.playback.change_speed(1 if action == "faster" else -1)
            if not self.playback.playing:
                await self.perform("open")
        elif action in ("next_mistake", "previous_mistake", "next", "previous"):
            self._jump(action)
        elif not action.startswith("jump"):
            return await super().perform(action)
        return True

    def _jump(self, action: str) -> None:
        found = self._summary.review
        numbers: Iterable[int] = ()
        if found and action.endswith("mistake"):
            numbers = {number for number, judged in found.judgements.items() if judged.mistake}
        elif found:
            numbers = {wait.number for wait in found.hesitations}
        stops = [
            index for index, frame in enumerate(self._timeline.frames) if frame.number in numbers
        ]
        way, at = 1 if action.startswith("next") else -1, self._timeline.at
        if stops:
            self._select(
                min(
                    stops,
                    key=lambda stop: (way * (stop - at) - 1) % (len(self._timeline.frames) + 1),
                )
            )
        elif found:
            none = (
                _("This game has no mistake.")
                if "mistake" in action
                else _("This game has no hesitation.")
            )
            self._tell(none)

    def action_odds(self) -> None:
        self.coach.odds_on = not self.coach.odds_on
        self.coach.hint.drop()
        if self.coach.odds_on or self.playback.playing:
            self.show()
        else:
            self._select(self._timeline.at)

    def action_hint(self) -> None:
        if self._timeline.frame and self._timeline.frame.progress and not self.playback.playing:
            self.coach.hint.next(self.field.position, self._timeline.frame.move.cell or 0)

    def action_retry(self) -> None:
        replay, frames = self._replay, self._timeline.frames
        frame = self._timeline.frame or (frames[-1] if replay.game.over else None)
        game = replay.game.until(frame.number if frame else len(replay.game.moves))
        self.answer((replay.setup.again(replay.game), game))

    def action_history(self) -> None:
        self.toggle_class("-summary")

    async def action_help(self) -> None:
        from fiorito.ui.help.dialog import ReviewHelp

        await self.app.ask(ReviewHelp())

    def action_close(self) -> None:
        if self._analysing.busy:
            self._analysing.cancel()
            self._summary.progress = None
        else:
            self.answer(False)

    action_review = action_close
