"""Watching another member's try at a club's board."""

from contextlib import closing
from dataclasses import replace
from datetime import date

from fiorito.controller.player import Player
from fiorito.game.category import Result
from fiorito.game.daily import is_secret
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.language import _
from fiorito.storage import days, levels
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.host.tables import Row


def try_of(player: Player, row: Row, day: date) -> Replay:
    """Refuses while the player's own try at the board could still count."""
    assert player.visitor and row.level
    setup = player.daily(levels.find(player.home, row.level).setup, day.isoformat())
    own = days.tries(player.history.database, day, day, True).get((setup.day, row.level), [])
    under_way = any(one.result == Result.UNFINISHED and not (one.late or one.helped) for one in own)
    if under_way or (is_secret(setup) and not player.history.has_tried(setup)):
        raise FioritoError(_("Have your own try at this board first. Then you can watch anyone's."))
    query = "SELECT id FROM games WHERE day != '' AND day = ? AND started = ? AND club_board"
    try:
        with closing(Database.for_reading(player.visitor.host.visitors / row.folder)) as theirs:
            for (id,) in theirs.rows(f"{query} AND result != 'unfinished'", setup.day, row.started):
                return replace(History(theirs).study(id), player=row.name)
    except FioritoError:  # Its message would name the host's folders.
        raise FioritoError(_("That game cannot be read just now.")) from None
    raise FioritoError(_("{name} has deleted that game.").format(name=row.name))
