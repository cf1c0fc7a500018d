"""The `club` command, with which a host looks after the members and exports the tables."""

import re
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path

import click

from fiorito import wording
from fiorito.cli import listing, streams
from fiorito.cli.json_output import JsonObject
from fiorito.controller.training import course
from fiorito.formats.text import decode
from fiorito.game import daily
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.database import Database
from fiorito.storage.home import Home
from fiorito.storage.host import codes, devices, members, tables
from fiorito.storage.host.club import Club
from fiorito.storage.host.folders import Host
from fiorito.storage.host.results import PUZZLE
from fiorito.storage.progress import Progress
from fiorito.wording.club import result_in_table

_OF_A_MEMBER = "name", "joined", "last_seen", "games", "lessons_done"
_OF_A_RESULT = "rank", "name", "level", "result", "time_ms"
_PUBLIC_KEY = re.compile(r"(?<!\S)((?:ssh|ecdsa|sk)-\S+)[ \t]+(AAAA[A-Za-z0-9+/]{20,}=*)(?!\S)")


@click.group(help=_("Look after the club of this host."))
def command() -> None:
    pass


def _club() -> Club:
    return Club(Host(Home.of_player().needed_data()))


@command.command("members", help=_("List the members, with their games and lessons."))
@listing.form_options
def list_members(as_json: bool, as_csv: bool) -> None:
    listing.check_form(as_json, as_csv)
    lessons, rows = course.read_lessons(), []
    for folder, seen in _club().last_seen().items():
        if member := members.of(folder):
            games = done = None
            try:
                with closing(Database.for_reading(folder)) as history:
                    [(games,)] = history.rows("SELECT count(*) FROM games WHERE NOT imported")
                    place = Progress(history).lesson_place
                    done = sum(place(one.name) >= course.length(one) for one in lessons)
            except FioritoError as error:  # One damaged history must not hide the others.
                streams.remark(f"{member.name}: {error}")
            rows.append((member.name, member.joined_ms, seen, games, done))
    if as_json or as_csv:
        values = ((n, listing.moment(j), listing.moment(s), *rest) for n, j, s, *rest in rows)
        objects = (dict(zip(_OF_A_MEMBER, each, strict=True)) for each in values)
        listing.print_data(_OF_A_MEMBER, objects, as_csv)
    elif rows:
        lines = [[_("Name"), _("Joined"), _("Last seen"), _("Games"), _("Lessons")]]
        for name, joined, seen, games, done in rows:
            dates = [wording.date(ms) if ms else "–" for ms in (joined, seen)]
            counts = ["?", "?"] if done is None else [str(games), f"{done}/{len(lessons)}"]
            lines.append([name, *dates, *counts])
        listing.print_table(lines)
    else:
        print(_("The club has no members yet."))


@command.command("table", help=_("Print a table: today's, unless another is asked for."))
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help=_("That day's."))
@click.option("--week", is_flag=True, help=_("This week's points."))
@click.option("--best", is_flag=True, help=_("The best times."))
@click.option("--level", type=click.Choice(tables.LEVELS, False), help=_("Only this level."))
@listing.form_options
def print_table(
    day: datetime | None, week: bool, best: bool, level: str | None, as_json: bool, as_csv: bool
) -> None:
    listing.check_form(as_json, as_csv)
    if best and (day or week):
        raise FioritoError(_("--best is for all time, so it takes no --day or --week."))
    rows = _rows(day.date() if day else daily.today(), week, best, level)
    if as_json or as_csv:
        keys = _OF_A_RESULT + ("points", "days") * week
        keys += ("slips",) * (level == PUZZLE and not week)
        objects: list[JsonObject] = [{key: getattr(row, key) for key in keys} for row in rows]
        listing.print_data(keys, objects, as_csv)
    elif rows:
        levels = [[wording.level_name(row.level)] if row.level else [] for row in rows]
        lines = zip(levels, rows, strict=True)
        listing.print_table([[*n, str(r.rank or ""), r.name, result_in_table(r)] for n, r in lines])
    else:
        print(_("Nobody is in this table yet."))


def _rows(day: date, week: bool, best: bool, level: str | None) -> list[tables.Row]:
    club, levels = _club(), [level] if level else tables.LEVELS
    if week:
        return tables.of_week(club, day, level)
    if best:
        return [row for level in levels for row in tables.of_best_times(club, level)]
    return [row for level in levels for row in tables.of_day(club, day, level)]


@command.command(help=_("Add a member, who arrives by an SSH key or by a code."))
@click.argument("name")
@click.option(
    "--key",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=_("Their public SSH key."),
)
def add(name: str, key: Path | None) -> None:
    club, device = _club(), key and _device_in(key)
    folder = devices.folder_of(club.host, device) if device else club.host.new_folder()
    if member := members.of(folder):
        raise FioritoError(_("That key is {name}'s already.").format(name=member.name))
    print(_("{name} is a member.").format(name=(name := club.name(folder, name))))
    if device:
        with suppress(FioritoError):  # Their first visit notes it too.
            devices.note_visit(club.host, device, "SSH")
        print(_("For sshd to let them in, the key must also be in authorized_keys."))
    else:
        _print_link(club, folder, name)


def _device_in(path: Path) -> str:
    from fiorito.web import ssh

    with files.naming(path):
        text = re.sub(r"(?m)^\s*#.*", "", decode(files.read_bytes(path, most_mb=1)))
        if "PRIVATE KEY" in text:
            raise FioritoError(_("This is a private key. Give the file that ends in .pub."))
        found = {ssh.name_of_key(*key) for key in _PUBLIC_KEY.findall(text) if ssh.is_whole(*key)}
        if len(found) != 1:
            raise FioritoError(_("It must hold one public key, on one line, as OpenSSH writes it."))
        return found.pop()


@command.command(help=_("Print a code that links a new device to a member's games."))
@click.argument("name")
def link(name: str) -> None:
    club = _club()
    _print_link(club, club.find(name), members.proper(name))


def _print_link(club: Club, folder: Path, name: str) -> None:
    print(codes.offer_link(club, folder))
    how = _('{name} types this within {minutes} minutes, under "{place}" in the menu.')
    streams.remark(how.format(name=name, minutes=codes.MINUTES, place=_("Your devices and backup")))


@command.command(help=_("Give a member another name."))
@click.argument("name")
@click.argument("new")
def rename(name: str, new: str) -> None:
    club = _club()
    print(_("{name} is a member.").format(name=club.name(club.find(name), new)))


@command.command(help=_("Take a member out of the club. Their games are kept."))
@click.argument("name")
def remove(name: str) -> None:
    club = _club()
    club.remove(club.find(name))
    print(_("{name} has left the club, and keeps their games.").format(name=members.proper(name)))


@command.command(help=_("Print the code that is needed to join, or change it."))
@click.option("--new", is_flag=True, help=_("Make a new code."))
@click.option("--off", is_flag=True, help=_("Let anyone join."))
def code(new: bool, off: bool) -> None:
    host = _club().host
    if new and off:
        raise FioritoError(_("Give --new or --off, not both."))
    if new or off:
        codes.set_join_code(host, codes.new_code() if new else "")
    in_force = codes.join_code(host)
    print(codes.shown(in_force) if in_force else _("There is no join code, so anyone may join."))
