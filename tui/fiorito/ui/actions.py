"""Every action of the interface, declared once.

The bindings, the footer, the menu, the help and the settings all come from this table, in its
order. The action NAME calls action_NAME on the screen, or else on the App's navigation.
"""

from collections.abc import Mapping
from enum import Flag, auto
from functools import cache
from typing import NamedTuple

from textual.binding import Binding, BindingType

from fiorito.language import N_


class Place(Flag):
    """Where an action applies: a screen, or one state of a screen."""

    PLAY = auto()
    RESULT = auto()
    TRAINER = auto()
    PUZZLE = auto()
    REVIEW = auto()
    CLICKS = auto()
    PAR = auto()
    POSITION = auto()
    MINES = auto()
    QUIZ = auto()
    GAMES = auto()
    STATISTICS = auto()
    ADVICE = auto()
    SETTINGS = auto()
    HELP = auto()
    DIFFICULTY = auto()
    FIELD_SIZE = auto()
    SAVE = auto()
    LOAD = auto()
    EXPORT = auto()
    CODE = auto()
    PICKER = auto()
    QUESTION = auto()
    WAITING = auto()
    MENU = auto()


class Button(NamedTuple):
    """An action's entry in the footer."""

    label: str
    rank: int = 0
    """The higher it is, the sooner the button is dropped from a narrow footer."""
    click: str = ""
    """The action for a click, where that differs from the key's."""
    for_group: bool = False
    """It shows the keys of the action's whole group."""
    needs_keys: bool = False
    """It only names keys, and so is left out on a touch screen."""


class UiAction(NamedTuple):
    name: str
    label: str
    places: Place
    keys: tuple[str, ...] = ()
    """Its default keys, which the player may change."""
    keys_of: str = ""
    """Other actions, whose keys it uses on a screen where they do not apply."""
    fixed: tuple[str, ...] = ()
    """Keys that are the same for every player."""
    extra: bool = False
    """Its default keys give way to a player's own without a word. A new action with keys must
    be an extra, so that it breaks nobody's settings."""
    buttons: Mapping[Place, Button] = {}
    group: tuple[str, ...] = ()
    """The actions whose keys are shown together in its place, such as the four arrows."""
    group_label: str = ""
    in_menu: bool = True
    in_help: bool = True


def _unlisted(name: str, label: str, places: Place, *keys: str, keys_of: str = "") -> UiAction:
    """An action that is only listed in the settings, or as one of a group."""
    return UiAction(name, label, places, keys, keys_of, in_menu=False, in_help=False)


def _in_menu(name: str, label: str, places: Place, *keys: str, keys_of: str = "") -> UiAction:
    """An action that the menu lists, and the help has no room for."""
    return UiAction(name, label, places, keys, keys_of, in_help=False)


def _fixed(name: str, label: str, place: Place, key: str, rank: int = 0) -> UiAction:
    """A button whose key is the same for every player."""
    return UiAction(name, label, place, fixed=(key,), buttons={place: Button(label, rank)})


PLAY, RESULT, PUZZLE, REVIEW = Place.PLAY, Place.RESULT, Place.PUZZLE, Place.REVIEW
GAMES, STATISTICS, SETTINGS = Place.GAMES, Place.STATISTICS, Place.SETTINGS
GAME, HISTORY, EVERYWHERE = PLAY | RESULT, GAMES | STATISTICS, ~Place(0)
CLICKS, _WATCHING = Place.CLICKS, REVIEW | Place.PAR
POSITION, MINES, QUIZ = Place.POSITION, Place.MINES, Place.QUIZ
EDITING, ANALYSIS = POSITION | MINES, POSITION | MINES | QUIZ
_CURSOR, _LISTS = GAME | PUZZLE | ANALYSIS, HISTORY | SETTINGS
_HINTED = GAME | PUZZLE | REVIEW | CLICKS | POSITION | QUIZ
_FORMS = Place.DIFFICULTY | Place.FIELD_SIZE
_TRAINING = Place.TRAINER | Place.ADVICE
_WAYS = ("left", "up", "down", "right")

