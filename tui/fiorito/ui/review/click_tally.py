from textual.content import Content
from textual.geometry import Offset
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.controller.click_report import ClickReport, Topic
from fiorito.language import _
from fiorito.ui.review.figures import figure_row
from fiorito.ui.review.targets import Targets
from fiorito.wording import clicks

_Row = tuple[str, str, Topic | None]
"""A row is a label, its figure and the topic that it leads to. A heading has no figure."""
_BLANK: _Row = ("", "", None)
_MORE: _Row = ("…", "", None)


class ClickTally(Widget):
    """A game's clicks beside their targets, and the totals of what could have been saved."""

    shown: reactive[tuple[list[_Row], Topic | None]] = reactive(([], None))

    @property
    def rows(self) -> int:
        return len(self.shown[0])

    def show(self, own: int, targets: Targets, report: ClickReport | None) -> None:
        counts = {
            _("Yours"): own,
            _("Par"): targets.par and targets.par.total,
            "ZiNi": targets.zini,
            _("Human ZiNi"): targets.human_zini,
        }
        rows: list[_Row] = [(_("Clicks"), "", None)]
        rows += [(name, "…" if n is None else str(n), None) for name, n in counts.items()]
        if report:
            rows += [_BLANK, (_("Clicks to save"), "", None)]
            rows += [(clicks.name(one.subject), str(one.total), one) for one in report.waste]
        if report and report.waits:
            rows += [_BLANK, (_("Long waits"), "", None)]
            for one in report.waits:
                rows.append((clicks.name(one.subject), clicks.seconds(one.total) + "s", one))
        self.shown = rows, report.topic if report else None

    def _in_sight(self) -> list[_Row]:
        """Where rows are short, the blank ones go, and the rest scroll to the chosen topic."""
        (rows, chosen), height = self.shown, self.size.height
        if len(rows) > height:
            rows = [row for row in rows if row is not _BLANK]
        at = next((y for y, row in enumerate(rows) if chosen and row[2] is chosen), 0)
        rows = rows[max(min(at + 2, len(rows)) - height, 0) :]
        return [*rows[: height - 1], _MORE] if len(rows) > height > 2 else rows

    def topic_at(self, point: Offset) -> Topic | None:
        rows, y = self._in_sight(), point.y - self.content_region.y
        return rows[y][2] if 0 <= y < len(rows) else None

    def render(self) -> Content:
        return Content("\n").join(self._line(*row) for row in self._in_sight())

    def _line(self, label: str, value: str, topic: Topic | None) -> Content:
        if not value:
            return Content.styled(label, "bold $primary")
        line = figure_row(label, value, self.size.width)
        if topic and topic is self.shown[1]:
            return Content.styled(line.plain, "bold $background on $accent")
        return line
