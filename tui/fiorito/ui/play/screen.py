"""The screen on which the game in hand is played."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.widget import Widget

from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game.daily import is_secret
from fiorito.game.diagram import Diagram
from fiorito.game.game import State
from fiorito.game.move import Action
from fiorito.game.position import Position
from fiorito.game.replay import Replay
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import Scope
from fiorito.ui.field.arrangement import Arrangement
from fiorito.ui.field.cursor import MOVEMENTS
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then
from fiorito.ui.parts.status_bar import Status
from fiorito.ui.play.state import PlayState, field_view, status, to_carry_on, words_in_play

if TYPE_CHECKING:
    from fiorito.ui.coach.coach import Coach
    from fiorito.ui.coach.hint import HintPages
    from fiorito.ui.play.pace import Pace

_SECONDS_A_FAST_TICK = 0.11
_ON_THE_FIELD = MOVEMENTS | {
    "open",
    "flag",
    "flag_mode",
    "undo",
    "hint",
    "hint_back",
    "odds",
    "pause",
    "close",
}


class PlayScreen(CursorScreen[None]):
    SCOPES = Scope.PLAY | Scope.RESULT

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._take(PlayState.of(controller.live))
        self._result_as_left: Screens = {}
        left, game = controller.player.bookmark.left.get("game", {}), controller.game
        if left.get("id") == controller.player.autosave.id and (game.board or game.moves):
            self.pointing.flag_mode = bool(left.get("flag_mode"))
            self._result_as_left = left.get("result", {})
        self._win_panel: tuple[object, Widget] | None = None
        self._pace: Pace | None = None
        self._ticks_fast = False
        self._wording: object = None

    def _take(self, state: PlayState) -> None:
        self._state, self.pointing = state, state.pointing
        self.reveal(state.pointing.cursor)

    @property
    def position(self) -> Position:
        return self.controller.game.position

    @property
    def scope(self) -> Scope:
        return Scope.RESULT if self._state.result and self._state.result.on_show else Scope.PLAY

    @property
    def _pages(self) -> "HintPages | None":
        """A lost game's pages say why it was lost. Otherwise they are the hint's."""
        state = self._state
        return state.result.proof if state.result else state.coach.hint if state.coach else None

    def offers(self, action: str) -> bool:
        pages, over = self._pages, self.scope == Scope.RESULT
        if action == "hint_back":
            return bool(pages and pages.index)
        if action in ("club", "devices", "new_race", "join_race"):
            return bool(self.player.visitor)
        if action == "drill_missed":
            return bool(self.missed)
        if action in ("share", "challenge"):
            result = self._state.result
            return bool(result and not (result.outcome.lost or result.outcome.by_coach))
        if action == "hint" and over:
            return bool(
                pages and (pages.has_more or (self._state.result and self._state.result.bare))
            )
        if action == "undo" and over:
            return self.controller.game.undoable is not None
        return over or action != "close"

    def has_button(self, action: str) -> bool:
        if action == "lessons":  # With keys, the welcome names the trainer's.
            return self.controller.is_newcomer and self.player.touch
        if action == "close" and self.player.touch:  # A phone needs its room for the review.
            return False
        return self.offers("drill_missed" if action == "practise" else action)

    @property
    def missed(self) -> Skill | None:
        """While a mistake's result is on show, the trainer's key drills this skill."""
        result = self._state.result
        return result.missed if result and result.on_show else None

    def meant_by_key(self, action: str) -> str:
        return "drill_missed" if action == "practise" and self.missed else action

    def bookmark(self) -> Screens:
        result, flag_mode = self._state.result, self.pointing.flag_mode
        game: Screens = {"id": self.player.autosave.id, "flag_mode": flag_mode}
        if result:
            game["result"] = {"on_show": result.on_show, "by_coach": result.outcome.by_coach}
        return {"game": game} if result or flag_mode else {}

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)
        self._fast_tick = self.set_interval(_SECONDS_A_FAST_TICK, self._show_time, pause=True)

    def _show_time(self) -> None:
        self.status_bar.show(self.status())

    def _tick(self) -> None:
        if self.app.is_racing:
            return
        self.controller.tick()
        if self.player.settings.clock == "pace" and self.app.screen is self:
            from fiorito.ui.play.pace import Pace

            self._pace = self._pace or Pace(self)
            self._pace.tick()
        self.redraw()

    def on_screen_resume(self) -> None:
        if self._pace:
            self._pace.look_again()

    def follow_state(self) -> None:
        live = self.controller.live
        if self._state.live is not live:
            self._state.stop_work()
            self._take(PlayState.of(live))
        if self.player.just_resumed and self.app.screen is self:
            self.player.just_resumed = False
            resumed = _("Your game is as you left it.") + " " + to_carry_on(self.player.touch)
            self.player.remarks += [resumed] * live.paused
        state, is_timed = self._state, self.player.settings.competition and live.clock.running
        if is_timed != self._ticks_fast:
            self._ticks_fast = is_timed
            (self._fast_tick.resume if is_timed else self._fast_tick.pause)()
        self._follow_wording()
        if state.result and state.result.moves != len(live.game.moves):
            state.result.stop()
            state.result = None
        if live.game.over and not state.result:
            from fiorito.ui.play.result import ShownResult

            settings = self.player.settings
            animated = settings.animations and not settings.competition
            animated &= self.app.animation_level != "none"
            left, self._result_as_left = self._result_as_left, {}
            across = max(map(len, self.field.in_view)) * (animated and not left)
            by_coach = bool(state.coach_playing or left.get("by_coach"))
            state.result = ShownResult(self.controller, self, by_coach, across, self.reveal)
            state.result.on_show = left.get("on_show", True)
            self._stop_coach_playing()
            self.message = ""  # A remark on an earlier move would hide the result.
        if state.coach:
            state.coach.follow(live.game.position if live.under_way else None)

    def _follow_wording(self) -> None:
        """A hint and a result hold sentences, which another language or theme must write anew."""
        state, settings = self._state, self.player.settings
        now = settings.language, self.app.look.hides, settings.competition
        before, self._wording = self._wording, now
        if before in (None, now):
            return
        if state.coach:
            state.coach.hint.write_again()
        if state.result:
            self._result_as_left = self.bookmark()["game"]["result"]
            state.result.stop()
            state.result = None

    def draw_words(self, words: str | Content, arranged: Arrangement) -> None:
        result, wanted = self._state.result, None
        if result and result.on_show and not (result.outcome.lost or result.bare or self.message):
            from fiorito.ui.play import win_panel

            wanted = (result, self.player.settings) if win_panel.fits(arranged.words) else None
        if self._win_panel and self._win_panel[0] != wanted:
            self.take_away(self._win_panel[1])
            self._win_panel = None
        if result and wanted and not self._win_panel:
            self._win_panel = wanted, win_panel.WinPanel(result.outcome)
            self.mount(self._win_panel[1])
        if self._win_panel:
            self.put(self._win_panel[1], arranged.words)
        super().draw_words("" if wanted else words, arranged)

    def view(self) -> FieldView:
        return field_view(self._state, self.app.look)

    def status(self) -> Status:
        clock, saving = self.player.settings.clock, not self.player.saving_trouble
        best = self._pace.splits if self._pace and clock == "pace" else None
        shown = status(self._state, saving, clock == "hidden", best)
        return shown._replace(hundredths=self.player.settings.competition)

    def words_with_message(self) -> str | Content:
        """A proof's marks stay on the field during a message, so its words stay too."""
        result = self._state.result
        if result and result.on_show and result.proof:
            return result.words(self.app.look, self.message)
        return super().words_with_message()

    def words(self) -> str | Content:
        state = self._state
        if state.result:
            return state.result.words(self.app.look)
        if state.live.paused and self.app.screen is not self:
            return ""
        return words_in_play(state, self.name_for, self.player.touch, self.controller.is_newcomer)

    def intercept(self, key: str, action: str) -> bool:
        """Any key or click ends a pause or the coach's turn. On the field it does no more."""
        if not (self.controller.live.paused or self._state.coach_playing):
            return super().intercept(key, action)
        self._stop_coach_playing()
        self.controller.carry_on()
        return not action or action in _ON_THE_FIELD

    def _stop_coach_playing(self) -> None:
        if self._state.coach_playing:
            self._state.coach_playing.stop()
            self._state.coach_playing = None

    async def intend(self, intent: Intent, cell: Cell) -> None:
        by_coach = bool(self._state.coach_playing)
        if self._state.result:
            self._state.result.on_show |= intent == Intent.OPEN
        elif (first := self.controller.play(intent, cell, by_coach)) is not None:
            from fiorito.ui.play.dealing import deal_without_guess

            self.point_at(first)
            await deal_without_guess(self.app, first)
            if self.app.screen is not self:  # It is slow, and the player may cancel it.
                self._stop_coach_playing()

    def action_close(self) -> None:
        if self._state.result:
            self._state.result.on_show = False
        elif self._state.coach:
            self._state.coach.hint.drop()

    async def action_new(self) -> None:
        await self.app.confirm(self.controller.new_game())

    async def action_retry(self) -> None:
        await self.app.confirm(self.controller.retry())

    async def action_undo(self) -> None:
        if move := self.controller.game.undoable:
            asked = self.controller.assist(Action.UNDO)
            await self.app.confirm(asked, lambda: self.point_at(move.cell or 0))

    def action_pause(self) -> None:
        self.controller.pause()

    def action_flag_mode(self) -> None:
        super().action_flag_mode()
        flagging = self.pointing.flag_mode
        self.message = _("Clicks now place flags.") if flagging else _("Clicks now open cells.")

    async def action_hint(self) -> None:
        if self._state.result and self._pages:
            result = self._state.result
            self._pages.turn(result.on_show and not result.bare)
            result.on_show, result.bare = True, False
        elif coach := self._coach():
            asked = None if coach.hint.begun else self.controller.assist(Action.HINT)
            await self.app.confirm(
                asked, lambda: coach.hint.next(self.position, self.pointing.cursor)
            )

    def action_hint_back(self) -> None:
        if self._pages:
            self._pages.turn(-1)

    async def action_odds(self) -> None:
        if coach := self._coach():
            asked = None if coach.odds_on else self.controller.assist(Action.ODDS)
            await self.app.confirm(asked, coach.toggle_odds)

    def _coach(self) -> "Coach | None":
        """Where there is nothing to coach yet, or any more, this says so and gives None."""
        game, first = self.controller.game, self.controller.setup.first
        if game.over:
            self._say_it_is_over()
        elif game.state == State.READY and first is not None:
            self.point_at(first)
            self.message = _("Begin with the marked cell: it is safe.")
        elif game.state == State.READY and game.board:
            self.message = _("No number shows yet, so the first cell is a guess.")
        elif game.state == State.READY:
            self.message = _("Open any cell: the first is always safe.")
        else:
            from fiorito.ui.coach.coach import Coach

            rule = self.controller.setup.rules.guesses
            self._state.coach = self._state.coach or Coach(self, self.turn_to_page, rule)
            return self._state.coach
        return None

    def _say_it_is_over(self) -> None:
        self.message = _("The game is over: {key} reviews it.").format(key=self.name_for("review"))

    async def action_watch(self) -> None:
        from fiorito.ui.play.coach_playing import CoachPlaying

        async def make_move(intent: Intent, cell: Cell) -> None:
            self.point_at(cell)
            await self.intend(intent, cell)

        def begin() -> None:
            live, near = self.controller.live, self.pointing.cursor
            self._state.coach_playing = CoachPlaying(live, near, Background(self), make_move)

        if self.controller.game.over:
            self._say_it_is_over()
        else:
            await self.app.confirm(self.controller.hand_to_coach(), begin)

    def text_to_share(self) -> str:
        from fiorito.ui.play.summing_up import text_to_share

        result = self._state.result
        return text_to_share(result.outcome) if result and self.offers("share") else ""

    @property
    def shows_a_secret(self) -> bool:
        return is_secret(self.controller.setup)

    async def with_position(self, use: Then) -> None:
        asked = self.controller.assist(Action.ODDS)
        await self.app.confirm(asked, lambda: use(Diagram.of(self.position)))

    async def with_game(self, use: Then) -> None:
        controller = self.controller
        if controller.game.board is None:
            self.message = _("There is no board yet: it is dealt at the first open.")
        else:
            asked = controller.assist(Action.DUMP)
            started_ms = self.player.history.started_ms(self.player.autosave.id)
            await self.app.confirm(
                asked, lambda: use(Replay.of(controller.setup, controller.game, started_ms))
            )