# The table reads best with an action to a line or two.
# fmt: off
_ON_THE_FIELD = (
    UiAction("left", N_("Move left"), _CURSOR, ("left", "h"), in_menu=False,
             group=_WAYS, group_label=N_("Move (5l: five right)"),
             buttons={PLAY | PUZZLE: Button(N_("Move"), 5, "help", for_group=True,
                                             needs_keys=True)}),
    _unlisted("down", N_("Move down"), _CURSOR, "down", "j"),
    _unlisted("up", N_("Move up"), _CURSOR, "up", "k"),
    _unlisted("right", N_("Move right"), _CURSOR, "right", "l"),
    UiAction("jump_left", N_("Jump left"), _CURSOR, ("shift+left", "H"), in_menu=False,
             group=tuple(f"jump_{way}" for way in _WAYS), group_label=N_("To a covered cell")),
    _unlisted("jump_down", N_("Jump down"), _CURSOR, "shift+down", "J"),
    _unlisted("jump_up", N_("Jump up"), _CURSOR, "shift+up", "K"),
    _unlisted("jump_right", N_("Jump right"), _CURSOR, "shift+right", "L"),
    UiAction("next", N_("Along the numbers"), _CURSOR, ("tab",), in_menu=False),
    _unlisted("previous", N_("Back along the numbers"), _CURSOR, "shift+tab"),
    _unlisted("edge_left", N_("Left edge"), _CURSOR, "home"),
    _unlisted("edge_right", N_("Right edge"), _CURSOR, "end"),
    _unlisted("edge_up", N_("Top edge"), _CURSOR, "pageup"),
    _unlisted("edge_down", N_("Bottom edge"), _CURSOR, "pagedown"),
    UiAction("open", N_("Open, or chord"), PLAY | PUZZLE, ("b", "enter", "space"), in_menu=False,
             buttons={PLAY: Button(N_("Open"), 4, needs_keys=True),
                      PUZZLE: Button(N_("Open"), needs_keys=True)}),
    UiAction("flag", N_("Flag, or flag around"), PLAY | PUZZLE, ("a", "f"), in_menu=False,
             buttons={PLAY: Button(N_("Flag"), 1, click="flag_mode"),
                      PUZZLE: Button(N_("Flag"), 4, click="flag_mode")}),
    UiAction("flag_mode", N_("Clicks place flags"), PLAY | PUZZLE, ("m",), extra=True),
)

