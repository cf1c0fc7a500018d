"""One sum of a proof as pages, with one inference on each."""

from collections.abc import Collection, Iterator, Sequence

from fiorito.analysis.proofs.small_facts import Fact, small_facts
from fiorito.analysis.proofs.steps import TOTAL, Step, by_one, by_two, sum_of
from fiorito.analysis.solver.clues import given
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.wording import clauses
from fiorito.wording.clauses import flowers, less, so
from fiorito.wording.drafts import Draft, Knowledge
from fiorito.wording.pages import Page, Phrase, Role, fill


def pages_of_sum(step: Step, known: Knowledge, needed: Collection[Cell]) -> Iterator[Page]:
    """Goes on until the needed cells are told, and adds what it tells to what is known."""
    if not step.cells:
        yield from _some_pages(step, known, ())
    rest: Step | None = step
    while rest and (wanted := [cell for cell in needed if cell not in known.facts]):
        yield from _some_pages(rest, known, wanted)
        # What a page has settled is taken off, and the same numbers are read again.
        clues = {number: given(clue, known.facts) for number, clue in step.clues.items()}
        clues = {number: clue for number, clue in clues.items() if clue[1]}
        simpler = (s for find in (by_one, by_two) for s in find(clues) if set(s.cells) & {*wanted})
        rest = next(simpler, None) or sum_of(clues, step.plus, step.minus)


def _some_pages(step: Step, known: Knowledge, needed: Collection[Cell]) -> Iterator[Page]:
    if len(step.clues) == 1:
        yield _one(step, Draft(known, step))
    elif last := small_facts(step, needed):
        yield from _fact_pages(last, step, known, is_last=True)
    else:
        yield from _in_one_piece(step, known)


def _one(step: Step, draft: Draft) -> Page:
    ((number, (need, cells)),) = step.clues.items()
    if not step.cells:
        name = draft.numbers([number], Role.BROKEN)
        if need < 0:
            return draft.page(fill(_("But then {number} has too many flowers."), number=name))
        message = ngettext(
            "But {needs}, and has only {count} cell left.",
            "But {needs}, and has only {count} cells left.",
            len(cells),
        )
        draft.cells(cells, Role.SPARE)
        message = message if cells else _("But {needs}, and has no cell left.")
        needs = draft.needs([number], Role.BROKEN, with_noun=True)
        return draft.page(fill(message, needs=needs, count=len(cells)))
    if number == TOTAL and step.safe:
        total = draft.known.position.mines
        message = ngettext(
            "The only flower is known, flagged or not.",
            "All {total} flowers are known, flagged or not.",
            total,
        )
        reason = fill(message, total=total)
    elif number == TOTAL:
        reason = fill(_("{left}, and there are only that many cells."), left=draft.left(need))
    elif step.mines:
        message = ngettext(
            "{needs}, and has only {count} cell left.",
            "{needs}, and has only {count} cells left.",
            need,
        )
        reason = fill(message, needs=draft.needs([number], with_noun=True), count=need)
    elif shown := draft.known.position.number(number):
        message = ngettext(
            "{number} already has its flower.",
            "{number} already has its {count} flowers.",
            shown,
        )
        reason = fill(message, number=draft.numbers([number]), count=shown)
    else:
        reason = fill(_("{number} touches no flower."), number=draft.numbers([number]))
    return draft.page(reason, so(draft.conclude(cells, bool(step.mines))))


