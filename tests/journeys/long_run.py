"""Runs many journeys, and then every pair of a state and an action.

    python -m tests.journeys.long_run 100            100 journeys and all the pairs
    python -m tests.journeys.long_run 100 --seed 7   the same again, as a run with that seed went
    python -m tests.journeys.long_run 0              only the pairs

A journey that fails is shrunk to its fewest steps, which are printed as code.
"""

import argparse
from random import randrange

import hypothesis
from hypothesis.stateful import run_state_machine_as_test

import tests.conftest  # noqa: F401 (It sets the environment, which Textual reads when imported.)


def main():
    from tests.journeys.pairs import every_pair, try_pairs
    from tests.journeys.steps import Steps

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("journeys", type=int)
    parser.add_argument("--seed", type=int, default=randrange(1_000_000))
    parser.add_argument("--no-pairs", action="store_true")
    options = parser.parse_args()
    print(f"The seed is {options.seed}.", flush=True)
    if options.journeys:
        settings = hypothesis.settings(
            max_examples=options.journeys, stateful_step_count=50, derandomize=False
        )
        run_state_machine_as_test(hypothesis.seed(options.seed)(Steps), settings=settings)
        print(f"{options.journeys} journeys went well.", flush=True)
    if not options.no_pairs:
        try_pairs(every_pair(), options.seed)
        print(f"{len(every_pair())} pairs went well.")


if __name__ == "__main__":
    main()
