"""What may be done with a game in the history, and what that costs the game in hand."""

from dataclasses import replace
from datetime import date

from fiorito.controller.controller import Controller
from fiorito.controller.requests import Confirmation, Cost
from fiorito.game.category import Result
from fiorito.game.daily import today
from fiorito.game.move import Action
from fiorito.game.setup import Origin
from fiorito.storage import days, levels
from fiorito.storage.history import Entry


def play(controller: Controller, id: int) -> Confirmation | None:
    """An unfinished game goes on, an abandoned one goes on as practice, and others start again."""
    player = controller.player
    if player.autosave.holds(id) and not controller.game.over:
        return None
    saved = player.history.load(id)
    player.history.refuse_if_racing(id)
    if saved.result == Result.UNFINISHED and not saved.setup.origin.is_race:
        return controller.replacing(lambda: controller.resume(player.autosave.claim(id) or saved))
    if not saved.game.over:
        return controller.start(saved.setup.continued(saved.game), saved.game)
    return controller.start(saved.setup.again(saved.game), saved.game.as_given())


def play_daily(controller: Controller, level: str, day: date) -> Confirmation | None:
    """Takes up a game on that day's board, or begins one. A past day's is practice."""
    player, in_hand = controller.player, controller.setup
    tries = days.tries(player.history.database, day, day, player.is_member)
    for one in tries.get((day.isoformat(), level), []):
        if one.result == Result.UNFINISHED:
            return play(controller, one.id)
    setup = player.daily(levels.find(player.home, level).setup, day.isoformat())
    if day < today():
        setup = replace(setup, origin=Origin.RETRY)
    is_in_hand = (in_hand.day, in_hand.level, in_hand.club) == (setup.day, setup.level, setup.club)
    if is_in_hand and not controller.game.over:
        return None
    return controller.start(player.settings.applied_to(setup))


def show_mines(controller: Controller, entry: Entry) -> Confirmation | None:
    """A review, a code or an export shows the mines, which helps with an unfinished game."""
    if controller.player.autosave.holds(entry.id):
        return controller.assist(Action.DUMP)
    history = controller.player.history
    if entry.origin.is_race:
        return None
    spoils = entry.result == Result.UNFINISHED and not entry.assisted
    cost = Cost.ASSISTS if spoils else None
    return controller.guarded(cost, lambda: history.mark_assisted(entry.id))


def delete(controller: Controller, id: int) -> None:
    controller.player.history.refuse_if_racing(id)
    if id == controller.player.autosave.id:
        controller.discard()
    controller.player.history.delete(id)
