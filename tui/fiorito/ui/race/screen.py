"""The screen of a race: the gathering, the field with the rivals' bars, and the result."""

from dataclasses import replace
from functools import partial
from math import ceil

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region

from fiorito.analysis import lost_time
from fiorito.analysis.lost_time import LostTime
from fiorito.controller.racing.ghost_race import GhostRace
from fiorito.controller.racing.hosted_race import HostedRace
from fiorito.controller.racing.race import Phase, Race, Racer
from fiorito.controller.requests import Intent
from fiorito.game.board import Board
from fiorito.game.category import Result
from fiorito.game.daily import is_secret
from fiorito.game.errors import FioritoError
from fiorito.game.position import FLAG, Position
from fiorito.game.shape import Cell
from fiorito.language import N_, _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import RACE, Scope
from fiorito.ui.field.arrangement import Arrangement, Needs
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.view import FieldView, Mark
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.chart import LinesChart
from fiorito.ui.parts.dialog import Question
from fiorito.ui.parts.notice import rows_of
from fiorito.ui.parts.save_dialog import SaveDialog
from fiorito.ui.parts.status_bar import Status
from fiorito.ui.parts.waiting import wait_for
from fiorito.ui.race import bars, words
from fiorito.ui.sharing.copy import CopyDialog
from fiorito.wording import races, skills

_SECONDS_A_TICK = 0.15
_WIDEST, _LOWEST_CHART, _TALLEST_CHART = 100, 7, 19
_BAR_ROWS_BELOW = 4
_HIT, _FATAL = Mark("wrong", glyph="flag"), Mark("fatal", glyph="fatal", badge="!")
_NOT_IN_A_RACE = ("hint", "odds", "undo", "pause")


