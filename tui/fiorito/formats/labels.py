"""A grid may number or letter its rows and columns, so that people can talk about its cells."""

import re
from itertools import groupby

from fiorito.formats.rows import Row, cells_of, split
from fiorito.language import _

_LABEL = re.compile(
    r"\s*+\|?\s*+(?:(?:row|riga|r|y) ?=?(?=\d))?(\d{1,3}|[a-z])(?:\s*+([|:)])|\.?\s)", re.IGNORECASE
)
_RULE = re.compile(r"[-+=_|:\s─-╬]+")
_MARKDOWN_RULE = re.compile(r"\s*+\|?(?: *+:?-++:? *+\|)++ *+(?::?-++:?)?\s*+")
_FEWEST_NUMBERS = 3


def rows_without_labels(rows: list[Row]) -> tuple[list[Row], dict[int, str]]:
    """Returns the rows, and a remark by the first line of each grid that had labels."""
    replaced: dict[int, Row | None] = {}
    remarks = {}
    for has_label, group in groupby(range(len(rows)), lambda at: bool(_LABEL.match(rows[at].text))):
        run = list(group)
        if not has_label or len(run) < 2:
            continue
        width = sorted(_width(rows[at]) for at in run)[len(run) // 2]
        # The line that names the columns may itself begin like a labelled row.
        run = [at for at in run if not _names_columns(rows[at], width)]
        headers = (
            [*_header(rows, run[0], -1, width), *_header(rows, run[-1], 1, width)] if run else []
        )
        if not _are_labelled([rows[at] for at in run], bool(headers)):
            continue
        remark = _("The start of each row was taken for its label.")
        if headers:
            remark = _("Line {line} was taken to count the columns.")
            remark = remark.format(line=rows[headers[0]].line)
        remarks[rows[run[0]].line] = remark
        replaced |= dict.fromkeys(headers)
        for at in run:
            replaced[at] = Row(rows[at].line, split(text := _after_label(rows[at])), text)
    return [kept for at, row in enumerate(rows) if (kept := replaced.get(at, row))], remarks


def without_table_head(rows: list[Row]) -> tuple[list[Row], dict[int, str]]:
    """A Markdown table has a rule, which may look like blanks, under a row or a header."""
    kept, remarks = [], {}
    for is_table, group in groupby(rows, lambda row: "|" in row.text):
        run = list(group)
        if is_table and len(run) > 1 and _MARKDOWN_RULE.fullmatch(run[1].text):
            head, rule, *body = run
            others = {cell for row in [head, *body] for cell in _inside(row)}
            is_covered = any({"?", "H"} & set(row.cells) for row in [head, *body[:1]])
            if rule.strays or is_covered:
                run = [head, *body]
            elif "-" not in others and others - {"*", "x", "X", "#"}:
                run = [head, *body]
                remark = _("Line {line} was taken for a table's rule, not for a row.")
                remarks[head.line] = remark.format(line=rule.line)
            names = _inside(head)
            is_lettered = head.strays and _names_columns(head, len(names))
            if body and rule not in run and (is_lettered or (is_covered and not any(names))):
                run = body
                remark = _("Line {line} was taken for a table's header, not for a row.")
                remarks[body[0].line] = remark.format(line=head.line)
        kept += run
    return kept, remarks


def _inside(row: Row) -> list[str]:
    return row.cells[1:-1] if row.text.lstrip().startswith("|") else row.cells


def _header(rows: list[Row], end: int, step: int, width: int) -> list[int]:
    """Returns the places of the columns' names beyond a grid's end, and of a rule before them."""
    beyond = [at for at in (end + step, end + 2 * step) if 0 <= at < len(rows)]
    if beyond and _names_columns(rows[beyond[0]], width):
        return beyond[:1]
    has_rule = len(beyond) == 2 and _RULE.fullmatch(rows[beyond[0]].text)
    return beyond[::-1] if has_rule and _names_columns(rows[beyond[1]], width) else []


def _after_label(row: Row) -> str:
    label = _LABEL.match(row.text)
    assert label
    text = row.text[label.end() :]
    if label[2] == "|" and text.rstrip().endswith("|"):
        return f"|{text}"
    return text


def _width(row: Row) -> int:
    text = _after_label(row).strip()
    return len(cells_of(text)) - 2 * (text.startswith("|") and text.count("|") > 2)


def _are_labelled(run: list[Row], has_header: bool) -> bool:
    """A first column such as 1, 2, 3 is cells, unless it is set apart or has a header."""
    labels = [label for row in run if (label := _LABEL.match(row.text))]
    names = [label[1] for label in labels]
    if len(run) < 2 or not (_in_order(names) or _in_order(names[::-1])):
        return False
    if 2 * sum(_width(row) > 1 for row in run) < len(run):
        return False
    return has_header or all(map(_is_set_apart, labels))


def _is_set_apart(label: re.Match[str]) -> bool:
    rest = label.string[label.end() :].strip()
    if not label[0].strip(" \t|").isdigit():
        return True
    if label[2]:
        return "|" not in rest.removesuffix("|") and label[0].count("|") == 1
    word = rest.partition(" ")[0]
    return len(word) > 2 and len(cells_of(word)) == len(word) and "?" in word


def _names_columns(row: Row, width: int) -> bool:
    names = split(row.text.replace("|", " "))
    fewest = _FEWEST_NUMBERS if "".join(names).isdigit() else 2
    return len(names) == width >= fewest and _in_order(names)


def _in_order(names: list[str]) -> bool:
    """Numbers past 9 may be written by their last digit."""
    names = [name.lower().lstrip("0") or "0" for name in names]
    places = range(len(names))
    return names == [chr(ord("a") + place) for place in places] or any(
        names == [str((start + place) % wrap) for place in places]
        for start in (0, 1)
        for wrap in (10, 1000)
    )
