"""These are the ways in which people and programs spell a cell in a grid."""

SQUARES = ["⬜", "⬛", "🟦", "🟩", "🟫", "◻", "◼", "□", "■", "☐", "▢", "🔲", "🔳", "🟨"]
_MINES = ["*", "M", "m", "9", "-1", "−1", "✿", "❀", "💣", "💥"]
_DIGITS = dict.fromkeys(["o", "O"], "0") | {digit: digit for digit in "012345678"}
NUMBERS = frozenset("12345678")
DOTS = [".", "-", "·", ""]
OPINIONS = ["11", "🚩"]
"""A game's own view has these flags, which may be wrong. A flag that is typed is trusted."""

IN_A_BOARD = (
    dict.fromkeys([*_MINES, "x", "X", "#"], "*")
    | dict.fromkeys([*DOTS, "_", *SQUARES], ".")
    | _DIGITS
)
"""Each spelling stands for * (a mine), a digit, or a dot (safe, and no more is said)."""

IN_A_POSITION = (
    dict.fromkeys(["?", "❓", "H", "h", "U", "10", "12", "x", "X", "#", "_", *SQUARES], "H")
    | dict.fromkeys([*_MINES, "F", "f", "⚑", "⚐", *OPINIONS], "F")
    | dict.fromkeys(DOTS, "0")
    | _DIGITS
)
"""Each spelling stands for a face of a Position. Every spelling of a board is among them."""

SPELLED = frozenset("".join(mark for mark in IN_A_POSITION if len(mark) == 1) + " ")
"""A row with no separators is written in these characters."""
