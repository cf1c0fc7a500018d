from pathlib import Path

import click

from fiorito.cli import streams
from fiorito.cli.mines_option import mines_option
from fiorito.formats.content import Seen, remarks_of, with_total
from fiorito.formats.exports import EXPORTS, export
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.storage.home import Home


@click.command(
    help=_("Write a file, a code or a stored game in the format that OUT's extension names."),
    epilog=" ".join(EXPORTS),
)
@click.argument("source", metavar="FILE|CODE|ID|-")
@click.argument("out", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help=_("Overwrite OUT if it exists."))
@mines_option
def command(source: str, out: Path, force: bool, mines: int | None) -> None:
    content = sources.fetch_or_recall(source, Home.of_player())
    for remark in remarks_of(content):
        streams.remark(remark)
    if isinstance(content, Seen) and not content.board:
        content = content._replace(diagram=with_total(content.diagram, mines))
    elif mines is not None:
        raise FioritoError(_("--mines is only for a position."))
    with files.naming(out):
        data = export(content, out.suffix)
    if force:
        files.save(out, data)
    else:
        files.create(out, data, _("It exists: --force overwrites it."))
