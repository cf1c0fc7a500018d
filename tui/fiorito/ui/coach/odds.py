"""Each cell's risk as a mark on the field, with a legend."""

from bisect import bisect
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from textual.content import Content

from fiorito import wording
from fiorito.analysis.referee import BY_LUCK, Fate, Forecast
from fiorito.analysis.solver.analysis import Analysis
from fiorito.formats.player.theme import Theme
from fiorito.game.position import FLAG
from fiorito.game.shape import Cell
from fiorito.language import N_, _
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.field.colours import PARTS
from fiorito.ui.field.view import Mark
from fiorito.wording.pages import Role

_HEAT_STEPS, _HEAT_SIGNS = (0.1, 0.25, 0.4, 0.6), ".·:=#"
_FATES = {
    Fate.FORGIVEN: (Mark("heat-1", "?"), N_("forgiven guess"), N_("Will be forgiven")),
    Fate.FATAL: (Mark("heat-5", "x"), N_("fatal guess"), N_("Needless, so fatal")),
}
"""Where a rule decides a guess, this is its mark, its legend and its words for the top bar."""


@dataclass(frozen=True, eq=False)
class Odds:
    """Marks every covered cell with its risk, or with what the rule for guesses will do there."""

    analysis: Analysis
    forecast: Forecast = BY_LUCK

    @cached_property
    def fates(self) -> set[Fate]:
        return {self.forecast.usual, *self.forecast.fifty_fifties.values()}

    @cached_property
    def shows_a_wrong_flag(self) -> bool:
        return any(map(self.analysis.position.is_flagged, self.analysis.safe))

    def __call__(self, cell: Cell) -> Mark | None:
        analysis = self.analysis
        chance = analysis.chances[cell]
        if chance is None or not (analysis.has_total or chance in (0, 1)):
            return None
        flagged = analysis.position.faces[cell] == FLAG
        if 0 < chance < 1 and (fate := self.forecast.at(cell)) in _FATES:
            mark = _FATES[fate][0]
            return mark._replace(glyph="flag") if flagged else mark
        return _mark(chance, flagged)

    def risk_at(self, cell: Cell | None) -> str:
        chance = None if cell is None else self.analysis.chances[cell]
        if chance in (0, 1):
            return _("Certainly a flower") if chance else _("Certainly safe")
        if cell is None or chance is None or not self.analysis.has_total:
            return ""
        if (fate := self.forecast.at(cell)) in _FATES:
            return _(_FATES[fate][2])
        message = _("Risk {risk}") if self.analysis.exact else _("Estimated risk {risk}")
        return message.format(risk=wording.chance(chance))


@lru_cache(maxsize=256)
def _mark(chance: float, flagged: bool) -> Mark | None:
    """Most cells share a few chances, so the marks are remembered."""
    if chance == 0:
        return MARKS[Role.WRONG_FLAG if flagged else Role.SAFE]
    if chance == 1:
        return None if flagged else MARKS[Role.MINE]
    heat = bisect(_HEAT_STEPS, chance)
    if flagged:
        return Mark(f"heat-{heat + 1}", "flag")
    return Mark(f"heat-{heat + 1}", _HEAT_SIGNS[heat], percent=wording.whole_percent(chance))


def legend(
    theme: Theme,
    cell_width: int,
    wrong_flag: bool,
    risks: bool = True,
    fates: Collection[Fate] = (),
) -> Content:
    """Wide cells show their own figures, so their legend needs no signs for the risks."""
    ranges = [*(f"<{step:.0%}" for step in _HEAT_STEPS), f"{_HEAT_STEPS[-1]:.0%}+"]
    entries = [
        (f"heat-{heat}", span, "") if cell_width > 2 else (f"heat-{heat}", sign, span)
        for heat, (sign, span) in enumerate(zip(_HEAT_SIGNS, ranges, strict=True), 1)
    ]
    if not risks or (cell_width > 2 and theme.colours == 2):
        entries = []  # In wide cells the bands are a key to colours, and there may be none.
    entries += [
        (mark.part, mark.glyph, _(name))
        for fate, (mark, name, _bar) in _FATES.items()
        if fate in fates
    ]
    meanings = {Role.SAFE: _("safe"), Role.MINE: _("flower")}
    if wrong_flag:
        meanings[Role.WRONG_FLAG] = _("wrong flag")
    for role, meaning in meanings.items():
        mark = MARKS[role]
        entries.append((mark.part, theme.glyphs.get(mark.glyph, mark.glyph) + mark.badge, meaning))
    return Content(" ").join(
        [*[Content(_("Risk:"))] * risks, *(_entry(*entry) for entry in entries)]
    )


def _entry(part: str, sign: str, meaning: str) -> Content:
    """Its spaces are no-break ones, so that a line never ends between a sign and its meaning."""
    ground, ink, _bold = PARTS[part]
    label = f" {meaning}".rstrip().replace(" ", "\xa0")
    return Content.assemble((f"\xa0{sign}\xa0", f"bold ${ink} on ${ground}"), label)
