from collections.abc import Callable, Iterator
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from fiorito.language import _
from fiorito.ui.actions import LABELS
from fiorito.ui.parts.screen import ClosesOnce, OrderedScreen
from fiorito.wording import key_label

_COMMANDS = (
    *("new", "retry", "difficulty", "undo", "pause", "history", "hint", "odds", "watch"),
    *("review", "practise", "lessons", "load", "copy", "export"),
    *("flag_mode", "theme", "settings", "help", "quit"),
)


class Palette(CommandPalette, ClosesOnce[None]):
    pass


def palette(screen: OrderedScreen[None]) -> CommandPalette:
    def commands() -> Iterator[tuple[str, Callable[[], object]]]:
        keys = screen.player.keys
        for action in _COMMANDS:
            key = f"  ({key_label(keys, action)})" if keys.get(action) else ""
            yield _(LABELS[action]) + key, partial(screen.perform, action)

    class Commands(Provider):
        async def discover(self) -> Hits:
            for label, run in commands():
                yield DiscoveryHit(label, run)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            for label, run in commands():
                if score := matcher.match(label):
                    yield Hit(score, matcher.highlight(label), run)

    return Palette([Commands], placeholder=_("Search for a command"))
