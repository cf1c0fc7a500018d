"""A result in one of the club's tables, as the player reads it."""

from fiorito import wording
from fiorito.game.category import Result
from fiorito.language import _, ngettext
from fiorito.storage.host.results import PUZZLE
from fiorito.storage.host.tables import Row
from fiorito.wording import puzzles


def result_in_table(row: Row) -> str:
    if row.days:
        days = ngettext("{count} day", "{count} days", row.days).format(count=row.days)
        return _("{days}, {points} points").format(days=days, points=row.points)
    if row.level == PUZZLE:
        return f"{puzzles.slips(row.slips)}, {wording.clock(row.time_ms or 0)}"
    if row.time_ms is not None:
        return wording.exact_time(row.time_ms)
    return wording.result_name(Result(row.result or ""))
