"""The screen that gives a reason to come back."""

from calendar import monthrange
from contextlib import closing
from datetime import date, timedelta
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from fiorito import wording
from fiorito.controller import stored_games
from fiorito.controller.training import practice
from fiorito.game import daily
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.language import _, ngettext
from fiorito.storage import days, puzzles
from fiorito.storage.bookmark import Screens
from fiorito.storage.levels import STANDARD
from fiorito.storage.progress import Progress
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, ListDialog, finger_high
from fiorito.ui.today.calendar import Calendar, Month, month_name
from fiorito.wording.puzzles import how_a_puzzle_went

if TYPE_CHECKING:
    from fiorito.storage.host.races import Listed

_EARLIEST = date(1970, 1, 1)
_SECONDS_BETWEEN_LOOKS = 2
_NAME_WIDTH = 14


class TodayScreen(ListDialog[None]):
    """It lists the chosen day's boards and then today's practice, beside the calendar."""

    SCOPES = Scope.TODAY
    CSS_PATH = [DIALOG_CSS, "today.tcss"]

    def __init__(self) -> None:
        super().__init__()
        self._days_back = 0
        self._heading, self._streak = Static(id="day", classes="heading"), Static(id="streak")
        self._calendar = Calendar()
        self._note = Static(id="verdict")
        self._shown: object = None
        self._races, self.chosen_race = self._open_races(), ""

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="today", classes="card", can_focus=False) as card:
            card.border_title = _("Today")
            with Container(classes="columns"):
                yield Vertical(self._heading, self._streak, self.list, id="things")
                yield self._calendar
            yield self._note
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_for_races)

    def on_screen_resume(self) -> None:
        self._look_for_races()

    def bookmark(self) -> Screens:
        return {"today": True}

    @property
    def day(self) -> date:
        return daily.today() - timedelta(self._days_back)

    def offers(self, action: str) -> bool:
        return bool(self._days_back) or action not in ("next_day", "next_month", "this_day")

    def draw(self) -> None:
        day, database = self.day, self.player.history.database
        now = self.app.screen is self and (
            day,
            database.writes,
            self.message,
            self.player.is_member,
            self._races,
        )
        before, self._shown = self._shown, now
        if not now or now == before:
            return
        last = day.replace(day=monthrange(day.year, day.month)[1])
        tries = days.tries(database, day.replace(day=1), last, self.player.is_member)
        self._heading.update(Content(f"{day.day} {month_name(day)} {day.year}"))
        solving = puzzles.of_days(database, day.replace(day=1), last, self.player.is_member)
        boards = [tries.get((day.isoformat(), level), []) for level in STANDARD]
        self._list_things(boards, [one for one in solving if one.day == day.isoformat()])
        self._calendar.month = Month(day, daily.today(), self._signs(tries, solving))
        count = days.streak(database, daily.today())
        streak = ngettext("Your streak: {count} day", "Your streak: {count} days in a row", count)
        self._streak.update(streak.format(count=count) if count else _("Play to begin a streak."))
        about = _("These boards are the same for everyone, and need no guess.")
        if self.player.is_member:
            about = _("These boards are the club's own, and need no guess. Your first try counts.")
        if self._days_back:
            about = _("A past day's board is marked as late, and sets no record.")
        signs = _("{won} won   + won late   · tried").format(won=self.app.look.glyphs["mine"])
        self._note.update(Content(f"{self.message or about}\n{signs}"))

    def _list_things(self, boards: list[list[days.Try]], solving: list[puzzles.Try]) -> None:
        due = practice.is_due(Progress(self.player.history.database), date.today())
        rows = zip(map(wording.level_name, STANDARD), map(_how_it_went, boards), strict=True)
        practice_is = _("due, about five minutes") if due else _("done for today")
        options: list[Option | None] = [self._option(name, how) for name, how in rows]
        options += [self._option(_("Puzzle"), how_a_puzzle_went(solving), "puzzle_of_day"), None]
        options.append(self._option(_("Practice"), practice_is, "practice_of_today"))
        options.append(self._option(_("More puzzles"), _("a path, and endless ones"), "puzzles"))
        if self.player.is_member:
            options.append(self._option(_("The club"), _("who came where"), "club_of_day"))
        if self.player.visitor:
            options += [None, *map(self._race_option, self._races)]
            options.append(self._option(_("Race"), _("start one with friends"), "new_race"))
        chosen = self.list.highlighted
        if chosen is None:
            ended = [any(one.result != Result.UNFINISHED for one in board) for board in boards]
            chosen = [*ended, any(one.solved for one in solving), False].index(False)
        before = self.list.highlighted_option
        ids = [option.id for option in self.list.set_options(options).options]
        # A race that opens or ends must not move another row under the player's hand.
        self.list.highlighted = (
            ids.index(before.id) if before and before.id and before.id in ids else chosen
        )

    def _race_option(self, race: "Listed") -> Option:
        count = ngettext("{count} racer", "{count} racers", race.racers).format(count=race.racers)
        how = _("under way") if race.under_way else count
        level = wording.level_name(wording.standard_name(race.setup.level))
        name = _("Race {code}").format(code=race.code)
        return self._option(name, f"{race.starter}, {level}, {how}", f"race_of_today {race.code}")

    def _open_races(self) -> list["Listed"]:
        if not (visitor := self.player.visitor):
            return []
        from fiorito.storage.host import club, races

        with closing(races.Races(visitor.host)) as shared:
            return shared.listed(club.now_ms())

    def _look_for_races(self) -> None:
        if self.app.screen is self:
            self._races = self._open_races()
        self.redraw()

    def _option(self, name: str, how: str, action: str | None = None) -> Option:
        line = Content.assemble((f" {name:{_NAME_WIDTH}}", "bold"), how)
        return Option(finger_high(self, line), action)

    def _signs(
        self, tries: dict[tuple[str, str], list[days.Try]], solving: list[puzzles.Try]
    ) -> dict[str, tuple[str, str]]:
        """Each day gets the sign of its best game."""
        signs = ("·", ""), ("+", "$success"), (self.app.look.glyphs["mine"], "bold $primary")
        best: dict[str, int] = {}
        for (day, _level), games in tries.items():
            wins = (2 - one.late for one in games if one.result == Result.WON)
            best[day] = max([best.get(day, 0), *wins])
        for one in solving:
            best[one.day] = max(best.get(one.day, 0), bool(one.solved) * (2 - one.is_late))
        return {day: signs[rank] for day, rank in best.items()}

    def _choose(self, day: date) -> None:
        self._days_back = max((daily.today() - max(day, _EARLIEST)).days, 0)

    def _turn_month(self, step: int) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + step, 12)
        self._choose(date(year, month + 1, min(self.day.day, monthrange(year, month + 1)[1])))

    def action_previous_day(self) -> None:
        self._choose(self.day - timedelta(1))

    def action_next_day(self) -> None:
        self._choose(self.day + timedelta(1))

    def action_previous_month(self) -> None:
        self._turn_month(-1)

    def action_next_month(self) -> None:
        self._turn_month(1)

    def action_this_day(self) -> None:
        self._days_back = 0

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        if not isinstance(event, events.MouseUp) or self.under(event) is not self._calendar:
            return False
        match self._calendar.pointed_at(event.screen_offset):
            case date() as day:
                self._choose(day)
            case int(months):
                self._turn_month(months)
        return True

    async def start(self, row: int) -> None:
        if row >= len(STANDARD):
            action, _space, self.chosen_race = (self.list.options[row].id or "").partition(" ")
            await self.app.perform(action)
            return
        try:
            asked = stored_games.play_daily(self.controller, STANDARD[row], self.day)
            await self.app.confirm(asked, self.app.back_to_game)
        except FioritoError as error:
            self.message = str(error)

    action_close_today = ListDialog.action_close


def _how_it_went(tries: list[days.Try]) -> str:
    """The first try is the one that counts."""
    if not tries:
        return _("not played yet")
    first, *later = tries
    said = wording.result_name(first.result)
    if first.result == Result.WON:
        said = _("won in {time}").format(time=wording.exact_time(first.time_ms))
    elif any(one.result == Result.WON for one in later):
        said = _("{result}, then won").format(result=said)
    helped = _("assisted") * bool(first.helped and first.result == Result.WON)
    return ", ".join(filter(None, [said, _("late") if first.late else helped]))
