"""A whole hint as pages: where to look, and then each step of its proof."""

from collections.abc import Collection, Iterator

from fiorito.analysis.proofs.hints import Hint
from fiorito.analysis.proofs.steps import Kind, Step
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.wording import clauses
from fiorito.wording.drafts import Draft, Knowledge
from fiorito.wording.pages import (
    Chip,
    Page,
    Role,
    fill,
    in_plain_text,
    labelled,
    sentences,
    the_cells,
)
from fiorito.wording.sums import pages_of_sum


def _at_the_start(hint: Hint) -> Knowledge:
    return Knowledge(hint.position, dict.fromkeys(hint.known, True))


def opening(hint: Hint) -> Page:
    """The first page gives nothing away."""
    if hint.wrong_flag:
        return Page((_("One of your flags is wrong, and the numbers prove it."),))
    if hint.is_mine:
        return Page((_("Only flowers are left: flag them."),))
    return Page((_("There is a cell that is certainly safe."),))


def where_to_look(hint: Hint) -> list[Page]:
    if not hint.steps or hint.steps[0].kind == Kind.SUPPOSE:
        return []
    step = hint.steps[0]
    draft, position = Draft(_at_the_start(hint), step), hint.position
    sides = [draft.numbers(side) for side in (step.plus, step.minus) if side.keys() & step.numbers]
    named = dict(zip(("first", "second"), sides, strict=False))
    if step.kind == Kind.COUNT:
        message = _("Count the flowers that are left, and look at {first}.")
        message = message if sides else _("Count the flowers that are left.")
    else:
        message = _("Compare {first} with {second}.") if sides[1:] else _("Look at {first}.")
    flags = {cell for cell in position.counted_by(*step.numbers) if position.is_flagged(cell)}
    note = ""
    if flags - hint.known:
        note = _("A flag does not count until it is proven.")
    elif flags:
        note = _("The flags beside them are right, and count as flowers.")
        note = (
            note if step.numbers[1:] else _("The flags beside it are right, and count as flowers.")
        )
    return [draft.page(fill(message, **named), note)]


def explanation(hint: Hint) -> list[Page]:
    """Only the last page moves the cursor, so that the player cannot open a flower by haste."""
    known, pages = _at_the_start(hint), list[Page]()
    for step in hint.steps:
        pages += pages_of_step(step, known, [hint.cell] if step is hint.steps[-1] else step.cells)
    if not hint.steps:
        draft = Draft(known, Step(Kind.ONE, {}, {}, (), ()))
        message = _("The solver has proven that {conclusion}, but the reason is too long to show.")
        pages = [draft.page(fill(message, conclusion=draft.conclude([hint.cell], hint.is_mine)))]
    if hint.wrong_flag:
        roles = {**known.roles, hint.cell: Role.WRONG_FLAG}
        message = _("So the flag on {cell} is wrong. Take it off.")
        pages.append(Page(fill(message, cell=the_cells(Role.WRONG_FLAG, [hint.cell])), roles))
    pages[-1] = pages[-1]._replace(look_at=hint.cell, point=True)
    return pages


def pages_of_step(step: Step, known: Knowledge, needed: Collection[Cell]) -> Iterator[Page]:
    named = is_named(step, known.position)
    if step.kind == Kind.SUPPOSE:
        yield from _supposition(step, known)
    elif step.kind == Kind.ONE and step.steps:
        draft = Draft(known, step)
        message = _("{numbers} each have just enough cells left for their flowers.")
        reason = fill(message, numbers=draft.numbers(step.plus))
        yield draft.page(reason, clauses.so(draft.conclude(step.mines, mines=True)))
    elif step.steps and named:
        yield from _long_pattern(step, known)
    elif step.steps:
        for inner in step.steps:
            if any(cell not in known.facts for cell in needed):
                yield from pages_of_sum(inner, known, inner.cells)
    else:
        pages = pages_of_sum(step, known, needed)
        if named:
            first, label = next(pages), fill(_("a {name} pattern"), name=step.pattern)
            yield first._replace(words=labelled(label, first.words))
        yield from pages


def is_named(step: Step, position: Position) -> bool:
    """A pattern is named only if its numbers are on the field as the name has them."""
    digits = [str(position.number(number)) for number in sorted(step.numbers)]
    return bool(step.pattern) and step.pattern in ("-".join(digits), "-".join(reversed(digits)))


def _long_pattern(step: Step, known: Knowledge) -> Iterator[Page]:
    draft = Draft(known, step)
    ones, twos = draft.numbers(step.minus), draft.numbers(step.plus)
    if len(step.plus) == 1:
        reason = _("In a 1-2-1 pattern, two flowers side by side would overfill one of {ones}.")
        inference = _("So {twos} has its two apart: {conclusion}.")
    else:
        reason = _("In a 1-2-2-1 pattern, {ones} can each give the 2 beside them only 1 flower.")
        inference = _("So {twos} each need 1 more: {conclusion}.")
    conclusion = draft.conclude(step.mines, mines=True)
    yield draft.page(fill(reason, ones=ones), fill(inference, twos=twos, conclusion=conclusion))
    if step.safe:
        draft = Draft(known, step)
        ones, twos = draft.numbers(step.minus), draft.numbers(step.plus)
        reason = _("Those 2 flowers fill {ones} as well as {twos}.")
        conclusion = clauses.so(draft.conclude(step.safe, mines=False))
        yield draft.page(fill(reason, ones=ones, twos=twos), conclusion)


def _supposition(step: Step, known: Knowledge) -> Iterator[Page]:
    (cell,), as_mine = step.cells, bool(step.safe)
    role = Role.SUPPOSED_MINE if as_mine else Role.SUPPOSED_SAFE
    inside = known.supposing(
        cell, as_mine, fill(_("supposing {marked}"), marked=(Chip(role, (cell,)),))
    )
    supposed = clauses.are(the_cells(role, [cell]), [cell], as_mine)
    message = _("Now suppose also that {this}.") if known.supposition else _("Suppose that {this}.")
    yield Page(
        sentences(fill(message, this=supposed), _("See what follows.")), dict(inside.roles), cell
    )
    for inner in step.steps:
        yield from pages_of_step(inner, inside, inner.cells)
    draft = Draft(known, step)
    conclusion = clauses.so(draft.conclude([cell], not as_mine))
    yield draft.page(_("That supposition cannot be right."), conclusion)._replace(look_at=cell)


def whole_reason(hint: Hint) -> str:
    """Gives the explanation as plain text, for where there is no field to look at."""
    return " ".join(in_plain_text(page.words, hint.position) for page in explanation(hint))


def text_of_step(step: Step, position: Position, facts: dict[Cell, bool]) -> str:
    pages = pages_of_step(step, Knowledge(position, dict(facts)), step.cells)
    return " ".join(in_plain_text(page.words, position) for page in pages)
