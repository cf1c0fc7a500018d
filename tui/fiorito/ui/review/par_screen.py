"""The screen that plays par beside the player's game."""

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.controller.clicks import ClickByClick
from fiorito.game.move import Action
from fiorito.game.replay import Replay
from fiorito.language import N_, _
from fiorito.ui.actions import Scope
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.screen import PlacingScreen
from fiorito.ui.field.view import FieldView, Mark, Marks
from fiorito.ui.field.widget import Field
from fiorito.ui.parts.notice import Notice
from fiorito.ui.review import playback
from fiorito.ui.review.par_layout import lay_out_pair
from fiorito.ui.review.playback import next_speed
from fiorito.ui.review.targets import Targets
from fiorito.wording import clicks

_TICKS_A_SECOND, _CLICKS_A_SECOND = 20, 3
_LATEST = {Action.OPEN: Mark("safe"), Action.FLAG: Mark("mine"), Action.CHORD: Mark("clue")}


class ParHeading(Widget):
    """Whose game a field shows and its count of clicks, above a bar of how much is cleared."""

    shown = reactive(("", "", 0.0))

    def render(self) -> Content:
        (name, count, progress), width = self.shown, self.size.width
        title = Content.styled(name, "bold $primary")
        title = title.truncate(max(width - len(count) - 1, 1), ellipsis=True, pad=True)
        share = f" {int(100 * progress)}%".rjust(5)
        length = max(width - len(share), 0)
        done = int(length * progress)
        bar = ("━" * done, "$accent"), ("─" * (length - done), "$muted")
        return Content.assemble(title, " ", (count, "bold"), "\n", *bar, (share, "$muted"))


class _Side:
    """One of the two games, with its widgets."""

    def __init__(self, name: str) -> None:
        self.name, self.heading, self.field = name, ParHeading(), Field()
        self._ending: Ending | None = None

    def show(self, line: ClickByClick) -> None:
        marks: list[Marks] = []
        latest, game = line.latest, line.game
        if line.at == line.total and game.over:
            self._ending = self._ending or Ending.of(game)
            marks.append(self._ending)
        elif latest and latest.cell is not None:
            marks.append({latest.cell: _LATEST.get(latest.action, _LATEST[Action.FLAG])}.get)
        self.field.heed_theme_rules()
        self.field.view = FieldView(line.timeline.position, tuple(marks))
        self.field.follow(latest.cell if latest else None)
        self.heading.shown = self.name, f"{line.at}/{line.total}", line.timeline.progress


class ParScreen(PlacingScreen[None]):
    """Plays par beside the player's game, a click of one for each click of the other."""

    SCOPES = Scope.PAR
    CSS_PATH = "review.tcss"

    def __init__(self, replay: Replay, targets: Targets) -> None:
        super().__init__()
        self._own, self._targets = ClickByClick(replay.game), targets
        self._sides = _Side(replay.player[:20] or _("You")), _Side(_("Par, the best found"))
        self._notice = Notice()
        self._at, self._speed, self._playing = 0.0, 1.0, True

    def compose(self) -> ComposeResult:
        for side in self._sides:
            yield from (side.heading, side.field)
        yield from (self._notice, self.footer)

    def on_mount(self) -> None:
        self._timer = self.set_interval(1 / _TICKS_A_SECOND, self._tick)
        self._targets.ask()

    @property
    def _end(self) -> int:
        return max(self._own.total, self._targets.par.total if self._targets.par else 0)

    def _tick(self) -> None:
        if not self._playing:
            self._timer.pause()
        elif self._targets.par:
            before = int(self._at)
            self._at = min(self._at + self._speed * _CLICKS_A_SECOND / _TICKS_A_SECOND, self._end)
            self._playing = self._at < self._end
            if int(self._at) != before:
                self.redraw()

    def follow_state(self) -> None:
        for line in filter(None, (self._own, self._targets.par)):
            line.seek(int(self._at))

    def draw(self) -> None:
        layout = lay_out_pair(self._own.game.level.size, self.space, self.cell_sizes)
        lines = self._own, self._targets.par
        for side, line, heading, field in zip(
            self._sides, lines, layout.headings, layout.fields, strict=True
        ):
            side.field.cell_size = layout.cell
            self.put(side.heading, heading)
            self.put(side.field, field if line else None)
            if line:
                side.show(line)
            else:
                side.heading.shown = side.name, "…", 0
        self.footer.labels = {"play_back": N_("Stop")} if self._playing else {}
        self._notice.text = self.message or self._words()
        self.put(self._notice, layout.words)

    def _words(self) -> str:
        own, par = self._own, self._targets.par
        if par is None:
            return _("Looking for par…")
        result = clicks.beside_par(own.game, own.total, par.total)
        if self._playing:
            result += " " + _("Playing at {speed:g}× speed.").format(speed=self._speed)
        return result + "\n" + _("Par knows where the flowers are. A shorter line may exist.")

    async def perform(self, action: str) -> bool:
        if (step := playback.step_of(action, self._end)) is None:
            return False
        self._at, self._playing = min(max(int(self._at) + step, 0), self._end), False
        return True

    def action_play_back(self) -> None:
        self._playing = not self._playing
        if self._playing and self._at >= self._end:
            self._at = 0
        self._timer.resume()

    def action_faster(self, steps: int = 1) -> None:
        self._speed = next_speed(self._speed, steps)
        if not self._playing:
            self.action_play_back()

    def action_slower(self) -> None:
        self.action_faster(-1)

    action_close_par = PlacingScreen.action_close
