"""Prints a list of things as a table, as JSON or as CSV."""

import csv
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

import click

from fiorito.cli import json_output
from fiorito.cli.deal_options import Command, json_option
from fiorito.formats.text import columns
from fiorito.game.errors import FioritoError
from fiorito.language import _


def form_options(command: Command) -> Command:
    help = _("Print CSV, for a spreadsheet.")
    return json_option(click.option("--csv", "as_csv", is_flag=True, help=help)(command))


def check_form(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise FioritoError(_("--json and --csv both choose the form: give one of them."))


def print_data(
    keys: Iterable[str], objects: Iterable[json_output.JsonObject], as_csv: bool
) -> None:
    if as_csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(keys)
        writer.writerows(map(_inert, fields.values()) for fields in objects)
    else:
        for fields in objects:
            json_output.emit(fields)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (text + " " * (most - _width(text)) for text, most in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def _width(text: str) -> int:
    return len(text if text.isascii() else columns(text))


def moment(ms: int | None) -> str | None:
    return datetime.fromtimestamp(ms // 1000, UTC).isoformat() if ms else None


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
