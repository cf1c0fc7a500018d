"""The screen on which a puzzle is solved."""

from functools import partial
from typing import Any

from textual.content import Content
from textual.geometry import Size as ScreenSize

from fiorito import wording
from fiorito.controller.player import Player
from fiorito.controller.puzzles import choosing
from fiorito.controller.puzzles.choosing import IN_A_CHAPTER, Chosen, Wish
from fiorito.controller.puzzles.solving import Solving
from fiorito.controller.requests import Intent
from fiorito.game.errors import FioritoError
from fiorito.game.level import GRADES
from fiorito.game.position import FLAG, Position
from fiorito.game.puzzle import Endless, left_to_open
from fiorito.game.shape import Cell
from fiorito.game.shapes import ABOUT
from fiorito.language import N_, _
from fiorito.storage import run_memory
from fiorito.storage.bookmark import Screens
from fiorito.storage.host.results import PUZZLE
from fiorito.ui.actions import Scope
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.field.arrangement import Needs
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.view import FieldView, Marks
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.dialog import Question
from fiorito.ui.parts.notice import naming
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.parts.status_bar import Status
from fiorito.ui.parts.waiting import wait_for
from fiorito.ui.puzzles.layout import Layout
from fiorito.ui.sharing.copy import CopyDialog
from fiorito.wording import puzzles
from fiorito.wording.pages import Page

_CLOCK = "puzzle-clock"
_WORD_ROWS_KEPT = 5
_SECONDS_A_TICK = 0.25
_NARROWEST_CELL = ScreenSize(3, 1)
_WHILE_UNSOLVED = ("open", "flag", "flag_mode", "hint", "pencil", "pencil_safe", "pencil_mine")


async def find(screen: BaseScreen[Any], wish: Wish, then: Then) -> None:
    async def take(chosen: Chosen | FioritoError) -> None:
        if isinstance(chosen, FioritoError):
            screen.message = str(chosen)
        else:
            await run(then, chosen)

    await wait_for(screen.app, _("Dealing a puzzle"), choosing.finder(screen.player, wish), take)


