"""This module turns a game into the mouse events that would play it in another program."""

from collections.abc import Iterator
from heapq import merge

from fiorito.formats.limits import MAX_EVENTS, MAX_MS, cannot_hold, too_long
from fiorito.formats.replays.mouse_import import Event
from fiorito.formats.replays.own_replay import Outline
from fiorito.game.game import Game
from fiorito.game.move import CLICKS, Action
from fiorito.game.position import QUESTION
from fiorito.game.replay import POINTS_A_CELL, Replay
from fiorito.language import _

PIXELS = POINTS_A_CELL
PROGRAM = "fiorito-tui"
_FARTHEST = 0x7FFF
"""Other programs keep the pointer's place in 16 bits, which reach far beyond any field."""
_CODES = {
    Action.OPEN: ("lc", "lr"),
    Action.CHORD: ("mc", "mr"),
    Action.FLAG: ("rc", "rr"),
    Action.FLAG_AROUND: ("rc", "rr"),
    Action.MARKS: ("mt",),
}


def check_outline(name: str, outline: Outline) -> None:
    """Refuses what can be told without playing the game. The count of events is a lower bound."""
    actions = outline.actions
    if actions[Action.GIVEN]:  # Its reader would take the moves that lay it out for the player's.
        raise cannot_hold(name, _("a game that was played on from a position"))
    if actions[Action.UNDO]:
        raise cannot_hold(name, _("an undo"))
    if outline.points + 2 * sum(actions[click] for click in CLICKS) > MAX_EVENTS:
        raise too_long()


def check_length(events: list[Event]) -> None:
    if len(events) > MAX_EVENTS or events[-1][0] > MAX_MS:
        raise too_long()


def known_beforehand(replay: Replay) -> bool:
    """Says whether the game must be marked as setting no record. We cannot vouch for an import."""
    return replay.game.assisted or replay.setup.practice


def events_of(replay: Replay, name: str, question_marks: bool) -> list[Event]:
    check_outline(name, Outline.of(replay))
    path = ((ms, "mv", _within_reach(x), _within_reach(y)) for ms, x, y in replay.path)
    events = list(merge(path, _clicks(replay.game, name, question_marks), key=lambda e: e[0]))
    ms, _code, x, y = events[-1] if events else (-1, "", 0, 0)
    return events if ms >= replay.time_ms else [*events, (replay.time_ms, "mv", x, y)]


def _within_reach(pixels: int) -> int:
    return min(max(pixels, -_FARTHEST), _FARTHEST)


def _clicks(whole: Game, name: str, question_marks: bool) -> Iterator[Event]:
    game, size = whole.until(0), whole.level.size
    for move in whole.moves:
        cells = [move.cell]
        if move.action == Action.FLAG_AROUND and move.cell is not None:
            cells = [*game.targets(move.action, move.cell)] or [None]
            if any(
                cell is not None and game.faces(cell, cell + 1)[0] == QUESTION for cell in cells
            ):
                raise cannot_hold(name, _("a question mark turned straight into a flag"))
        game.play(move)
        if game.progress == 1 and not game.over:
            raise cannot_hold(name, _("a win that needed flags"))
        marked = move.cell is not None and game.faces(move.cell, move.cell + 1)[0] == QUESTION
        if marked and not question_marks:
            raise cannot_hold(name, _("question marks"))
        for cell in cells:
            x, y = (size.width, size.height) if cell is None else size.xy(cell)
            for code in _CODES.get(move.action, ()):
                if code != "mt" or question_marks:
                    yield move.ms, code, x * PIXELS + PIXELS // 2, y * PIXELS + PIXELS // 2
