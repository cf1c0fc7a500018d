"""The pictures of large cells, which a theme keeps in NAME.art.toml."""

from collections.abc import Collection
from typing import Any, NamedTuple

from fiorito.formats.player import toml_file
from fiorito.formats.text import columns
from fiorito.game.errors import FioritoError
from fiorito.language import _

GROUND, INK = ".", "#"
MINES = ("mine", "bloom", "blossom", "bud", "fatal")
NAMES = (*"12345678", "flag", "question", "wrong", *MINES, *"+-~=o%")
ROOM = {"rows-2": (3, 2), "rows-3": (5, 3), "rows-4": (7, 4), "rows-5": (9, 5), "ascii": (5, 3)}
"""The columns and rows that each table's pictures may take. The cursor needs the rest."""


class Picture(NamedTuple):
    rows: tuple[str, ...]
    inks: dict[str, str] | None = None
    """The variable that colours each letter, if the rows are pixels and not characters."""
    underlined: str = ""
    """In two rows of characters, a _ here underlines that column of the first."""


Art = dict[str, dict[str, Picture]]
"""The pictures by name, and then by table."""


def read(text: str, variables: Collection[str]) -> Art:
    try:
        tables = toml_file.read(text)
    except ValueError as error:
        raise FioritoError(_("This is not valid TOML: {reason}").format(reason=error)) from None
    for table, entries in tables.items():
        if table not in ("inks", *ROOM) or not isinstance(entries, dict):
            message = _("{key} is not one of the tables, which are: {known}.")
            raise FioritoError(message.format(key=table[:40], known=", ".join(("inks", *ROOM))))
    inks = _inks(tables.pop("inks", {}), variables)
    art: Art = {}
    for table, entries in tables.items():
        for name, drawn in entries.items():
            if name not in NAMES:
                message = _("There is no picture called {key}. The pictures are: {known}.")
                raise FioritoError(message.format(key=name[:40], known=", ".join(NAMES)))
            try:
                art.setdefault(name, {})[table] = _picture(drawn, table, inks)
            except FioritoError as error:
                raise FioritoError(f"[{table}] {name}: {error}") from None
    return art


def _inks(table: dict[str, Any], variables: Collection[str]) -> dict[str, str]:
    inks = {letter: str(variable).strip().removeprefix("$") for letter, variable in table.items()}
    for letter, variable in inks.items():
        if len(letter) != 1 or not letter.isalpha() or variable not in variables:
            message = _("The ink {key} must be one letter, set to one of the theme's variables.")
            raise FioritoError(message.format(key=letter[:40]))
    return inks


def _picture(drawn: object, table: str, inks: dict[str, str]) -> Picture:
    width, height = ROOM[table]
    if isinstance(drawn, str) and table != "ascii":
        picture, height = Picture(tuple(drawn.split()), inks), 2 * height
        known = (GROUND, INK, *inks)
        if odd := next((pixel for row in picture.rows for pixel in row if pixel not in known), ""):
            message = _("{pixel!r} is not a pixel. Use a dot, # or a letter from [inks].")
            raise FioritoError(message.format(pixel=odd))
    elif isinstance(drawn, list) and all(_is_row(row, table) for row in drawn):
        has_bar = table == "rows-2" and len(drawn) == 3 and not drawn[1].strip(" _")
        picture = Picture(tuple(drawn[::2]), None, drawn[1]) if has_bar else Picture(tuple(drawn))
    else:
        raise FioritoError(
            _("This must be a list of rows of ASCII characters.")
            if table == "ascii"
            else _("This must be a text of pixels, or a list of rows of narrow characters.")
        )
    widths = {len(row) for row in picture.rows}
    if len(widths) != 1 or widths == {0}:
        raise FioritoError(_("A picture needs at least one row, and rows of the same length."))
    if max(widths) > width or len(picture.rows) > height:
        message = _("This picture may be at most {width} wide and {height} high.")
        raise FioritoError(message.format(width=width, height=height))
    return picture


def _is_row(row: object, table: str) -> bool:
    if not (isinstance(row, str) and row.isprintable()):
        return False
    return row.isascii() or (table != "ascii" and columns(row) == list(row))
