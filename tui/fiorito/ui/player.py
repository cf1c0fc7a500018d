from dataclasses import dataclass, field
from pathlib import Path

from fiorito.game.clock import Clock
from fiorito.storage.home import Home
from fiorito.storage.keys import DEFAULT_KEYS, Keys


@dataclass
class Player:
    """All that the interface takes from outside, so that a test can supply its own."""

    home: Home = field(default_factory=Home)
    clock: Clock = field(default_factory=Clock)
    dump_to: Path | None = None
    remarks: list[str] = field(default_factory=list)
    """Things to tell the player at the next chance."""

    @property
    def keys(self) -> Keys:
        return DEFAULT_KEYS