_IN_A_REVIEW = (
    UiAction("step_back", N_("One move back"), _WATCHING, keys_of="left", in_help=False,
             buttons={_WATCHING: Button(N_("Back"), 1)}),
    UiAction("step_on", N_("One move on"), _WATCHING, keys_of="right",
             group=("step_back", "step_on"), group_label=N_("One move back or on"),
             buttons={_WATCHING: Button(N_("Step"), 1)}),
    _in_menu("ten_back", N_("Ten moves back"), _WATCHING, keys_of="up jump_left"),
    UiAction("ten_on", N_("Ten moves on"), _WATCHING, keys_of="down jump_right"),
    _in_menu("tenth_back", N_("A tenth of the moves back"), _WATCHING, keys_of="edge_up"),
    _in_menu("tenth_on", N_("A tenth of the moves on"), _WATCHING, keys_of="edge_down"),
    UiAction("to_start", N_("To the start"), _WATCHING, keys_of="edge_left", in_help=False),
    UiAction("to_end", N_("To the end"), _WATCHING, keys_of="edge_right"),
    UiAction("play_back", N_("Watch, or stop"), _WATCHING, keys_of="open pause",
             buttons={_WATCHING: Button(N_("Watch"), 5)}),
    UiAction("faster", N_("Review: faster"), _WATCHING, ("+", "="), extra=True,
             group=("slower", "faster"), group_label=N_("Slower, faster"),
             buttons={_WATCHING: Button(N_("Speed"), 7, for_group=True)}),
    UiAction("slower", N_("Review: slower"), _WATCHING, ("-",), extra=True, in_help=False),
    UiAction("next_mistake", N_("Review: next mistake"), REVIEW, ("]",), extra=True,
             group=("previous_mistake", "next_mistake"),
             group_label=N_("The previous or the next mistake"),
             buttons={REVIEW: Button(N_("Mistakes"), 2, for_group=True)}),
    UiAction("previous_mistake", N_("Review: previous mistake"), REVIEW, ("[",), extra=True,
             in_help=False),
    UiAction("next_hesitation", N_("The next hesitation"), REVIEW, keys_of="next",
             buttons={REVIEW: Button(N_("Hesitations"), 9)}),
    _in_menu("previous_hesitation", N_("The previous hesitation"), REVIEW, keys_of="previous"),
    UiAction("try_from_here", N_("Try again from here"), REVIEW, keys_of="retry",
             buttons={REVIEW: Button(N_("Try from here"), 4)}),
    UiAction("summary", N_("Show or hide the summary"), REVIEW, keys_of="history",
             in_help=False, buttons={REVIEW: Button(N_("Summary"), 4)}),
    UiAction("clicks", N_("Where clicks and time went"), REVIEW, keys_of="practise",
             buttons={REVIEW: Button(N_("Clicks"), 6)}),
    UiAction("previous_stop", N_("The previous place"), CLICKS, keys_of="left",
             buttons={CLICKS: Button(N_("Back"), 1)}),
    UiAction("next_stop", N_("The next place"), CLICKS, keys_of="right open",
             buttons={CLICKS: Button(N_("Step"))}),
    UiAction("previous_topic", N_("The previous kind"), CLICKS, keys_of="up previous"),
    UiAction("next_topic", N_("The next kind"), CLICKS, keys_of="down next",
             group=("previous_topic", "next_topic"),
             buttons={CLICKS: Button(N_("Kind"), 2, for_group=True)}),
    UiAction("par", N_("Watch par beside this game"), REVIEW | CLICKS, keys_of="difficulty",
             in_help=False,
             buttons={REVIEW: Button(N_("Par"), 10), CLICKS: Button(N_("Watch par"), 3)}),
)

_ON_THE_ANALYSIS_BOARD = (
    UiAction("set_open", N_("Open"), POSITION, keys_of="open",
             buttons={POSITION: Button(N_("Open"), 7, needs_keys=True)}),
    UiAction("set_flag", N_("Flag"), POSITION, keys_of="flag",
             buttons={POSITION: Button(N_("Flag"), 4)}),
    UiAction("set_covered", N_("Cover"), POSITION, keys_of="delete",
             buttons={POSITION: Button(N_("Cover"), 4)}),
    UiAction("set_mine", N_("Place or remove a flower"), MINES, keys_of="open delete",
             buttons={MINES: Button(N_("Flower"), 3, needs_keys=True)}),
    UiAction("set_first", N_("Begin at this cell"), MINES, keys_of="flag",
             buttons={MINES: Button(N_("First cell"), 4)}),
    UiAction("answer_open", N_("Open"), QUIZ, keys_of="open",
             buttons={QUIZ: Button(N_("Open"), needs_keys=True)}),
    UiAction("answer_flag", N_("Flag"), QUIZ, keys_of="flag",
             buttons={QUIZ: Button(N_("Flag"), 3, needs_keys=True)}),
    UiAction("edit_undo", N_("Undo"), EDITING, keys_of="undo",
             buttons={EDITING: Button(N_("Undo"), 3)}),
    UiAction("edit_redo", N_("Redo"), EDITING, keys_of="retry",
             buttons={EDITING: Button(N_("Redo"), 10)}),
    UiAction("clear", N_("Clear the field"), EDITING, keys_of="new"),
    UiAction("field_size", N_("Size, total and edges"), POSITION, keys_of="difficulty",
             buttons={POSITION: Button(N_("Size"), 2)}),
    UiAction("board_size", N_("Size"), MINES, keys_of="difficulty",
             buttons={MINES: Button(N_("Size"), 2)}),
    UiAction("play_on", N_("Play on from here"), POSITION | QUIZ, keys_of="pause",
             buttons={POSITION | QUIZ: Button(N_("Play on"), 5)}),
    UiAction("play_board", N_("Play this board"), MINES, keys_of="pause",
             buttons={MINES: Button(N_("Play"), 2)}),
    UiAction("place_mines", N_("Place flowers"), POSITION, keys_of="flag_mode",
             buttons={POSITION: Button(N_("Place flowers"), 9)}),
    UiAction("set_position", N_("Set up a position"), MINES, keys_of="flag_mode",
             buttons={MINES: Button(N_("Position"), 5)}),
    UiAction("save_position", N_("Save the position"), POSITION, keys_of="history export",
             buttons={POSITION: Button(N_("Save"), 8)}),
    UiAction("save_level", N_("Save among your levels"), MINES, keys_of="history",
             buttons={MINES: Button(N_("Save"), 2)}),
    UiAction("copy_position", N_("Share the position"), POSITION | QUIZ, keys_of="copy",
             buttons={POSITION: Button(N_("Share"), 6)}),
)

