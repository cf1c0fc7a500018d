"""A player at the terminal, who keeps the model of the game in hand up to date."""

import re

from tests.journeys import checks
from tests.journeys.checks import ASSISTING, GIVING_UP
from tests.journeys.model import COVERED, FLAG, QUESTION, Game
from tests.journeys.stored import Stored
from tests.journeys.terminal import LEFT, RIGHT, Terminal, click_events

_MOST_SCREENS, _MOST_VALUES, _MOST_LEVELS = 5, 8, 20
_SECONDS_TO_BLOOM = 0.6
_RETURNED_TO = ("field", "result", "review", "history", "drill", "position", "mines", "quiz")
_RETURNED_TO += ("today", "club")


class Journey:
    def __init__(self, seed):
        self.terminal = Terminal(seed)
        self.press, self.type = self.terminal.press, self.terminal.type
        self.game = Game(9, 9, 10)
        self.unasked = set()
        """What the settings let the game spend without asking."""
        self.agreed = set()
        """What the player has confirmed since the last check."""
        self.rows = {}
        """The history at the last check."""
        try:
            self.terminal.start()
            self.stored = Stored(self.terminal.folder)
        except BaseException:
            self.terminal.close()
            raise

    def close(self):
        self.stored.close()
        self.terminal.close()

    @property
    def screen(self):
        return self.terminal.screen

    @property
    def assisted(self):
        return self.game.id in self.rows and self.rows[self.game.id].assisted

    def expect(self, *places):
        assert self.screen.place in places, f"Expected one of {places}:\n{self.screen}"

    def check(self):
        assert self.terminal.running, "The program has ended."
        self.check_the_history()
        if self.screen.place not in ("field", "result"):
            return
        if self.game.over:
            self.terminal.wait(_SECONDS_TO_BLOOM)
        screen, game = self.screen, self.game
        checks.the_counter_is_right(screen, game)
        if screen.place == "result":
            assert screen.says(f"(You|The coach) {'won' if game.won else 'lost'}"), screen
            assert game.over, screen
        if screen.paused:
            assert game.under_way, screen
            checks.the_field_is_hidden(screen)
        else:
            checks.the_field_is_right(screen, game, coached=self.assisted and game.under_way)

    def check_the_history(self):
        rows, game = self.stored.rows(), self.game
        self.agreed |= self.unasked
        checks.nothing_is_spent_unasked(self.rows, rows, self.agreed)
        if game.begun:
            game.id = game.id or self._new_id()
            checks.every_move_is_stored(game, self.stored.game(game.id), rows[game.id])
        for id, row in rows.items():
            assert row.result != "unfinished" or id == game.id, f"Game {id} was left unfinished."
        self.rows, self.agreed = rows, set()

    def _new_id(self):
        new = self.stored.rows().keys() - self.rows.keys()
        assert new, f"The game is not in the history:\n{self.screen}"
        return max(new)

    # Getting about

    def go_to_the_game(self):
        """Closes whatever hides the game, but leaves a pause or a result as it is."""
        for _screen in range(_MOST_SCREENS):
            if self.screen.place in ("field", "result"):
                break
            self.press("escape")
            self.check()
        self.expect("field", "result")

    def go_to_the_field(self):
        self.go_to_the_game()
        if self.screen.place == "result" or self.screen.paused:
            self.press("escape")
            self.check()
        self.expect("field")
        assert not self.screen.paused, self.screen

    def visit(self, key, place):
        self.go_to_the_game()
        self.press(key)
        self.expect(place)

    def use_the_palette(self, label):
        """Chooses a command by the start of its label. Says whether it was on offer."""
        self.press("ctrl+p")
        self.expect("palette")
        self.terminal.paste(label)
        # The label is seen once in the search box, and again if it is in the list.
        offered = len(re.findall(f"│ *{re.escape(label)}", self.screen.text)) > 1
        self.press("enter" if offered else "escape")
        return offered

    def click_in_the_menu(self, label):
        """Opens the menu from the footer, and clicks a command that is in sight there."""
        self.terminal.click(*self.screen.find("≡ Menu"))
        self.expect("palette")
        self.terminal.click(*self.screen.find(f"{label}  "))

    def click_the_smiley(self):
        game = self.game
        self.terminal.click(
            *self.screen.find(" B) " if game.won else " :( " if game.lost else " :) ")
        )

    def answer(self, yes):
        """Answers if the game asks before it spends something. Says whether the action went on."""
        place = self.screen.place
        again = self.screen.says(r"(?:Press|Click the) (\S+) again.*?(give up|assisted)")
        if place in ("give up?", "assisted?"):
            key, cost = "enter", GIVING_UP if place == "give up?" else ASSISTING
        elif again:
            key, cost = again[1], GIVING_UP if again[2] == "give up" else ASSISTING
        else:
            return True
        assert not self.game.over, f"Nothing is at stake:\n{self.screen}"
        assert cost not in self.unasked, f"This question was turned off:\n{self.screen}"
        self.check_the_history()
        self.agreed |= {cost} if yes else set()
        if yes and key == "smiley":
            self.click_the_smiley()
        else:
            self.press(key if yes else "escape")
        return yes

    def restart(self):
        """A run that ends without the player's quitting comes back where it was."""
        left = self.screen.place if self.terminal.running else None
        self.terminal.stop()
        self.terminal.start()
        if (self.game.over and not left) or (self.game.mines is None and not self.game.moves):
            self.game = self.game.fresh()
        if left in _RETURNED_TO:
            self.expect(left)
        elif not left:
            self.expect("field")
        self.go_to_the_game()
        assert self.screen.paused == self.game.under_way, self.screen

    def choose_level(self, label, mouse=False, twice=False):
        """Picks a line of the list of levels, and gives the game that this should start."""
        self.visit("d", "difficulty")
        if is_below := f"│ {label} " not in self.screen.text:
            for _line in range(_MOST_LEVELS):
                if f"│ {label} " not in self.screen.text:
                    self.press("down")
        x, y = self.screen.find(f"│ {label} ")
        daily = label.startswith("Daily: ")
        line = self.screen.says(rf"{label.removeprefix('Daily: ')} (\d+)×(\d+) (\d+)")
        game = Game(*map(int, line.groups()))
        game.first = (game.width // 2, game.height // 2) if daily else None
        if is_below and not mouse:
            self.press("enter")
        elif not mouse:
            above = self.screen.lines[self.screen.find("│ Beginner ")[1] : y]
            self.type(["home", *("down" for line in above if "────" not in line)])
            self.press("enter")
        else:
            for at_once in (False, True)[: 1 + twice]:
                self.terminal.click(x + 2, y, at_once=at_once)
        return game

    def choose_rule(self, label, value):
        """Steps a choice in the dialog to the value, and asks for a Beginner game."""
        self.visit("d", "difficulty")
        for _step in range(_MOST_VALUES):
            if not self.screen.says(f"{label}: < {value} >"):
                self.terminal.click(*self.screen.find(f"{label}: <"))
        assert self.screen.says(f"{label}: < {value} >"), self.screen
        x, y = self.screen.find("│ Beginner ")
        self.terminal.click(x + 2, y)
        return Game(9, 9, 10)

    def guess(self, cell):
        """Opens a cell where mines may move. What was shown before must stay as it was."""
        game, shown = self.game, dict(self.game.faces)
        self.type([*_keys_to(cell), "b"])
        game.mines = self.stored.game(game.id).mines
        game.play_over()
        assert game.faces == shown, "Moving the mines has changed the field."
        game.play("open", cell)

    def choose_custom_level(self, width, height, count):
        self.visit("d", "difficulty")
        self.type(["home", *["down"] * 6])
        for number in (width, height, count):
            self.press("tab")
            self.type(str(number))
        self.press("enter")
        return Game(width, height, count)

    def choose_from_the_history(self, id):
        self.visit("s", "history")
        self.type(["down"] * list(self.rows).index(id))

    # Playing

    def point_at(self, cell):
        self.type(_keys_to(cell))

    def play(self, action, *cells, mouse=False):
        """Opens or flags the cells in one batch. A partly hidden field is played by key."""
        if mouse and checks.is_whole(self.screen, self.game):
            button = LEFT if action == "open" else RIGHT
            points = [self.screen.point(*cell) for cell in cells]
            self.terminal.send(*(event for at in points for event in click_events(*at, button)))
        else:
            key = "b" if action == "open" else "f"
            self.type([each for cell in cells for each in (*_keys_to(cell), key)])
        for cell in cells:
            self.played(action, cell)

    def played(self, action, cell):
        """Tells the model that the player opened or flagged a cell."""
        game = self.game
        if game.face(cell).isdigit():
            action = "chord" if action == "open" else "flag-around"
        elif action == "open" and not game.begun:
            self._learn_the_board(cell)
        game.play(action, cell)

    def _learn_the_board(self, first):
        game = self.game
        game.id = game.id or self._new_id()
        dealt = self.stored.game(game.id)
        assert len(dealt.mines) == game.count
        if game.mines is None:
            assert first not in dealt.mines, "The first cell hides a mine."
            game.mines = dealt.mines
        game.question_marks, game.needs_flags = dealt.question_marks, dealt.needs_flags
        game.play_over()

    def follow_the_coach(self):
        """The model cannot foresee the coach's moves, so it takes them from the history."""
        rows = self.stored.rows()
        id = max(rows.keys() - self.rows.keys(), default=self.game.id)
        if id is not None:
            moves, self.game = self.game.moves, self.stored.game(id)
            assert self.game.moves[: len(moves)] == moves, "The coach plays another game."

    def begin(self, pick=0, mouse=False):
        """Goes to the field and makes the first open, on a new board if the game is over."""
        if self.game.over:
            self.go_to_the_game()
            self.press("n")
            self.game = self.game.fresh()
            self.check()
        self.go_to_the_field()
        game = self.game
        if not game.begun:
            cell = game.first if game.first and not game.mines else picked(game.safe, pick)
            if game.face(cell) == FLAG:
                self.play("flag", cell, mouse=mouse)
            self.play("open", cell, mouse=mouse)
            self.check()

    def win(self, mouse=True):
        game = self.game
        while flagged := [cell for cell in game.safe if game.face(cell) == FLAG]:
            self.play("flag", *flagged, mouse=mouse)
        plan, cells = game.again(game.moves), []
        for cell in game.safe:
            if plan.face(cell) in COVERED + QUESTION:
                plan.play("open", cell)
                cells.append(cell)
        self.play("open", *cells, mouse=mouse)
        while not game.over:
            self.play("flag", *game.showing(COVERED + QUESTION), mouse=mouse)
        self.expect("result")

    def lose(self, pick=0, mouse=True):
        cell = picked(sorted(self.game.mines), pick)
        if self.game.face(cell) == FLAG:
            self.play("flag", cell, mouse=mouse)
        self.play("open", cell, mouse=mouse)
        self.expect("result")


def picked(choices, pick):
    return choices[pick % len(choices)]


def _keys_to(cell):
    keys = ["home", "pageup"]
    for distance, arrow in zip(cell, ("right", "down"), strict=True):
        keys += [*str(distance), arrow] if distance else []
    return keys