def _fact_pages(fact: Fact, step: Step, known: Knowledge, is_last: bool = False) -> Iterator[Page]:
    own = frozenset(cell for number in fact.numbers for cell in step.clues[number][1])
    plain = all(_is_plain(part, own) for part in fact.parts)
    terms = []
    if not plain and (leaves := [part for part in fact.parts if _is_plain(part, own)]):
        draft = Draft(known, step)
        yield draft.page((*_from_numbers(leaves, own, draft), "."))
        known.keep_group(cell for leaf in leaves for cell in leaf.cells & own)
        terms.append(sum(leaf.mines for leaf in leaves))
    for part in (part for part in fact.parts if not _is_plain(part, own)):
        if part.parts:
            yield from _fact_pages(part, step, known)
        if part.at_least and not part.cells <= own:
            yield _narrowed(part, own, Draft(known, step))
        known.keep_group(part.cells & own)
        terms.append(part.within(own))
    for part in fact.parts:
        known.forget_group(part.cells)
    draft = Draft(known, step)
    if plain:
        premise = _from_numbers(fact.parts, own, draft)
    else:
        cells, count = _group(fact.parts, own, draft)
        premise = clauses.hold(cells, count, not fact.at_least, flowers(terms))
    if fact.numbers == (TOTAL,):
        premise = fill(_("{left}, and {premise}"), left=draft.left(fact.need), premise=premise)
    infer = _inference if not is_last else _ending if step.cells else _breaking
    yield draft.page((*premise, "."), infer(fact, draft))


def _is_plain(part: Fact, own: frozenset[Cell]) -> bool:
    """Says whether the fact can be read straight off its numbers."""
    return not part.parts and (not part.at_least or part.cells <= own)


def _group(parts: Sequence[Fact], own: frozenset[Cell], draft: Draft) -> tuple[Phrase, int]:
    cells = own & frozenset().union(*(part.cells for part in parts))
    return draft.cells(cells, Role.AT_LEAST if parts[0].at_least else Role.AT_MOST), len(cells)


def _from_numbers(parts: Sequence[Fact], own: frozenset[Cell], draft: Draft) -> Phrase:
    numbers, cells = [n for part in parts for n in part.numbers], _group(parts, own, draft)[0]
    if parts[0].at_least:
        needs = draft.needs(numbers, with_noun=True)
        count = sum(draft.terms(numbers))
        message = ngettext("{needs}, in one of {cells}", "{needs}, all in {cells}", count)
        return fill(message, needs=needs, cells=cells)
    amount = (clauses.more_flowers if draft.is_reduced(numbers) else flowers)(draft.terms(numbers))
    return clauses.allows(draft.numbers(numbers), len(numbers), amount, cells)


def _narrowed(part: Fact, own: frozenset[Cell], draft: Draft) -> Page:
    """Some cells of an "at least" lie outside the next number, and could each take a flower."""
    outside = part.cells - own
    spare, (cells, count) = draft.cells(outside, Role.SPARE), _group([part], own, draft)
    if part.parts:
        message = _("Of those {whole} flowers, {spare} can take only {count}.")
        premise = fill(message, whole=part.mines, count=len(outside), spare=spare)
    else:
        message = _("{needs}, and {spare} can take only {count}.")
        needs = draft.needs(part.numbers, with_noun=True)
        premise = fill(message, needs=needs, count=len(outside), spare=spare)
    return draft.page(premise, so(clauses.hold(cells, count, True, less(part.mines, len(outside)))))


def _inference(fact: Fact, draft: Draft) -> Phrase:
    cells = draft.cells(fact.cells, Role.AT_LEAST if fact.at_least else Role.AT_MOST)
    amount = less(fact.need, fact.need - fact.mines)
    hold = clauses.hold(cells, len(fact.cells), fact.at_least, amount)
    if fact.numbers == (TOTAL,):
        return so(hold)
    return fill(_("{needs}, so {conclusion}."), needs=draft.needs(fact.numbers), conclusion=hold)


