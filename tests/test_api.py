"""The public API refuses nonsense by name, and still takes every sensible spelling."""

import subprocess
import sys
from fractions import Fraction

import pytest

import fiorito
from fiorito import (
    Action,
    Board,
    FioritoError,
    Game,
    Level,
    Move,
    Position,
    Rules,
    Size,
    Start,
    State,
    analyse,
    best_guess,
    deal,
    find_hint,
    review,
)
from tests.support.fields import GARDEN, board, game_on, play
from tests.support.positions import position

SIZE = Size(3, 3)
LEVEL = Level(SIZE, 1)
NO_GUESS = Level(Size(9, 9), 10, no_guess=True)
BOARD = Board(SIZE, frozenset([0]))
SHOWN = Position(SIZE, 1, b"H1HHHHHHH")
ANALYSIS = analyse(SHOWN)

NONSENSE = [
    (lambda: Size(2.5, 3), "width must be of type int, not 2.5"),
    (lambda: Size(3, "3"), "height must be of type int"),
    (lambda: Size(True, 3), "width must be of type int"),
    (lambda: SIZE.cell(1.5, 0), "x must be of type int"),
    (lambda: SIZE.xy(9), "from 0 to 8"),
    (lambda: SIZE.neighbours(-1), "from 0 to 8"),
    (lambda: Level((3, 3), 1), "size must be of type Size"),
    (lambda: Level(SIZE, 1.5), "mines must be of type int"),
    (lambda: Level(SIZE, 1, "corner"), "one of opening, safe"),
    (lambda: Level(SIZE, 1, no_guess="no"), "no_guess must be of type bool"),
    (lambda: Rules("no"), "question_marks must be of type bool"),
    (lambda: Rules(win_needs_flags=2), "win_needs_flags must be of type bool"),
    (lambda: Board("3x3", frozenset()), "size must be of type Size"),
    (lambda: Board(SIZE, 3), "mines must be of type frozenset"),
    (lambda: Board(SIZE, frozenset([(0, 1)])), "mines must be of type int"),
    (lambda: Board(SIZE, frozenset([0.5])), "mines must be of type int"),
    (lambda: Board(SIZE, frozenset([9])), "outside the 3x3 field"),
    (lambda: Board.from_bitmap(SIZE, b"\x80"), "must be 2 long, not 1"),
    (lambda: Board.from_bitmap(SIZE, "80"), "bitmap must be of type bytes"),
    (lambda: deal(NO_GUESS, 999, 1), "first must be from 0 to 80"),
    (lambda: deal(LEVEL, -1, 1), "first must be from 0 to 8"),
    (lambda: deal(LEVEL, (1, 1), 1), "first must be of type int"),
    (lambda: deal(SIZE, 0, 1), "level must be of type Level"),
    (lambda: deal(LEVEL, 0, object()), "seed must be of type int"),
    (lambda: deal(LEVEL, 0, 1, 5), "progress must be of type Callable"),
    (lambda: Position(SIZE, 1, b"1H"), "must be 9 long, not 2"),
    (lambda: Position(SIZE, 1, b"H" * 10), "must be 9 long, not 10"),
    (lambda: Position(SIZE, 1, "H" * 9), "faces must be of type bytes"),
    (lambda: Position(SIZE, 1, b"HHHHH9HHH"), "face at 2,1 is b'9'"),
    (lambda: Position(SIZE, 1, b"*HHHHHHHH"), "face at 0,0"),
    (lambda: Position(SIZE, -1, b"H" * 9), "mines cannot be negative"),
    (lambda: Position(SIZE, 10, b"H" * 9), "cannot number 10"),
    (lambda: Position(SIZE, None, b"H" * 9), "mines must be of type int"),
    (lambda: Position((3, 3), 1, b"H" * 9), "size must be of type Size"),
    (lambda: SHOWN.is_open(-1), "from 0 to 8"),
    (lambda: SHOWN.number(9), "from 0 to 8"),
    (lambda: Move(-1, Action.OPEN, 0), "cannot be made at -1 ms"),
    (lambda: Move(float("nan"), Action.OPEN, 0), "cannot be made at nan ms"),
    (lambda: Move(float("inf"), Action.OPEN, 0), "cannot be made at inf ms"),
    (lambda: Move(Action.OPEN, 0), "ms must be of type int"),
    (lambda: Move(0, "dig", 0), "one of open, chord"),
    (lambda: Move(0, Action.OPEN, (1, 1)), "cell must be of type int"),
    (lambda: Game(SIZE), "level must be of type Level"),
    (lambda: Game(LEVEL, BOARD), "rules must be of type Rules"),
    (lambda: Game(LEVEL, board={0}), "board must be of type Board"),
    (lambda: Game(NO_GUESS, board=BOARD), "board is 3x3/1, but the level is 9x9/10"),
    (lambda: Game(Level(SIZE, 2), board=BOARD), "board is 3x3/1, but the level is 3x3/2"),
    (lambda: setattr(Game(NO_GUESS), "board", BOARD), "board is 3x3/1"),
    (lambda: Game(LEVEL).play((0, Action.FLAG, 0)), "move must be of type Move"),
    (lambda: Game(LEVEL).play(Move(0, Action.FLAG, -1)), "outside the field"),
    (lambda: Game(LEVEL).targets(Action.OPEN, -1), "from 0 to 8"),
    (lambda: Game(LEVEL).until("1"), "moves must be of type int"),
    (lambda: Game.replayed(LEVEL, Rules(), BOARD, None), "moves must be of type Iterable"),
    (lambda: analyse(BOARD), "position must be of type Position"),
    (lambda: analyse(SHOWN, 100), "budget must be of type Budget"),
    (lambda: ANALYSIS.risk(-1), "from 0 to 8"),
    (lambda: find_hint(SHOWN), "analysis must be of type Analysis"),
    (lambda: find_hint(ANALYSIS, 9), "near must be from 0 to 8"),
    (lambda: find_hint(ANALYSIS, (0, 0)), "near must be of type int"),
    (lambda: best_guess(SHOWN), "analysis must be of type Analysis"),
    (lambda: review(SHOWN), "must be of type Game"),
    (lambda: review(Game(LEVEL), work_a_move="lots"), "work_a_move must be of type"),
]


