"""A position becomes a game of practice, on a layout drawn evenly among those that fit it."""

from dataclasses import replace

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.clues import where
from fiorito.analysis.solver.layouts import Layouts
from fiorito.game.board import Board
from fiorito.game.dealing import Chance
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.position import DIGITS, FLAG
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Origin, Setup
from fiorito.language import _


def game_from(diagram: Diagram, rules: Rules, chance: Chance, budget: Budget) -> tuple[Setup, Game]:
    """The diagram must have a total. As in any game, a blank opens the cells around it."""
    try:
        layouts = Layouts(diagram.position, diagram.known, budget)
    except OutOfBudget:
        raise FioritoError(_("This position is too tangled to draw a layout for it.")) from None
    if not layouts.total:
        raise FioritoError(_("No layout fits this position, so it cannot be played."))
    setup = Setup.of_layout(Board(diagram.size, layouts.draw(chance)))
    setup = replace(setup, origin=Origin.RETRY, rules=replace(rules, guesses=Guesses.CHANCE))
    game = Game(setup.level, setup.rules, setup.board)
    for cell in where(diagram.faces, FLAG):  # Flags come first, since they stop a flood.
        game.play(Move(0, Action.FLAG, cell))
    for digit in DIGITS:
        budget.poll()
        for cell in where(diagram.faces, digit):
            if game.targets(Action.OPEN, cell):
                game.play(Move(0, Action.OPEN, cell))
    if game.progress == 1:
        raise FioritoError(
            _("Nothing is left to play: every safe cell is open, or next to a blank.")
        )
    if game.opened:
        game.play(Move(0, Action.GIVEN))
    return setup, game
