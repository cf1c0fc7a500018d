"""Reads a painted screen as a player would, from its characters and colours alone."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from textual.color import Color

from tests.journeys.model import COVERED, FATAL, FLAG, MINE, QUESTION, WRONG

MARKED = "~"
"""A covered cell under one of the coach's marks."""
UNREADABLE = " "
CELL_WIDTH = 2
"""The journeys play with small cells, which are two characters wide and one high."""

# The first pattern that is found names the screen, so those that lie on top come first.
_PLACES = {
    "palette": r"─ All commands ─",
    "give up?": r"Give up this game\?",
    "assisted?": r"Count this game as assisted\?",
    "delete?": r"Delete this game\?",
    "too many?": r"─ Too many (flowers|mines) ─",
    "picker": r"─ Choose a file ─",
    "marks": r"─ What do these marks mean\? ─",
    "load": r"─ Load ─",
    "difficulty": r"─ Difficulty ─",
    "today": r"─ Today ─",
    "puzzles": r"─ Puzzles ─.*\n.*(Go on|Today)",
    "join": r"─ Join the club ─",
    "leave?": r"─ Leave the club\? ─",
    "devices": r"─ Your devices and backup ─",
    "club": r"─ The club ─",
    "new race": r"─ Start a race ─",
    "leave race?": r"─ Leave the race\? ─",
    "challenge": r" Challenge a friend ▔",
    "share": r" Share your result ▔",
    "race": r"Race( \w{4})? · ",
    "puzzle": r"Puzzle( \d+)? · ",
    "settings": r"─ Settings ─",
    "help": r"─ (How to play|Review|Puzzles|Analysis board|Place \w+|What would you do here\?) ─",
    "size": r"─ Size(, total and edges)? ─",
    "save": r"─ Save (the position|among your levels) ─",
    "trainer": r"─ (Trainer|The course|Drills by skill) ─",
    "export": r"─ Export ─",
    "code": r" (Share|Position) code ",
    "position": r"Analysis · ",
    "mines": r"Place (flowers|mines) · ",
    "quiz": r"What would you do here",
    "history": r"\[Games\]",
    "statistics": r"\[Statistics\]",
    "clicks": r"Kind .* Par .*Close *$",
    "par": r"Par, the best found",
    "review": r"Try from here.*Close *$",
    "result": r"(You|The coach) (won|lost)",
    "drill": r"Close *$",
    "field": r"Quit *$",
}

# The theme variables that colour a cell's ground, by the kind of ground that each shows.
_GROUNDS = {
    "covered": ("covered", "covered-alt", "hover-covered", "cursor-covered", "pressed", "bed"),
    "open": ("open", "open-alt", "hover-open", "cursor-open", "clue", "limit"),
    "marked": (
        "safe",
        "mine",
        "shared",
        "limited",
        "supposed",
        *(f"heat-{heat}" for heat in range(1, 6)),
    ),
    "wrong": ("wrong",),
    "fatal": ("fatal",),
}
_FADE = 0.42
"""Cells that a hint is not about are mixed with this much of the background."""
_TINT = 0.3
"""In flag mode, covered cells are mixed with this much of the accent."""
# A chip is a cell quoted in the coach's words. It has the field's colours, and may touch the field.
_CHIP = re.compile("\xa0[^\xa0]{1,2}\xa0")
_GLYPHS = {"⚑": FLAG, "?": QUESTION, "X": WRONG, "✿": MINE, "❀": MINE, "●": MINE}


class Theme(NamedTuple):
    around: set[str]
    """The colours around the field."""
    grounds: dict[str, str]
    """The kind of ground that each of the field's colours shows."""

    @property
    def outlines_the_field(self):
        """This is false if the field can fade into what is around it, so that no edge is seen."""
        return not self.around & self.grounds.keys()


def _theme(*names):
    colours = {}
    for name in names:
        text = (Path(__file__).parents[2] / "themes" / f"{name}.tcss").read_text(encoding="utf-8")
        colours |= re.findall(r"\$([\w-]+): (#\w{6});", text)
    grounds = {colours[name]: kind for kind, names in reversed(_GROUNDS.items()) for name in names}
    background = Color.parse(colours["background"])
    faded = {
        Color.parse(colour).blend(background, _FADE).hex.lower(): kind
        for colour, kind in grounds.items()
    }
    accent = Color.parse(colours["accent"])
    tinted = {
        Color.parse(colours[name]).blend(accent, _TINT).hex.lower(): "covered"
        for name in ("covered", "covered-alt")
    }
    return Theme({colours["background"], colours["surface"]}, faded | tinted | grounds)


