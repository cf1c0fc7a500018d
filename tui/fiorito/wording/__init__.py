"""Names and figures as the player reads them."""

import time

from fiorito.game.category import Category, Result
from fiorito.game.level import GRADES, Level
from fiorito.game.rules import GUESSES, Guesses
from fiorito.game.setup import RULES, Setup
from fiorito.game.shape import Shape
from fiorito.game.shapes import KINDS
from fiorito.language import N_, _, decimal
from fiorito.storage.history import Entry
from fiorito.storage.records import MEANS_OF, mean_of_last
from fiorito.storage.settings import Settings

_STANDARD_LEVELS = {
    "beginner": N_("Beginner"),
    "intermediate": N_("Intermediate"),
    "expert": N_("Expert"),
    "puzzle": N_("Puzzle"),
    "": N_("Custom"),
}
_RESULTS = {
    Result.WON: N_("won"),
    Result.LOST: N_("lost"),
    Result.ABANDONED: N_("abandoned"),
    Result.UNFINISHED: N_("unfinished"),
}
_USUAL = Settings()
ENTRY_HEADINGS = (N_("Date"), N_("Level"), N_("Result"), N_("Time"), "3BV", "3BV/s", N_("Note"))


def level_name(name: str) -> str:
    return _(_STANDARD_LEVELS[name]) if name in _STANDARD_LEVELS else name[:1].upper() + name[1:]


def standard_name(level: Level) -> str:
    """A board from a code or a file has no name, but may have a standard level's size."""
    return level.standard_name


def dimensions(size: Shape) -> str:
    return f"{size.width}×{size.height} {shape_tag(size)}".strip()


def shape_tag(size: Shape) -> str:
    return _(KINDS[size.kind]) if size.kind != "square" else ""


def level_title(setup: Setup) -> str:
    size, name = setup.level.size, setup.name or standard_name(setup.level)
    return f"{level_name(name)} {dimensions(size)}"


def guess_tag(level: Level, guesses: Guesses) -> str:
    """Says in a word how a game treats guesses. An ordinary game gets no word."""
    if level.no_guess:
        return _(GRADES[level.grade]) if level.grade else _("no guess")
    return _(GUESSES[guesses]) if guesses.moves_mines else ""


def category_title(category: Category, name: str) -> str:
    level = category.level
    tags = [_("daily") if category.daily else guess_tag(level, category.rules.guesses)]
    tags += [
        _(RULES[n].tag) for n, value in category.rule_values.items() if value != RULES[n].default
    ]
    title = f"{level_name(standard_name(level) or name)} {dimensions(level.size)}/{level.mines}"
    return " · ".join([title, *filter(None, tags)])


def entry_cells(entry: Entry, place: int | None = None, settings: Settings = _USUAL) -> list[str]:
    """A stored game, under ENTRY_HEADINGS. The place is a win's rank in its level.

    An unfinished game can still set a record, so nothing is said of its hidden board.
    """
    level, over = entry.category.level, entry.result != Result.UNFINISHED
    name = entry.name or standard_name(level)
    kind = _("daily") if entry.category.daily else guess_tag(level, entry.category.rules.guesses)
    standing = _("practice") if entry.origin.practice else _("assisted") * entry.assisted
    paused = _("paused") * bool(place and entry.paused)
    no_flags = "NF" * (entry.no_flags and over and settings.competition)
    if entry.late:
        standing, kind = _("late"), _("daily")
    if entry.origin.is_race:
        standing, kind = _("race"), ""
    if entry.imported:
        standing = _("assisted") if entry.assisted else _("imported")
    return [
        date(entry.started_ms) if entry.started_ms else "–",
        f"{level_name(name)} {shape_tag(level.size)}".strip()
        if name
        else f"{level.size}/{level.mines}",
        result_name(entry.result) + f" #{place}" * bool(place),
        exact_time(entry.time_ms) if over or settings.clock != "hidden" else "–",
        share_of_3bv(entry.solved, entry.bbbv) if over else "–",
        figure(1000 * entry.solved / entry.time_ms if over and entry.time_ms else None),
        ", ".join(filter(None, [no_flags, standing, paused, kind])),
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


def means(times: list[int]) -> dict[str, str]:
    """Names the mean times of the latest wins."""
    found = {count: mean_of_last(count, times) for count in MEANS_OF}
    return {
        _("Mean of {count}").format(count=count): "–" if ms is None else exact_time(ms)
        for count, ms in found.items()
    }


def figure(value: float | None, form: str = ".2f") -> str:
    return "–" if value is None else decimal(format(value, form))


def whole_percent(chance: float) -> int:
    """Of a doubtful cell, which must never pass for a certain one."""
    return min(max(round(100 * chance), 1), 99)


def chance(value: float) -> str:
    if value in (0, 1):
        return f"{value:.0%}"
    return decimal("<0.1%" if value < 0.001 else ">99.9%" if value > 0.999 else f"{value:.1%}")
