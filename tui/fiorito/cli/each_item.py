"""`show` and `solve` go through all that their sources hold, and on past any that fails."""

import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fiorito.cli import json_output, streams
from fiorito.formats.content import Content, remarks_of
from fiorito.formats.grids.legend import Marks
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.storage import sources


class Where(NamedTuple):
    source: str
    number: int | None = None
    """It counts from 1, and only if the source holds several."""
    name: str = ""
    """This is the name of a file inside an archive."""

    def __str__(self) -> str:
        number = f"#{self.number}" if self.number else ""
        return plain(sources.label(self.source) + number + f" ({self.name})" * bool(self.name))

    def as_json(self) -> json_output.JsonObject:
        return {"item": self.number, "name": self.name or None} if self.number else {}


def run(names: Sequence[str], marks: Marks, handle: Callable[[Content, Where], None]) -> None:
    """Exits with 1 at the end if anything failed."""
    failed = False
    for source in names:
        try:
            items = sources.fetch_all(source, marks)
        except FioritoError as error:
            streams.remark(f"fiorito-tui: {plain(str(error))}")
            items, failed = [], True
        for number, (content, name) in enumerate(items, 1):
            where = Where(source, number if len(items) > 1 else None, name)
            try:
                if isinstance(content, FioritoError):
                    raise content
                for remark in remarks_of(content):
                    streams.remark(f"{where}: {remark}" if len(items) * len(names) > 1 else remark)
                handle(content, where)
            except FioritoError as error:
                streams.remark(f"fiorito-tui: {where}: {plain(str(error))}")
                failed = True
    if failed:
        sys.exit(1)
