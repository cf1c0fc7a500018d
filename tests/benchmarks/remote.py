"""A slow link: python -m tests.benchmarks.remote"""

import threading
import time

from tests.benchmarks.measuring import game, report, running

BYTES_A_SECOND = 125_000


def held_arrow(key):
    """Thirty presses in a second, with the output read no faster than 1 Mbit/s."""
    with running(game("--size", "200x200", "--mines", "5%", "--seed", 1)) as session:
        session.send("b")
        session.settle()
        session.send("p")  # A running clock would never let the link fall silent.
        session.settle()

        def hold():
            for _press in range(31):
                session.send(key)
                time.sleep(1 / 30)

        started = last = time.perf_counter()
        threading.Thread(target=hold).start()
        while time.perf_counter() - last < 0.4:
            before = len(session.output)
            session.settle(0, 0.01, 0.001)
            if arrived := len(session.output) - before:
                time.sleep(arrived / BYTES_A_SECOND)
                last = time.perf_counter() if arrived > 150 else last
        return last - started


def idle():
    rates = []
    for keys in ("", "b", "b?", "bd\t", "bg", "b\x10", "bs", "boo", "b,"):
        with running(game("--level", "expert")) as session:
            session.send(keys)
            session.settle(0.7, 2)
            before = len(session.output)
            session.settle(4, 4, 4)
            rates.append((len(session.output) - before) / 4)
    return max(rates)


if __name__ == "__main__":
    slowest = max(map(held_arrow, ("\x1b[B", "\x1b[C")))
    report("An arrow held for 1 s at 1 Mbit/s settles in", slowest, "s", target=1.5)
    report("The busiest idle screen", idle(), "B/s", target=500)