_IN_A_LIST = (
    _fixed("play_chosen", N_("Play"), GAMES, "enter", 1)._replace(keys_of="open"),
    _fixed("start_chosen", N_("Choose"), Place.TRAINER, "enter")._replace(keys_of="open"),
    _fixed("change", N_("Change"), SETTINGS, "enter")._replace(keys_of="open"),
    _fixed("drill_chosen", N_("Drill it"), Place.ADVICE, "enter")._replace(keys_of="open"),
    UiAction("reset", N_("Back to the default"), SETTINGS, keys_of="delete",
             buttons={SETTINGS: Button(N_("Back to the default"), 1)}),
    UiAction("other_tab", N_("Games or statistics"), HISTORY, keys_of="next previous",
             buttons={GAMES: Button(N_("Statistics")), STATISTICS: Button(N_("Games"))}),
    _in_menu("previous_value", N_("The previous choice"), _LISTS, keys_of="left"),
    UiAction("next_value", N_("The next choice"), _LISTS, keys_of="right",
             group=("previous_value", "next_value"),
             buttons={HISTORY: Button(N_("Level"), 2, for_group=True)}),
    _unlisted("row_up", N_("Move up"), _LISTS | _TRAINING, keys_of="up"),
    _unlisted("row_down", N_("Move down"), _LISTS | _TRAINING, keys_of="down"),
    _unlisted("page_up", N_("Move up"), HISTORY, keys_of="edge_up"),
    _unlisted("page_down", N_("Move down"), HISTORY, keys_of="edge_down"),
    _in_menu("first_row", N_("To the start"), HISTORY, keys_of="edge_left"),
    UiAction("sort", N_("Sort the history"), GAMES, ("z",), extra=True,
             buttons={GAMES: Button(N_("Sort"), 4)}),
    UiAction("delete", N_("Delete from the history"), GAMES, ("x", "delete"), extra=True,
             buttons={GAMES: Button(N_("Delete"), 5)}),
)

_IN_A_DIALOG = (
    _fixed("yes", N_("Yes"), Place.QUESTION, "enter"),
    _fixed("run_chosen", N_("Choose"), Place.MENU, "enter"),
    _fixed("play_level", N_("Play"), Place.DIFFICULTY, "enter"),
    _fixed("apply_size", N_("Apply"), Place.FIELD_SIZE, "enter"),
    _fixed("save_named", N_("Save"), Place.SAVE, "enter"),
    _fixed("load_typed", N_("Load"), Place.LOAD, "enter"),
    _fixed("browse", N_("Browse"), Place.LOAD, "tab"),
    _fixed("new_line", N_("New line"), Place.LOAD, "ctrl+j", 1),
    _fixed("pick", N_("Choose"), Place.PICKER, "enter"),
    _fixed("export_chosen", N_("Export"), Place.EXPORT, "enter"),
    _fixed("next_box", N_("Next box"), _FORMS | Place.EXPORT, "tab", 1),
    _fixed("switch", N_("Switch"), _FORMS, "space", 2),
    UiAction("previous_box", N_("Previous box"), _FORMS | Place.EXPORT,
             fixed=("shift+tab",), in_menu=False),
    UiAction("line_up", N_("Move up"), _FORMS | Place.MENU, fixed=("up",),
             in_menu=False),
    UiAction("line_down", N_("Move down"), _FORMS | Place.MENU, fixed=("down",),
             in_menu=False),
    _fixed("start_lessons", N_("Lessons"), Place.HELP, "enter"),
)

