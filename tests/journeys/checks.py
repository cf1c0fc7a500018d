"""What must hold after every step."""

from tests.journeys.model import COVERED, FATAL, FLAG, MINE, QUESTION, WRONG
from tests.journeys.screen import CELL_WIDTH, MARKED

GIVING_UP, ASSISTING, DELETING = "giving up", "assisting", "deleting"

# The side panel and the bars may take this much of the terminal from the field.
_SPARE_COLUMNS, _SPARE_LINES = 20, 8


def nothing_is_spent_unasked(before, after, agreed):
    """Compares the history's rows before and after a step, given what the player agreed to."""
    gone = before.keys() - after.keys()
    assert len(gone) <= (DELETING in agreed), f"The games {gone} left the history."
    for id, row in after.items():
        old = before.get(id)
        if old and old.result in ("won", "abandoned"):
            assert row == old, f"Game {id} changed after its end."
        if old:
            assert row.moves >= old.moves, f"Game {id} lost stored moves."
        if row.result == "abandoned" and not (old and old.result == "abandoned"):
            assert GIVING_UP in agreed, f"Game {id} was given up without a confirmation."
        # Neither a lost game nor a new one for practice has a record left to spoil.
        at_stake = old.result == "unfinished" if old else row.origin in ("fresh", "daily")
        if row.assisted and at_stake and not (old and old.assisted):
            assert ASSISTING in agreed, f"Game {id} became assisted without a confirmation."


def every_move_is_stored(game, stored, row):
    assert stored.mines == game.mines, "The stored board is another."
    assert stored.moves == game.moves, f"Stored: {stored.moves}\nPlayed: {game.moves}"
    result = "won" if game.won else "lost" if game.lost else "unfinished"
    assert row.result == result, f"A game that is {result} is stored as {row.result}."


def the_counter_is_right(screen, game):
    assert screen.counter == game.counter, f"The counter should be {game.counter}:\n{screen}"


def the_field_is_hidden(screen):
    lines = screen.lines[screen.box.top :]
    rows = [row for row, line in zip(screen.field(), lines, strict=False) if "Paused" not in line]
    seen = set("".join(rows))
    assert seen <= {COVERED}, f"A paused field shows {seen}:\n{screen}"


def the_field_is_right(screen, game, coached):
    """A field that has room must be whole. Otherwise what is in sight must be a part of it."""
    expected = game.rows()
    if game.lost and screen.page and screen.page[0] < screen.page[1]:
        expected, coached = _under_the_proof(game), True
    complaint = "\n".join(["Expected:", *expected, "Painted:", *screen.field(), screen.text])
    fits = game.width * CELL_WIDTH + _SPARE_COLUMNS <= len(
        screen.lines[0]
    ) and game.height + _SPARE_LINES <= len(screen.lines)
    if screen.theme.outlines_the_field:
        assert any(screen.field()), complaint
        assert is_whole(screen, game) or not fits, complaint
    parts = (screen.field(skip) for skip in range(CELL_WIDTH))
    assert any(_is_part(part, expected, game, coached) for part in parts), complaint


def _under_the_proof(game):
    """A loss is proved on the field as it was before the last move, with the fatal cells on it."""
    before = game.again(game.moves[:-1])
    before.faces |= dict.fromkeys(game.showing(FATAL), FATAL)
    return ["".join(before.face((x, y)) for x in range(game.width)) for y in range(game.height)]


def is_whole(screen, game):
    left, top, right, bottom = screen.box
    return (right - left, bottom - top) == (game.width * CELL_WIDTH, game.height)


def _is_part(part, expected, game, coached):
    def agrees(seen, x, y):
        face = expected[y][x]
        if face == FATAL and coached:  # The proof may give it a mark of its own.
            return seen in (FATAL, MARKED, MINE)
        if seen == face or not coached or face not in COVERED + FLAG + QUESTION:
            return seen == face
        # The coach's marks may hide a covered cell's face, but they may not lie about it.
        mined = (x, y) in game.mines
        return seen == MARKED or seen == (MINE if mined else WRONG)

    cells = [(seen, x, y) for y, row in enumerate(part) for x, seen in enumerate(row)]
    cells.sort(key=lambda cell: cell[0] == COVERED)  # A wrong place then fails at once.
    return any(
        all(agrees(seen, left + x, top + y) for seen, x, y in cells)
        for top in range(game.height - len(part) + 1)
        for left in range(game.width - max(map(len, part), default=0) + 1)
    )
