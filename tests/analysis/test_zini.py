import json
import subprocess
import sys

import pytest

from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.clicks.zini import human_zini, zini
from tests.support.clicks import for_ms_toollib, known_boards, odd_boards, random_board

ORACLE = """
import json, sys
from ms_toollib import cal_hzini, cal_zini
print(json.dumps([[cal_zini(board), cal_hzini(board)] for board in json.load(sys.stdin)]))
"""


def test_the_known_boards_have_their_recorded_figures():
    for board, entry in known_boards():
        assert (zini(board), human_zini(board)) == (entry["zini"], entry["human_zini"])


def test_both_figures_equal_ms_toollibs_on_boards_of_every_shape():
    boards = [*odd_boards(1000), *(random_board(30, 16, 99, seed) for seed in range(100))]
    boards += [random_board(60, 45, 540, 1), random_board(1, 200, 30, 1)]
    given = json.dumps([for_ms_toollib(board) for board in boards])
    done = subprocess.run(
        [sys.executable, "-c", ORACLE], input=given, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for board, theirs in zip(boards, json.loads(done.stdout), strict=True):
        assert [zini(board), human_zini(board)] == theirs, str(board)


def test_the_work_can_be_cancelled():
    with pytest.raises(Cancelled):
        zini(random_board(30, 16, 99, 1), Budget(cancelled=lambda: True))
