from pathlib import Path

import click

from fiorito.formats.exports import EXPORTS, export
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.storage.home import Home


@click.command(
    help=_("Write a file, a code or a stored game in the format that OUT's extension names."),
    epilog=" ".join(EXPORTS),
)
@click.argument("source", metavar="FILE|CODE|ID")
@click.argument("out", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help=_("Overwrite OUT if it exists."))
def command(source: str, out: Path, force: bool) -> None:
    content = sources.fetch_or_recall(source, Home.of_player())
    with files.naming(out):
        data = export(content, out.suffix)
    if force:
        files.save(out, data)
    else:
        files.create(out, data, _("It exists: --force overwrites it."))
