"""The game in hand, and every request that changes it."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

from fiorito.controller.player import Player
from fiorito.controller.requests import Confirmation, Cost, Intent, actions_for
from fiorito.game import dealing
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game, State
from fiorito.game.live_game import LiveGame
from fiorito.game.move import Action
from fiorito.game.rules import PLAYING_RULES, Guesses
from fiorito.game.setup import Origin, Setup
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.autosave import Unopened
from fiorito.storage.history import Saved

if TYPE_CHECKING:
    from fiorito.analysis.referee import Referee

StartingGame: TypeAlias = Setup | Saved | Unopened
"""A game to begin the program with."""


class Change(Enum):
    """What the controller tells its listeners."""

    GAME = auto()
    """Another game is in hand."""
    MOVE = auto()
    """A move was played or taken back, and the game goes on."""
    END = auto()
    """A move has won or lost the game."""
    PAUSE = auto()
    """The game was paused, or goes on again."""
    SETTINGS = auto()
    SAVING = auto()
    """Saving has begun to fail, or works again."""


class Controller:
    """Deals, plays and saves the game in hand, and guards it against a slip.

    A request returns None when it is done, or a Confirmation if it would cost the player a game.
    Every change is stored first, and then told to the `listeners`.
    """

    live: LiveGame
    won_by_forgiven_guess = False
    """A remark would hide the result, so the result itself tells of a last, forgiven guess."""
    _keeps_rules = False
    """New games follow the settings, unless the command line chose other rules for this run."""
    _kept_guesses = Guesses.CHANCE
    """A retry plays by chance, so the games after it cannot take this rule from it."""

    def __init__(self, player: Player, first: StartingGame) -> None:
        self.player = player
        self.is_newcomer = not player.history.has_played()
        self.listeners: list[Callable[[Change], object]] = []
        self._paused_while_away = False
        self._ms_at_last_input = self._second_stored = 0
        if isinstance(first, Saved):
            self.resume(first)
        elif isinstance(first, Unopened):
            self._begin(*first)
        else:
            self._begin(first)
            self._keeps_rules = not (first.day or first.origin == Origin.LAYOUT)
            self._kept_guesses = first.rules.guesses

    @property
    def game(self) -> Game:
        return self.live.game

    @property
    def setup(self) -> Setup:
        return self.live.setup

    @property
    def next_setup(self) -> Setup:
        """A new game would be this one, whose rules may have changed since the game in hand."""
        fresh = self.setup.fresh().with_guesses(self._kept_guesses)
        return fresh if self._keeps_rules else self.player.settings.applied_to(fresh)

    def guarded(self, cost: Cost | None, change: Callable[[], None]) -> Confirmation | None:
        if cost and cost.needs_confirming(self.player.settings):
            return Confirmation(cost, change)
        change()
        return None

    def replacing(self, change: Callable[[], None]) -> Confirmation | None:
        """Guards a change that puts another game in hand."""
        return self.guarded(Cost.GIVES_UP if self.live.under_way else None, change)

    def start(self, setup: Setup, game: Game | None = None) -> Confirmation | None:
        """Starts a new game, or one that carries on from the moves of another."""
        return self.replacing(lambda: self._begin(setup, game))

    def new_game(self) -> Confirmation | None:
        return self.replacing(self.discard)

    def retry(self) -> Confirmation | None:
        setup, game = self.setup.again(self.game), self.game
        return self.replacing(lambda: self._begin(setup, game.as_given(), keep_rules=True))

    def choose_level(self, setup: Setup) -> Confirmation | None:
        """Starts a game, and keeps the rules that were chosen with it for later ones."""
        choices = setup.rule_values
        if setup.day or setup.board:  # It was not dealt by the player's choices.
            choices = {name: choices[name] for name in PLAYING_RULES}
        if setup.board or setup.level.no_guess:
            del choices["guesses"]

        def choose() -> None:
            self.player.settings_file.change(**choices)
            self._begin(setup)
            self._changed(Change.SETTINGS)

        return self.replacing(choose)

    def resume(self, saved: Saved) -> None:
        """Takes up a stored game, paused if it is unfinished."""
        self._keeps_rules = False
        self.player.autosave.leave(for_id=saved.id)
        live = LiveGame(saved.setup, self.player.clock, saved.game)
        live.clock.stop(saved.time_ms)
        live.was_paused = saved.paused
        if live.never_stops and live.under_way:
            live.clock.stop(max(saved.time_ms, self.player.history.ms_since_start(saved.id)))
            live.clock.start()
        live.pause()
        self.player.just_resumed = live.paused
        self._take(live, saved.id)

    def discard(self) -> None:
        """Puts a fresh game in the place of this one, with no confirmation."""
        self._begin(self.next_setup, keep_rules=True)

    def _begin(self, setup: Setup, game: Game | None = None, keep_rules: bool = False) -> None:
        self._keeps_rules &= keep_rules
        self.player.autosave.leave()
        if setup.origin == Origin.DAILY and self.player.history.has_tried(setup):
            setup = replace(setup, origin=Origin.RETRY)
        self._take(LiveGame(setup, self.player.clock, game))

    def _take(self, live: LiveGame, id: int | None = None) -> None:
        self.live, self._paused_while_away = live, False
        self._referee: Referee | None = None
        self.note_input()
        self.player.autosave.follow(live, id)
        self.player.history.remember_level(live.setup)
        self._dump()
        self._changed(Change.GAME)

    def play(self, intent: Intent, cell: Cell, by_coach: bool = False) -> Cell | None:
        """Makes the move, unless a board that needs no guess must first be dealt.

        That can be slow, so then it returns the cell to deal around, for `open_first`.
        """
        for action in actions_for(intent, self.game, cell):
            if action == Action.OPEN and self.game.board is None:
                return self._open_undealt(cell)
            self._act(action, cell, by_coach)
        return None

    def _open_undealt(self, asked: Cell) -> Cell | None:
        setup = self.setup
        cell = asked if setup.first is None else setup.first
        if self.game.position.is_flagged(cell):
            self._act(Action.OPEN, cell)
            if cell != asked:
                self._tell(_("Today's board begins at the marked cell: take its flag off first."))
            return None
        if cell != asked:
            self._tell(_("Today's board begins at the same cell for everyone, so that one opened."))
        if setup.level.no_guess:
            return cell
        self.open_first(dealing.deal(setup.level, cell, setup.seed), cell)
        return None

    def open_first(self, board: Board, cell: Cell) -> None:
        self.game.board = board
        self._dump()
        self._act(Action.OPEN, cell)

    def settle_for_ordinary_board(self, cell: Cell) -> None:
        """Where no board that needs no guess was found, deals any board around the same cell."""
        setup = self.setup if self.setup.origin == Origin.SEED else self.setup.fresh()
        setup = replace(setup, level=setup.level.ordinary())
        self._begin(setup, Game.replayed(setup.level, setup.rules, None, self.game.moves))
        self._keeps_rules = True
        self.play(Intent.OPEN, cell)

    def _dump(self) -> None:
        if self.player.dump_to and self.game.board:
            from fiorito.formats.grids import reading

            try:
                files.save(self.player.dump_to, reading.write(self.game.board).encode())
                self.live.act(Action.DUMP)
            except FioritoError as error:
                self._tell(str(error))

    def assist(self, action: Action) -> Confirmation | None:
        """Logs an undo, a hint, the odds or a look at the board. Each makes the game assisted."""
        game = self.game
        if game.state == State.READY:
            # Before the first open there is nothing to help with, so a flag is just taken back.
            if action == Action.UNDO and game.undoable:
                last = max(at for at, move in enumerate(game.moves) if move is game.undoable)
                self.live.game = game.until(last)
                self._changed(Change.MOVE)
            return None
        spoils = self.live.under_way and not game.assisted and game.accepts(action)
        return self.guarded(Cost.ASSISTS if spoils else None, lambda: self._act(action))

    def hand_to_coach(self) -> Confirmation | None:
        """The game counts as assisted. If the coach makes its first open too, it is practice."""

        def hand_over() -> None:
            if self.game.state == State.READY and not self.setup.practice:
                self.live.setup = replace(self.setup, origin=Origin.RETRY)
            self._act(Action.HINT)

        return self.guarded(None if self.game.assisted else Cost.HANDS_TO_COACH, hand_over)

    def _act(self, action: Action, cell: Cell | None = None, by_coach: bool = False) -> None:
        if self.game.accepts(action):
            moves_mines = self.setup.rules.guesses.moves_mines
            told = self._settle_guess(action, cell) if moves_mines and cell is not None else ""
            self.live.act(action, cell)
            self.won_by_forgiven_guess = bool(told) and self.game.over
            if told and not self.game.over:
                self._tell(told)
            if by_coach and self.game.fatal and self.game.losses == 1:
                self.live.setup = replace(self.setup, coach_lost=True)
            self._changed(Change.END if self.game.over else Change.MOVE)

    def _settle_guess(self, action: Action, cell: Cell) -> str:
        """Moves mines if the rule asks for it. Returns a sentence if the guess is forgiven."""
        from fiorito.analysis.referee import Referee
        from fiorito.wording.verdicts import forgiven

        game = self.game
        cells = game.targets(action, cell) if action in (Action.OPEN, Action.CHORD) else []
        if cells and game.first_cell is not None:
            self._referee = self._referee or Referee(self.setup.rules.guesses, self.setup.seed)
            ruling = self._referee.rule(game, cells)
            if ruling.board is not game.board:
                game.board = ruling.board
                self._dump()
            if ruling.forgiven and game.opened:
                return forgiven(ruling.verdict)
        return ""

    def pause(self) -> None:
        self._paused_while_away = False
        self.live.pause()
        self._changed(Change.PAUSE)

    def carry_on(self) -> None:
        self._paused_while_away = False
        self.live.resume()
        self._changed(Change.PAUSE)

    def step_away(self) -> None:
        """Stops the clock while another screen hides the game."""
        if not self.live.paused:
            self.pause()
            self._paused_while_away = True

    def come_back(self) -> None:
        if self._paused_while_away:
            self.carry_on()

    def change_settings(self, **values: Any) -> None:
        """New rules wait for the next game, unless this one has no board yet."""
        if values.get("grade"):
            values["no_guess"] = True
        elif values.get("no_guess") is False:
            values["grade"] = None
        before = self.player.settings.applied_to(self.setup.fresh())
        self.player.settings_file.change(**values)
        settings, language = self.player.settings, self.player.language
        language.chosen = values.get("language", language.chosen)
        if settings.applied_to(self.setup.fresh()) != before:
            if self.game.board is None:
                setup = settings.applied_to(self.setup)
                flags = Game.replayed(setup.level, setup.rules, None, self.game.moves)
                self._begin(setup, flags if setup.rules == self.setup.rules else None)
            else:
                self._keeps_rules = False
                self._tell(_("The new rules apply from the next game."))
        self._changed(Change.SETTINGS)

    def note_input(self) -> None:
        self._ms_at_last_input = self.live.clock.ms

    def pause_at(self, ms: int) -> None:
        """Pauses a game whose player left at that time, and takes the rest off its clock."""
        if self.live.clock.running and not self.live.paused:
            self.live.pause_at(ms)
            self.pause()

    def tick(self) -> None:
        """Stores the clock once a second, and whatever could not be stored before."""
        ms, idle_seconds = self.live.clock.ms, self.player.idle_seconds
        if idle_seconds and ms - self._ms_at_last_input > 1000 * idle_seconds:
            self.pause_at(self._ms_at_last_input)
        trouble = self.player.saving_trouble
        if trouble or self.player.autosave.behind or ms // 1000 != self._second_stored:
            self._second_stored = ms // 1000
            self.player.autosave.save()
        if trouble != self.player.saving_trouble:
            self._changed(Change.SAVING)
        if not self.live.clock.running:
            self.player.history.database.settle()

    def close(self) -> str:
        """Stores the time played. Returns a sentence if anything is left unstored."""
        autosave, database = self.player.autosave, self.player.history.database
        self.player.clock.stop()
        autosave.save()
        trouble = database.trouble if autosave.behind or database.would_lose_work else ""
        database.close()
        return trouble and _("Your latest moves were not saved. {reason}").format(reason=trouble)

    def _tell(self, remark: str) -> None:
        self.player.remarks.append(remark)

    def _changed(self, change: Change) -> None:
        self.is_newcomer &= change != Change.END
        self.player.autosave.save()  # This comes first, so that no move that was seen is lost.
        if self.player.visitor and change in (Change.END, Change.GAME):
            self.player.visitor.note_result()
        for listener in self.listeners:
            listener(change)
