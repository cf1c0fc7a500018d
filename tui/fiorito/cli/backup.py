"""The `backup` command writes everything to one file."""

import sys
from pathlib import Path

import click

from fiorito.cli import streams
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import drafts, files
from fiorito.storage.backups import writing
from fiorito.storage.home import Home


@click.command(
    help=_("Write all your games, lessons and files to one file, and a host's club too.")
)
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help=_("Replace the file if it exists."))
def command(path: Path, force: bool) -> None:
    files.check_writable(path)
    if not force:
        files.check_new(path, _("It exists: choose another name, or give --force."))
    with files.naming(path):
        if path.exists() and not path.is_file():
            raise FioritoError(_("A backup must go to an ordinary file."))
        with drafts.writing(path.resolve()) as file:
            left_out = writing.write(Home.of_player(), file)
    for reason in left_out:
        streams.remark(_("Left out: {reason}").format(reason=plain(reason)))
    print(_("Saved as {path}").format(path=plain(str(path))))
    sys.exit(bool(left_out))
