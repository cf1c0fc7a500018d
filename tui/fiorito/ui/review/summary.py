from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.analysis.judging import Verdict
from fiorito.analysis.review import Review
from fiorito.game.game import Game
from fiorito.game.metrics import Score
from fiorito.language import _
from fiorito.wording.verdicts import NAMES

_SIGNS = {
    Verdict.FORCED_GUESS: "$warning",
    Verdict.NEEDLESS_GUESS: "$error",
    Verdict.BLUNDER: "$error",
}


class Summary(Widget):
    """A reviewed game in figures, or how far the review has got."""

    review: reactive[Review | None] = reactive(None)
    progress: reactive[float | None] = reactive(0.0)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._score, self._field = Score.of(game), game.level.size

    def _row(self, label: str, value: object, colour: str = "") -> Content:
        room = self.size.width - len(str(value)) - 1
        name = Content.styled(label, "$muted").truncate(max(room, 1), ellipsis=True, pad=True)
        return Content.assemble(name, " ", (str(value), f"bold {colour}"))

    def render(self) -> Content:
        score, review = self._score, self.review
        lines = [Content.styled(_("Summary"), "bold $primary")]
        if review:
            lines += [
                self._row(_(NAMES[verdict]), count, _SIGNS.get(verdict, "") * bool(count))
                for verdict in list(Verdict)[1:]
                if (count := review.counts[verdict]) or verdict != Verdict.NOT_ANALYSED
            ]
            lines += [Content(), self._row(_("Luck"), wording.chance(review.luck))]
        elif self.progress is None:
            lines += [Content(_("Not analysed")), Content()]
        else:
            lines += [self._row(_("Analysing"), f"{self.progress:.0%}"), Content()]
        lines.append(self._row("3BV/s", wording.figure(score.speed)))
        lines.append(self._row(_("Efficiency"), wording.figure(score.efficiency, ".0%")))
        if review:
            lines.append(self._row(_("Wasted clicks"), review.wasted))
        if review and review.hesitations:
            lines += [Content(), Content.styled(_("Hesitations"), "bold $primary")]
            for wait in review.hesitations:
                move = _("no safe cell")
                if wait.safe is not None:
                    move = _("{},{} safe").format(*self._field.xy(wait.safe))
                lines.append(self._row(move, wording.figure(wait.ms / 1000, ".1f") + "s"))
        return Content("\n").join(lines)
