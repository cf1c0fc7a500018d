"""Which screen opens which, and what becomes of its answer.

Each screen is imported as it is opened, to keep start-up short.
"""

from contextlib import suppress
from datetime import date

from fiorito.formats.content import LoadedPosition
from fiorito.game.daily import today
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.game.skill import Skill
from fiorito.language import N_, _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import ANALYSIS, Scope
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.field.widget import Field
from fiorito.ui.loading import Loading
from fiorito.ui.play.screen import PlayScreen
from fiorito.ui.terminal import capabilities, themes


class Navigation(Loading):
    async def go_back(self) -> None:
        """Opens the screens that the last run left open. Any that cannot be read is passed over."""
        left = self._controller.player.bookmark.left
        for name, values in list(left.items()):
            with suppress(FioritoError, ValueError, TypeError, LookupError):
                match name:
                    case "today" | "history" | "practise" | "club" | "puzzles":
                        await self._app.perform(name)
                    case "review" if left["replay"]:
                        await self._review_again(left["replay"], values)
                    case "race":
                        await self._race_again(values)
                    case "puzzle":
                        await self.load_code(values)
                    case "drill":
                        await self._drill_again(values)
                    case "analysis":
                        await (self.load_code(values) if values else self.action_analysis_board())

    async def _review_again(self, replay: str, at: int) -> None:
        from fiorito.formats.replays import own_replay
        from fiorito.ui.review.screen import ReviewScreen

        await self.open(ReviewScreen(own_replay.read(replay), int(at)))

    async def _race_again(self, left: Screens) -> None:
        from fiorito.controller.racing.ghost_race import GhostRace

        if "ghost" in left:
            await self.race(GhostRace.as_left(self._controller.player, left))
        else:
            await self.join_race(f"?{'watch' if left['watches'] else 'race'}={left['code']}")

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
        from fiorito.ui.help.dialog import HelpDialog, ReviewHelp, ScreenHelp

        if self._top.scope == Scope.REVIEW:
            await self.open(ReviewHelp())
        elif self._top.scope & (ANALYSIS | Scope.PUZZLE):
            await self.open(ScreenHelp(self._top.scope))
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

    async def action_puzzles(self) -> None:
        from fiorito.ui.puzzles.menu import PuzzlesScreen

        await self.open(PuzzlesScreen(self.puzzle))

    async def action_puzzle_of_day(self) -> None:
        await self.puzzle(getattr(self._top, "day", None) or today())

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

    async def action_new_race(self) -> None:
        from fiorito.ui.race.starting import NewRaceDialog

        if self._controller.player.visitor:
            await self.open(NewRaceDialog(), self.race)

    async def action_join_race(self) -> None:
        from fiorito.controller.racing.hosted_race import check_code
        from fiorito.ui.parts.save_dialog import SaveDialog
        from fiorito.ui.race.starting import code_in

        def known(typed: str) -> str:
            check_code(self._controller.player, code_in(typed))
            return typed

        prompt = _("Type the race's code, or paste its link.")
        await self.open(SaveDialog(_("Join a race"), prompt, "", known, N_("Join")), self.join_race)

    async def action_race_of_today(self) -> None:
        await self.join_race(getattr(self._top, "chosen_race", ""))

    async def action_race_ghost(self) -> None:
        await self._top.with_game(self.race_ghost)

    async def action_challenge(self) -> None:
        from fiorito.controller.racing.ghost_race import challenge_of
        from fiorito.ui.sharing.copy import CopyDialog

        player = self._controller.player

        async def show(replay: Replay) -> None:
            try:
                challenge = challenge_of(replay, player.visitor.name if player.visitor else "")
                await self.open(CopyDialog.of_challenge(challenge, player.link_base))
            except FioritoError as error:
                self._top.message = str(error)

        if self._top.offers("challenge") and self._may_pass_on():
            await self._top.with_game(show)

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
