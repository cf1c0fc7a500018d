"""The `history` command lists the stored games as text, JSON or CSV."""

import csv
import sys
from contextlib import closing
from datetime import UTC, datetime

import click

from fiorito.cli import json_output, streams
from fiorito.cli.deal_options import json_option
from fiorito.game.errors import FioritoError
from fiorito.game.setup import RULES
from fiorito.language import _
from fiorito.storage.database import Database
from fiorito.storage.history import Entry, History
from fiorito.storage.home import Home
from fiorito.storage.ranks import Ranks
from fiorito.storage.settings import SettingsFile
from fiorito.storage.stored_zini import StoredZini, Zini
from fiorito.wording import ENTRY_HEADINGS, entry_cells

_COLUMNS = dict.fromkeys(
    [
        *("id", "started", "level", "width", "height", "mines", "result", "time_ms", "3bv"),
        *("solved_3bv", "clicks", "assisted", "practice", "start", "no_guess", "win_needs_flags"),
        *("daily", "grade", "guesses", "rank", "zini", "human_zini", "imported", "program"),
        *("paused", "late"),
        *(name for name, rule in RULES.items() if rule.record_word),
    ]
)
"""A new column goes at the end, where it shifts none that a spreadsheet counts on."""


@click.command(help=_("List your games, the newest first."))
@json_option
@click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, for a spreadsheet."))
def command(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise FioritoError(_("--json and --csv both choose the form: give one of them."))
    home = Home.of_player()
    with closing(Database.for_reading(home.needed_data())) as database:
        entries, ranks = History(database, streams.remark).entries(), Ranks(database)
        # The order of the wins is read now, before the slow part, while it still fits the list.
        places = {entry.id: rank.place for entry in entries if (rank := ranks.of(entry))}
        counted = StoredZini(database).of_all(entries)
        objects = (_as_json(entry, places.get(entry.id), zini) for entry, zini in counted)
        if as_json:
            for fields in objects:
                json_output.emit(fields)
        elif as_csv:
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(_COLUMNS)
            writer.writerows(map(_inert, fields.values()) for fields in objects)
        elif entries:
            chosen = SettingsFile(home.settings, lambda _problem: None).now
            _print_table([[str(e.id), *entry_cells(e, places.get(e.id), chosen)] for e in entries])
        else:
            print(_("No games yet."))


def _print_table(games: list[list[str]]) -> None:
    rows = [["ID", *map(_, ENTRY_HEADINGS)], *games]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _as_json(entry: Entry, place: int | None, zini: Zini | None) -> json_output.JsonObject:
    category, level = entry.category, entry.category.level
    moment = datetime.fromtimestamp(entry.started_ms // 1000, UTC)
    started = moment.isoformat() if entry.started_ms else None
    zinis = zini or (None, None)
    values = {
        "id": entry.id,
        "started": started,
        "level": entry.name,
        **json_output.of_level(level),
        **category.rule_values,
        "result": entry.result,
        "time_ms": entry.time_ms,
        "3bv": entry.bbbv,
        "solved_3bv": entry.solved,
        "clicks": entry.clicks,
        "assisted": entry.assisted,
        "practice": entry.origin.practice,
        "daily": category.daily,
        "rank": place,
        "zini": zinis[0],
        "human_zini": zinis[1],
        "imported": entry.imported,
        "program": entry.program if entry.imported else None,
        "paused": entry.paused,
        "late": entry.late,
    }
    return {column: values[column] for column in _COLUMNS}


def _inert(value: object) -> object:
    """A leading apostrophe makes a spreadsheet read the cell as text, whatever follows."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, what follows one becomes a cell of its own.
    parts = value.split(";")
    return ";".join(
        "'" * part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) + part for part in parts
    )
