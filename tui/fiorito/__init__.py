"""This is Prato Fiorito's Python API. Whatever `__all__` does not list is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fiorito.game.board import Board
from fiorito.game.category import Cause
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game, State
from fiorito.game.level import Grade, Level, Start
from fiorito.game.move import Action, Move
from fiorito.game.position import Position
from fiorito.game.rules import Rules
from fiorito.game.size import Size

if TYPE_CHECKING:
    from fiorito.analysis.dealing.no_guess import deal
    from fiorito.analysis.dealing.progress import Unreachable
    from fiorito.analysis.grading.grade import Grading, Knot, grade
    from fiorito.analysis.guessing.best_guess import Guess, best_guess
    from fiorito.analysis.judging import Judgement, Verdict
    from fiorito.analysis.proofs.hints import Hint, find_hint
    from fiorito.analysis.proofs.steps import Kind, Step
    from fiorito.analysis.review import Hesitation, Review, review
    from fiorito.analysis.solver.analysis import Analysis, analyse

# These are imported at first use, since the game starts sooner without them.
_LATER = {
    "Grading": "analysis.grading.grade",
    "Knot": "analysis.grading.grade",
    "grade": "analysis.grading.grade",
    "Unreachable": "analysis.dealing.progress",
    "Guess": "analysis.guessing.best_guess",
    "Hint": "analysis.proofs.hints",
    "Kind": "analysis.proofs.steps",
    "Step": "analysis.proofs.steps",
    "Judgement": "analysis.judging",
    "Verdict": "analysis.judging",
    "Hesitation": "analysis.review",
    "Review": "analysis.review",
    "review": "analysis.review",
    "Analysis": "analysis.solver.analysis",
    "analyse": "analysis.solver.analysis",
    "best_guess": "analysis.guessing.best_guess",
    "deal": "analysis.dealing.no_guess",
    "find_hint": "analysis.proofs.hints",
}

__all__ = [
    "Action",
    "Analysis",
    "Board",
    "Cause",
    "FioritoError",
    "Game",
    "Grade",
    "Grading",
    "Guess",
    "Hesitation",
    "Hint",
    "Judgement",
    "Kind",
    "Knot",
    "Level",
    "Move",
    "Position",
    "Review",
    "Rules",
    "Size",
    "Start",
    "State",
    "Step",
    "Unreachable",
    "Verdict",
    "analyse",
    "best_guess",
    "deal",
    "find_hint",
    "grade",
    "review",
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'fiorito' has no attribute {name!r}")
    return getattr(import_module(f"fiorito.{_LATER[name]}"), name)
