"""Names and figures as the player reads them."""

import time

from fiorito.game.category import Category, Result
from fiorito.game.level import STANDARD_LEVELS, Start
from fiorito.game.setup import Setup
from fiorito.language import N_, _, decimal
from fiorito.storage.history import Entry
from fiorito.storage.keys import Keys

_STANDARD_LEVELS = {
    "beginner": N_("Beginner"),
    "intermediate": N_("Intermediate"),
    "expert": N_("Expert"),
    "": N_("Custom"),
}
_RESULTS = {
    Result.WON: N_("won"),
    Result.LOST: N_("lost"),
    Result.ABANDONED: N_("abandoned"),
    Result.UNFINISHED: N_("unfinished"),
}
ENTRY_HEADINGS = (N_("Date"), N_("Level"), N_("Result"), N_("Time"), "3BV", "3BV/s", N_("Note"))
_PAIRS = {
    "sideways": ("left", "right"),
    "speed": ("slower", "faster"),
    "mistakes": ("previous_mistake", "next_mistake"),
}
_KEY_SYMBOLS = {"left": "←", "up": "↑", "right": "→", "down": "↓", "escape": "esc"}


def level_name(name: str) -> str:
    return _(_STANDARD_LEVELS[name]) if name in _STANDARD_LEVELS else name[:1].upper() + name[1:]


def level_title(setup: Setup) -> str:
    size = setup.level.size
    name = setup.name or STANDARD_LEVELS.get((size, setup.level.mines), "")
    return f"{level_name(name)} {size.width}×{size.height}"


def category_title(category: Category, name: str) -> str:
    level = category.level
    rules = {
        _("daily"): category.daily,
        _("no guess"): level.no_guess and not category.daily,
        _("safe start"): level.start == Start.SAFE,
        _("flags needed"): category.win_needs_flags,
    }
    size = f"{level.size.width}×{level.size.height}/{level.mines}"
    return " · ".join([f"{level_name(name)} {size}", *filter(rules.get, rules)])


def entry_cells(entry: Entry) -> list[str]:
    """A stored game, under ENTRY_HEADINGS."""
    level = entry.category.level
    notes = {
        _("practice"): entry.origin.practice,
        _("assisted"): entry.assisted,
        _("daily"): entry.category.daily,
        _("no guess"): level.no_guess,
    }
    return [
        date(entry.started_ms),
        level_name(entry.name) if entry.name else f"{level.size}/{level.mines}",
        result_name(entry.result),
        exact_time(entry.time_ms),
        share_of_3bv(entry.solved, entry.bbbv),
        figure(1000 * entry.solved / entry.time_ms if entry.time_ms else None),
        next(filter(notes.get, notes), ""),
    ]


def result_name(result: Result) -> str:
    return _(_RESULTS[result])


def share_of_3bv(solved: int, bbbv: int) -> str:
    return str(bbbv) if solved == bbbv else f"{solved}/{bbbv}"


def date(ms: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(ms // 1000))


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def exact_time(ms: int) -> str:
    return decimal(f"{clock(ms)}.{ms % 1000 // 10:02}")


def figure(value: float | None, form: str = ".2f") -> str:
    return "–" if value is None else decimal(format(value, form))


def whole_percent(chance: float) -> int:
    """Of a doubtful cell, which must never pass for a certain one."""
    return min(max(round(100 * chance), 1), 99)


def chance(value: float) -> str:
    if value in (0, 1):
        return f"{value:.0%}"
    return decimal("<0.1%" if value < 0.001 else ">99.9%" if value > 0.999 else f"{value:.1%}")


def key_label(keys: Keys, action: str, most: int = 1) -> str:
    """The first keys of an action. `move` stands for the four directions together."""
    if action in _PAIRS:
        return "".join(key_label(keys, half) for half in _PAIRS[action])
    if action in ("move", "jump"):
        prefix = "jump_" if action == "jump" else ""
        four = [keys[prefix + way] for way in ("left", "up", "down", "right")]
        return " ".join(_together(group) for group in list(zip(*four, strict=False))[:most])
    bound = ("escape",) if action == "close" else keys.get(action, (action,))
    return " ".join(_KEY_SYMBOLS.get(key, key) for key in bound[:most])


def _together(group: tuple[str, ...]) -> str:
    modifier = "shift+" if all(key.startswith("shift+") for key in group) else ""
    symbols = [_KEY_SYMBOLS.get(key.removeprefix(modifier), key) for key in group]
    if all(len(symbol) == 1 for symbol in symbols):
        if group[0].endswith("left"):
            return modifier + "".join(symbols)
        return modifier + "".join(symbols[index] for index in (0, 2, 1, 3))  # As in "hjkl".
    return "/".join(symbols)