@pytest.mark.parametrize(("call", "told"), NONSENSE, ids=[told for _call, told in NONSENSE])
def test_nonsense_is_refused_with_its_cause(call, told):
    with pytest.raises(FioritoError, match=told):
        call()


def test_a_move_from_the_past_is_refused_and_changes_nothing():
    game = play(game_on(board(*GARDEN)), "open 0,3; flag 1,0")
    before = game.position
    with pytest.raises(FioritoError, match="999 ms cannot follow one at 1000 ms"):
        game.play(Move(999, Action.OPEN, 0))
    assert game.position == before
    assert len(game.moves) == 2


class Integer:
    """Stands for an integer of another library, such as NumPy."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_other_spellings_of_a_sensible_value_are_taken():
    assert Level(Size(Integer(3), 3), Integer(1), "safe", 0) == Level(SIZE, 1, Start.SAFE)
    assert Rules(1).question_marks is True
    assert Board(SIZE, [Integer(0)]) == BOARD
    assert Position(SIZE, 1, bytearray(SHOWN.faces)) == SHOWN
    assert deal(NO_GUESS, Integer(40), "7") == deal(NO_GUESS, 40, 7)
    assert Move(Fraction(1, 2), "open", Integer(8)) == Move(0.5, Action.OPEN, 8)


def test_a_board_may_be_given_after_the_game_is_made():
    game = Game(LEVEL)
    game.board = BOARD
    game.play(Move(0, Action.OPEN, 8))
    assert game.state == State.WON
    assert game.position == Position(SIZE, 1, b"H10110000")


def test_the_types_that_are_returned_are_exported():
    hint = find_hint(ANALYSIS)
    assert type(hint) is fiorito.Hint
    assert type(hint.steps[0]) is fiorito.Step
    assert type(hint.steps[0].kind) is fiorito.Kind
    assert type(best_guess(analyse(position(1, "HH")))) is fiorito.Guess
    found = review(play(game_on(board(*GARDEN)), "open 0,3; open 1,0"))
    assert type(found.judgements[1]) is fiorito.Judgement
    assert type(found.judgements[1].verdict) is fiorito.Verdict
    assert type(found.judgements[1].cause) is fiorito.Cause
    assert type(found.hesitations[0]) is fiorito.Hesitation


@pytest.mark.parametrize("name", fiorito.__all__)
def test_every_listed_name_can_be_imported(name):
    assert getattr(fiorito, name).__name__ == name


def test_importing_the_package_does_not_load_the_analysis():
    code = "import sys, fiorito; print('fiorito.analysis' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
