"""The list of puzzles: the one in hand, the day's, the path, and endless ones."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from fiorito.controller.puzzles import choosing
from fiorito.controller.puzzles.choosing import IN_A_CHAPTER, Wish
from fiorito.game.daily import today
from fiorito.game.level import GRADES
from fiorito.game.puzzle import Endless
from fiorito.game.shapes import KINDS
from fiorito.language import _
from fiorito.storage import puzzles
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import Scope
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.dialog import DIALOG_CSS, ListDialog, finger_high
from fiorito.wording.puzzles import CHAPTERS, how_a_puzzle_went

_NAME_WIDTH = 22


class PuzzlesScreen(ListDialog[None]):
    SCOPES = Scope.PUZZLES
    CSS_PATH = [DIALOG_CSS, "puzzles.tcss"]

    def __init__(self, open_puzzle: Then) -> None:
        super().__init__()
        self._open_puzzle, self._kind = open_puzzle, "square"
        self._wishes: list[Wish | None] = []
        self._note = Static(id="verdict")
        self._shown: object = None

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="puzzles", classes="card", can_focus=False) as card:
            card.border_title = _("Puzzles")
            yield from (self.list, self._note)
        yield self.footer

    def on_screen_resume(self) -> None:
        self.redraw()

    def bookmark(self) -> Screens:
        return {"puzzles": True}

    def draw(self) -> None:
        now = self.app.screen is self and (self._kind, self.message)
        before, self._shown = self._shown, now
        if not now or now == before:
            return
        player, chosen = self.player, self.list.highlighted if before else None
        self._wishes = []
        self.list.clear_options()
        if in_hand := choosing.unfinished(player):
            self._add(in_hand, _("Go on"), Content(_("where you left off")))
        of_day = puzzles.of_days(player.history.database, today(), today(), player.is_member)
        self._add(today(), _("Today's puzzle"), Content(how_a_puzzle_went(of_day)))
        self._add(None, _("The path"))
        onward = self._add_path()
        self._add(None, _("Endless"), Content(f"‹ {_(KINDS[self._kind])} ›"))
        for grade, name in GRADES.items():
            self._add(Endless(grade, self._kind), _(name).capitalize())
        self.list.highlighted = (0 if in_hand else onward) if chosen is None else chosen
        about = _("Logic alone finishes each of these, and a hint explains any step.")
        self._note.update(Content(self.message or about))

    def _add_path(self) -> int:
        """Each chapter opens at its first unsolved puzzle. Returns the row to go on from."""
        path, solved = list(choosing.path().values()), choosing.solved_on_path(self.player)
        signs = {True: (f"{self.app.look.glyphs['mine']} ", "bold"), False: ("· ", "")}
        first_row = len(self._wishes)
        for start, name in zip(range(0, len(path), IN_A_CHAPTER), CHAPTERS, strict=True):
            done = solved[start : start + IN_A_CHAPTER]
            onward = path[start + [*done, False].index(False) % IN_A_CHAPTER]
            self._add(onward, _(name), Content.assemble(*map(signs.__getitem__, done)))
        return first_row + solved.index(False) // IN_A_CHAPTER if False in solved else 0

    def _add(self, wish: Wish | None, name: str, how: Content | None = None) -> None:
        """A row with no wish is a heading."""
        self._wishes.append(wish)
        line = Content.styled(f" {name:{_NAME_WIDTH}}", "bold $primary" * (wish is None)) + (
            how or ""
        )
        shown = Content("\n") + line if wish is None else finger_high(self, line)
        self.list.add_option(Option(shown, disabled=wish is None))

    def action_next_shape(self, step: int = 1) -> None:
        kinds = list(KINDS)
        self._kind = kinds[(kinds.index(self._kind) + step) % len(kinds)]
        if not isinstance(self._wishes[self.list.highlighted or 0], Endless):
            self.list.highlighted = len(self._wishes) - len(GRADES)

    def action_previous_shape(self) -> None:
        self.action_next_shape(-1)

    async def start(self, row: int) -> None:
        await run(self._open_puzzle, self._wishes[row])
