"""The `import` command adds replays to the history."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import click

from fiorito.cli import json_output, streams
from fiorito.cli.deal_options import json_option
from fiorito.formats.text import plain
from fiorito.language import _
from fiorito.storage import imports
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from fiorito.storage.replay_files import ReplayFiles

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""A replay is thousands of objects that soon go by themselves, so looking them over is wasted."""


class _Progress(NamedTuple):
    show: Callable[[int], object]
    remark: Callable[[str], object]


@click.command(help=_("Add replays to your history, from files, folders, zips and EVFS sets."))
@click.argument("paths", metavar="FILE|FOLDER...", nargs=-1, required=True)
@json_option
def command(paths: tuple[str, ...], as_json: bool) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    folder = Home.of_player().needed_data()
    counts = dict.fromkeys(imports.OUTCOMES, 0)
    with closing(Database.for_adding(folder)) as database:
        try:
            _import(ReplayFiles(paths), History(database), counts)
        except KeyboardInterrupt:
            streams.remark(_("Stopped. The games so far are kept: import again to add the rest."))
            sys.exit(_INTERRUPTED)
        finally:
            if as_json:
                json_output.emit(counts)
            else:
                print(imports.summary(counts))
    if not any(counts.values()):
        streams.remark(_("There is no file to import there."))
    if not (counts["imported"] or counts["duplicates"]):
        sys.exit(1)


def _import(replays: ReplayFiles, history: History, counts: dict[str, int]) -> None:
    with _progress(replays) as progress:
        for name, replay, done in replays:
            if isinstance(replay, str):
                progress.remark(plain(f"{name}: {replay}"))
            counts[imports.outcome(history, replay)] += 1
            progress.show(done)


@contextmanager
def _progress(replays: ReplayFiles) -> Iterator[_Progress]:
    """The bar is only for a terminal. It counts bytes, as a set does not say how many it holds."""
    if not sys.stderr.isatty():
        yield _Progress(lambda _done: None, streams.remark)
        return
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn(_("Importing")),
        progress.BarColumn(bar_width=None),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        refresh_per_second=4,
        transient=True,
        expand=True,
    ) as bar:
        task = bar.add_task("", total=replays.total_bytes())
        yield _Progress(
            lambda done: bar.update(task, completed=done),
            lambda text: console.out(text, highlight=False),
        )
