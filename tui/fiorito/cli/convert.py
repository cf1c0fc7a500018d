"""The `convert` command writes a board, a position or a game in another format."""

import os
from contextlib import suppress
from pathlib import Path

import click

from fiorito.cli import streams
from fiorito.cli.options import marks_option, mines_option
from fiorito.formats.content import LoadedPosition, remarks_of, with_total
from fiorito.formats.exports import EXPORTS, check_outline, export, format_of
from fiorito.formats.grids.legend import Marks
from fiorito.formats.replays import own_replay
from fiorito.formats.text import decode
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
@marks_option
def command(source: str, out: Path, force: bool, mines: int | None, marks: Marks) -> None:
    exists = _("It exists: --force overwrites it.")
    # A long replay takes seconds to read, so whatever can be refused without that is refused first.
    outline = _outline(source)
    with files.naming(out):
        format_of(out.suffix)
        if outline:
            check_outline(outline, out.suffix)
    if not force:
        files.check_new(out, exists)
    if not os.path.lexists(out):
        files.check_writable(out)
    content = sources.fetch_or_recall(source, Home.of_player(), marks)
    for remark in remarks_of(content):
        streams.remark(remark)
    if isinstance(content, LoadedPosition) and not content.board:
        content = content._replace(diagram=with_total(content.diagram, mines))
    elif mines is not None:
        raise FioritoError(_("--mines is only for a position."))
    with files.naming(out):
        data = export(content, out.suffix)
    if force:
        files.save(out, data)
    else:
        files.create(out, data, exists)


def _outline(source: str) -> own_replay.Outline | None:
    """A pipe cannot be read twice. Any fault in the file is left for the full reading to name."""
    with suppress(FioritoError, OSError):
        if os.path.isfile(source):  # noqa: PTH113 (Path's own can raise)
            text = decode(files.read_bytes(Path(source)))
            return own_replay.outline(text) if own_replay.recognises(text) else None
    return None
