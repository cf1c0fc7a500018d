"""Handing text to the player. No terminal says whether a copy worked, so the text is shown too."""

import os
import subprocess
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.formats.boards import challenge_code, share_code
from fiorito.formats.content import as_board
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog

_LINES_ON_ANY_SCREEN, _MOST_SHOWN = 12, 20_000


class CopyDialog(Dialog[None]):
    """The text has the whole width and no frame at its sides, so that it can be selected."""

    SCOPES = Scope.CODE
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._title, self._text = title, text

    @classmethod
    def of_board(cls, replay: Replay, link_base: str) -> "CopyDialog":
        return cls.of_code(share_code.write(*as_board(replay)), link_base)

    @classmethod
    def of_code(cls, code: str, link_base: str) -> "CopyDialog":
        if link_base:
            return cls(_("A link to this board"), f"{link_base}?code={code}")
        return cls(_("Share code"), code)

    @classmethod
    def of_challenge(cls, challenge: Setup, link_base: str) -> "CopyDialog":
        code = challenge_code.write(challenge)
        return cls(_("Challenge a friend"), f"{link_base}?code={code}" if link_base else code)

    @property
    def _is_long(self) -> bool:
        rows = sum(len(line) // 80 + 1 for line in self._text.splitlines())
        return rows > _LINES_ON_ANY_SCREEN and not self.app.is_web

    def compose(self) -> ComposeResult:
        advice = _("Try pasting it. If nothing was copied, hold shift and select it here.")
        advice = _("Try pasting it.") if self.player.touch else advice
        if self._is_long:
            advice += " " + _("It is also printed in full when you quit.")
        with Vertical(id="code", classes="card") as card:
            card.border_title = self._title
            with VerticalScroll():
                shown = self._text[:_MOST_SHOWN].rstrip()
                # One short line can be selected whole wherever it stands.
                margin = " " * ("\n" not in shown and len(shown) < self.app.size.width - 1)
                yield Static(Content.styled(margin + shown, "bold"))
            if not self.app.is_web:  # The page knows whether the copy worked, and says so itself.
                yield Static(Content(advice), id="verdict")
        yield self.footer

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)
        if self._is_long:
            self.player.to_print.append(self._text)
        if "TMUX" in os.environ and not self.app.is_web:
            _give_to_tmux(self._text)

    action_close_code = Dialog.action_close


def _give_to_tmux(text: str) -> None:
    """By default tmux drops a program's own request to copy. With -w it passes its buffer on."""
    with suppress(OSError, subprocess.SubprocessError):
        command = ["tmux", "load-buffer", "-w", "-"]
        subprocess.run(command, input=text.encode(), capture_output=True, timeout=2, check=False)
