"""The panel that shows a win, where there is room for it."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Digits, Sparkline, Static

from fiorito import wording
from fiorito.language import _
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.play import summing_up
from fiorito.ui.play.summing_up import Outcome

_LEAST_ROOM = (28, 15)
_MINUTE_MS = 60_000


def fits(region: Region) -> bool:
    return region.width >= _LEAST_ROOM[0] and region.height >= _LEAST_ROOM[1]


class WinPanel(Vertical):
    """A win, where there is room to make an occasion of it."""

    DEFAULT_CSS = """
    WinPanel { overflow: hidden hidden; }
    WinPanel Horizontal { height: auto; }
    WinPanel #unit { padding: 2 0 0 1; }
    WinPanel Digits { width: auto; color: $accent; }
    WinPanel .beside { width: auto; padding: 0 1; color: $muted; }
    WinPanel #latest { height: 2; }
    WinPanel #latest .beside { padding: 0 1 0 0; }
    WinPanel Sparkline { height: 2; }
    WinPanel Sparkline > .sparkline--min-color { color: $accent; }
    WinPanel Sparkline > .sparkline--max-color { color: $accent; }
    WinPanel.-roomy > .part { margin-top: 1; }
    """
    app: BaseApp

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._outcome = outcome

    def compose(self) -> ComposeResult:
        outcome, ms = self._outcome, self._outcome.score.time_ms
        yield Static(summing_up.title(outcome, self.app.look.glyphs["mine"]))
        time = wording.exact_time(ms) if ms >= _MINUTE_MS else wording.figure(ms // 10 / 100)
        with Horizontal(classes="part"):
            # Large figures are drawn with lines, which do not survive being turned into ASCII.
            if ascii := self.app.controller.player.ascii:
                yield Static(Content.styled(time, "bold $accent"), classes="beside")
            else:
                yield Digits(time.replace(",", "."))
            unit = Content(_("seconds") * (ms < _MINUTE_MS))
            yield Static(unit, classes="beside", id=None if ascii else "unit")
        yield Static(Content.styled(summing_up.story_of_win(outcome), "bold"), classes="part")
        if len(times := outcome.latest_times) > 1:
            with Horizontal(id="latest", classes="part"):
                yield Static(Content(_("Latest times")), classes="beside")
                chart = Sparkline(times)
                chart.styles.max_width = 2 * len(times)
                yield chart
        lines = (
            Content.assemble(f"{name} ", (value, "bold"), (f" ({meaning})", "$muted"))
            for name, value, meaning in summing_up.measures(outcome.score)
        )
        yield Static(Content("\n").join(lines), classes="part")
        news = Static(outcome.news.lines)
        outcome.news.on_change = news.update
        yield news

    def on_resize(self) -> None:
        self.set_class(self.size.height >= 19, "-roomy")
