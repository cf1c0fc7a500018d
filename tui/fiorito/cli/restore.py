"""The `restore` command merges a backup with what is there."""

from pathlib import Path

import click

from fiorito.cli import json_output
from fiorito.cli.deal_options import json_option
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.backups import restoring
from fiorito.storage.home import Home


@click.command(help=_("Add what a backup holds. Nothing is removed, and no game is doubled."))
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@json_option
def command(path: Path, as_json: bool) -> None:
    with files.naming(path), files.open_to_read(path) as file:
        counts = restoring.restore(Home.of_player(), file)
    if as_json:
        json_output.emit(counts._asdict())
    else:
        print(counts.sentence())
