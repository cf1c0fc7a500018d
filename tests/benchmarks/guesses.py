"""Opening under the fair rule, beside an ordinary open: python -m tests.benchmarks.guesses"""

import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles

from fiorito import Action, Level, Size, analyse, best_guess
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from tests.benchmarks.measuring import game, report, response, running
from tests.support.program import keys_to_open
from tests.support.stored import player_at

_OPENS_A_GAME, _NEEDLESS_EVERY = 160, 40


def planned(level, rule, seed):
    """Plays a seeded game apart, and lists each cell opened and whether that is to be undone.

    Under the fair rule the player also guesses needlessly now and then, which always moves mines.
    """
    with tempfile.TemporaryDirectory() as home:
        player, random, memory, plan = player_at(Path(home)), Random(seed), {}, []
        player.settings_file.change(confirm_restarts=False, confirm_assists=False)
        controller = Controller(player, Setup(level, Rules(guesses=rule), seed=seed))
        played, cell = controller.game, level.size.centre
        while len(plan) < _OPENS_A_GAME:
            controller.play(Intent.OPEN, cell)
            plan.append((level.size.xy(cell), bool(played.fatal)))
            if played.fatal:
                controller.assist(Action.UNDO)
            if played.over:
                break
            analysis = analyse(played.position, memory=memory)
            empty = [c for c, r in enumerate(analysis.chances) if r and c not in played.board.mines]
            if not analysis.safe and rule.moves_mines:
                cell = best_guess(analysis).cell
            elif not analysis.safe or (
                rule.moves_mines and empty and not len(plan) % _NEEDLESS_EVERY
            ):
                cell = random.choice(empty)
            else:
                cell = level.size.nearest(analysis.safe, cell)
        controller.close()
    return plan


def times_to_paint(level, rule, seeds):
    times = []
    for seed in seeds:
        plan = planned(level, rule, seed)
        field = ("--size", level.size, "--mines", level.mines, "--seed", seed, "--guesses", rule)
        with tempfile.TemporaryDirectory() as home:
            (Path(home) / "settings.toml").write_text("second_press = false\nanimations = false")
            with running(game(*field), home) as session:
                for number, (cell, undone) in enumerate(plan):
                    keys = keys_to_open([cell])
                    response(session, keys[:-1], patience=0.1)
                    ms = response(session, keys[-1], quiet=0.015)[0]
                    times += [ms] * (number > 0)  # The first open deals the board.
                    if undone:
                        session.settle(0.3, 1)
                        response(session, "u")
    return times


def main():
    fields = [(Level(Size(30, 16), 99), range(3), 3), (Level(Size(100, 100), 2000), range(2), 10)]
    for level, seeds, target in fields:
        ordinary, fair = (times_to_paint(level, r, seeds) for r in (Guesses.CHANCE, Guesses.FAIR))
        slow, usual_slow = (quantiles(times, n=100)[98] for times in (fair, ordinary))
        report(f"Fair open, {level.size}, median", median(fair), "ms", median(ordinary))
        report(f"Fair open, {level.size}, p99 to p99", slow, "ms", usual_slow, target)
        report(f"Fair open, {level.size}, p99 to median", slow, "ms", median(ordinary))


if __name__ == "__main__":
    main()
