"""A line beside a grid may say how many mines there are, in all or still to be found."""

import re
from typing import NamedTuple

from fiorito.formats.binary import check_count
from fiorito.formats.content import LoadedPosition, with_remarks, with_total
from fiorito.formats.grids.legend import Row
from fiorito.game.setup import Setup
from fiorito.language import _

_LONGEST_LINE = 300
_MINES = r"(?:mines?|bombs?|flowers?|fior[ei]|mina|bombe|💣)"
_LEFT = r"(?:left|remain(?:ing|s)?|to go|to find|unflagged|rimast[aeio]|rimanenti|restanti|restano)"
_IN_ALL = r"(?:in total|total[ei]?|in all|in tutto)"
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OUT_OF = r"(?: ?(?:/|out of|of|su) ?(?P<of>\d{1,6}))?"
_NUMBER = rf"\b(?P<number>\d{{1,6}}|{'|'.join(_WORDS)}){_OUT_OF}"
_KIND = rf"(?:{_LEFT}|{_IN_ALL})"
_PUNCTUATION = re.compile(r"[#(]? ?[.,;!)]?|\*\*\.?\*\*")
_COUNTS = [
    re.compile(rf"(?:{_KIND} )?{_NUMBER} ?(?:{_KIND} )?{_MINES}(?: (?:are |is )?{_KIND})?(?!\w)"),
    re.compile(
        rf"(?<!\w)(?:{_KIND} )?(?:number of )?(?!flower\b|bomb\b){_MINES}"
        rf"(?: ?count(?:er)?)?(?: {_KIND})? ?[:=]? ?{_NUMBER}\b"
    ),
    re.compile(rf"\b{_LEFT} ?[:=] ?{_NUMBER}\b"),
    re.compile(rf"^{_NUMBER} {_LEFT}\W*$"),
]


class Count(NamedTuple):
    line: int
    number: int
    are_left: bool = False
    """The number leaves out the flags."""
    out_of: int | None = None
    in_a_sentence: bool = False


def mentions(row: Row) -> list[re.Match[str]]:
    """Lists what in the line may be a count."""
    if len(row.text) > _LONGEST_LINE or not re.search("[a-zA-Z:=]", row.text) or row.is_cells:
        return []
    text = " ".join(row.text.lower().replace("_", " ").split())
    return [match for count in _COUNTS for match in count.finditer(text)]


def stated(row: Row) -> Count | None:
    """A sentence may be about one number's mines, so it counts only if it says left or in all."""
    counts = []
    for match in mentions(row):
        rest = match.string[: match.start()] + match.string[match.end() :]
        in_a_sentence, word = not _PUNCTUATION.fullmatch(rest), match["number"]
        if (in_a_sentence or word in _WORDS) and not re.search(_KIND, match[0]):
            continue
        number = _WORDS.index(word) if word in _WORDS else int(word)
        out_of = int(match["of"]) if match["of"] else None
        are_left = out_of is not None or bool(re.search(_LEFT, match[0]))
        counts.append(Count(row.line, number, are_left, out_of, in_a_sentence))
    return min(counts, key=lambda count: (count.in_a_sentence, not count.are_left), default=None)


def applied(found: Setup | LoadedPosition, count: Count) -> Setup | LoadedPosition:
    if found.board:
        if not (count.are_left or count.in_a_sentence):
            check_count(found.board, count.number)
        agrees = len(found.board.mines) in (count.number, count.out_of)
        remark = _("The count on line {line} was left out.").format(line=count.line)
        return with_remarks(found, *[remark] * (count.in_a_sentence or not agrees))
    assert isinstance(found, LoadedPosition)
    flags = found.diagram.faces.count(b"F")
    total = count.number + flags * count.are_left
    if count.out_of is not None and count.number == flags:  # Some games count the flags placed.
        total = count.out_of
    found = found._replace(diagram=with_total(found.diagram, total))
    if count.in_a_sentence or count.out_of is not None or (flags and not count.are_left):
        remark = _("Line {line} was taken to give a total of {total}, flags included.")
        return with_remarks(found, remark.format(line=count.line, total=total))
    return found
