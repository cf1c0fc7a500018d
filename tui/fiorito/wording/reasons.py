"""A hint's steps in plain words, and the signs on the field that the words refer to."""

from collections.abc import Collection, Iterator
from string import ascii_lowercase

from fiorito.analysis.guessing.best_guess import Guess
from fiorito.analysis.proofs.hints import Hint
from fiorito.analysis.proofs.steps import Kind, Step
from fiorito.analysis.solver.clues import cells_of
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.language import _, ngettext
from fiorito.wording import chance

SAFE, MINE, SHARED, MANY = "+", "!", "~", "*"
_MOST_LETTERS = 6
_LONGEST_STORY = 4


def letters(step: Step) -> dict[Cell, str]:
    """The letter beside each number, in the order that the words come to them."""
    numbers = dict.fromkeys([*(link.number for link in step.story), *sorted(step.clues)])
    if len(numbers) > _MOST_LETTERS:
        return dict.fromkeys(numbers, MANY)
    return dict(zip(numbers, ascii_lowercase, strict=False))


def signs(step: Step) -> dict[Cell, str]:
    """The sign on each covered cell that the step is about."""
    return (
        dict.fromkeys(cells_of(step.clues.values()), SHARED)
        | dict.fromkeys(step.safe, SAFE)
        | dict.fromkeys(step.mines, MINE)
    )


def whole_reason(hint: Hint) -> str:
    """For where there is no field to look at, so cells go by their places."""
    steps = [Explanation(hint.position, step, by_place=True).reason() for step in hint.steps]
    return " ".join([_("A flag is wrong.")] * hint.wrong_flag + steps)


def about_guess(guess: Guess, exact: bool, where: str) -> str:
    if guess.fifty_fifty:
        message = _("This is a 50/50 that no later move can settle: try the cell {where} now.")
    elif exact:
        message = _("The best guess is the cell {where}, with a risk of {risk}.")
    else:
        message = _("The best guess found is the cell {where}, with an estimated risk of {risk}.")
    return message.format(where=where, risk=chance(guess.risk))


def marked(sign: str) -> str:
    return _("marked {sign}").format(sign=sign)


def placed(position: Position, cells: Collection[Cell]) -> str:
    places = ("({},{})".format(*position.size.xy(cell)) for cell in sorted(cells))
    return _("at {places}").format(places=" ".join(places))


