"""The parts that a reason's sentences are made of. Each shows its arithmetic."""

from collections.abc import Collection, Sequence

from fiorito.language import _, ngettext
from fiorito.wording.pages import Phrase, fill


def added(terms: Sequence[int]) -> str:
    """Writes "2", or "1 + 1 = 2"."""
    return f"{' + '.join(map(str, terms))} = {sum(terms)}" if len(terms) > 1 else str(sum(terms))


def less(whole: int, part: int) -> str:
    return f"{whole} - {part} = {whole - part}"


def flowers(terms: Sequence[int]) -> str:
    return ngettext("{count} flower", "{count} flowers", sum(terms)).format(count=added(terms))


def more_flowers(terms: Sequence[int]) -> str:
    message = ngettext("{count} more flower", "{count} more flowers", sum(terms))
    return message.format(count=added(terms))


def needs(numbers: Phrase, count: int, amount: str, still: bool) -> Phrase:
    """`count` is how many numbers there are. With `still`, some of their flowers are known."""
    if still:
        message = ngettext("{numbers} still needs {amount}", "{numbers} still need {amount}", count)
    else:
        message = ngettext("{numbers} needs {amount}", "{numbers} need {amount}", count)
    return fill(message, numbers=numbers, amount=amount)


def needs_so_many(numbers: Phrase, terms: Sequence[int], still: bool) -> Phrase:
    """This leaves out the noun, for which Italian needs a pronoun."""
    if still:
        message = ngettext(
            "{numbers} still needs {count}", "{numbers} still need {count}", len(terms)
        )
    else:
        message = ngettext("{numbers} needs {count}", "{numbers} need {count}", len(terms))
    return fill(message, numbers=numbers, count=added(terms))


def allows(numbers: Phrase, count: int, amount: str, cells: Phrase) -> Phrase:
    message = ngettext(
        "{numbers} allows at most {amount} in {cells}",
        "{numbers} allow at most {amount} in {cells}",
        count,
    )
    return fill(message, numbers=numbers, amount=amount, cells=cells)


def hold(cells: Phrase, count: int, at_least: bool, amount: str) -> Phrase:
    if at_least:
        message = ngettext(
            "{cells} holds at least {amount}", "{cells} hold at least {amount}", count
        )
    else:
        message = ngettext("{cells} holds at most {amount}", "{cells} hold at most {amount}", count)
    return fill(message, cells=cells, amount=amount)


def are(cells: Phrase, which: Collection[object], mines: bool) -> Phrase:
    if mines:
        return fill(ngettext("{cells} is a flower", "{cells} are flowers", len(which)), cells=cells)
    return fill(ngettext("{cells} is safe", "{cells} are safe", len(which)), cells=cells)


def left(count: int, total: int) -> str:
    """The top bar subtracts flags instead of known flowers, so this shows its working."""
    if count == total:
        message = ngettext("{count} flower is left", "{count} flowers are left", count)
    else:
        message = ngettext(
            "with {known} of the {total} flowers known, {count} is left",
            "with {known} of the {total} flowers known, {count} are left",
            count,
        )
    return message.format(count=count, known=total - count, total=total)


def so(conclusion: Phrase) -> Phrase:
    return fill(_("So {conclusion}."), conclusion=conclusion)
