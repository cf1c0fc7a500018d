from typing import ClassVar

from textual.app import ComposeResult

from fiorito import wording
from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.move import Action, Move
from fiorito.game.position import Position
from fiorito.game.puzzle import Puzzle
from fiorito.game.size import Cell
from fiorito.language import N_, _
from fiorito.ui.coach.pages import Page, explanation
from fiorito.ui.field.mouse import Intent
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.parts.background import Thinking
from fiorito.ui.parts.footer import KeyBar, Offer

_OFFERS = (
    Offer("move", N_("Move"), 5),
    Offer("open", N_("Open"), 3),
    Offer("flag", N_("Flag"), 2, clicked="flag_mode"),
    Offer("hint", N_("Hint"), 1),
    Offer("new", N_("Next")),
    Offer("undo", N_("Back"), 4),
    Offer("close", N_("Close")),
)


class PuzzleScreen(FieldScreen[None]):
    """Puzzles in a row. Only proven moves are played; any other is explained instead."""

    CSS_PATH = "../review/review.tcss"
    AFTER_THE_LAST: ClassVar[str]

    def __init__(self) -> None:
        super().__init__(rows_for_messages=0)
        self.puzzles: list[Puzzle] = []
        self.index = 0
        self._checking = Thinking(self)
        self._flag_mode = False

    def compose(self) -> ComposeResult:
        yield from (self.status, self.stage, self.notice, KeyBar(*_OFFERS))

    @property
    def puzzle(self) -> Puzzle | None:
        return self.puzzles[self.index] if self.index < len(self.puzzles) else None

    def turn_to(self, index: int) -> None:
        self._checking.cancel()
        self.index = index
        if puzzle := self.puzzle:
            whole = puzzle.game
            self.game = whole.until(len(whole.moves))
            self.field.position = self.game.position
            self.coach.hint.drop()
            self.stage.arrange_field()
            last = None if puzzle.to_open or puzzle.to_flag else whole.moves[-1].cell
            self.point_at(whole.level.size.centre if last is None else last)
        self.show()

    def farewell(self) -> str:
        return _(self.AFTER_THE_LAST)

    def say(self, text: str) -> None:
        self.show()

    def show(self) -> None:
        puzzle = self.puzzle
        self.field.display = self.status.query_one("#left").display = bool(puzzle)
        self.query_one(KeyBar).offers = _OFFERS if puzzle else _OFFERS[-2 if self.index else -1 :]
        if not puzzle:
            self.status.heading.detail, self.notice.text = "", self.farewell()
            return
        self.field.position = self.game.position
        self.field.overlay = self.coaching(self.field.position)
        self.status.show(puzzle.title, [_("flag mode")] * self._flag_mode, self.game)
        self.status.heading.alert = ""
        done = _("Well done! Press {key} for the next.")
        if puzzle.solved_by(self.game):
            self.notice.text = done.format(key=wording.key_label(self.player.keys, "new"))
        else:
            self.notice.text = self.coach.words or puzzle.text

    async def click(self, intent: Intent, cell: Cell) -> None:
        flagging = self._flag_mode and intent == Intent.OPEN and self.field.position.can_open(cell)
        await super().click(Intent.FLAG if flagging else intent, cell)

    async def intend(self, intent: Intent, cell: Cell) -> None:
        puzzle, position = self.puzzle, self.field.position
        if not puzzle or puzzle.solved_by(self.game):
            return
        if intent in (Intent.FLAG, Intent.UNFLAG):
            action = Action.FLAG_AROUND if position.is_open(cell) else Action.FLAG
        else:
            action = Action.CHORD if position.is_open(cell) else Action.OPEN
        cells = self.game.targets(Action.OPEN if action == Action.FLAG else action, cell)
        flagging = action in (Action.FLAG, Action.FLAG_AROUND)

        def answer(objection: list[Page]) -> None:
            if objection:
                self.coach.hint.show(position, objection)
            else:
                self.game.play(Move(self.game.time_ms, action, cell))
                self.show()

        if puzzle.by_chord and action == Action.OPEN:
            answer([Page(_("This time, open the number itself."))])
        else:
            self._checking.ask(lambda budget: _objection(position, cells, flagging, budget), answer)

    def action_hint(self) -> None:
        if self.puzzle and not self.puzzle.solved_by(self.game):
            self.coach.hint.next(self.game.position, self.field.cursor or 0)

    def action_new(self) -> None:
        if self.puzzle:  # Never closes: one press too many would reach the game behind.
            self.turn_to(self.index + 1)

    def action_undo(self) -> None:
        self.turn_to(max(self.index - 1, 0))

    def action_retry(self) -> None:
        self.turn_to(self.index)

    def action_flag_mode(self) -> None:
        self._flag_mode = not self._flag_mode
        self.show()

    def action_close(self) -> None:
        self.answer(None)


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
        opening = message.format(risk=wording.chance(max(map(analysis.risk, unproven))))
    if not (wanted := wanted or right):
        return [Page(opening)]
    first, *rest = explanation(explain(analysis, wanted, unproven[0], budget))
    return [first._replace(text=f"{opening} {first.text}"), *rest]
