"""The `autoplay` command measures how often the coach wins."""

import os
import signal
import sys
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from typing import Any

import click

from fiorito.analysis.guessing import autoplay
from fiorito.cli import json_output
from fiorito.cli.deal_options import DealOptions, deal_options, json_option
from fiorito.game.dealing import fresh_seed, nth_seed
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage.home import Home

_LARGEST_BATCH = 50


@click.command(help=_("Let the coach play many games, and report how many it wins."))
@deal_options
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help=_("How many."))
@click.option("--cores", type=click.IntRange(1, 256), metavar="N", help=_("All, if left out."))
@json_option
def command(games: int, cores: int | None, as_json: bool, **dealing: Any) -> None:
    options = DealOptions(**dealing)
    setup = options.adjust(options.base(Home.of_player()).setup)
    series = fresh_seed() if setup.seed is None else setup.seed
    wins, hidden = 0, not sys.stderr.isatty()
    with click.progressbar(length=games, file=sys.stderr, hidden=hidden, show_pos=True) as bar:
        for played, won in _batches(setup, series, games, cores or _all_cores()):
            wins += won
            bar.update(played)
    low, high = autoplay.interval(wins, games)
    if as_json:
        results = {"games": games, "wins": wins, "interval": [low, high], "seed": series}
        json_output.emit(json_output.of_level(setup.level) | results)
    else:
        message = _(
            "Won {wins} of {games}: {rate:.2%}, or {low:.2%} to {high:.2%} at 95% confidence."
        )
        print(message.format(wins=wins, games=games, rate=wins / games, low=low, high=high))


def _all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(setup: Setup, series: int, games: int, cores: int) -> Iterator[tuple[int, int]]:
    """Each game has its own seed, so it does not matter which core plays it."""
    step = max(1, min(_LARGEST_BATCH, games // (8 * cores)))
    batches = (range(start, min(start + step, games)) for start in range(0, games, step))
    play = partial(_play, setup, series)
    if cores == 1 or games == 1:
        yield from map(play, batches)
        return
    with Pool(min(cores, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, batches)


def _play(setup: Setup, series: int, batch: range) -> tuple[int, int]:
    seeds = (series if setup.day else nth_seed(series, index) for index in batch)
    return len(batch), sum(autoplay.wins(setup, seed) for seed in seeds)
