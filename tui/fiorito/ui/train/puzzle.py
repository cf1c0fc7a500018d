from typing import ClassVar, Protocol

from textual.content import Content

from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import analyse
from fiorito.controller.intent import Intent, actions_for
from fiorito.game.move import Action, Move
from fiorito.game.position import Position
from fiorito.game.puzzle import Puzzle
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.ui.actions import Place
from fiorito.ui.coach.coach import Coach
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.status_bar import Status
from fiorito.wording import chance
from fiorito.wording.pages import Page
from fiorito.wording.reasons import explanation


class Puzzles(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Puzzle: ...


class PuzzleScreen(CursorScreen[None]):
    """Puzzles in a row. Only proven moves are played, and any other is explained instead."""

    PLACES = Place.PUZZLE
    CSS_PATH = "train.tcss"
    AFTER_THE_LAST: ClassVar[str]

    def __init__(self) -> None:
        super().__init__()
        self.puzzles: Puzzles = []
        self.puzzle: Puzzle | None = None
        self.index = 0
        self.pointing = Pointing(0)
        self._checking = Background(self)
        self._coach = Coach(self, self.turn_to_page)

    @property
    def position(self) -> Position:
        return self.game.position if self.puzzle else self.field.position

    def turn_to(self, index: int) -> None:
        self._checking.cancel()
        self._coach.hint.drop()
        self.index = index
        self.puzzle = self.puzzles[index] if index < len(self.puzzles) else None
        if puzzle := self.puzzle:
            whole = puzzle.game
            self.game = whole.until(len(whole.moves))
            last = None if puzzle.to_open or puzzle.to_flag else whole.moves[-1].cell
            self.pointing = Pointing(whole.level.size.centre if last is None else last)
            self.reveal(self.pointing.cursor)

    def last_words(self) -> str:
        return _(self.AFTER_THE_LAST)

    def offers(self, action: str) -> bool:
        if action == "hint_back":
            return self._coach.hint.index > 0
        leads_somewhere = action == "close" or (action == "previous_puzzle" and self.index > 0)
        return bool(self.puzzle) or leads_somewhere

    def follow_state(self) -> None:
        self._coach.follow(self.position if self.puzzle else None)

    def view(self) -> FieldView | None:
        if not self.puzzle:
            return None
        pointing, position = self.pointing, self.position
        marks = self._coach.marks
        return FieldView(position, marks, pointing.cursor, pointing.pointer, pointing.pressed)

    def status(self) -> Status:
        if not self.puzzle:
            return Status("")
        title = " · ".join([self.puzzle.title, *[_("flag mode")] * self.pointing.flag_mode])
        return Status(title, mines_left=self.game.mines_left)

    def words(self) -> str | Content:
        if not self.puzzle:
            return self.last_words()
        if self.puzzle.solved_by(self.game):
            return _("Well done! Press {key} for the next.").format(key=self.key_for("new"))
        return self._coach.words or self.puzzle.text

    async def intend(self, intent: Intent, cell: Cell) -> None:
        puzzle, position = self.puzzle, self.position
        if not puzzle or puzzle.solved_by(self.game):
            return
        action = actions_for(intent, self.game, cell)[0]
        cells = self.game.targets(Action.OPEN if action == Action.FLAG else action, cell)
        flagging = action in (Action.FLAG, Action.FLAG_AROUND)

        def answer(objection: list[Page]) -> None:
            if objection:
                self._coach.hint.show(position, objection)
            else:
                self.game.play(Move(self.game.time_ms, action, cell))

        if puzzle.by_chord and action == Action.OPEN:
            answer([Page((_("This time, open the number itself."),))])
        else:
            self._checking.ask(lambda budget: _objection(position, cells, flagging, budget), answer)

    def action_hint(self) -> None:
        if self.puzzle and not self.puzzle.solved_by(self.game):
            self._coach.hint.next(self.position, self.pointing.cursor)

    def action_hint_back(self) -> None:
        self._coach.hint.turn(-1)

    def action_next_puzzle(self) -> None:
        if self.puzzle:  # It never closes, or one press too many would reach the game behind.
            self.turn_to(self.index + 1)

    def action_previous_puzzle(self) -> None:
        self.turn_to(max(self.index - 1, 0))

    def action_retry(self) -> None:
        self.turn_to(self.index)


def _objection(position: Position, cells: list[Cell], flagging: bool, budget: Budget) -> list[Page]:
    analysis = analyse(position, budget)
    right, opposite = (
        (analysis.mines, analysis.safe) if flagging else (analysis.safe, analysis.mines)
    )
    if not (unproven := [cell for cell in cells if cell not in right]):
        return []
    wanted = opposite.intersection(unproven)
    if wanted:
        opening = _("No: that cell is safe.") if flagging else _("No: that cell is a flower.")
    else:
        message = _("That would be a guess: the cell hides a flower {risk} of the time.")
        opening = message.format(risk=chance(max(map(analysis.risk, unproven))))
    if not (wanted := wanted or right):
        return [Page((opening,))]
    first, *rest = explanation(explain(analysis, wanted, unproven[0], budget))
    return [first._replace(words=(f"{opening} ", *first.words)), *rest]