class RaceScreen(CursorScreen[None]):
    SCOPES = RACE
    CSS_PATH = "race.tcss"

    def __init__(self, race: Race, review: Then) -> None:
        super().__init__()
        self.race, self._review = race, review
        self._bars, self._chart = bars.Bars(), LinesChart()
        self._racers = race.racers()
        self._coaching = Background(self)
        self._seen: tuple[object, list[Racer]] | None = None
        self._begin_round()

    def _begin_round(self) -> None:
        race = self.race
        moves = race.live.game.moves if race.live else []
        self.pointing = Pointing((moves[-1].cell if moves else race.setup.first) or 0)
        self.reveal(self.pointing.cursor)
        self._round = race.round
        self._stage: object = None
        self._follows_rivals = True
        """Whoever has finished is shown a rival's field, until they turn to the standings."""
        self._watched: str | None = None
        """This racer's field is on show. With none, the standings are."""
        self._lost: tuple[LostTime, str] | None = None
        self._coaching.cancel()

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._bars, self._chart)

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_TICK, self._tick)

    def on_unmount(self) -> None:
        self.race.close()

    def _tick(self) -> None:
        """While the player races, a rival's move repaints only its bar."""
        race = self.race
        race.tick()
        racers, before = race.racers(), self._seen
        rivals = [one for one in racers if not (one.is_own and race.is_playing)]
        hosted = isinstance(race, HostedRace) and (race.starter, race.is_gone, words.hurry(race))
        state = race.phase, race.round, race.is_playing, self.status(), self._caption, hosted
        self._seen = state, rivals
        if before and state == before[0] and race.is_playing:
            if rivals != before[1]:
                self._racers = racers
                self._show_bars(self._bars.region)
        elif self._seen != before:
            self.redraw()

    def bookmark(self) -> Screens:
        return {"race": self.race.bookmark()}

    @property
    def scope(self) -> Scope:
        if self.race.is_playing:
            return Scope.RACING
        if self.race.phase == Phase.GATHERING:
            return Scope.GATHERING
        is_in = any(one.is_own and one.result == Result.UNFINISHED for one in self._racers)
        return Scope.RACING if is_in else Scope.STANDINGS

    @property
    def needs_a_look(self) -> bool:
        return True

    @property
    def keeps_open_when_idle(self) -> bool:
        return isinstance(self.race, HostedRace) and self.race.only_watches

    @property
    def _caption(self) -> str:
        counting = self.race.phase == Phase.COUNTDOWN
        return str(max(ceil(self.race.ms_to_start / 1000), 1)) if counting else ""

    @property
    def _rival_on_show(self) -> Racer | None:
        named = (one for one in self._racers if one.name == self._watched)
        return next(named, None) if self._watched else None

    @property
    def position(self) -> Position:
        level, live = self.race.setup.level, self.race.live
        faces = rival.faces if (rival := self._rival_on_show) else None
        if live and (not faces or (rival and rival.is_own)):
            return live.game.position
        return Position.unchecked(level.size, level.mines, faces or level.size.all_covered)

    def follow_state(self) -> None:
        race = self.race
        self._racers = race.racers()
        if isinstance(race, HostedRace) and race.is_gone:
            self.player.remarks.append(_("There is no race with that code. It may have ended."))
            race.give_up()
            self.answer(None)
        if race.round != self._round:
            self._begin_round()
            self.app.back_to(self)
        stage = race.phase, self.scope == Scope.RACING
        if stage != self._stage:
            self._stage, self.message = stage, ""
            self._watched = None
            if race.phase == Phase.OVER:
                self._coach()
            elif race.live and race.live.game.fatal:
                self._watched = next((one.name for one in self._racers if one.is_own), None)
        if self._follows_rivals and not self._watched and race.phase == Phase.RUNNING:
            racing = (one for one in self._racers if one.faces and one.result == Result.UNFINISHED)
            if leader := min(racing, key=lambda one: one.order, default=None):
                self._watched = leader.name

    def _pages(self) -> list[str | None]:
        return [None, *(one.name for one in self._racers if one.faces)]

    def _coach(self) -> None:
        """Finds where the player lost time, if they went out or were beaten."""
        live, own = self.race.live, next((one for one in self._racers if one.is_own), None)
        rivals = [one for one in self._racers if one.splits and not one.is_own]
        best = min(rivals, key=lambda one: one.order, default=None)
        if not (live and own and best and best.splits):
            return
        if own.result == Result.LOST or (best.result == Result.WON and best.order < own.order):
            find = partial(lost_time.worst_stretch, live.game, best.splits)
            self._coaching.ask(find, partial(self._take_lost_time, best.name))

    def _take_lost_time(self, rival: str, found: LostTime | None) -> None:
        self._lost = found and (found, rival)

    @property
    def _shows_a_field(self) -> bool:
        return self.scope == Scope.RACING or bool(self._watched)

    def view(self) -> FieldView:
        position, pointing = self.position, self.pointing
        if (shown := self._rival_on_show) and shown.is_own and self.race.live:
            return FieldView(position, (dict.fromkeys(self.race.live.game.fatal, _FATAL).get,))
        if self._watched or not self.race.live:
            return FieldView(position, caption=self._caption)
        marks = (dict.fromkeys(hit, _HIT).get,) if (hit := position.undone.hit) else ()
        touches = pointing.cursor, pointing.pointer, pointing.pressed
        return FieldView(position, marks, *touches, flag_mode=pointing.flag_mode)

    def status(self) -> Status:
        race, level = self.race, self.race.setup.level
        shown = self._rival_on_show
        ms = race.clock.ms if race.live else 0
        if not race.is_playing and race.phase == Phase.RUNNING:
            ms = -race.ms_to_start
        leading = max((one.opened for one in self._racers), default=0)
        opened = shown.opened if shown else race.splits.opened[-1] if race.live else leading
        left = level.mines - self.position.faces.count(FLAG) if self._shows_a_field else None
        alert = _("Not saving") * bool(self.player.saving_trouble)
        return Status(words.title(race), alert, left, opened / level.safe_cells, ms // 1000 * 1000)

    def words(self) -> str | Content:
        race = self.race
        if isinstance(race, HostedRace) and race.phase == Phase.GATHERING:
            return words.gathering(race, self.name_for("start_race"))
        if race.phase == Phase.COUNTDOWN:
            starts = (
                ""
                if self._shows_a_field
                else _("It starts in {count}.").format(count=self._caption)
            )
            return f"{starts} {words.counting_down(race)}".strip()
        if self.scope == Scope.RACING:
            return words.hurry(race) if isinstance(race, HostedRace) else ""
        lines = [words.standing(race, self._racers)]
        if (shown := self._rival_on_show) and shown.is_own:
            lines.append(Content(_("This is your own field.")))
        elif self._watched:
            lines.append(Content(_("This is the field of {name}.").format(name=self._watched)))
        elif self._lost:
            lines.append(Content(races.lost_time(*self._lost)))
        elif isinstance(race, GhostRace) and race.ghost.result != Result.WON:
            lines.append(Content(races.about_ghost(race.ghost, race.setup.level.safe_cells)))
        return Content("\n").join(lines)

    def needs(self, word_rows: int) -> Needs:
        """A narrow screen has the bars under the field."""
        width, height = self.space
        is_upright = self.player.touch and width < 2 * height
        narrowest = self.cell_sizes[-1].width * self.race.setup.level.size.width
        if is_upright or narrowest + bars.COLUMNS + 2 > width:
            return Needs(word_rows + min(len(self._racers), _BAR_ROWS_BELOW))
        return Needs(word_rows, aside=bars.COLUMNS, aside_first=True)

    def draw(self) -> None:
        if self._shows_a_field:
            self.put(self._chart, None)
            super().draw()
            return
        text, space = self.words_with_message(), self.space
        width = max(min(space.width - 2, _WIDEST), 1)
        page = Region((space.width - width) // 2, 0, width, space.height)
        heading, rest = page.split_horizontal(min(2, page.height))
        said, rest = rest.split_horizontal(min(rows_of(str(text), width) + 1, rest.height))
        lines = bars.chart_lines(self._racers, self.race.setup.level.safe_cells)
        for_chart = min(max(rest.height - len(self._racers) - 1, _LOWEST_CHART), _TALLEST_CHART)
        if not lines[0] or rest.height < _LOWEST_CHART + 3:
            for_chart = 0
        listed, chart = rest.split_horizontal(min(len(self._racers) + 1, rest.height - for_chart))
        self._chart.lines, self.notice.text, self.notice.spaced = lines, text, False
        self.status_bar.show(self.status())
        self.hide_field()
        self.put(self.status_bar, heading.split_horizontal(min(1, heading.height))[0])
        self.put(self.notice, said)
        self.put(self._chart, chart.split_horizontal(for_chart)[0])
        self._show_bars(listed.shrink((0, 0, bool(for_chart), 0)))

    def draw_words(self, text: str | Content, arranged: Arrangement) -> None:
        listed, said = arranged.aside, arranged.words
        if not listed:
            rows = max(said.height - rows_of(str(text), said.width) - arranged.beside, 0)
            listed, said = said.split_horizontal(min(len(self._racers) + arranged.beside, rows))
            listed = listed.shrink((0, 0, arranged.beside and listed.height > 1, 0))
        self._show_bars(listed)
        super().draw_words(text, arranged._replace(words=said))

    def _show_bars(self, room: Region) -> None:
        self.put(self._bars, room)
        ranked = not self._shows_a_field
        self._bars.show(self._racers, self.race.setup.level.safe_cells, room, ranked)

    def offers(self, action: str) -> bool:
        race = self.race
        racing = isinstance(race, HostedRace) and not race.only_watches
        match action:
            case "start_race":
                return isinstance(race, HostedRace) and racing and not race.starter
            case "race_name":
                return racing and not self.player.is_member
            case "race_link" | "watch_link":
                return isinstance(race, HostedRace) and bool(self.player.link_base)
            case "rematch":
                return race.phase == Phase.OVER and (racing or isinstance(race, GhostRace))
            case "next_field" | "previous_field":
                return len(self._pages()) > 1
            case "review_race":
                return race.replay is not None if race.live else False
            case "race_why":
                return bool(self._lost)
            case "challenge":
                return bool(race.live and race.own.result == Result.WON)
        return True

    def intercept(self, key: str, action: str) -> bool:
        if self.scope == Scope.RACING and any(key in self.app.keys[n] for n in _NOT_IN_A_RACE):
            self.message = _("A race has no hints, odds, undo or pause.")
            return True
        return super().intercept(key, action)

    async def perform(self, action: str) -> bool:
        return not self.offers(action) or await super().perform(action)

    async def intend(self, intent: Intent, cell: Cell) -> None:
        if cost := self.race.play(intent, cell):
            self.message = _("A flower! That costs {time}.").format(time=skills.seconds(cost))
        if isinstance(self.race, HostedRace):
            self.call_after_refresh(self.race.tell_the_others)

    async def action_start_race(self) -> None:
        race, after = self.race, self.race.round

        def start(board: Board | FioritoError) -> None:
            assert isinstance(race, HostedRace)
            try:
                if isinstance(board, FioritoError):
                    raise board
                race.start_round(after, board)
            except FioritoError as error:
                self.message = str(error)

        if isinstance(race, GhostRace):
            race.go_again()
        elif isinstance(race, HostedRace):
            await wait_for(self.app, _("Dealing a board that needs no guess"), race.deal, start)

    action_rematch = action_start_race

    async def action_race_name(self) -> None:
        if isinstance(race := self.race, HostedRace):
            prompt = _("The name that the other racers see")
            await self.app.open_screen(SaveDialog(_("Your name"), prompt, "", race.rename))

    async def action_race_link(self, kind: str = "race") -> None:
        if isinstance(race := self.race, HostedRace):
            link = f"{self.player.link_base}?{kind}={race.code}"
            title = _("A link to this race") if kind == "race" else _("A link that only watches")
            await self.app.open_screen(CopyDialog(title, link))

    async def action_watch_link(self) -> None:
        await self.action_race_link("watch")

    def action_next_field(self, step: int = 1) -> None:
        pages = self._pages()
        at = pages.index(self._watched) if self._watched in pages else 0
        self._watched = pages[(at + step) % len(pages)]
        self._follows_rivals = self._watched is not None

    def action_previous_field(self) -> None:
        self.action_next_field(-1)

    async def action_review_race(self) -> None:
        await run(self._review, self.race.replay, None)

    async def action_race_why(self) -> None:
        if self._lost:
            await run(self._review, self.race.replay, self._lost[0].frame)

    @property
    def shows_a_secret(self) -> bool:
        return is_secret(self.race.setup)

    async def with_game(self, use: Then) -> None:
        if replay := self.race.replay:
            hosted = isinstance(self.race, HostedRace)
            name = next(one.name for one in self._racers if one.is_own) if hosted else ""
            await run(use, replace(replay, player=name))

    async def _leave(self, then: Then) -> None:
        async def leave(_yes: bool = True) -> None:
            self.race.leave()
            await run(then)

        if self.scope == Scope.RACING and (self.race.live or isinstance(self.race, HostedRace)):
            text = _("You will be out of this round. Your moves so far stay in your history.")
            await self.app.open_screen(Question(_("Leave the race?"), text, N_("Leave")), leave)
        else:
            await leave()

    async def action_close(self) -> None:  # type: ignore[override]
        await self._leave(lambda: self.answer(None))

    async def action_quit(self) -> None:
        def quit() -> None:
            self.player.bookmark.close()
            self.app.exit()

        await self._leave(quit)
