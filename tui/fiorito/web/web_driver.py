"""Textual's driver for the browser, extended with what our server and page need.

It runs in the game's process. It tells the page how to look, and ends the game properly however
the visitor or the server has gone.
"""

import asyncio
import os
import threading
from contextlib import suppress
from typing import Any

from textual.color import Color

from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.ui.actions import Scope
from fiorito.ui.app import FioritoApp
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.terminal.served_driver import ServedDriver
from fiorito.web.uploads import Upload

_COLOURS = ("background", "foreground", "muted", "panel", "primary", "accent")
_DIALOGS = {Scope.LOAD: "load", Scope.CODE: "copy", Scope.DEVICES: "backup"}
_SECONDS_TO_LEAVE = 3


class GameDriver(ServedDriver):
    def __init__(self, app: FioritoApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._game, self._game_loop = app, asyncio.get_running_loop()
        self._described: object = None
        self._upload = Upload(app.controller.player.home.most_megabytes)

    def flush(self) -> None:
        """Textual calls this after each paint, which is when the page may need to follow."""
        app, player = self._game, self._game.controller.player
        screen = app.screen_stack[-1] if app.screen_stack else None
        dialog = _DIALOGS.get(screen.scope, "") if isinstance(screen, BaseScreen) else ""
        saving = (
            "guest" if not player.home.data else "failing" if player.saving_trouble else "saved"
        )
        size = app.controller.game.level.size
        field = (
            [size.width + size.is_staggered, size.height]
            if player.settings.cell_size == "auto"
            else None
        )
        stays = isinstance(screen, BaseScreen) and screen.keeps_open_when_idle
        now = (stays, app.look, player.settings.language, field, dialog, saving)
        if now != self._described:
            self._described, theme = now, app.look
            colours = {name: Color.parse(theme.variables[name]).css for name in _COLOURS}
            language = player.settings.language
            look = {"colours": colours, "dark": theme.dark, "language": language, "field": field}
            state = {"look": look, "dialog": dialog, "saving": saving, "stays": stays}
            self.write_meta({"type": "state", **state, "mostBytes": self._upload.most_bytes})

    def on_meta(self, packet_type: str, payload: dict[str, Any]) -> None:
        if packet_type == "leave":
            self._game_loop.call_soon_threadsafe(self._leave, payload["absent_ms"])
        elif packet_type == "file":
            self._take_piece(
                plain(payload["name"]), payload["size"], payload["at"], payload["data"]
            )
        elif packet_type == "resize":
            # Textual posts the first size from a task, which a plain message would overtake.
            asyncio.run_coroutine_threadsafe(self._resize(payload), self._game_loop)
        else:
            super().on_meta(packet_type, payload)

    def _take_piece(self, name: str, size: int, at: int, data: str) -> None:
        player = self._game.controller.player
        player.language.use()  # This is the input's own thread.
        try:
            if file := self._upload.add(name, size, at, data):
                self._game.take_file(name, file)
        except FioritoError as error:
            player.remarks.append(str(error))
            self._game.call_later(self._game.back_to_game)

    async def _resize(self, size: dict[str, Any]) -> None:
        super().on_meta("resize", size)

    def run_input_thread(self) -> None:
        """Input ends when the server does, even if it is killed."""
        try:
            super().run_input_thread()
        finally:
            if not self.exit_event.is_set():
                with suppress(RuntimeError):  # The loop may have closed meanwhile.
                    self._game_loop.call_soon_threadsafe(self._leave, 0)
                # Nobody is left to kill a game that hangs. Every move is already stored.
                threading.Timer(_SECONDS_TO_LEAVE, os._exit, [1]).start()

    def _leave(self, absent_ms: int) -> None:
        """The time since the visitor was last known to be there was not time played."""
        controller = self._game.controller
        controller.pause_at(controller.live.clock.ms - absent_ms)
        self._game.exit()