_AROUND_A_GAME = (
    UiAction("new", N_("New game"), GAME, ("n",), keys_of="new_classic",
             buttons={PLAY: Button(N_("New"), 2), RESULT: Button(N_("New game"))}),
    # This only lends its key to "new". As an extra, it leaves F2 to a player who already uses it.
    UiAction("new_classic", N_("New game, second key"), Place(0), ("f2",), extra=True),
    UiAction("review", N_("Review the game"), GAME | GAMES, ("v",),
             buttons={RESULT | GAMES: Button(N_("Review"), 1)}),
    UiAction("share", N_("Share your result"), RESULT, ("y",), extra=True,
             buttons={RESULT: Button(N_("Share"), 4)}),
    UiAction("retry", N_("Same board again"), GAME | PUZZLE, ("r",),
             buttons={RESULT: Button(N_("Same board"), 2)}),
    UiAction("hint", N_("Hint (again for more)"), _HINTED, ("i",),
             buttons={PLAY: Button(N_("Hint"), 1), PUZZLE | QUIZ: Button(N_("Hint"), 1),
                      RESULT | CLICKS | POSITION: Button(N_("Why"), 1)}),
    UiAction("hint_back", N_("Hint: a page back"), _HINTED, ("backspace",),
             extra=True, in_help=False,
             buttons={_HINTED: Button(N_("Page back"), 3)}),
    UiAction("odds", N_("Odds"), GAME | REVIEW | POSITION, ("o",),
             buttons={REVIEW: Button(N_("Odds"), 6)}),
    UiAction("next_puzzle", N_("The next position"), PUZZLE, keys_of="new",
             buttons={PUZZLE: Button(N_("Next"))}),
    UiAction("previous_puzzle", N_("The previous position"), PUZZLE, keys_of="undo",
             buttons={PUZZLE: Button(N_("Back"), 4)}),
    UiAction("undo", N_("Undo"), GAME, ("u",),
             buttons={PLAY: Button(N_("Undo"), 7), RESULT: Button(N_("Undo"), 3)}),
    UiAction("pause", N_("Pause"), PLAY, ("p",), buttons={PLAY: Button(N_("Pause"), 8)}),
    UiAction("difficulty", N_("Difficulty"), GAME, ("d",),
             buttons={PLAY: Button(N_("Difficulty"), 6), RESULT: Button(N_("Difficulty"), 4)}),
    UiAction("history", N_("History and statistics"), GAME, ("s",),
             buttons={PLAY: Button(N_("History"), 9), RESULT: Button(N_("History"), 7)}),
    UiAction("watch", N_("Watch the coach play"), GAME),
    UiAction("lessons", N_("Lessons"), GAME),
    UiAction("analyse", N_("Analyse this position"), GAME | REVIEW | QUIZ, ("/",), extra=True,
             in_help=False, buttons={QUIZ: Button(N_("Show the answer"), 2)}),
    UiAction("analysis_board", N_("Analysis board"), GAME),
    UiAction("load", N_("Load a file or a code"), GAME | ANALYSIS, ("g",), extra=True),
    UiAction("copy", N_("Copy the share code"), GAME | REVIEW | GAMES | MINES, ("c",),
             extra=True),
    UiAction("export", N_("Export the game"), GAME | REVIEW | GAMES | MINES, ("e",), extra=True,
             buttons={REVIEW: Button(N_("Export"), 8), GAMES: Button(N_("Export"), 6)}),
    UiAction("practise", N_("Trainer"), GAME | HISTORY, ("w",), extra=True,
             buttons={HISTORY: Button(N_("Trainer"), 7)}),
    UiAction("theme", N_("Next theme"), GAME, ("t",), buttons={PLAY: Button(N_("Theme"), 10)}),
    UiAction("settings", N_("Settings"), GAME, (",",), buttons={PLAY: Button(N_("Settings"), 11)}),
)

