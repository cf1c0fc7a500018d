from textual import events
from textual.app import ComposeResult

from fiorito.formats import layout
from fiorito.game.dealing import deal
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game, State
from fiorito.game.move import Action
from fiorito.game.position import FLAG
from fiorito.game.setup import Setup
from fiorito.game.sitting import Sitting
from fiorito.game.size import Cell
from fiorito.language import N_, _
from fiorito.storage import files
from fiorito.ui import themes, wording
from fiorito.ui.cursor import MOVEMENTS
from fiorito.ui.ending import bloom
from fiorito.ui.mouse import Intent
from fiorito.ui.screens.field_screen import FieldScreen
from fiorito.ui.widgets.cell_art import Mark
from fiorito.ui.widgets.key_bar import KeyBar, Offer

_OFFERS = (
    Offer("move", N_("Move"), 5),
    Offer("open", N_("Open"), 4),
    Offer("flag", N_("Flag"), 1, clicked="flag_mode"),
    Offer("new", N_("New"), 2),
    Offer("undo", N_("Undo"), 7),
    Offer("pause", N_("Pause"), 8),
    Offer("difficulty", N_("Difficulty"), 3),
    Offer("theme", N_("Theme"), 9),
    Offer("help", N_("Help")),
    Offer("quit", N_("Quit")),
)
_SECOND_PRESS = {
    "new": N_("Press {key} again to give up this game and start a new one."),
    "retry": N_("Press {key} again to give up this game and restart its board."),
    "undo": N_("Press {key} again to undo. The game will count as assisted."),
}


class PlayScreen(FieldScreen[None]):
    sitting: Sitting

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._first_setup = setup
        self._armed = ""
        self._flag_mode = False
        self._away = False

    @property
    def game(self) -> Game:
        return self.sitting.game

    def compose(self) -> ComposeResult:
        yield from (self.status, self.stage, self.notice, KeyBar(*_OFFERS))

    def on_mount(self) -> None:
        self.start(self._first_setup)
        self.set_interval(0.5, lambda: self.status.tick(self.sitting.clock.ms))

    def start(self, setup: Setup) -> None:
        self.sitting = Sitting(setup, self.player.clock)
        self._cursor = setup.level.size.centre if setup.first is None else setup.first
        self.field.cursor = None
        self.stage.drawing = setup.drawing
        self._dump()
        self.show()
        self.stage.arrange_field()
        self.call_after_refresh(lambda: self.field.reveal(self.field.cursor))

    def show(self) -> None:
        """Brings the screen up to date with the game."""
        game, setup, field, paused = self.game, self.sitting.setup, self.field, self.sitting.paused
        self._cursor = self._cursor if field.cursor is None else field.cursor
        field.position = (Game(game.level) if paused else game).position
        field.cursor = None if paused else self._cursor
        field.caption = _("Paused") if paused else ""
        if not game.over:
            marked = game.state == State.READY and setup.first is not None
            field.overlay = {setup.first: Mark("start", "start")}.get if marked else None
        tags = {
            _("flag mode"): self._flag_mode,
            _("practice"): setup.practice,
            _("assisted"): game.assisted,
        }
        self.status.show(wording.level_title(setup), [tag for tag in tags if tags[tag]], game)
        self.status.tick(self.sitting.clock.ms)
        if remarks := "\n".join(filter(None, self.player.remarks)):
            self.notice.text = remarks
        self.player.remarks.clear()

    async def take(self, event: events.InputEvent) -> bool:
        self.on_screen_resume()  # Input may arrive before Textual reports that a dialog closed.
        return await super().take(event)

    async def perform(self, action: str) -> bool:
        armed, self._armed, self.notice.text = self._armed, "", ""
        acts_on_field = action in {*MOVEMENTS, "open", "flag", "undo", "pause", "close", ""}
        if self.sitting.paused and acts_on_field:
            self.sitting.resume()
            self.show()
        elif armed != action and self._needs_second_press(action):
            self._armed = action
            key = wording.key_label(self.player.keys, action)
            self.notice.text = _(_SECOND_PRESS[action]).format(key=key)
        else:
            return await super().perform(action)
        return True

    def _needs_second_press(self, action: str) -> bool:
        if not self.sitting.under_way or action not in _SECOND_PRESS:
            return False
        return action in ("new", "retry") or not self.game.assisted

    async def click(self, intent: Intent, cell: Cell) -> None:
        was_paused = self.sitting.paused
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
        else:
            if game.board is None and self.field.position.faces[cell] != FLAG:
                game.board = deal(game.level, cell, self.sitting.setup.seed)
                self._dump()
            await self.act(Action.OPEN, cell)

    async def act(self, action: Action, cell: Cell | None = None) -> None:
        if not self.game.accepts(action):
            return
        self.sitting.act(action, cell)
        self.show()
        if self.game.over:
            bloom(self.field, self.game)
            await self._announce()

    def _dump(self) -> None:
        if self.player.dump_to and self.game.board:
            try:
                files.save(self.player.dump_to, layout.write(self.game.board).encode())
                self.sitting.act(Action.DUMP)
            except FioritoError as error:
                self.player.remarks.append(str(error))

    async def _announce(self) -> None:
        from fiorito.ui.dialogs.result import ResultDialog

        self.notice.add_class("-under-result")
        await self.app.ask(ResultDialog(self.sitting), self.perform)

    def on_screen_suspend(self) -> None:
        if not self.is_active or self.app.screen is not self:
            self._away = self._away or not self.sitting.paused
            self.sitting.pause()
            self.show()

    def on_screen_resume(self) -> None:
        if self._away and self.app.screen is self:
            self._away = False
            self.notice.remove_class("-under-result")
            self.sitting.resume()
            self.show()

    def action_new(self) -> None:
        self.start(self.sitting.setup.fresh())

    def action_retry(self) -> None:
        self.start(self.sitting.again())

    async def action_undo(self) -> None:
        move = self.game.undoable
        if move and move.cell is not None:
            self.point_at(move.cell)
        await self.act(Action.UNDO)

    def action_pause(self) -> None:
        self.sitting.pause()
        self.show()
        if self.sitting.paused:
            self.notice.text = _("The clock is stopped. Press any key to carry on.")

    def action_flag_mode(self) -> None:
        self._flag_mode = not self._flag_mode
        self.show()
        self.notice.text = (
            _("Clicks now place flags.") if self._flag_mode else _("Clicks now open cells.")
        )

    def action_theme(self) -> None:
        self.app.wear(themes.after(self.player, self.app.look))
        self.player.remarks.append(_("Theme: {name}").format(name=self.app.look.name))
        self.show()

    async def action_difficulty(self) -> None:
        from fiorito.ui.dialogs.difficulty import DifficultyDialog

        await self.app.ask(DifficultyDialog(self.sitting.setup), self.start)

    async def action_help(self) -> None:
        from fiorito.ui.dialogs.help import HelpDialog

        await self.app.ask(HelpDialog())

    async def action_palette(self) -> None:
        from fiorito.ui.dialogs.palette import palette

        await self.app.ask(palette(self))
