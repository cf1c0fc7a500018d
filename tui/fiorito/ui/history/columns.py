"""Which of a game's details go in which column of the table, and how wide each column is."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

DATE, LEVEL, RESULT, TIME, BBBV, SPEED, NOTE = range(7)
"""The places of the details in `wording.entry_cells`."""
PADDING = 1

# The first of these that fits is used. Details in one column lie one above the other.
_ARRANGEMENTS = (
    ((DATE,), (LEVEL,), (RESULT,), (TIME,), (BBBV,), (SPEED,), (NOTE,)),
    ((LEVEL, DATE), (RESULT, NOTE), (TIME,), (SPEED, BBBV)),
    ((LEVEL, DATE), (RESULT, NOTE), (TIME, SPEED)),
    ((LEVEL, DATE, NOTE), (RESULT, TIME, SPEED)),
)
_LONGEST_NAME = 16
"""A level may have any name, and a longer one than this gets only what room is spare."""
_LONGEST_NOTE = 6
"""A note too takes what is spare. If that cuts it, the line under the table gives it whole."""


class Column(NamedTuple):
    details: tuple[int, ...]
    width: int


def fitting(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    """Columns that hold these rows, and share out the rest of the width."""
    needs = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    needs[LEVEL] = min(needs[LEVEL], _LONGEST_NAME)
    whole_note, needs[NOTE] = needs[NOTE], min(needs[NOTE], _LONGEST_NOTE)
    for arrangement in _ARRANGEMENTS:
        widths = [max(needs[detail] for detail in details) for details in arrangement]
        if (spare := width - sum(widths) - 2 * PADDING * len(widths)) >= 0:
            break
    noted = next(n for n, details in enumerate(arrangement) if NOTE in details)
    for_note = max(min(whole_note - widths[noted], spare), 0)
    widths[noted] += for_note
    share, rest = divmod(max(spare - for_note, 0), len(widths))
    return [
        Column(details, need + share + rest * (LEVEL in details))
        for details, need in zip(arrangement, widths, strict=True)
    ]
