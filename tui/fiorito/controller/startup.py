"""What a player finds on starting the program."""

from contextlib import suppress

from fiorito.controller.player import Player
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import autosave, levels
from fiorito.storage.autosave import Unopened
from fiorito.storage.history import Saved
from fiorito.storage.settings import LAST_PLAYED


def first_game(player: Player) -> Unopened | Saved | Setup:
    """The game that was in hand last time, or else a new one."""
    in_hand = autosave.claim(player.history.database) or _finished_game(player)
    return in_hand or game_to_resume(player) or usual_level(player)


def _finished_game(player: Player) -> Saved | None:
    """The game whose result was on show, unless it has since been deleted or taken up."""
    with suppress(KeyError, TypeError, FioritoError):
        left = player.bookmark.left["game"]
        if "result" in left and player.history.load(left["id"]).game.over:
            return player.autosave.claim(left["id"], only_if_free=True)
    return None


def unopened_or_usual(player: Player) -> Unopened | Setup:
    """The same, for a run that should leave unfinished games alone."""
    return autosave.claim(player.history.database) or usual_level(player)


def game_to_resume(player: Player) -> Saved | None:
    elsewhere = False
    for id, being_played in player.history.unfinished():
        try:
            if not being_played and (saved := player.autosave.claim(id, only_if_free=True)):
                return saved
            elsewhere = True
        except FioritoError as error:
            player.remarks.append(str(error))
    if elsewhere:
        # After a broken connection, the old copy can outlive it by hours.
        message = _("Your game is open in another window. To carry on here, choose it in History.")
        player.remarks.append(message)
    return None


def usual_level(player: Player) -> Setup:
    return player.settings.applied_to(_usual_field(player))


def _usual_field(player: Player) -> Setup:
    name = player.settings.level
    if name != LAST_PLAYED:
        try:
            return levels.find(player.home, name).setup
        except FioritoError as error:
            player.remarks.append(str(error))
    return player.history.last_level() or levels.find(player.home, levels.STANDARD[0]).setup