def _ending(fact: Fact, draft: Draft) -> Phrase:
    values = {"needs": draft.needs(fact.numbers), "numbers": draft.numbers(fact.numbers)}
    values["amount"] = (clauses.added(draft.terms(fact.numbers)),)
    if fact.numbers == (TOTAL,):
        message = _("That is all of them, so {conclusion}.")
        if fact.at_least:
            message = ngettext(
                "That leaves {difference} for the only other cell, so {conclusion}.",
                "That leaves {difference} for the only {count} other cells, so {conclusion}.",
                fact.mines,
            )
    elif fact.at_least:
        message = ngettext(
            "{needs}, with only {count} other cell for the last one, so {conclusion}.",
            "{needs}, with only {count} other cells for the last {count}, so {conclusion}.",
            fact.mines,
        )
    elif len(fact.numbers) > 1 or draft.is_reduced(fact.numbers):
        message = ngettext(
            "That is all that {numbers} still needs, so {conclusion}.",
            "That is all that {numbers} still need ({amount}), so {conclusion}.",
            len(fact.numbers),
        )
    else:
        message = _("That fills {numbers}, so {conclusion}.")
    conclusion = draft.conclude(fact.cells, fact.at_least)
    difference = less(fact.need, fact.need - fact.mines)
    return fill(message, count=fact.mines, difference=difference, conclusion=conclusion, **values)


def _breaking(fact: Fact, draft: Draft) -> Phrase:
    if fact.at_least:
        draft.cells(fact.cells, Role.SPARE)
    if fact.numbers == (TOTAL,):
        return fill(
            _("There is no room for the rest.") if fact.at_least else _("That is too many.")
        )
    message = _("That is too many: {needs}.")
    if fact.at_least:
        message = _("But {needs}, and there is no room for the rest.")
    return fill(message, needs=draft.needs(fact.numbers, Role.BROKEN))


def _in_one_piece(step: Step, known: Knowledge) -> Iterator[Page]:
    """A few sums will not come apart. Those are told as two counts of the same flowers."""
    draft, weights = Draft(known, step), step.weights
    yield _count(_("First count"), list(step.plus), draft)
    yield _count(_("Second count"), list(step.minus), draft)
    difference = less(*(sum(draft.terms(list(side))) for side in (step.plus, step.minus)))
    same: Phrase = ()
    if even := [cell for cell, weight in weights.items() if not weight]:
        same = fill(
            _("A flower in {cells} adds the same to both."), cells=draft.cells(even, Role.GROUP)
        )
    yield draft.page(fill(_("The counts differ by {difference}."), difference=difference), same)
    more = [cell for cell, weight in weights.items() if weight > 0]
    reach = sum(weights[cell] for cell in more)
    if more:
        conclusion = so(draft.conclude(more, True)) if step.cells else _("That is too little.")
        role = Role.SPARE if not step.cells else Role.THEN_MINE if known.supposition else Role.MINE
        message = _("Only {cells} can add more to the first count, and by {reach} at most.")
        yield draft.page(fill(message, cells=draft.cells(more, role), reach=reach), conclusion)
    elif not step.cells:
        yield draft.page(_("But no cell can add more to the first count."))
    if step.safe:
        conclusion = so(draft.conclude(step.safe, False))
        cells = draft.cells(step.safe, Role.THEN_SAFE if known.supposition else Role.SAFE)
        message = _("A flower in {cells} would add more to the second, and nothing offsets it.")
        yield draft.page(fill(message, cells=cells), conclusion)


def _count(name: str, side: list[Cell], draft: Draft) -> Page:
    numbers = [number for number in side if number != TOTAL]
    needs = draft.needs(numbers, with_noun=True) if numbers else ()
    if TOTAL not in side:
        rule = _("{name}: a flower to be found counts once for each of these numbers beside it.")
        return draft.page(rule.format(name=name), (*needs, "."))
    left = draft.left(*draft.terms([TOTAL]))
    if not numbers:
        rule = _("{name}: each flower that is left counts once.")
        return draft.page(rule.format(name=name), f"{left}.")
    rule = _("{name}: each flower left counts once, and again for each of these numbers beside it.")
    both, total = _("{left}, and {needs}, which makes {total}."), sum(draft.terms(side))
    return draft.page(rule.format(name=name), fill(both, left=left, needs=needs, total=total))
