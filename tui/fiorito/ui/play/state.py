"""What the play screen knows besides the game, and the view and words that follow from both."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from textual.content import Content

from fiorito import wording
from fiorito.formats.player.theme import Theme
from fiorito.game.daily import is_late
from fiorito.game.game import State
from fiorito.game.live_game import LiveGame
from fiorito.game.position import Position
from fiorito.game.shapes import ABOUT
from fiorito.game.splits import Splits
from fiorito.language import _
from fiorito.ui.field.cursor_screen import Pointing
from fiorito.ui.field.view import FieldView, Mark, Marks
from fiorito.ui.parts.notice import naming
from fiorito.ui.parts.status_bar import Status

if TYPE_CHECKING:
    from fiorito.ui.coach.coach import Coach
    from fiorito.ui.play.coach_playing import CoachPlaying
    from fiorito.ui.play.result import ShownResult

_SMILEYS = {State.WON: "B)", State.LOST: ":("}


@dataclass
class PlayState:
    """Each game gets a new one, so nothing can be left over from the last."""

    live: LiveGame
    pointing: Pointing
    coach: "Coach | None" = None
    coach_playing: "CoachPlaying | None" = None
    result: "ShownResult | None" = None

    @classmethod
    def of(cls, live: LiveGame) -> "PlayState":
        setup = live.setup
        visited = [setup.level.size.centre, setup.first, *(move.cell for move in live.game.moves)]
        return cls(live, Pointing(next(cell for cell in reversed(visited) if cell is not None)))

    def stop_work(self) -> None:
        if self.coach:
            self.coach.follow(None)
        for working in (self.coach_playing, self.result):
            if working:
                working.stop()


def field_view(state: PlayState, theme: Theme) -> FieldView:
    game, setup, pointing = state.live.game, state.live.setup, state.pointing
    position = game.position
    if state.live.paused:
        hidden = Position.unchecked(position.size, position.mines, position.size.all_covered)
        return FieldView(
            hidden, caption=_("Paused"), drawing=setup.drawing, flag_mode=pointing.flag_mode
        )
    marks: tuple[Marks, ...] = state.coach.marks if state.coach else ()
    if state.result:
        position, marks = state.result.field(theme)
    elif game.state == State.READY and setup.first is not None:
        marks = ({setup.first: Mark("start", "start")}.get,)
    touches = pointing.cursor, pointing.pointer, pointing.pressed
    flag_mode = pointing.flag_mode and not game.over
    return FieldView(position, marks, *touches, drawing=setup.drawing, flag_mode=flag_mode)


def status(state: PlayState, saving: bool, hide_clock: bool, best: Splits | None) -> Status:
    game, setup, alert = state.live.game, state.live.setup, ""
    guesses = wording.guess_tag(setup.level, setup.rules.guesses)
    late = bool(setup.day) and is_late(setup)
    tags = {
        _("flag mode"): state.pointing.flag_mode,
        _("club's daily") if setup.club else _("daily"): bool(setup.day) and not late,
        _("daily {day}").format(day=setup.day): late,
        _("late"): late,
        guesses: bool(guesses) and not setup.day,
        _("practice"): setup.practice and not late,
        _("assisted"): game.assisted and not game.given,
    }
    title = " · ".join([wording.level_title(setup), *filter(tags.get, tags)])
    if game.progress == 1 and not game.over:
        alert = _("Flag every flower to win")
    elif state.coach and not state.live.paused:
        alert = state.coach.risk_at(state.pointing.attention)
    if not saving:
        alert = " · ".join([_("Not saving"), alert or title])
    mines_left = 0 if game.state == State.WON else game.mines_left
    ms = state.live.clock.ms
    behind = best.seconds_behind(game.opened, ms) if best and state.live.under_way else None
    shown_ms = None if hide_clock and not game.over else ms
    smiley = _SMILEYS.get(game.state, ":)")
    return Status(title, alert, mines_left, game.progress, shown_ms, smiley, behind)


def words_in_play(
    state: PlayState, name_for: Callable[[str], str], touch: bool, is_newcomer: bool
) -> str | Content:
    if state.live.paused:
        runs_on = state.live.clock.running
        clock = _("The club's clock runs on.") if runs_on else _("The clock is stopped.")
        return f"{clock} {to_carry_on(touch)}"
    if state.coach_playing and touch:
        return _("The coach is playing. Tap to take over.")
    if state.coach_playing:
        return _("The coach is playing. Press any key to take over.")
    if state.coach and (words := state.coach.words):
        return words
    lines = [_welcome(name_for, touch, state.live.setup.level.size.kind)] if is_newcomer else []
    if state.live.game.state == State.READY and (
        about := ABOUT.get(state.live.game.level.size.kind)
    ):
        lines.insert(0, Content(_(about)))
    if state.live.setup.day and state.live.game.state == State.READY:
        counts = _("Your first try counts in the club, and its clock never stops.")
        begin = _("Begin with the marked cell: it is safe.") + f" {counts}" * state.live.never_stops
        lines.insert(0, Content(begin))
    return Content("\n").join(lines) if lines else ""


def to_carry_on(touch: bool) -> str:
    return _("Tap to carry on.") if touch else _("Press any key to carry on.")


def _welcome(name_for: Callable[[str], str], touch: bool, kind: str) -> Content:
    """This is shown until the player has finished a game."""
    goal = _("Open every cell that hides no flower: if you open a flower, you lose.")
    goal += "" if kind == "knight" else " " + _("A number counts the flowers around it.")
    goal += " " + _(ABOUT[kind]) if kind in ABOUT else ""
    goal += "" if touch else " " + _("The arrows move.")
    course = _("New to it? {key} starts a short course.")
    hint = _("Stuck? {key} shows a safe cell, and why.")
    keys = name_for("lessons" if touch else "practise"), name_for("hint")
    return _joined(goal, course, hint, keys)


@cache
def _joined(goal: str, course: str, hint: str, keys: tuple[str, str]) -> Content:
    return Content.assemble(goal, "\n", naming(course, keys[0]), " ", naming(hint, keys[1]))