class PuzzleScreen(CursorScreen[None]):
    SCOPES = Scope.PUZZLE

    def __init__(self, player: Player, chosen: Chosen) -> None:
        super().__init__()
        self.hint = HintPages(Background(self), self.turn_to_page)
        self._asking_the_club = Background(self)
        self.pointing = Pointing(0)
        self._begin(player, chosen)
        self._shows_clock = bool(run_memory.claim(player.history.database, _CLOCK, bool))
        self._in_pencil = player.bookmark.left.pop("pencil", "") == self.solving.state.code

    def _begin(self, player: Player, chosen: Chosen) -> None:
        self.solving, self.layout_of = Solving(player, chosen), Layout(chosen.puzzle)
        codes, code = list(choosing.path()), self.solving.state.code
        self._on_path = codes.index(code) if code in codes else None
        self._drawn: tuple[object, Position, Marks] | None = None
        self._place, self._left_at_first = "", max(left_to_open(chosen.puzzle.position()), 1)
        self._asking_the_club.cancel()
        centre = self.layout_of.places[chosen.puzzle.size.centre]
        self.pointing = Pointing(centre, flag_mode=self.pointing.flag_mode)
        self.reveal(centre)

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_TICK, lambda: self.status_bar.show(self.status()))

    def on_screen_suspend(self) -> None:
        self.solving.pause()

    def on_screen_resume(self) -> None:
        self.solving.go_on()

    def bookmark(self) -> Screens:
        code = self.solving.state.code
        return {"puzzle": code, "pencil": code * self._in_pencil}

    @property
    def needs_a_look(self) -> bool:
        return bool(self.solving.left)

    @property
    def cell_sizes(self) -> tuple[ScreenSize, ...]:
        """A count needs room for its sign and its number."""
        wide = (size for size in super().cell_sizes if size.width >= _NARROWEST_CELL.width)
        return tuple(wide) or (_NARROWEST_CELL,)

    def _laid(self) -> tuple[Position, Marks]:
        solving, theme = self.solving, self.app.look
        hint = self.hint.marks(theme)
        state = solving.state.marks, solving.state.code, hint, theme
        if not self._drawn or self._drawn[0] != state:
            marks = self.layout_of.marks(solving.position, solving.pencilled, hint, theme)
            self._drawn = state, self.layout_of.position(solving.position), marks.get
        return self._drawn[1:]

    @property
    def position(self) -> Position:
        return self._laid()[0]

    @property
    def _pointed_at(self) -> Cell:
        return self.layout_of.clues[self.pointing.attention]

    def follow_state(self) -> None:
        self.hint.follow(self.solving.position)
        self.footer.labels = {"pencil": N_("Pencil off")} if self._in_pencil else {}

    def view(self) -> FieldView:
        (position, marks), pointing = self._laid(), self.pointing
        if not self.solving.left:
            return FieldView(position, (marks,))
        lit = self.layout_of.lit_by(self.solving.position, pointing.attention)
        touches = pointing.cursor, pointing.pointer, pointing.pressed & {pointing.pointer}
        view = FieldView(position, (marks,), *touches, flag_mode=pointing.flag_mode)
        return view if self.hint.page else view._replace(lit=lit)

    def status(self) -> Status:
        solving, position = self.solving, self.solving.position
        name = _("Puzzle") if self._on_path is None else _("Puzzle") + f" {self._on_path + 1}"
        parts = [name, solving.state.day, _(GRADES[solving.grade])]
        parts += [
            wording.shape_tag(position.size),
            _("pencil") * self._in_pencil,
            _("flag mode") * self.pointing.flag_mode,
        ]
        return Status(
            " · ".join(filter(None, parts)),
            _("Not saving") * bool(self.player.saving_trouble),
            (position.mines - position.faces.count(FLAG)) * bool(solving.left),
            1 - solving.left / self._left_at_first,
            solving.clock.ms // 1000 * 1000 if self._shows_clock else None,
        )

    def needs(self, word_rows: int) -> Needs:
        return Needs(max(word_rows, _WORD_ROWS_KEPT))

    def words(self) -> str | Content:
        solving, state = self.solving, self.solving.state
        if not solving.left:
            said = _("Solved, with {tally}.").format(tally=puzzles.tally(state))
            if self._on_path == len(choosing.path()) - 1:
                said += " " + _("That was the last of the path. Endless puzzles follow.")
            onward = naming(_("Press {key} for the next."), self.name_for("next_puzzle"))
            lines = Content.styled(said, "bold"), Content(self._place), onward
            return Content("\n").join(filter(None, lines))
        if self.hint.begun:
            return self.hint.words(self.app.look, self.name_for("hint"))
        tally = puzzles.tally(state).capitalize() + "." if state.slips or state.hints else ""
        return "\n".join(filter(None, [self._about(), tally]))

    def _about(self) -> str:
        if count := self.solving.position.count_at(self._pointed_at):
            return puzzles.about(count)
        if self._in_pencil:
            return _("In pencil, opening and flagging only leave marks, to try a supposition.")
        ideas = list(puzzles.CHAPTERS.values())
        shape = ABOUT.get(self.solving.puzzle.size.kind, "")
        idea = ideas[0 if self._on_path is None else self._on_path // IN_A_CHAPTER]
        counts = N_("Point at a count to see what it says.")
        counts *= self._on_path is None and bool(self.solving.puzzle.counts)
        return " ".join(_(text) for text in (idea, shape or counts) if text)

    def offers(self, action: str) -> bool:
        match action:
            case "hint_back":
                return self.hint.index > 0
            case "rub_out":
                return bool(self.solving.pencilled)
            case "share" | "solve_again":
                return not self.solving.left
            case "previous_puzzle":
                return bool(self._on_path)
        return bool(self.solving.left) or action not in _WHILE_UNSOLVED

    def has_button(self, action: str) -> bool:
        return not self.solving.left if action == "next_puzzle" else self.offers(action)

    async def perform(self, action: str) -> bool:
        return not self.offers(action) or await super().perform(action)

    def turn_to_page(self, page: Page) -> None:
        if page.look_at is not None:
            super().turn_to_page(page._replace(look_at=self.layout_of.places[page.look_at]))

    async def intend(self, intent: Intent, cell: Cell) -> None:
        solving, clue = self.solving, self.layout_of.clues[cell]
        if not solving.left:
            return
        if self._in_pencil and intent != Intent.CHORD:
            solving.pencil(clue, as_mine=intent == Intent.FLAG)
        elif not solving.play(intent, clue):
            message = _("That is not proven, so it is turned back. You have made {slips}.")
            self.message = message.format(slips=puzzles.slips(solving.state.slips))
        elif not solving.left and solving.state.club_board and self.player.visitor:
            day, started = solving.state.day, solving.state.started
            ask = partial(self.player.visitor.place_in, PUZZLE, day, started)
            self._asking_the_club.start(lambda _budget: ask(), partial(setattr, self, "_place"))

    def action_pencil(self) -> None:
        self._in_pencil = not self._in_pencil

    def action_pencil_safe(self) -> None:
        self.solving.pencil(self.layout_of.clues[self.pointing.cursor], as_mine=False)

    def action_pencil_mine(self) -> None:
        self.solving.pencil(self.layout_of.clues[self.pointing.cursor], as_mine=True)

    def action_rub_out(self) -> None:
        self.solving.rub_out()
        self._in_pencil = False

    async def action_hint(self) -> None:
        if self.hint.begun:
            self.hint.turn(1)
        elif self.solving.counts_in_the_club:
            text = _("With a hint, this puzzle will not count in the club.")
            question = Question(_("Take a hint?"), text, N_("Hint"))
            await self.app.open_screen(question, self._begin_hint)
        else:
            self._begin_hint()

    def action_close(self) -> None:
        if self.hint.begun:
            self.hint.drop()
        else:
            super().action_close()

    def _begin_hint(self, _yes: bool = True) -> None:
        solving, near = self.solving, self._pointed_at
        near = near if near >= 0 else solving.puzzle.size.centre
        solving.note_hint()
        self.hint.prepare(solving.position, partial(solving.hint, solving.position, near))

    def action_hint_back(self) -> None:
        self.hint.turn(-1)

    def action_puzzle_clock(self) -> None:
        self._shows_clock = not self._shows_clock
        run_memory.store(self.player.history.database, _CLOCK, self._shows_clock, is_work=False)

    def action_solve_again(self) -> None:
        self._place = ""
        self.solving.start_again()

    async def action_next_puzzle(self, step: int = 1) -> None:
        path, solving = list(choosing.path().values()), self.solving
        wish: Wish = Endless(solving.grade, solving.puzzle.size.kind)
        if self._on_path is not None and self._on_path + step < len(path):
            wish = path[self._on_path + step]

        def begin(chosen: Chosen) -> None:
            solving.pause()
            self.hint.drop()
            self._begin(self.player, chosen)

        await find(self, wish, begin)

    async def action_previous_puzzle(self) -> None:
        await self.action_next_puzzle(-1)

    async def action_copy_puzzle(self) -> None:
        if self.solving.is_secret:
            self.message = _("The club's board stays here until its day is over.")
        else:
            dialog = CopyDialog.of_code(self.solving.state.code, self.player.link_base)
            await self.app.open_screen(dialog)

    def text_to_share(self) -> str:
        solving = self.solving
        return puzzles.line_to_share(
            solving.first or solving.state, solving.grade, self._shows_clock
        )
