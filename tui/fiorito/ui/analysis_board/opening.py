"""Which of the analysis board's screens opens for what was brought."""

from fiorito.controller.player import Player
from fiorito.formats.content import Content, LoadedPosition, remarks_of
from fiorito.ui.analysis_board.mines import MinesScreen
from fiorito.ui.analysis_board.position import PositionScreen
from fiorito.ui.analysis_board.quiz import QuizScreen
from fiorito.ui.parts.screen import BaseScreen


def screen_for(player: Player, brought: Content | None) -> BaseScreen[bool]:
    """A question leaves the work on the board alone, until its answer is asked for."""
    if isinstance(brought, LoadedPosition) and brought.is_question:
        return QuizScreen(brought.diagram)
    work = player.analysis_board
    if brought is not None:
        work.take(brought)
    is_picture = isinstance(brought, LoadedPosition) and brought.is_picture
    screen = MinesScreen(work) if work.placing_mines else PositionScreen(work, is_picture)
    # Among the player's remarks, these would be taken by the game that is about to be covered.
    screen.message = "" if brought is None else " ".join(remarks_of(brought))
    return screen
