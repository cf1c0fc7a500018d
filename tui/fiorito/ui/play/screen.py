import asyncio
from dataclasses import replace

from textual import events
from textual.app import ComposeResult

from fiorito import wording
from fiorito.game.game import Game, State
from fiorito.game.live_game import LiveGame
from fiorito.game.move import Action
from fiorito.game.setup import Origin, Setup
from fiorito.game.size import Cell
from fiorito.language import N_, _
from fiorito.storage.history import Saved
from fiorito.storage.settings import Settings
from fiorito.ui.field.cell_art import Mark
from fiorito.ui.field.cursor import MOVEMENTS
from fiorito.ui.field.ending import bloom
from fiorito.ui.field.mouse import Intent
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.navigation import Doors
from fiorito.ui.parts.footer import KeyBar, Offer
from fiorito.ui.play.assists import Assists
from fiorito.ui.play.dealing import Dealer
from fiorito.ui.play.second_press import SecondPress
from fiorito.ui.sharing.actions import Sharing

_OFFERS = (
    Offer("move", N_("Move"), 5),
    Offer("open", N_("Open"), 4),
    Offer("flag", N_("Flag"), 1, clicked="flag_mode"),
    Offer("new", N_("New"), 2),
    Offer("hint", N_("Hint"), 3),
    Offer("undo", N_("Undo"), 7),
    Offer("pause", N_("Pause"), 8),
    Offer("difficulty", N_("Difficulty"), 2),
    Offer("history", N_("History"), 9),
    Offer("theme", N_("Theme"), 10),
    Offer("settings", N_("Settings"), 11),
    Offer("help", N_("Help")),
    Offer("quit", N_("Quit")),
)
_WAKING = frozenset([*MOVEMENTS, "open", "flag", "undo", "hint", "odds", "pause", "close", ""])


