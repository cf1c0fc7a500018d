"""Par beside its peers, in processor time: python -m tests.benchmarks.par"""

from statistics import mean
from time import process_time

from ms_toollib import cal_rzini

from fiorito.analysis.clicks.par import par
from fiorito.analysis.clicks.zini import human_zini, zini
from tests.benchmarks.measuring import report
from tests.support.clicks import for_ms_toollib, known_boards, random_board


def with_ms(work, *arguments):
    started = process_time()
    return work(*arguments), 1000 * (process_time() - started)


def expert():
    """The two programs take turns, so that drift touches both alike."""
    rows = []
    for board, entry in known_boards():
        if "deep_chain" in entry:
            line, ms = with_ms(par, board)
            theirs = with_ms(cal_rzini, for_ms_toollib(board), 100)
            rows.append((len(line.moves), ms, *theirs, *with_ms(zini, board)))
    clicks, ms, their_clicks, their_ms, greedy, greedy_ms = map(mean, zip(*rows, strict=True))
    report("Expert, ZiNi, mean", greedy, "clicks")
    report("  time a board", greedy_ms, "ms")
    report("Expert, ms_toollib's best of 100, mean", their_clicks, "clicks")
    report("Expert, par, mean", clicks, "clicks", target=115.2)
    report("  time a board, against that best of 100", ms, "ms", their_ms, 60)


def beginner():
    boards = [(board, entry["optimum"]) for board, entry in known_boards() if "optimum" in entry]
    above = sum(len(par(board).moves) > least for board, least in boards)
    report(f"Beginner, above the proven least, of {len(boards)}", above, "boards", target=0)


def huge():
    for side in (100, 500):
        board = random_board(side, side, side * side // 5, seed=1)
        (greedy, _human), greedy_ms = with_ms(lambda it: (zini(it), human_zini(it)), board)
        line, ms = with_ms(par, board)
        report(f"{side}x{side}, both ZiNis", greedy_ms, "ms")
        report(f"{side}x{side}, par", ms, "ms")
        report("  its clicks, against ZiNi", len(line.moves), "clicks", greedy, 1)


if __name__ == "__main__":
    expert()
    beginner()
    huge()
