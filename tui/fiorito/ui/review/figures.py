"""A column of named figures, and its place beside the field or the words."""

from textual.content import Content
from textual.geometry import Region

from fiorito.ui.field.arrangement import Arrangement
from fiorito.ui.parts.notice import rows_of

COLUMNS, WORD_ROWS = 17, 4
_WIDEST = 36


def figure_row(label: str, value: object, width: int, colour: str = "") -> Content:
    room = width - len(str(value)) - 1
    name = Content.styled(label, "$muted").truncate(max(room, 1), ellipsis=True, pad=True)
    return Content.assemble(name, " ", (str(value), f"bold {colour}"))


def share_room(arranged: Arrangement, rows: int, words: str) -> tuple[Region, Region]:
    """Returns regions for the figures and the words. The figures go wherever there is room."""
    figures, text = arranged.aside, arranged.words
    if arranged.beside:
        rows = min(rows, text.height - rows_of(words, text.width) - 2)
        figures, text = text.split_horizontal(max(rows, 0) + 1)
        figures = figures.split_horizontal(max(rows, 0))[0]  # A blank row parts them.
    elif not figures and text.height > 3 * WORD_ROWS:
        text, figures = text.split_horizontal(max(2 * WORD_ROWS, rows_of(words, text.width)))
    return figures.split_vertical(min(figures.width, _WIDEST))[0], text
