"""Tries actions in a state, one after another in the same program, with a journey's checks."""

import re
from typing import NamedTuple

from fiorito.ui import actions
from tests.journeys.checks import ASSISTING, DELETING, GIVING_UP
from tests.journeys.journey import Journey, picked
from tests.journeys.states import STATES

# The screens on which the palette opens, by the names that the table of actions gives them.
_WITH_A_PALETTE = {
    "field": actions.Scope.PLAY,
    "result": actions.Scope.RESULT,
    "history": actions.Scope.GAMES,
    "statistics": actions.Scope.STATISTICS,
    "review": actions.Scope.REVIEW,
    "clicks": actions.Scope.CLICKS,
    "par": actions.Scope.PAR,
    "position": actions.Scope.POSITION,
    "mines": actions.Scope.MINES,
    "quiz": actions.Scope.QUIZ,
    "today": actions.Scope.TODAY,
    "trainer": actions.Scope.TRAINER,
    "drill": actions.Scope.DRILL,
}
_OVER_THE_GAME = ("field", "result")
_NOT_ALWAYS_OFFERED = ("undo", "close", "hint_back", "share", "summary", "edit_redo")
_NOT_ALWAYS_OFFERED += ("next_day", "next_month", "this_day", "drill_missed", "keep", "challenge")
_SPENDING_KEYS = ("enter", "f2", *"nruio")
_CONFIRMED_BY_ENTER = {"give up?": GIVING_UP, "assisted?": ASSISTING, "delete?": DELETING}


class Action(NamedTuple):
    name: str
    key: str = ""
    """Without a key, the action is chosen in the palette."""


def every_pair():
    """Only the list of keys and commands is taken from the game, so that no new one is missed."""
    keys = actions.DEFAULT_KEYS | {"close": ("escape",), "count": ("5",)}
    pressed = [Action(name, key) for name in keys for key in keys[name]]
    pairs = []
    for name, state in STATES.items():
        listed = actions.actions_in(_WITH_A_PALETTE.get(state.place, actions.Scope(0)))
        chosen = [Action(action.name) for action in listed if action.in_menu]
        pairs += [(name, action) for action in pressed + chosen]
    return pairs


def quick_pairs():
    """Takes the keys that can spend a game in every state, and each other action in one state.

    Opening a screen is what takes time, so the palette is used only for commands with no key.
    """
    taken = set()
    pairs = [
        (state, action)
        for state, action in every_pair()
        if action.key or action.name in ("watch", "lessons", "analysis_board")
    ]
    for turn, action in enumerate(dict.fromkeys(action for _state, action in pairs)):
        with_it = [pair for pair in pairs if pair[1] == action]
        taken.update(with_it if action.key in _SPENDING_KEYS else [picked(with_it, turn)])
    return [pair for pair in pairs if pair in taken]


def try_pairs(pairs, seed=0):
    journey, ready = Journey(seed), None
    try:
        for name, action in pairs:
            if journey.screen.place not in (STATES[name].place, *_OVER_THE_GAME):
                journey.press("escape")
                journey.check()
            # An action that changed nothing leaves the state ready for the next one.
            if ready != (name, _looks(journey)):
                cursor = STATES[name].enter(journey)
                journey.expect(STATES[name].place)
                journey.check()
            # A count is the one thing that a key can leave behind unseen.
            ready = None if action.name == "count" else (name, _looks(journey))
            _try(journey, name, cursor, action)
        journey.go_to_the_field()
    except Exception as error:
        error.add_note(f"In the state {name!r}, at {action}, with the seed {seed}.")
        raise
    finally:
        journey.close()


def _looks(journey):
    screen = journey.screen
    return re.sub(r"\d+:\d\d", "", screen.text), screen.colours, journey.rows


def _try(journey, state, cursor, action):
    if action.key:
        journey.press(action.key)
    else:
        label = actions.ACTIONS[action.name].label
        # A win, or an overview of clicks, has no proof to turn the pages of.
        no_pages = action.name == "hint" and state in ("won_with_the_result", "clicks")
        optional = no_pages or action.name in _NOT_ALWAYS_OFFERED
        assert journey.use_the_palette(label) or optional, label
    if not journey.terminal.running:
        assert action.name == "quit", "The program has ended."
        _foresee(journey, state, None, action)
        journey.restart()
    else:
        _foresee(journey, state, cursor, action)
    journey.check()


def _foresee(journey, state, cursor, action):
    """Tells the model what the action does to the game. Nearly every pair must leave it alone."""
    game, place = journey.game, STATES[state].place
    if state == "coach_playing":
        journey.follow_the_coach()
    elif action.name == "watch" and not game.under_way:
        journey.answer(True)
        journey.press("escape")
        journey.follow_the_coach()
    elif place in _CONFIRMED_BY_ENTER and action.key == "enter":
        journey.agreed.add(_CONFIRMED_BY_ENTER[place])
        journey.game = game.fresh() if place == "give up?" else game
    elif place not in _OVER_THE_GAME:
        return
    elif action.name in ("open", "flag") and cursor:
        journey.played(action.name, cursor)
    elif action.name == "undo" and (game.lost or (journey.assisted and state != "paused")):
        game.play("undo")
    elif action.name in ("new", "new_classic", "retry") and not game.under_way:
        journey.game = game.again() if action.name == "retry" else game.fresh()
