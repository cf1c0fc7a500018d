"""The `history` command lists the stored games as text, JSON or CSV."""

from contextlib import closing

import click

from fiorito.cli import json_output, listing, streams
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
        "shape",
    ]
)
"""A new column goes at the end, where it shifts none that a spreadsheet counts on."""


@click.command(help=_("List your games, the newest first."))
@listing.form_options
def command(as_json: bool, as_csv: bool) -> None:
    listing.check_form(as_json, as_csv)
    home = Home.of_player()
    with closing(Database.for_reading(home.needed_data())) as database:
        entries, ranks = History(database, streams.remark).entries(), Ranks(database)
        # The order of the wins is read now, before the slow part, while it still fits the list.
        places = {entry.id: rank.place for entry in entries if (rank := ranks.of(entry))}
        counted = StoredZini(database).of_all(entries)
        objects = (_as_json(entry, places.get(entry.id), zini) for entry, zini in counted)
        if as_json or as_csv:
            listing.print_data(_COLUMNS, objects, as_csv)
        elif entries:
            chosen = SettingsFile(home.settings, lambda _problem: None).now
            games = [[str(e.id), *entry_cells(e, places.get(e.id), chosen)] for e in entries]
            listing.print_table([["ID", *map(_, ENTRY_HEADINGS)], *games])
        else:
            print(_("No games yet."))


def _as_json(entry: Entry, place: int | None, zini: Zini | None) -> json_output.JsonObject:
    category, level = entry.category, entry.category.level
    zinis = zini or (None, None)
    values = {
        "id": entry.id,
        "started": listing.moment(entry.started_ms),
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
        "shape": level.size.kind,
    }
    return {column: values[column] for column in _COLUMNS}