_THEMES = [_theme("prato", name) for name in ("prato", "classic", "contrast", "notte")]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Screen:
    def __init__(self, strips):
        self._strips = strips
        self.lines = [strip.text for strip in strips]
        self.text = "\n".join(self.lines)

    def __str__(self):
        return self.text

    def says(self, pattern):
        """Searches the text with its line breaks and bars undone."""
        return re.search(pattern, " ".join(re.sub("[▌│]", " ", self.text).split()))

    def find(self, text):
        """Gives the column and the line where the text is last seen."""
        found = [(line.index(text), y) for y, line in enumerate(self.lines) if text in line]
        assert found, f"{text!r} is not on the screen:\n{self}"
        return found[-1]

    def highlights(self, text):
        """Says whether the text stands on another ground than its card's frame."""
        x, y = self.find(text)
        return self.colours[y][x] != self.colours[y][self.lines[y].index("│")]

    @cached_property
    def place(self):
        return next((name for name, sign in _PLACES.items() if re.search(sign, self.text)), None)

    @property
    def paused(self):
        return bool(self.says(r"Paused|Press any key to carry on"))

    @property
    def page(self):
        """The number of the coach's page on show and of its last page, or None."""
        found = self.says(r" (\d+)/(\d+) ")
        return found and (int(found[1]), int(found[2]))

    @property
    def counter(self):
        found = re.search(r"(-?\d+) left", self.text)
        return int(found[1]) if found else None

    @cached_property
    def colours(self):
        """The background of every character, line by line."""
        return [
            [colour for part in strip for colour in [_background(part.style)] * len(part.text)]
            for strip in self._strips
        ]

    @cached_property
    def theme(self):
        seen = Counter(colour for line in self.colours for colour in line)
        return max(_THEMES, key=lambda theme: sum(seen[colour] for colour in theme.around))

    @cached_property
    def box(self):
        """The field is the largest patch of its own colours, wherever on the screen that lies."""
        own = self.theme.grounds.keys() - self.theme.around
        unseen = {
            (x, y)
            for y, line in enumerate(self.colours)
            for x, colour in enumerate(line)
            if colour in own
        }
        for y, line in enumerate(self.lines):
            unseen -= {(x, y) for chip in _CHIP.finditer(line) for x in range(*chip.span())}
        largest = []
        while len(unseen) > len(largest):
            patch = [unseen.pop()]
            for x, y in patch:
                touching = unseen & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
                unseen -= touching
                patch += touching
            largest = max(largest, patch, key=len)
        if not largest:
            return Box(0, 0, 0, 0)
        xs, ys = zip(*largest, strict=True)
        return Box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    def field(self, skip=0):
        """The rows of cells in sight. A scrolled field may begin with half a cell to skip."""
        left, top, right, bottom = self.box
        columns = range(left + skip, right - CELL_WIDTH + 1, CELL_WIDTH)
        return ["".join(self._face(x, y) for x in columns) for y in range(top, bottom)]

    def point(self, x, y):
        """Where to click for a cell, if the whole field is in sight."""
        return self.box.left + x * CELL_WIDTH, self.box.top + y

    def _face(self, x, y):
        text = self.lines[y][x : x + CELL_WIDTH]
        ground = self.theme.grounds.get(self.colours[y][x])
        if ground == "open" or (ground == "fatal" and text[0].isdigit()):
            return next(filter(str.isdigit, text), "0")
        if ground == "covered":
            return next((_GLYPHS[glyph] for glyph in text if glyph in _GLYPHS), COVERED)
        if ground == "marked" and (_GLYPHS.get(text[0]), text[1:]) == (MINE, "!"):
            return FATAL  # One theme gives it the colour of the highest risk.
        return {"marked": MARKED, "wrong": WRONG, "fatal": FATAL}.get(ground, UNREADABLE)


def _background(style):
    return style and style.bgcolor and style.bgcolor.name.lower()
