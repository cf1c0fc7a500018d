"""The states that a player can be in. Each function gets there from wherever the journey is."""

from collections.abc import Callable
from typing import NamedTuple

from tests.journeys.model import COVERED


class State(NamedTuple):
    enter: Callable
    """It may return the cell under the cursor, if the keys that play a cell should work there."""
    place: str
    """The screen that is then on show."""


STATES = {}
A_QUESTION = "PFP1-D7M2lCS3un5Pso-2j_RB7B78oBg9iQ"
"""This position has six by four cells and five mines, with a 1 above a 2 in its corner."""


def state(place):
    def register(enter):
        STATES[enter.__name__] = State(enter, place)
        return enter

    return register


def _point_at_a_safe_cell(journey):
    cell = next(cell for cell in journey.game.safe if journey.game.face(cell) == COVERED)
    journey.point_at(cell)
    return cell


def _new_game(journey):
    journey.go_to_the_game()
    journey.press("n")
    journey.answer(True)
    journey.game = journey.game.fresh()
    journey.check()


def _play(journey, may_be_assisted=False):
    """Reaches a game under way. One that is not yet assisted has the most to lose."""
    while True:
        game = journey.game
        if game.under_way and len(game.safe) > 5 and (may_be_assisted or not journey.assisted):
            break
        if game.faces:
            _new_game(journey)
        journey.begin(len(journey.rows))
    journey.go_to_the_field()


def _play_after_a_loss(journey):
    """Reaches a game under way, and gives the id of a lost one in the history."""
    if not (lost := [id for id, row in journey.rows.items() if row.result == "lost"]):
        lost_with_the_result(journey)
        journey.check()
        lost = [journey.game.id]
    _play(journey)
    return lost[0]


@state("field")
def fresh(journey):
    if journey.game.faces or journey.game.mines:
        _new_game(journey)
    journey.go_to_the_field()
    return _point_at_a_safe_cell(journey)


@state("field")
def under_way(journey):
    _play(journey)
    return _point_at_a_safe_cell(journey)


@state("field")
def paused(journey):
    _play(journey)
    journey.press("p")


@state("field")
def hint_shown(journey):
    _play(journey, may_be_assisted=True)
    journey.press("escape", "i")
    journey.answer(True)
    journey.press("i")
    return _point_at_a_safe_cell(journey)


@state("field")
def odds_shown(journey):
    _play(journey, may_be_assisted=True)
    journey.press("escape")
    cell = _point_at_a_safe_cell(journey)
    if not journey.screen.says("Risk|Certainly"):
        journey.press("o")
        journey.answer(True)
    assert journey.screen.says("Risk|Certainly"), journey.screen
    return cell


@state("field")
def coach_playing(journey):
    while not (journey.screen.place == "field" and journey.screen.says("The coach is playing")):
        _play(journey, may_be_assisted=True)
        journey.use_the_palette("Watch the coach")
        journey.answer(True)
        journey.follow_the_coach()
        journey.check()


@state("result")
def won_with_the_result(journey):
    if not journey.game.won:
        _play(journey, may_be_assisted=True)
        journey.win(mouse=False)
    _show_the_result(journey)


@state("result")
def lost_with_the_result(journey):
    if not journey.game.lost:
        _play(journey, may_be_assisted=True)
        journey.lose(mouse=False)
    _show_the_result(journey)


def _show_the_result(journey):
    journey.go_to_the_game()
    if journey.screen.place == "field":
        journey.press("b")


@state("field")
def won(journey):
    if not journey.game.won:
        won_with_the_result(journey)
    journey.go_to_the_field()


@state("field")
def lost(journey):
    if not journey.game.lost:
        lost_with_the_result(journey)
    journey.go_to_the_field()


@state("history")
def history(journey):
    journey.choose_from_the_history(_play_after_a_loss(journey))


@state("history")
def history_at_the_game_under_way(journey):
    _play(journey)
    journey.choose_from_the_history(journey.game.id)


@state("statistics")
def statistics(journey):
    _play(journey)
    journey.press("s", "tab")


@state("review")
def review(journey):
    history(journey)
    journey.press("v")


@state("clicks")
def clicks(journey):
    review(journey)
    journey.press("w")


@state("par")
def par(journey):
    review(journey)
    journey.press("d", "home")


def _analysis_board(journey):
    _play(journey)
    journey.use_the_palette("Analysis board")
    return journey.screen.place


@state("position")
def position(journey):
    if _analysis_board(journey) == "mines":
        journey.press("m")


@state("mines")
def placing_mines(journey):
    if _analysis_board(journey) == "position":
        journey.press("m")


@state("quiz")
def quiz(journey):
    _play(journey)
    journey.terminal.paste(A_QUESTION)
    journey.press("enter")


@state("size")
def sizing(journey):
    position(journey)
    journey.press("d")


@state("save")
def saving_a_level(journey):
    placing_mines(journey)
    journey.press("s")


@state("trainer")
def trainer(journey):
    _play(journey)
    journey.press("w")


@state("drill")
def lesson(journey):
    _play(journey)
    journey.press("?", "enter")


@state("delete?")
def asked_to_delete(journey):
    history(journey)
    journey.press("x")


@state("give up?")
def asked_to_give_up(journey):
    _play(journey)
    journey.press("d", "enter")


@state("assisted?")
def asked_to_be_assisted(journey):
    _play(journey)
    journey.use_the_palette("Odds")


def _dialog(place, *keys, assisted=False):
    def enter(journey):
        _play(journey, may_be_assisted=assisted)
        journey.press(*keys)
        journey.answer(True)

    STATES[place] = State(enter, place)


_dialog("difficulty", "d")
_dialog("today", ".")
_dialog("settings", ",")
_dialog("help", "?")
_dialog("load", "g")
_dialog("picker", "g", "tab")
_dialog("palette", "ctrl+p")
_dialog("code", "c", assisted=True)
_dialog("export", "e", assisted=True)
