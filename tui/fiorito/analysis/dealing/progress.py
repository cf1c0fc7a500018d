"""How dealing says how far it has got, and that it has failed."""

from collections.abc import Callable

from fiorito.game.errors import FioritoError

_ALMOST_DONE = 0.99


class Unreachable(FioritoError):
    """No board of this field was found that needs no guess, or that has the grade asked for."""


class DealingProgress:
    """A search may start over, but the share that it reports never falls and never reaches 1."""

    def __init__(self, report: Callable[[float], object], allowance: float) -> None:
        self._report, self._allowance, self._done = report, allowance, 0.0

    def __call__(self, done: float, rounds_left: float) -> None:
        self._done = max(self._done, done, 1 - rounds_left / self._allowance)
        self._report(min(self._done, _ALMOST_DONE))
