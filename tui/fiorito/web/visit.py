"""A visitor's game, whether they come by browser or by SSH."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.controller.visitor import Visitor
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.home import Home
from fiorito.storage.host import devices
from fiorito.storage.host.folders import Host
from fiorito.storage.settings import SettingsFile
from fiorito.ui.launch import launch
from fiorito.ui.terminal import themes
from fiorito.web import visitors

_MEGABYTES_FOR_A_GUEST = 20
"""A guest's games are held in the host's memory."""


def play(
    host: Host,
    device: str,
    kind: str,
    megabytes: int,
    prepare: Callable[[Player], object],
    code: str = "",
) -> None:
    """Runs the game of the device's player, or of a guest, and exits as `launch` does.

    `megabytes` is the visitor's allowance, and `code` a share code to load. `prepare` may change
    the player before anything is shown, and tells a visitor with no device why they are a guest.
    """
    with arriving(host, device, kind, megabytes) as player:
        prepare(player)
        with closing(player.history.database):
            first, theme = startup.first_game(player), themes.starting(player, None)
            if (visitor := player.visitor) and visitor.name:  # No first frame waits for the club.
                threading.Thread(target=visitor.club.note_visit, args=[visitor.folder]).start()
            launch(player, first, theme, load=code, as_left=not code)


@contextmanager
def arriving(host: Host, device: str, kind: str, megabytes: int) -> Iterator[Player]:
    """Keeps the player's folder for as long as they stay. Whoever can have none is told why."""
    guest = Player(Home(most_megabytes=min(megabytes, _MEGABYTES_FOR_A_GUEST)))
    try:
        folder = devices.folder_of(host, device) if device else None
    except FioritoError as error:
        folder = None
        guest.remarks.append(f"{error} " + _("You are a guest here, so nothing is saved."))
    if folder:
        with visitors.staying(folder) as has_folder:
            if has_folder:
                player = Player(Home(folder, folder, most_megabytes=megabytes))
                _welcome(player, Visitor(host, folder, device, kind))
                try:
                    yield player
                finally:
                    _say_goodbye(player)
                return
        message = _("The server's disk is nearly full, so you are a guest and nothing is saved.")
        guest.remarks.append(message)
    guest.language.use()
    yield guest


def _welcome(player: Player, visitor: Visitor) -> None:
    moved, trouble, was_removed = devices.Moved(), "", False
    try:
        moved = devices.finish_moves(visitor.host, visitor.folder)
    except FioritoError as error:
        trouble = str(error)
    with suppress(FioritoError):  # The list of devices is not worth a remark.
        was_removed = devices.was_removed(visitor.host, visitor.device)
        if was_removed or not visitors.has_only_looked(visitor.folder):
            visitor.note_device()
    visitor.look_again()
    player.visitor = visitor
    player.language.chosen = SettingsFile.language_in(player.home.settings)
    player.language.use()
    if trouble:
        player.remarks.append(_("Your other device's games will follow later.") + f" {trouble}")
    elif moved.erased:
        visitor.club.catch_up()
        player.remarks.append(_("All that you had here is deleted."))
    elif was_removed:
        player.remarks.append(_("Another of your devices removed this one, and kept the games."))
    elif moved.joined:
        player.remarks.append(_("Your devices are linked, and their games are together."))


def _say_goodbye(player: Player) -> None:
    """Whatever could be stored only at the last moment still reaches the tables."""
    if player.visitor and not player.visitor.has_moved():
        player.visitor.note_result()