class Explanation:
    def __init__(self, position: Position, step: Step, by_place: bool = False) -> None:
        self._position, self._step, self._by_place = position, step, by_place
        self._letters = letters(step)

    def where_to_look(self) -> str:
        count = len(self._step.clues)
        if self._step.kind == Kind.COUNT:
            return _("Count the flowers that are left.")
        message = ngettext("Look at the number {numbers}.", "Look at the numbers {numbers}.", count)
        return message.format(numbers=self._numbers())

    def reason(self) -> str:
        tell = {
            Kind.ONE: self._one,
            Kind.TWO: self._two,
            Kind.SUPPOSE: self._suppose,
            Kind.COUNT: self._count,
        }
        return " ".join([*tell[self._step.kind](), *self._conclusion()])

    def _name(self, number: Cell) -> str:
        digit = self._position.number(number)
        if self._by_place:
            return f"{digit} {placed(self._position, [number])}"
        return f"{digit}{self._letters[number]}"

    def _numbers(self) -> str:
        if MANY in self._letters.values() and not self._by_place:
            return marked(MANY)
        return ", ".join(map(self._name, self._letters))

    def _where(self, cells: Collection[Cell], sign: str) -> str:
        return placed(self._position, cells) if self._by_place else marked(sign)

    def _conclusion(self) -> Iterator[str]:
        safe, mines = self._step.safe, self._step.mines
        if safe:
            message = ngettext(
                "So the cell {where} is safe.", "So the cells {where} are safe.", len(safe)
            )
            yield message.format(where=self._where(safe, SAFE))
        elif mines:
            message = ngettext(
                "So the cell {where} is a flower.", "So the cells {where} are flowers.", len(mines)
            )
            yield message.format(where=self._where(mines, MINE))

    def _one(self) -> Iterator[str]:
        (number, (need, _cells)), *others = self._step.clues.items()
        shown = self._position.number(number)
        if others:
            message = _("Each of the numbers {number} has just enough cells left for its flowers.")
        elif shown == 0:
            message = _("The blank {number} touches no flower.")
        elif need == 0:
            message = ngettext(
                "The {number} already touches its flower.",
                "The {number} already touches its {shown} flowers.",
                shown,
            )
        else:
            message = ngettext(
                "The {number} still needs a flower, and has only one cell left for it.",
                "The {number} still needs {need} flowers, and has only {need} cells left for them.",
                need,
            )
        yield message.format(number=self._numbers(), shown=shown, need=need)

    def _two(self) -> Iterator[str]:
        step = self._step
        (small, (need, cells)), (large, (_more, theirs)) = step.clues.items()
        if step.pattern in ("1-1", "1-2"):
            yield _("The {name} pattern.").format(name=step.pattern)
        elif step.pattern:
            yield _("The {name} pattern, which begins as a 1-2.").format(name=step.pattern)
        for number, (rest, _cells) in step.clues.items():
            if rest != self._position.number(number):
                message = _("Less its known flowers, the {number} is a {rest}.")
                yield message.format(number=self._name(number), rest=rest)
        if step.mines:
            messages = [
                ngettext(
                    "The {small} allows only one flower in the cells {shared}.",
                    "The {small} allows only {need} flowers in the cells {shared}.",
                    need,
                ),
                ngettext(
                    "The {large} then needs one in its other cell, {own}.",
                    "The {large} then needs one in each of its other cells, {own}.",
                    len(step.mines),
                ),
                ngettext(
                    "Its last flower is a shared one, and that fills the {small}.",
                    "Its last {need} flowers are shared ones, and that fills the {small}.",
                    need,
                ),
            ][: 3 if step.safe else 2]
        else:
            messages = [
                ngettext(
                    "The {large} has its flower in the cells {shared}, and that fills the {small}.",
                    "The {large} has its {need} flowers in the cells {shared}, "
                    "and that fills the {small}.",
                    need,
                )
            ]
        names = {"small": self._name(small), "large": self._name(large), "need": need}
        shared, own = self._where(set(cells) & set(theirs), SHARED), self._where(step.mines, MINE)
        yield " ".join(messages).format(shared=shared, own=own, **names)

    def _supposition(self) -> str:
        step = self._step
        if step.safe:
            message = _("Suppose that the cell {where} were a flower.")
        else:
            message = _("Suppose that the cell {where} were safe.")
        return message.format(where=self._where(step.cells, SAFE if step.safe else MINE))

    def _suppose(self) -> Iterator[str]:
        yield self._supposition()
        story = self._step.story
        if not 0 < len(story) <= _LONGEST_STORY or MANY in self._letters.values():
            message = _("Then no way to fill the cells {shared} would suit the numbers {numbers}.")
            others = cells_of(self._step.clues.values()).difference(self._step.cells)
            yield message.format(shared=self._where(others, SHARED), numbers=self._numbers())
            return
        for link in story:
            if link is story[-1] and link.full:
                message = _("Then the {number} would have too many flowers.")
            elif link is story[-1]:
                message = _("Then the {number} would have too few flowers.")
            elif link.full:
                message = _("The {number} would be full, and its other cells safe.")
            else:
                message = _("The {number} would need all its other cells.")
            yield message.format(number=self._name(link.number))

    def _count(self) -> Iterator[str]:
        step = self._step
        if step.left == 0:
            yield _("Count them: all the flowers are found.")
            return
        yield ngettext(
            "Count them: one flower is left.", "Count them: {left} flowers are left.", step.left
        ).format(left=step.left)
        yield self._supposition()
        fewest, most = step.span
        if not step.clues:
            message = _("Then too few cells would be left for them.")
        elif fewest > step.left:
            message = _("With the numbers {numbers}, that would make at least {fewest}.")
        elif most < step.left:
            message = _("With the numbers {numbers}, there would be room for only {most}.")
        else:
            message = _("Then no layout of just that many would suit the numbers {numbers}.")
        yield message.format(numbers=self._numbers(), fewest=fewest, most=most)
