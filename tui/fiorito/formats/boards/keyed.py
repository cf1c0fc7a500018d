"""Our own text files have a title, then lines of `key: value`, and then rows."""

import re
from collections.abc import Collection

from fiorito.formats.binary import wrong_value
from fiorito.game.errors import FioritoError
from fiorito.language import _

_KEY = re.compile(r"\s*([^\W\d_][\w ]{1,40}?)\s*[:=](.*)")
_LONGEST_LINE = 1000


def title(kind: str) -> re.Pattern[str]:
    return re.compile(rf"\s*fiorito\s+{kind}[^\S\n]*(?:\n|\Z)", re.IGNORECASE)


def read(
    text: str, title: re.Pattern[str], keys: Collection[str], most_rows: int
) -> tuple[dict[str, str], list[str]]:
    """Blank lines before and after the rows are left out, and those among them are kept."""
    header, rows, start = dict[str, str](), list[str](), title.match(text)
    lines = text[start.end() if start else 0 :].rstrip().split("\n", 3 * most_rows + 100)
    for line in lines:
        if len(line) > _LONGEST_LINE or len(rows) > 2 * most_rows:
            message = _("It is too large: the limit is {most} cells on a side.")
            raise FioritoError(message.format(most=most_rows))
        if keyed := _KEY.fullmatch(line):
            key = " ".join(keyed[1].lower().replace("flowers", "mines").split())
            if key not in keys or key in header:
                raise wrong_value(key)
            header[key] = keyed[2].strip()
        elif rows or line.strip():
            rows.append(line.rstrip())
    return header, rows
