"""Which screen opens which, and what becomes of its answer.

Each screen is imported as it is opened, to keep start-up short.
"""

from contextlib import suppress
from datetime import date
from typing import IO, Any

from textual.screen import Screen

from fiorito.controller.requests import Cost
from fiorito.formats.content import Content, LoadedPosition, as_level, is_position
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import ANALYSIS, Scope
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.field.widget import Field
from fiorito.ui.parts.base_app import BaseApp, Then, run
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.play.screen import PlayScreen
from fiorito.ui.terminal import capabilities, themes


class Navigation:
    def __init__(self, app: BaseApp) -> None:
        self._app, self._controller = app, app.controller
        self._then: dict[Screen[Any], Then | None] = {}
        self._answers: dict[Screen[Any], object] = {}

    @property
    def _top(self) -> BaseScreen[Any]:
        assert isinstance(self._app.screen, BaseScreen)
        return self._app.screen

    async def open(self, screen: Screen[Any], then: Then | None = None) -> None:
        self._controller.step_away()
        self._then[screen] = then
        await self._app.push_screen(screen)

    def close(self, screen: Screen[Any], answer: object) -> None:
        if screen in self._then:
            self._answers.setdefault(screen, answer)
            self._app.call_later(self.finish_closing)

    def back_to_game(self) -> None:
        for screen in self._then:
            self._then[screen] = None
            self.close(screen, None)

    async def finish_closing(self) -> None:
        """Screens are closed here alone, so that none can close twice or out of its turn."""
        while self._answers and (screen := self._app.screen) in self._answers:
            answer, then = self._answers.pop(screen), self._then.pop(screen)
            self._app.pop_screen()
            if not self._then:
                self._controller.come_back()
            if then and answer is not None:
                await run(then, answer)
            self._app.redraw()

    async def go_back(self) -> None:
        """Opens the screens that the last run left open. Any that cannot be read is passed over."""
        left = self._controller.player.bookmark.left
        for name, values in left.items():
            with suppress(FioritoError, ValueError, TypeError, LookupError):
                match name:
                    case "today" | "history" | "practise" | "club":
                        await self._app.perform(name)
                    case "review" if left["replay"]:
                        await self._review_again(left["replay"], values)
                    case "drill":
                        await self._drill_again(values)
                    case "analysis":
                        await (self.load_code(values) if values else self.action_analysis_board())

    async def _review_again(self, replay: str, at: int) -> None:
        from fiorito.formats.replays import own_replay
        from fiorito.ui.review.screen import ReviewScreen

        await self.open(ReviewScreen(own_replay.read(replay), int(at)))

    async def _drill_again(self, left: Screens) -> None:
        from fiorito.ui.train.drill import DrillScreen

        await self.open(DrillScreen.as_left(self._controller.player, left))

    def action_quit(self) -> None:
        self._controller.player.bookmark.close()
        self._app.exit()

    def action_suspend(self) -> None:
        if capabilities.can_suspend():
            self._app.action_suspend_process()

    def action_theme(self) -> None:
        player = self._controller.player
        self._app.apply_theme(themes.after(player, self._app.look))
        player.remarks.append(_("Theme: {name}").format(name=self._app.look.name))
        self._controller.change_settings(theme=self._app.look.name)

    async def action_difficulty(self) -> None:
        from fiorito.ui.play.difficulty import DifficultyDialog

        await self.open(DifficultyDialog(self._controller.setup))

    async def action_help(self) -> None:
        from fiorito.ui.help.dialog import AnalysisHelp, HelpDialog, ReviewHelp

        if self._top.scope == Scope.REVIEW:
            await self.open(ReviewHelp())
        elif self._top.scope & ANALYSIS:
            await self.open(AnalysisHelp(self._top.scope))
        else:
            await self.open(HelpDialog(self._top.scope), self._app.perform)

    async def action_palette(self) -> None:
        from fiorito.ui.help.menu import Menu

        await self.open(
            Menu(self._top.scope, self._top.offers, self._top.footer.labels), self._app.perform
        )

    async def action_settings(self) -> None:
        from fiorito.ui.settings.dialog import SettingsDialog

        await self.open(SettingsDialog())

    async def action_today(self) -> None:
        from fiorito.ui.today.screen import TodayScreen

        await self.open(TodayScreen())

    async def action_club(self, day: date | None = None) -> None:
        from fiorito.ui.club.joining import join
        from fiorito.ui.club.tables import TablesScreen

        if not (visitor := self._controller.player.visitor):
            self._top.message = _("A guest has no name or games here, and so cannot join the club.")
        elif visitor.name:
            await self.open(TablesScreen(visitor, day, self.review))
        else:
            await join(self._app, visitor, lambda _name: self.action_club())

    async def action_club_of_day(self) -> None:
        await self.action_club(getattr(self._top, "day", None))

    async def action_devices(self) -> None:
        from fiorito.ui.club.devices import DevicesScreen

        if visitor := self._controller.player.visitor:
            await self.open(DevicesScreen(visitor))

    async def action_practice_of_today(self) -> None:
        from fiorito.controller.training.series import PracticeSeries
        from fiorito.controller.training.trainer import Trainer
        from fiorito.ui.train.drill import DrillScreen

        player = self._controller.player
        await self.open(DrillScreen(PracticeSeries(Trainer(player), player.clock.now)))

    async def action_history(self) -> None:
        from fiorito.ui.history.screen import HistoryScreen

        await self.open(HistoryScreen())

    async def action_review(self) -> None:
        game, history = self._controller.game, self._controller.player.history
        if self._top.scope == Scope.GAMES or game.over:
            await self._top.with_game(self.review)
        elif game.first_cell is None and history.entries(most=1):
            await self.action_history()
        else:
            self._top.message = _("A game can be reviewed once it is over.")

    async def review(
        self, replay: Replay, then_quit: bool = False, from_file: bool = False
    ) -> None:
        from fiorito.ui.review.screen import ReviewScreen

        leave = (lambda _closed: self.action_quit()) if then_quit else None
        if replay.game.board:
            self._controller.player.history.note_seen(replay.game.board)
        await self.open(ReviewScreen(replay, from_file=from_file), leave)

    async def action_lessons(self) -> None:
        """Takes the course up where it was left."""
        from fiorito.controller.training.course import Course, LessonSeries
        from fiorito.controller.training.trainer import Trainer
        from fiorito.ui.train.drill import DrillScreen

        player = self._controller.player
        course = Course(Trainer(player))
        lesson = course.next_lesson() or course.lessons[0]
        await self.open(DrillScreen(LessonSeries(course, player.clock.now, lesson)))

    async def action_practise(self, skill: Skill | None = None) -> None:
        from fiorito.controller.training.trainer import Trainer
        from fiorito.ui.train.home import TrainerScreen

        await self.open(screen := TrainerScreen(Trainer(self._controller.player)))
        if skill:
            await screen.drill(skill)

    async def action_drill_missed(self) -> None:
        from fiorito.controller.training.series import SkillSeries
        from fiorito.controller.training.trainer import Trainer
        from fiorito.ui.train.drill import DrillScreen

        if isinstance(top := self._top, PlayScreen) and top.missed:
            series = SkillSeries(Trainer(top.player), top.player.clock.now, top.missed)
            await self.open(DrillScreen(series))

    def _may_pass_on(self) -> bool:
        if self._top.shows_a_secret:
            self._top.message = _("The club's board stays here until its day is over.")
        return not self._top.shows_a_secret

    async def action_analyse(self) -> None:
        cursor = self._top.query_one(Field).view.cursor

        async def analyse(diagram: Diagram) -> None:
            await self.action_analysis_board(LoadedPosition(diagram))
            if isinstance(board := self._top, CursorScreen) and cursor is not None:
                board.point_at(cursor)

        if self._may_pass_on():
            await self._top.with_position(analyse)

    async def action_analysis_board(self, content: Content | None = None) -> None:
        """Each of the board's screens takes the place of the last, so that one Escape leaves."""
        from fiorito.ui.analysis_board.opening import screen_for

        if self._top.scope & ANALYSIS:
            self.close(self._top, None)
            await self.finish_closing()
        known = content.game if isinstance(content, Replay) else content
        if board := getattr(known, "board", None):
            self._controller.player.history.note_seen(board)
        await self.open(screen_for(self._controller.player, content), self._other_mode)

    async def _other_mode(self, _asked: bool) -> None:
        await self.action_analysis_board()

    async def action_load(self, text: str = "") -> None:
        from fiorito.ui.sharing.load import LoadDialog

        await self.open(LoadDialog(text), self._loaded)

    async def take_file(self, name: str, file: IO[bytes]) -> None:
        """Opens a file that a browser has sent, whichever screen is on show."""
        from fiorito.ui.sharing import upload

        if self._top.scope == Scope.LOAD:
            self.close(self._top, None)
            await self.finish_closing()
        if not self._top.check_action("load", ()):
            self.back_to_game()
            await self.finish_closing()
        await upload.take(self._app, name, file, self._loaded)
        self._app.redraw()

    async def load_code(self, text: str) -> None:
        """Opens a code that came with the player, as in a link."""
        from fiorito.formats.recognise import read_code

        game = self._controller.game
        try:
            if (found := read_code(text)) is None:
                raise FioritoError(_("That link holds no board: its code is not one that we know."))
        except FioritoError as error:
            self._controller.player.remarks.append(str(error))
        else:
            # A reload must not restart the same board.
            if is_position(found) or found.board != game.board or game.over:
                await self._loaded(found, Cost.GIVES_UP_FOR_LINK)
        self._app.redraw()

    async def _loaded(self, found: Content, cost: Cost = Cost.GIVES_UP) -> None:
        if is_position(found) or self._top.scope & ANALYSIS:
            await self.action_analysis_board(found)
        elif isinstance(found, Replay):
            await self.review(found, from_file=True)
        else:
            level, player = as_level(found), self._controller.player
            asked = self._controller.start(player.settings.applied_to(level.setup))
            asked = asked and asked._replace(cost=cost)
            await self._app.confirm(asked, lambda: player.remarks.append(level.remark))

    async def action_copy(self) -> None:
        from fiorito.ui.sharing.copy import CopyDialog

        link_base = self._controller.player.link_base
        if self._may_pass_on():
            await self._top.with_game(lambda game: self.open(CopyDialog.of_board(game, link_base)))

    async def action_share(self) -> None:
        from fiorito.ui.sharing.copy import CopyDialog

        if text := self._top.text_to_share():
            await self.open(CopyDialog(_("Share your result"), text))

    async def action_export(self) -> None:
        from fiorito.ui.sharing.export import ExportDialog

        if self._may_pass_on():
            await self._top.with_game(lambda replay: self.open(ExportDialog(replay)))