class PlayScreen(FieldScreen[None]):
    live_game: LiveGame

    def __init__(self, first: Setup | Saved) -> None:
        super().__init__()
        self.doors, self.assists = Doors(self), Assists(self)
        self.assistants = (self.doors, self.assists, Sharing(self, self.assists.to_share))
        self._first, self._seated = first, asyncio.Event()
        self._dealer, self._second_press = Dealer(self), SecondPress()
        self._flag_mode = False
        self._away = False
        self._next: Setup | None = None

    @property
    def game(self) -> Game:
        return self.live_game.game

    def compose(self) -> ComposeResult:
        yield from (self.status, self.stage, self.notice, KeyBar(*_OFFERS))

    def on_mount(self) -> None:
        if isinstance(self._first, Saved):
            self.resume(self._first)
        else:
            self.start(self._first)
        self.set_interval(0.5, self._tick)
        self._seated.set()

    def _tick(self) -> None:
        self.status.tick(self.live_game.clock.ms)
        if self.player.autosave.behind:
            self.player.autosave.save()

    def start(self, setup: Setup, game: Game | None = None) -> None:
        """A new game, or one that carries on from the moves of another."""
        self.player.autosave.leave()
        if setup.origin == Origin.DAILY and self.player.history.has_tried(setup):
            setup = replace(setup, origin=Origin.RETRY)
        self._sit(LiveGame(setup, self.player.clock, game))

    def resume(self, saved: Saved) -> None:
        self.player.autosave.leave(for_id=saved.id)
        live_game = LiveGame(saved.setup, self.player.clock, saved.game)
        live_game.clock.stop(saved.time_ms)
        self._sit(live_game, saved.id)

    def _sit(self, live_game: LiveGame, id: int | None = None) -> None:
        self.live_game, setup = live_game, live_game.setup
        self.player.autosave.follow(live_game, id)
        self.player.history.remember_level(setup)
        live_game.pause()
        self._away, self._next = False, None
        visited = [setup.level.size.centre, setup.first, *(move.cell for move in self.game.moves)]
        self._cursor = next(cell for cell in reversed(visited) if cell is not None)
        if live_game.paused:
            self.player.remarks.append(_("Your game is as you left it. Press any key to carry on."))
        # The last game's marks would be looked up in a field of another size.
        self.field.cursor = self.field.overlay = None
        self.stage.drawing = setup.drawing
        if self._coach:
            self._coach.odds_on = False  # A new game is not assisted unless the player asks again.
        self._dealer.dump()
        self.show()
        self.stage.arrange_field()
        self.call_after_refresh(lambda: self.field.reveal(self.field.cursor))

    def show(self) -> None:
        game, setup, field, paused = (
            self.game,
            self.live_game.setup,
            self.field,
            self.live_game.paused,
        )
        self._cursor = self._cursor if field.cursor is None else field.cursor
        field.position = (Game(game.level) if paused else game).position
        field.cursor = None if paused else self._cursor
        field.caption = _("Paused") if paused else ""
        coaching = self.coaching(
            field.position if self.live_game.under_way and not paused else None
        )
        if not game.over:
            marked = game.state == State.READY and setup.first is not None
            field.overlay = {setup.first: Mark("start", "start")}.get if marked else coaching
        tags = {
            _("flag mode"): self._flag_mode,
            _("daily"): bool(setup.day),
            _("no guess"): setup.level.no_guess and not setup.day,
            _("practice"): setup.practice,
            _("assisted"): game.assisted,
        }
        self.status.show(wording.level_title(setup), [tag for tag in tags if tags[tag]], game)
        self.status.tick(self.live_game.clock.ms)
        if self.app.screen is self and (remarks := self.player.take_remarks()):
            self.notice.text = remarks

    async def take(self, event: events.InputEvent) -> bool:
        await self._seated.wait()  # Keys typed ahead arrive before the game is on the table.
        self.on_screen_resume()  # Input may arrive before Textual reports that a dialog closed.
        return await super().take(event)

    async def perform(self, action: str) -> bool:
        self.assists.stop_watching()
        self.notice.text = self._coach.words if self._coach else ""
        if self.live_game.paused and action in _WAKING:
            self.live_game.resume()
            self.show()
        elif warning := self._second_press.warning(action, self.live_game, self.player.settings):
            self.notice.text = warning
        else:
            return await super().perform(action)
        return True

    async def click(self, intent: Intent, cell: Cell) -> None:
        was_paused = self.live_game.paused
        await self.perform("")
        if not was_paused:
            covered = not self.field.position.is_open(cell)
            flagging = self._flag_mode and intent == Intent.OPEN and covered
            await super().click(Intent.FLAG if flagging else intent, cell)

    async def intend(self, intent: Intent, cell: Cell) -> None:
        game, is_open = self.game, self.field.position.is_open(cell)
        if game.over:
            if intent == Intent.OPEN:
                await self._announce()
        elif intent == Intent.UNFLAG:
            for _press in range(2 if game.rules.question_marks else 1):
                await self.act(Action.FLAG, cell)
        elif intent == Intent.FLAG:
            await self.act(Action.FLAG_AROUND if is_open else Action.FLAG, cell)
        elif intent == Intent.CHORD or is_open:
            await self.act(Action.CHORD, cell)
        elif game.board is None:
            await self._dealer.open_first(cell)
        else:
            await self.act(Action.OPEN, cell)

    async def act(self, action: Action, cell: Cell | None = None) -> None:
        if not self.game.accepts(action):
            return
        self.live_game.act(action, cell)
        self.player.autosave.save()  # Before it is shown, so that no move that was seen is lost.
        self.show()
        if self.game.over:
            bloom(self.field, self.game, self.player.settings.animations)
            await self._announce()

    async def _announce(self) -> None:
        from fiorito.ui.play.result import ResultDialog

        self.notice.add_class("-under-result")
        await self.app.ask(ResultDialog(self.live_game), self.perform)

    def on_screen_suspend(self) -> None:
        if not self.is_active or self.app.screen is not self:
            self._away = self._away or not self.live_game.paused
            self.live_game.pause()
            self.player.autosave.save()
            self.show()

    def on_screen_resume(self) -> None:
        if self._away and self.app.screen is self:
            self._away = False
            self.notice.remove_class("-under-result")
            self.live_game.resume()
            self.show()

    def action_new(self) -> None:
        self.start((self._next or self.live_game.setup).fresh())

    def action_retry(self) -> None:
        self.start(self.live_game.setup.again(self.game))

    async def action_undo(self) -> None:
        move = self.game.undoable
        if move and move.cell is not None:
            self.point_at(move.cell)
        await self.act(Action.UNDO)

    async def on_paste(self, event: events.Paste) -> None:
        await self.doors.action_load(event.text)

    def action_close(self) -> None:
        if self._coach:
            self._coach.hint.drop()
            self.notice.text = ""
            self.show()

    def action_pause(self) -> None:
        self.live_game.pause()
        self.player.autosave.save()
        self.show()
        if self.live_game.paused:
            self.notice.text = _("The clock is stopped. Press any key to carry on.")

    def action_flag_mode(self) -> None:
        self._flag_mode = not self._flag_mode
        self.show()
        self.notice.text = (
            _("Clicks now place flags.") if self._flag_mode else _("Clicks now open cells.")
        )

    def take_settings(self, before: Settings) -> None:
        """New rules wait for the next game, unless this one has not begun."""
        now, setup = self.player.settings, self.live_game.setup
        if now.applied_to(setup.fresh()) != before.applied_to(setup.fresh()):
            self._next = now.applied_to(setup.fresh())
            if self.game.board is None:
                self.start(now.applied_to(setup))
            else:
                self.notice.text = _("The new rules apply from the next game.")
        self.stage.arrange_field()
        self.query_one(KeyBar).refresh()
        self.show()
