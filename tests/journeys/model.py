"""The rules of the game, written as plainly as possible and apart from the real ones."""

from dataclasses import dataclass, field, replace

COVERED, FLAG, QUESTION, MINE, FATAL, WRONG = "#F?*!X"


@dataclass
class Game:
    """A cell is a pair (x, y). The mines of a fresh board are unknown until its first open."""

    width: int
    height: int
    count: int
    mines: frozenset | None = None
    first: tuple | None = None
    """The cell that a daily board must begin with."""
    question_marks: bool = False
    needs_flags: bool = False
    id: int | None = None
    """Its row in the history, once it has one."""
    faces: dict = field(default_factory=dict)
    """What each cell shows, unless it is simply covered."""
    moves: list = field(default_factory=list)
    """Every move that changed the field, undos included."""
    given: list = field(default_factory=list)
    """The moves that laid out the position from which the game was played on."""
    _earlier: list = field(default_factory=list)

    @property
    def cells(self):
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def face(self, cell):
        return self.faces.get(cell, COVERED)

    def showing(self, faces):
        return [cell for cell in self.cells if self.face(cell) in faces]

    def around(self, cell):
        x, y = cell
        columns = range(max(x - 1, 0), min(x + 2, self.width))
        rows = range(max(y - 1, 0), min(y + 2, self.height))
        return [(i, j) for j in rows for i in columns if (i, j) != cell]

    @property
    def safe(self):
        """The cells that are still to be opened."""
        closed = self.showing(COVERED + FLAG + QUESTION)
        return [cell for cell in closed if cell not in (self.mines or ())]

    @property
    def begun(self):
        return any(action == "open" for action, _cell in self.given + self.moves)

    @property
    def lost(self):
        return FATAL in self.faces.values()

    @property
    def won(self):
        opened = sum(map(str.isdigit, self.faces.values()))
        cleared = opened == self.width * self.height - self.count
        return cleared and not self.lost and not (self.needs_flags and self._unflagged)

    @property
    def over(self):
        return self.lost or self.won

    @property
    def under_way(self):
        return self.begun and not self.over

    @property
    def can_undo(self):
        return bool(self._earlier) and not self.won

    @property
    def _unflagged(self):
        return self.count - list(self.faces.values()).count(FLAG)

    @property
    def counter(self):
        return 0 if self.won else self._unflagged

    def rows(self):
        """What the field should show. The end of a game shows the mines and the wrong flags."""
        faces = dict(self.faces)
        if self.over:
            faces |= {cell: WRONG for cell, face in faces.items() if face == FLAG}
            faces |= {cell: MINE for cell in self.mines if self.face(cell) != FATAL}
        return [
            "".join(faces.get((x, y), COVERED) for x in range(self.width))
            for y in range(self.height)
        ]

    def fresh(self):
        return Game(self.width, self.height, self.count)

    def again(self, moves=()):
        """The same board, with only these moves played."""
        game = Game(self.width, self.height, self.count, self.mines, self.first)
        game.question_marks, game.needs_flags = self.question_marks, self.needs_flags
        game.given, game.moves = self.given, list(moves)
        game.play_over()
        return game

    def board_alone(self):
        """A share code holds the board, and no position."""
        return replace(self, given=[]).again()

    def play_over(self):
        """Plays the moves from the start, under the rules as they are now known."""
        moves, self.moves, self.faces, self._earlier = self.moves, [], {}, []
        for move in [*self.given, ("given", None), *moves] if self.given else moves:
            self.play(*move)

    def play(self, action, cell=None):
        """The actions have the names that the history gives them."""
        before = dict(self.faces)
        if action == "given":
            self.given, self.moves, self._earlier = self.moves, [], []
        if action == "undo" and not self.begun:
            self.moves = self.moves[:-1]  # Before the first open, a flag is simply forgotten.
            self.play_over()
            return
        if action == "undo":
            self.faces = self._earlier.pop() if self.can_undo else self.faces
        elif cell is not None and not self.over:
            self._act(action, cell)
            if self.faces != before:
                self._earlier.append(before)
        if self.faces != before:
            self.moves.append((action, cell))

    def _act(self, action, cell):
        face = self.face(cell)
        if action == "open":
            self._open(cell)
        elif action == "flag" and not face.isdigit():
            after_flag = QUESTION if self.question_marks else COVERED
            self.faces[cell] = {COVERED: FLAG, FLAG: after_flag, QUESTION: COVERED}[face]
            self.faces = {cell: face for cell, face in self.faces.items() if face != COVERED}
        elif face.isdigit():
            loose = [other for other in self.around(cell) if self.face(other) in COVERED + QUESTION]
            missing = int(face) - sum(self.face(other) == FLAG for other in self.around(cell))
            if action == "chord" and missing == 0:
                self._open(*loose)
            elif action == "flag-around" and missing == len(loose):
                self.faces |= dict.fromkeys(loose, FLAG)

    def _open(self, *cells):
        waiting = list(cells)
        for cell in waiting:
            if self.face(cell) not in COVERED + QUESTION:
                continue
            number = sum(other in self.mines for other in self.around(cell))
            self.faces[cell] = FATAL if cell in self.mines else str(number)
            if self.faces[cell] == "0":
                waiting += self.around(cell)