_ANYWHERE = (
    UiAction("help", N_("Help"), GAME | PUZZLE | REVIEW | ANALYSIS, ("?",), in_help=False,
             buttons={PLAY: Button(N_("Help"), 3), REVIEW: Button(N_("Help"), 5),
                      RESULT: Button(N_("Help"), 6), ANALYSIS: Button(N_("Help"), 2)}),
    UiAction("palette", N_("All commands"), ~Place.MENU, ("ctrl+p",), in_menu=False,
             buttons={~Place.MENU: Button(N_("Menu"), -1)}),
    UiAction("close", N_("Close"), EVERYWHERE, fixed=("escape",), in_help=False,
             buttons={Place.QUESTION | Place.WAITING: Button(N_("Cancel")),
                      ~(PLAY | Place.QUESTION | Place.WAITING): Button(N_("Close"))}),
    # The key that opens one of these screens also closes it.
    _unlisted("close_help", N_("Close"), Place.HELP, keys_of="help"),
    _unlisted("close_review", N_("Close"), REVIEW, keys_of="review"),
    _unlisted("close_clicks", N_("Close"), CLICKS, keys_of="practise"),
    _unlisted("close_par", N_("Close"), Place.PAR, keys_of="difficulty"),
    _unlisted("close_history", N_("Close"), HISTORY, keys_of="history"),
    _unlisted("close_settings", N_("Close"), SETTINGS, keys_of="settings"),
    _unlisted("close_trainer", N_("Close"), Place.TRAINER, keys_of="practise"),
    _unlisted("close_code", N_("Close"), Place.CODE, keys_of="copy"),
    _in_menu("suspend", N_("Suspend"), EVERYWHERE, "ctrl+z"),
    UiAction("quit", N_("Quit"), EVERYWHERE, ("q", "ctrl+c", "ctrl+q"),
             buttons={PLAY | Place.HELP: Button(N_("Quit"), 3), RESULT: Button(N_("Quit"), 5)}),
)
# fmt: on

_SECTIONS = (
    _ON_THE_FIELD,
    _IN_A_REVIEW,
    _ON_THE_ANALYSIS_BOARD,
    _IN_A_LIST,
    _IN_A_DIALOG,
    _AROUND_A_GAME,
    _ANYWHERE,
)
ACTIONS = {action.name: action for section in _SECTIONS for action in section}
DEFAULT_KEYS = {name: action.keys for name, action in ACTIONS.items() if action.keys}


@cache
def actions_in(places: Place) -> tuple[UiAction, ...]:
    return tuple(action for action in ACTIONS.values() if action.places & places)


@cache
def buttons_in(place: Place) -> dict[str, Button]:
    return {
        action.name: button
        for action in actions_in(place)
        for where, button in action.buttons.items()
        if where & place
    }


def keys_for(name: str, keys: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """An action's keys, given those in force for the actions that have their own."""
    action = ACTIONS[name]
    own = (key for owner in (name, *action.keys_of.split()) for key in keys.get(owner, ()))
    return tuple(dict.fromkeys((*action.fixed, *own)))


def binding_keys(name: str, keys: Mapping[str, tuple[str, ...]]) -> str:
    """The same as Textual lists them. It cannot bind to nothing, so a key that none has is used."""
    return ",".join("comma" if key == "," else key for key in keys_for(name, keys)) or "unbound"


def bindings(places: Place) -> list[BindingType]:
    """Each has priority, so that a widget with the focus does not take its key."""
    return [
        Binding(binding_keys(action.name, DEFAULT_KEYS), action.name, id=action.name, priority=True)
        for action in actions_in(places)
    ]
