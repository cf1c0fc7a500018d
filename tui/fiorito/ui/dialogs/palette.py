from collections.abc import Callable, Iterator
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from fiorito.language import N_, _
from fiorito.ui.ordered import OrderedScreen
from fiorito.ui.wording import key_label

_COMMANDS = {
    "new": N_("New game"),
    "retry": N_("Same board again"),
    "difficulty": N_("Difficulty"),
    "undo": N_("Undo"),
    "pause": N_("Pause"),
    "flag_mode": N_("Clicks place flags"),
    "theme": N_("Next theme"),
    "help": N_("Help"),
    "quit": N_("Quit"),
}


def palette(screen: OrderedScreen[None]) -> CommandPalette:
    def commands() -> Iterator[tuple[str, Callable[[], object]]]:
        keys = screen.player.keys
        for action, label in _COMMANDS.items():
            key = f"  ({key_label(keys, action)})" if keys.get(action) else ""
            yield _(label) + key, partial(screen.perform, action)

    class Commands(Provider):
        async def discover(self) -> Hits:
            for label, run in commands():
                yield DiscoveryHit(label, run)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            for label, run in commands():
                if score := matcher.match(label):
                    yield Hit(score, matcher.highlight(label), run)

    return CommandPalette([Commands], placeholder=_("Search for a command"))
