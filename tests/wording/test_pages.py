"""Every sentence of a hint is true of the field as it is drawn. The words are read back here."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from fiorito import Action, Level, Move, Size, analyse, deal, find_hint
from fiorito.formats import recognise
from fiorito.language import speaking
from fiorito.storage import themes
from fiorito.ui.coach.marks import MARKS, PageMarks
from fiorito.wording import reasons
from fiorito.wording.pages import Role
from tests.support.fields import game_on, touching
from tests.support.positions import known, played, position, scattered

SUMS_IN_ONE_PIECE = (
    b"PF1-g-ARNRgqHr8FDL35GapC",
    b"PF1-bxXRyXT2AiCeUatpCi9SF0FsG8tXEHQ-pbEyvzZHKEiX8fzooIVbGCsTw42dlzuEBxLoGDPczg",
)
THEME = themes.default()
MINES = {Role.KNOWN_MINE, Role.SUPPOSED_MINE, Role.EARLIER_MINE}
SETTLED = MINES | {Role.KNOWN_SAFE, Role.SUPPOSED_SAFE, Role.EARLIER_SAFE}
NUMBERS, CELLS = r"[Tt]he (?:other )?((?:#\d+(?:, | and )?)+)", r"[Tt]he #(\d+) cells?"
SUM = r"(?:([\d +]+) = )?(\d+)"


class Reading:
    """One page, as a player sees it."""

    def __init__(self, hint, page):
        self.shown, self.page, self.flagged = hint.position, page, hint.known
        self.chips = [word for word in page.words if not isinstance(word, str)]
        places = iter(range(len(self.chips)))
        self.text = "".join(w if isinstance(w, str) else f"#{next(places)}" for w in page.words)
        self.drawn = PageMarks.of(page, self.shown, THEME)

    def cells(self, chip):
        """Finds the cells by their look, and not by what the chip says of itself."""
        look = MARKS[self.chips[int(chip)].role]
        return {
            cell
            for cell, mark in self.drawn.marks.items()
            if mark == look
            or (self.shown.is_flagged(cell) and MARKS[self.page.roles[cell]] == look)
        }

    def numbers(self, listed):
        return [self.chips[int(chip)].cells[0] for chip in re.findall(r"#(\d+)", listed)]

    def left(self, number):
        around = (
            cell for cell in touching(self.shown.size, number) if not self.shown.is_open(cell)
        )
        return {
            c for c in around if c not in self.flagged and self.page.roles.get(c) not in SETTLED
        }

    def is_mine(self, cell):
        return cell in self.flagged or self.page.roles.get(cell) in MINES

    def need(self, number):
        return self.shown.number(number) - sum(map(self.is_mine, touching(self.shown.size, number)))


def terms(written, total):
    return [int(term) for term in (written or total).split("+")]


def needs(r, listed, still, written, total, cells):
    numbers = r.numbers(listed)
    assert [r.need(number) for number in numbers] == terms(written, total)
    assert bool(still) == any(r.need(n) != r.shown.number(n) for n in numbers)
    if cells:
        assert set().union(*map(r.left, numbers)) == r.cells(cells)
        assert sum(len(r.left(number)) for number in numbers) == len(r.cells(cells))


def allows(r, listed, written, total, cells):
    assert [r.need(number) for number in r.numbers(listed)] == terms(written, total)
    assert r.cells(cells) <= set().union(*map(r.left, r.numbers(listed)))


def cells_left(r, listed, count):
    assert len(r.left(*r.numbers(listed))) == int(count.replace("no", "0"))


def full(r, listed):
    assert r.need(*r.numbers(listed)) == 0


def just_enough(r, listed):
    assert all(r.need(number) == len(r.left(number)) for number in r.numbers(listed))


def flowers_left(r, count):
    assert int(count) == r.shown.mines - sum(map(r.is_mine, range(r.shown.size.area)))


def subtraction(r, known, total, left):
    assert int(total) == r.shown.mines
    assert int(known) + int(left) == int(total)
    flowers_left(r, left)


def other_cells(r, listed, count, chip):
    others = set().union(*map(r.left, r.numbers(listed))) | r.cells(chip)
    limited = {cell for cell, role in r.page.roles.items() if role == Role.AT_MOST}
    assert len(others - limited) == int(count)


def other_number(r, chip):
    (number,), earlier = r.chips[int(chip)].cells, r.chips[: int(chip)]
    twins = {cell for one in earlier for cell in one.cells if r.shown.is_open(cell)} - {number}
    assert r.shown.number(number) in map(r.shown.number, twins)


def weights(r):
    """What a flower in each cell adds to the first count, less what it adds to the second."""
    found = Counter()
    for sign, (numbers, everywhere) in zip((1, -1), r.counts, strict=True):
        for cell in (cell for cells in (*numbers, everywhere) for cell in cells):
            found[cell] += sign
    return found


def counting(r, which, rule, amount):
    numbers = r.numbers(amount)
    covered = (cell for cell in range(r.shown.size.area) if not r.shown.is_open(cell))
    unknown = {c for c in covered if c not in r.flagged and r.page.roles.get(c) not in SETTLED}
    everywhere = set() if "to be found" in rule else unknown
    left = r.shown.mines - sum(map(r.is_mine, range(r.shown.size.area)))
    for total in re.findall(r"which makes (\d+)", amount):
        assert int(total) == sum(map(r.need, numbers)) + left
    r.counts[which.lower() == "second"] = [*map(r.left, numbers)], everywhere


def adds_the_same(r, chip):
    assert {weights(r)[cell] for cell in r.cells(chip)} == {0}


def adds_to_the_first(r, chip, reach):
    assert r.cells(chip) == set(+weights(r))
    assert int(reach) == (+weights(r)).total()


def adds_to_the_second(r, chip):
    assert r.cells(chip) == set(-weights(r))


def arithmetic(_r, first, rest, result):
    signed = [int(term.replace(" ", "")) for term in re.findall(r"[-+] \d+", rest)]
    assert int(first) + sum(signed) == int(result)


def pattern(r, name):
    marked = sorted(cell for cell in r.drawn.marks if r.shown.is_open(cell))
    digits = "-".join(str(r.shown.number(cell)) for cell in marked)
    assert name in (digits, digits[::-1])
    assert {r.shown.size.distance(a, b) for a, b in pairwise(marked)} == {1}


def plural(r, chip, s):
    assert (len(r.cells(chip)) > 1) == bool(s)


def spare(r, chip, count):
    assert len(r.cells(chip)) == int(count)


CLAIMS = {
    needs: rf"{NUMBERS} (still )?needs? {SUM}(?: flowers?)?(?:, (?:all in|in one of) {CELLS})?",
    allows: rf"{NUMBERS} allows? at most {SUM} (?:more )?flowers? in {CELLS}",
    cells_left: rf"{NUMBERS} [^.#]*has (?:only )?(\d+|no) cells? left",
    full: rf"{NUMBERS} already has its",
    just_enough: rf"{NUMBERS} each have just enough",
    flowers_left: r"(\d+) flowers? (?:is|are) left",
    subtraction: r"(\d+) of the (\d+) flowers known, (\d+) (?:is|are) left",
    other_cells: rf"{NUMBERS} [^.#]*with only (\d+) other cells? [^.#]*so {CELLS}",
    counting: r"([Ff]irst|[Ss]econd) count: ([^.]*)\.(.*)",
    adds_the_same: rf"flower in {CELLS} adds the same",
    adds_to_the_first: rf"[Oo]nly {CELLS} can add more to the first count, and by (\d+)",
    adds_to_the_second: rf"flower in {CELLS} would add more to the second",
    other_number: r"[Tt]he other #(\d+)",
    arithmetic: r"(\d+)((?: [-+] \d+)+) = (\d+)",
    pattern: r"[Aa] ([\d-]+) pattern",
    plural: r"#(\d+) cell(s?)\b",
    spare: rf"{CELLS} can take only (\d+)",
}


def read_all(shown, checked, near=None):
    analysis = analyse(shown)
    hint, settled, counts = find_hint(analysis, near), set(), [None, None]
    for page in reasons.explanation(hint) if hint else ():
        r = Reading(hint, page)
        r.counts = counts
        assert len(re.findall(r"\.(?: |$)", r.text)) <= 2, r.text
        for claim, wording in CLAIMS.items():
            for found in re.findall(wording, r.text):
                claim(r, *(found if isinstance(found, tuple) else [found]))
                checked[claim] += 1
        for index, chip in enumerate(r.chips):
            assert set(chip.cells) <= r.cells(index), r.text
        assert settled <= r.drawn.marks.keys()
        for cell, role in page.roles.items():
            assert not shown.is_flagged(cell) or r.drawn(cell).glyph == "flag"
            if role in (Role.SAFE, Role.MINE):
                assert cell in (analysis.safe if role == Role.SAFE else analysis.mines)
                settled.add(cell)
    return hint


@pytest.mark.long
def test_every_sentence_is_true_of_the_marks():
    checked, level = Counter(), Level(Size(16, 16), 40, no_guess=True)
    knots = [shown for shown, _case in known("knots.json")]
    unflagged = [replace(one, faces=one.faces.replace(b"F", b"H")) for one in knots[:10]]
    games = [game.position for seed in range(3) for game in played(level, seed)]
    for shown in [*knots, *unflagged, *games, *map(scattered, range(600))]:
        read_all(shown, checked)
    evil = Level(Size(9, 9), 10, grade="evil")
    boards = [(found.board, found.first) for found in map(recognise.read, SUMS_IN_ONE_PIECE)]
    for board, cell in boards + [(deal(evil, 40, seed), 40) for seed in (*range(12), 65, 84, 108)]:
        game = game_on(board)
        while game.play(Move(0, Action.OPEN, cell)) or not game.over:
            cell = read_all(game.position, checked, cell).cell
    rare = adds_to_the_first, adds_the_same, adds_to_the_second
    assert min(checked[claim] for claim in CLAIMS if claim not in rare) > 10
    assert all(checked[claim] for claim in rare)


def told(shown):
    hint = find_hint(analyse(shown), 0)
    return [Reading(hint, page) for page in reasons.explanation(hint)]


@pytest.mark.parametrize(
    ("mines", "rows", "words"),
    [
        (2, ["1FHH", "11HH"], "The #0 already has its flower. So the #1 cells are safe."),
        (1, ["HHH", "11H"], "A 1-1 pattern: the #0 needs 1 flower, in one of the #1 cells."),
        (2, ["HHHHH", "H121H"], "In a 1-2-1 pattern, two flowers side by side"),
        (2, ["HHHHHH", "H1221H"], "In a 1-2-2-1 pattern"),
        (1, ["1HH", "HHH"], "1 flower is left, and the #0 needs 1 flower"),
        (1, ["1FH"], "The only flower is known, flagged or not."),
    ],
)
def test_the_words_fit_the_reason(mines, rows, words):
    assert told(position(mines, *rows))[0].text.startswith(words)


def test_no_pattern_is_named_that_is_not_on_the_field():
    rows = "HHH100122 HHH3101HH HHHH11343 HH4322HH1 HHH3HH321 HHH4HH311 HHHHHH3H1 HHHHHH222"
    shown = position(25, *rows.split(), "H" * 9)
    assert not any("1-2-2-1" in page.text for page in told(shown))


def test_a_supposition_shows_its_flower_and_the_number_that_breaks():
    first, *_middle, broken, last = told(known("knots.json")[107][0])
    (cell,) = first.page.roles
    assert first.drawn(cell).glyph == "mine"
    assert Role.BROKEN in broken.page.roles.values()
    assert last.drawn(cell).glyph == "+"


def test_italian_puts_a_pronoun_in_place_of_the_flowers():
    with speaking("it"):
        texts = [page.text for shown, _case in known("knots.json")[:20] for page in told(shown)]
    assert any("ne vuole" in text for text in texts)
    assert not any(re.search(r"(?<!ne )vuole (ancora )?\d+,", text) for text in texts)
