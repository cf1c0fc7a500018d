"""The steps of a journey. Hypothesis chooses their order, and every one is followed by the checks.

A step starts wherever the last one ended, and may itself end on any screen. It gives its input
through the Journey, and tells the model what that should do. See `new_game` for a short one.
"""

import re
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.journeys import checks
from tests.journeys.checks import ASSISTING, DELETING, GIVING_UP
from tests.journeys.journey import Journey, picked
from tests.journeys.model import COVERED, FLAG, QUESTION, Game
from tests.journeys.screen import CELL_WIDTH
from tests.journeys.states import A_QUESTION
from tests.journeys.terminal import USUAL_SIZE
from tests.support import screenshot

LEVELS = [
    *("Intermediate", "Beginner", "Expert", "Aiuola", "Giardino", "Vigna", "Prateria"),
    *("Daily: Beginner", "Daily: Intermediate", "Daily: Expert"),
]
CUSTOM_LEVELS = [(6, 5, 4), (1, 1, 0), (2, 1, 1), (30, 3, 8), (45, 26, 60)]
CODES = {
    "PF1-k69_qR2Kyp5FQdxEmtbK": (9, 9, [5, 23, 26, 38, 45, 51, 53, 59, 68, 71]),
    "PF1-LBphlXmv8hfO5zSV": (12, 4, [6, 19, 30, 34, 42]),
}
ODD_SIZES = [(1, 1), (1, 30), (80, 4), (80, 1), (2, 2), (20, 5), (46, 20), (200, 50)]
CONFIRMATIONS = {"Confirm giving up a game": GIVING_UP, "Confirm hints and other help": ASSISTING}
SWITCHES = [
    *("Question marks", "Win needs flags", "First cell", "Boards that need no guess"),
    *("Cursor wraps around", "Clock", "Animations", *CONFIRMATIONS),
]
RULES = [
    *(("Game", f"no guessing, {grade}", "ordinary") for grade in ("easy", "medium")),
    *(("Game", guesses, "ordinary") for guesses in ("forgiving", "fair")),
]
# Winning a larger field takes hundreds of moves, and shows nothing more.
_MOST_CELLS_TO_WIN = 300
# A terminal that is fitted to a narrower field has no room for a review's summary at all.
_NARROWEST_FIELD_FOR_A_SUMMARY = 6

picks, either = st.integers(0, 999), st.booleans()
# Most questions get a yes, so that journeys get somewhere.
mostly = st.sampled_from([True, True, True, False])


# Faults gather where one game gives way to the next, so those steps first end it in some way.
endings = st.sampled_from(["lost", "won", "under way", "as it is"])


def keys_among(*keys):
    return st.lists(st.sampled_from(keys), max_size=4)


def _can_be_won(journey):
    return journey.game.width * journey.game.height <= _MOST_CELLS_TO_WIN


def when(condition):
    return precondition(lambda steps: condition(steps.journey))


class Steps(RuleBasedStateMachine):
    journey = None

    @initialize(seed=st.integers(0, 999))
    def start(self, seed):
        self.journey = Journey(seed)
        self.codes = {
            code: Game(width, height, len(mines), frozenset(divmod(m, width)[::-1] for m in mines))
            for code, (width, height, mines) in CODES.items()
        }

    @invariant()
    def check(self):
        self.journey.check()

    def teardown(self):
        if self.journey:
            self.journey.close()

    months_back = 0

    def _starts(self, game, yes):
        """The last input asked for another game, which begins unless the player backs out."""
        if self.journey.answer(yes):
            self.journey.game = game
            self.journey.expect("field")

    def _leave_the_game(self, ending):
        journey = self.journey
        if ending == "as it is" or (journey.game.over and ending != "under way"):
            return
        journey.begin()
        if ending == "under way" or journey.game.over:
            return
        if ending == "won" and _can_be_won(journey):
            journey.win()
        else:
            journey.lose()
        journey.check()

    def _command(self, key, label, palette):
        if palette:
            assert self.journey.use_the_palette(label)
        else:
            self.journey.press(key)

    # Playing

    @rule(pick=picks, mouse=either)
    def open_a_safe_cell(self, pick, mouse):
        journey = self.journey
        journey.begin(pick, mouse)
        if journey.game.under_way and journey.game.safe:
            journey.play("open", picked(journey.game.safe, pick), mouse=mouse)

    @when(lambda journey: not journey.game.over)
    @rule(pick=picks, mouse=either)
    def flag(self, pick, mouse):
        journey = self.journey
        journey.go_to_the_field()
        # Until the first open the model does not know whether a flag turns into a question mark.
        faces = COVERED + FLAG + QUESTION if journey.game.begun else COVERED
        if cells := journey.game.showing(faces):
            journey.play("flag", picked(cells, pick), mouse=mouse)

    @when(lambda journey: journey.game.under_way and journey.game.showing("12345678"))
    @rule(pick=picks, mouse=either)
    def flag_around_and_chord(self, pick, mouse):
        journey = self.journey
        journey.go_to_the_field()
        cell = picked(journey.game.showing("12345678"), pick)
        journey.play("flag", cell, mouse=mouse)
        if not journey.game.over:
            journey.play("open", cell, mouse=mouse)

    @when(_can_be_won)
    @rule(pick=picks, mouse=either)
    def win(self, pick, mouse):
        self.journey.begin(pick, mouse)
        if not self.journey.game.over:
            self.journey.win(mouse)

    @when(lambda journey: journey.game.count)
    @rule(pick=picks, mouse=either)
    def lose(self, pick, mouse):
        self.journey.begin(pick, mouse)
        if not self.journey.game.over:
            self.journey.lose(pick, mouse)

    @when(lambda journey: journey.game.can_undo)
    @rule(palette=either, yes=mostly)
    def undo(self, palette, yes):
        journey = self.journey
        if journey.game.over:
            journey.go_to_the_game()
        else:
            journey.go_to_the_field()
        self._command("u", "Undo", palette)
        if journey.answer(yes):
            journey.game.play("undo")

    @rule(help=st.sampled_from([("i", "Hint"), ("o", "Odds")]), palette=either, yes=mostly)
    def ask_the_coach(self, help, palette, yes):
        self.journey.go_to_the_field()
        self._command(*help, palette)
        self.journey.answer(yes)

    @rule(pick=picks, pages=st.integers(1, 3))
    def turn_a_hint_back(self, pick, pages):
        journey = self.journey
        journey.begin(pick)
        if journey.game.over:
            return
        journey.press("escape", "i")
        journey.answer(True)
        journey.check()
        if not journey.screen.says("it was open"):  # That reason has only one page.
            self._turn_pages_and_go_back(pages)

    @when(lambda journey: journey.game.count)
    @rule(pick=picks, pages=st.integers(1, 9))
    def read_why_it_was_lost(self, pick, pages):
        self.lose(pick, mouse=False)
        self.journey.check()
        if self.journey.game.lost and self.journey.screen.page:
            self._turn_pages_and_go_back(pages)

    def _turn_pages_and_go_back(self, pages):
        journey = self.journey
        assert journey.screen.page, journey.screen
        first, last = journey.screen.page
        assert first == 1, journey.screen
        reached = min(first + pages, last)
        for page in range(first + 1, reached + 1):
            journey.press("i")
            assert journey.screen.page == (page, last), journey.screen
            journey.check()
        journey.press("backspace")
        assert journey.screen.page == (reached - 1, last), journey.screen

    @when(_can_be_won)
    @rule(pick=picks, palette=either)
    def share_a_win(self, pick, palette):
        journey = self.journey
        self.win(pick, mouse=False)
        journey.check()
        if journey.game.won:
            self._command("y", "Share your result", palette)
            shared = journey.terminal.clipboard
            assert re.fullmatch(r"I cleared Prato Fiorito \(.+\) in [\d:.]+\.", shared), shared

    @rule(seconds=st.sampled_from([0.3, 1, 4]), key=st.sampled_from(["left", "5", "x"]), yes=mostly)
    def watch_the_coach(self, seconds, key, yes):
        journey = self.journey
        journey.go_to_the_game()
        assert journey.use_the_palette("Watch the coach")
        if journey.answer(yes):
            journey.terminal.wait(seconds)
            journey.press(key, "escape")
            journey.follow_the_coach()
            journey.terminal.wait(1)  # The checks will notice if the coach plays on.

    @when(lambda journey: journey.game.under_way)
    @rule(key=st.sampled_from([None, "b", "f", "u", "i", "z", "x", "5", "m"]))
    def pause(self, key):
        journey = self.journey
        journey.go_to_the_field()
        journey.press("p")
        assert journey.screen.paused, journey.screen
        if key:
            journey.press(key)
            assert not journey.screen.paused, journey.screen

    # From game to game

    @rule(ending=endings, palette=either, yes=mostly)
    def new_game(self, ending, palette, yes):
        self._leave_the_game(ending)
        self.journey.go_to_the_game()
        self._command("n", "New game", palette)
        self._starts(self.journey.game.fresh(), yes)

    @rule(ending=endings, smiley=either, yes=mostly)
    def new_game_as_in_the_classic(self, ending, smiley, yes):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_game()
        journey.click_the_smiley() if smiley else journey.press("f2")
        self._starts(journey.game.fresh(), yes)

    @rule(ending=endings, palette=either, yes=mostly)
    def retry(self, ending, palette, yes):
        self._leave_the_game(ending)
        self.journey.go_to_the_game()
        self._command("r", "Same board again", palette)
        self._starts(self.journey.game.again(), yes)

    @rule(ending=endings, again=either, yes=mostly)
    def start_from_the_menu_by_mouse(self, ending, again, yes):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_game()
        journey.click_in_the_menu("Same board again" if again else "New game")
        self._starts(journey.game.again() if again else journey.game.fresh(), yes)

    @rule(ending=endings, level=st.sampled_from(LEVELS), mouse=either, twice=either, yes=mostly)
    def choose_a_level(self, ending, level, mouse, twice, yes):
        self._leave_the_game(ending)
        self._starts(self.journey.choose_level(level, mouse, twice), yes)

    @rule(ending=endings, level=st.sampled_from(CUSTOM_LEVELS), yes=mostly)
    def choose_a_custom_level(self, ending, level, yes):
        self._leave_the_game(ending)
        self._starts(self.journey.choose_custom_level(*level), yes)

    @rule(ending=endings, keys=keys_among("left", "right", "pageup", "pagedown", "home", "down"))
    def look_at_today(self, ending, keys):
        self._leave_the_game(ending)
        self.journey.visit(".", "today")
        self.journey.press(*keys)
        self.journey.expect("today")

    @rule(ending=endings, days=st.integers(1, 28), yes=mostly)
    def play_a_past_day(self, ending, days, yes):
        """Each goes further back than the last, so that its board has no game to take up."""
        self._leave_the_game(ending)
        journey, game = self.journey, Game(9, 9, 10)
        journey.visit(".", "today")
        self.months_back += 2
        journey.type(["pageup"] * self.months_back + ["left"] * days)
        while not journey.screen.highlights("Beginner"):
            journey.press("up")
        journey.press("enter")
        game.first = (4, 4)
        self._starts(game, yes)

    @rule(ending=endings, keys=keys_among("tab", "left", "right", "down", "enter"), killed=either)
    def join_the_club_and_leave(self, ending, keys, killed):
        """The other steps expect the public daily boards, so this one leaves again."""
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_game()
        assert journey.use_the_palette("The club")
        journey.expect("join")
        journey.type([*"Anna", "enter"])
        journey.press(*keys)
        journey.expect("club")
        if killed:
            journey.restart()
        journey.go_to_the_game()
        assert journey.use_the_palette("Your devices")
        journey.press("enter")
        assert journey.screen.says("Type it on the other device"), journey.screen
        journey.terminal.click(*journey.screen.find("Leave the club"))
        journey.expect("leave?")
        journey.press("enter")
        assert not journey.screen.says("Anna"), journey.screen

    @rule(
        ending=endings,
        downs=st.integers(0, 7),
        keys=st.lists(st.sampled_from([*"baizxpun[r", "left", "down", "tab"]), max_size=8),
        killed=either,
    )
    def try_a_puzzle(self, ending, downs, keys, killed):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_game()
        assert journey.use_the_palette("Puzzles")
        journey.expect("puzzles")
        journey.terminal.click(*journey.screen.find("Sure moves"))
        journey.press(*["]"] * 4 * downs, *keys)
        if killed:
            counter = journey.screen.counter
            journey.terminal.stop()
            journey.terminal.start()
            assert journey.screen.counter == counter, journey.screen
            if journey.game.mines is None and not journey.game.moves:
                journey.game = journey.game.fresh()
        journey.expect("puzzle")

    @rule(ending=endings, keys=keys_among(*"aiuop", "right", "tab"), killed=either)
    def race_on_the_host(self, ending, keys, killed):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_game()
        assert journey.use_the_palette("Start a race")
        journey.press("enter", "enter")
        self._race(keys, killed)

    @rule(keys=keys_among(*"aiuop", "right", "tab"), killed=either)
    def race_a_ghost(self, keys, killed):
        self._leave_the_game("lost")
        if self.journey.game.lost and self.journey.game.moves[0][0] == "open":
            self.journey.visit("v", "review")
            self.journey.press("g")
            if self.journey.screen.place == "race":
                self._race(keys, killed)

    def _race(self, keys, killed):
        """The game in hand must come through a race as it was, which the checks see to."""
        journey = self.journey
        journey.press(*["left"] * 6, *keys)
        if killed:
            journey.terminal.stop()
            journey.terminal.start()
        journey.expect("race")
        journey.press("escape")
        if journey.screen.place == "leave race?":
            journey.press("enter")
        journey.agreed.add(GIVING_UP)
        assert next(iter(journey.stored.rows().values())).origin in ("race", "ghost")
        journey.check_the_history()
        if killed and journey.game.mines is None and not journey.game.moves:
            journey.game = journey.game.fresh()

    @when(_can_be_won)
    @rule(pick=picks)
    def challenge_a_friend(self, pick):
        self.win(pick, mouse=False)
        self.journey.check()
        if self.journey.game.won and self.journey.use_the_palette("Challenge a friend"):
            said = self.journey.screen.says("one safe cell")
            assert said or self.journey.terminal.clipboard.startswith("PFR1-")

    @rule()
    def drill_what_a_loss_missed(self):
        self._leave_the_game("lost")
        self.journey.go_to_the_game()
        offered = self.journey.screen.says("Drill it")
        self.journey.press("w")
        self.journey.expect("drill" if offered else "trainer")

    @rule(ending=endings)
    def restart_in_competition(self, ending):
        """The other steps expect a question and a verdict, so this one turns it off again."""
        journey = self.journey
        self._leave_the_game(ending)
        self._find_setting("Competition")
        journey.press("enter", "escape")
        asked, journey.unasked = journey.unasked, journey.unasked | {GIVING_UP}
        journey.press("n")
        self._starts(journey.game.fresh(), yes=True)
        journey.check()
        self._find_setting("Competition")
        journey.press("enter")
        journey.unasked = asked

    @when(lambda journey: journey.game.begun)
    @rule(palette=either, yes=mostly)
    def copy_the_code(self, palette, yes):
        journey = self.journey
        journey.go_to_the_field()
        self._command("c", "Copy the share code", palette)
        if journey.answer(yes):
            journey.expect("code")
            if code := journey.screen.says(r"(PF1-\S+) It is on your clipboard"):
                self.codes[code[1]] = journey.game.board_alone()

    @rule(ending=endings, pick=picks, pasted=either, yes=mostly)
    def load_a_code(self, ending, pick, pasted, yes):
        self._leave_the_game(ending)
        journey, code = self.journey, picked(list(self.codes), pick)
        if pasted:
            journey.go_to_the_field()
            journey.terminal.paste(code)
        else:
            journey.visit("g", "load")
            journey.type(code[:10])
            journey.press("ctrl+j")  # A code may be wrapped over lines.
            journey.type(code[10:])
        journey.press("enter")
        self._starts(self.codes[code].again(), yes)

    @rule(quit=either)
    def restart(self, quit):
        if quit:
            self.journey.press("ctrl+q")
            assert not self.journey.terminal.running, self.journey.screen
        self.journey.restart()

    @when(lambda journey: journey.game.under_way)
    @rule()
    def reload_in_flag_mode(self):
        journey = self.journey
        journey.go_to_the_field()
        assert journey.use_the_palette("Clicks place flags")
        journey.restart()
        journey.press("escape")
        assert journey.screen.says("flag mode"), journey.screen
        assert journey.use_the_palette("Clicks place flags")

    # Old games

    @when(lambda journey: journey.rows)
    @rule(ending=endings, pick=picks, yes=mostly)
    def open_an_old_game(self, ending, pick, yes):
        self._leave_the_game(ending)
        journey, id = self.journey, picked(list(self.journey.rows), pick)
        old, result = journey.stored.game(id), journey.rows[id].result
        journey.choose_from_the_history(id)
        journey.press("enter")
        if result != "unfinished":
            self._starts(old.again(old.moves if result == "abandoned" else ()), yes)

    @when(lambda journey: journey.rows)
    @rule(pick=picks, yes=mostly)
    def delete_an_old_game(self, pick, yes):
        journey, id = self.journey, picked(list(self.journey.rows), pick)
        journey.choose_from_the_history(id)
        journey.press("x")
        journey.expect("delete?")
        journey.press("enter" if yes else "escape")
        if yes:
            journey.agreed.add(DELETING)
            journey.game = journey.game.fresh() if id == journey.game.id else journey.game
            assert id not in journey.stored.rows()
        journey.expect("history")

    @when(lambda journey: journey.rows)
    @rule(pick=picks, moves=st.integers(0, 5), try_from_here=either, yes=mostly)
    def review(self, pick, moves, try_from_here, yes):
        journey, id = self.journey, picked(list(self.journey.rows), pick)
        old = journey.stored.game(id)
        if id == journey.game.id and old.over:
            journey.visit("v", "review")
        else:
            journey.choose_from_the_history(id)
            journey.press("v")
            if not journey.answer(yes):
                return
        journey.expect("review")
        moves = max(min(moves, len(old.moves) - 1), 0)
        journey.type(["home", *["right"] * moves])
        position = old.again(old.moves[:moves])
        journey.check_the_history()
        checks.the_counter_is_right(journey.screen, position)
        if try_from_here and not position.over:
            journey.press("r")
            self._starts(position, yes)
            assert not journey.screen.paused, journey.screen

    @rule(ending=st.sampled_from(["lost", "won"]), keys=keys_among("right", "left", "down", "i"))
    def look_at_clicks_and_par(self, ending, keys):
        journey = self.journey
        self._leave_the_game(ending)
        if not journey.game.over:
            return
        journey.visit("v", "review")
        for key, place in (("w", "clicks"), ("d", "par")):
            journey.press(key, *keys)
            journey.expect(place)
        journey.press("escape", "escape")
        journey.expect("review")

    @when(lambda journey: journey.game.width >= _NARROWEST_FIELD_FOR_A_SUMMARY)
    @rule(ending=st.sampled_from(["lost", "won"]))
    def show_a_review_s_summary(self, ending):
        """The terminal is made too small to show the summary unasked."""
        journey, before = self.journey, self.journey.terminal.size
        self._leave_the_game(ending)
        if not journey.game.over:
            return
        journey.visit("v", "review")
        journey.terminal.resize((journey.game.width * CELL_WIDTH + 16, 18))
        assert not journey.screen.says("Luck"), journey.screen
        journey.press("s")
        assert journey.screen.says("Luck"), journey.screen
        journey.press("s")
        assert not journey.screen.says("Luck"), journey.screen
        journey.terminal.resize(before)

    @rule(keys=keys_among("tab", "left", "right", "z", "down", "pagedown"))
    def browse_the_history(self, keys):
        self.journey.visit("s", "history")
        self.journey.press(*keys)

    @rule(ending=endings, keys=keys_among("right", "left", "down", "space"), loads=either)
    def say_what_a_grid_s_marks_mean(self, ending, keys, loads):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_field()
        journey.terminal.paste("1!2@@\n112@?\n001@@")
        journey.press("enter")
        journey.expect("marks")
        journey.press(*keys, "enter" if loads else "escape")
        journey.expect("position" if loads else "load")

    # The analysis board

    @rule(ending=endings, dropped=either, keys=keys_among(*"12xiuo=", "right", "down"))
    def bring_a_screenshot(self, ending, dropped, keys):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_field()
        if dropped:
            (path := journey.terminal.folder / "stuck.png").write_bytes(screenshot.saved())
            journey.terminal.paste(str(path))
        else:
            with patch("PIL.ImageGrab.grabclipboard", screenshot.drawn):
                journey.press("ctrl+v")
        journey.expect("position")
        journey.press(*keys)
        journey.expect("position")

    @rule(
        ending=endings, palette=either, yes=mostly, keys=keys_among(*"12xaurnio", "enter", "down")
    )
    def analyse_and_edit_the_position(self, ending, palette, yes, keys):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_field()
        self._command("/", "Analyse this position", palette)
        if journey.answer(yes):
            journey.expect("position")
            journey.press(*keys)
            journey.expect("position")

    @rule(
        keys=keys_among(*"baunr", "right", "down"), dialog=st.sampled_from("dsce?"), killed=either
    )
    def place_mines(self, keys, dialog, killed):
        journey = self.journey
        journey.go_to_the_game()
        assert journey.use_the_palette("Analysis board")
        journey.press(*"m" * (journey.screen.place == "position"), *keys)
        if killed:
            title = journey.screen.says(r"Place \w+ · \S+ · \d+")[0]
            journey.restart()
            journey.go_to_the_game()
            assert journey.use_the_palette("Analysis board")
            assert journey.screen.says(re.escape(title)), journey.screen
        journey.press(dialog, "escape")
        journey.expect("mines")

    @rule(ending=endings, keys=keys_among(*"baii/", "right", "down"), yes=mostly)
    def answer_a_question_and_play_on(self, ending, keys, yes):
        journey = self.journey
        self._leave_the_game(ending)
        journey.go_to_the_field()
        journey.terminal.paste(A_QUESTION)
        journey.press("enter")
        journey.expect("quiz")
        journey.terminal.wait(1)
        journey.press(*(key for key in keys if key != "/"), *"/" * ("/" in keys), "p")
        if journey.answer(yes):
            journey.game = journey.stored.game(max(journey.stored.rows()))
            assert journey.game.rows() == ["1#####", "2#####", *["######"] * 2], journey.screen
            journey.expect("field")

    # Everything else

    @rule(lessons=either, keys=keys_among("n", "b", "f", "i", "u", "r", "left", "down"))
    def read_the_help(self, lessons, keys):
        self.journey.visit("?", "help")
        if lessons:
            self.journey.press("enter", *keys)
            self.journey.expect("drill")

    @rule(keys=keys_among("n", "b", "f", "i", "u", "r", "left", "down"))
    def practise(self, keys):
        self.journey.go_to_the_game()
        if self.journey.screen.says("Drill it"):
            self.journey.visit("w", "drill")
        else:
            self.journey.visit("w", "trainer")
            self.journey.press("down", "enter")
        self.journey.press(*keys)

    @rule()
    def change_the_theme(self):
        self.journey.go_to_the_game()
        self.journey.press("t")

    @when(lambda journey: journey.game.begun or not journey.game.moves)
    @rule(label=st.sampled_from(SWITCHES))
    def change_a_setting(self, label):
        self._find_setting(label)
        self.journey.press("enter")
        if label in CONFIRMATIONS:
            self.journey.unasked ^= {CONFIRMATIONS[label]}

    @rule(label=st.sampled_from(["Cell size", "Language"]), turns=st.integers(1, 2))
    def try_a_setting_and_go_back(self, label, turns):
        """The checks read only English and small cells, so the others get a passing look."""
        journey = self.journey
        moves = self._find_setting(label)
        journey.press(*["left"] * turns, "escape", ",")
        journey.type(moves)
        journey.press(*["right"] * turns)
        journey.expect("settings")

    @rule(choice=st.sampled_from(RULES), picks=st.lists(picks, min_size=1, max_size=4))
    def play_with_a_grade_or_a_rule_for_guesses(self, choice, picks):
        """The other steps count on mines that stay put, so this one takes its choice back."""
        journey, (label, value, usual) = self.journey, choice
        self._starts(journey.choose_rule(label, value), yes=True)
        assert journey.screen.says(f"· {value.split()[-1]}"), journey.screen
        journey.check()
        journey.begin(picks[0])
        for pick in picks:
            if journey.game.under_way:
                journey.guess(picked(journey.game.showing(COVERED) or [(0, 0)], pick))
                journey.check()
        self._starts(journey.choose_rule(label, usual), yes=True)

    @rule(pick=picks)
    def play_under_the_pointer(self, pick):
        """The other steps leave the setting off, so this one turns it off again."""
        journey = self.journey
        journey.begin(pick)
        self.change_a_setting("Keys act under the pointer")
        journey.go_to_the_field()
        game = journey.game
        if game.under_way and game.safe and checks.is_whole(journey.screen, game):
            cell = picked(game.safe, pick)
            journey.terminal.move_pointer(*journey.screen.point(*cell))
            journey.press("b")
            journey.played("open", cell)
            journey.check()
            journey.terminal.move_pointer(0, 0)
            journey.press("f")
            journey.check()
        self.change_a_setting("Keys act under the pointer")

    def _find_setting(self, label):
        journey = self.journey
        journey.visit(",", "settings")
        moves = ["down"] * (
            journey.screen.find(f" {label}  ")[1] - journey.screen.find(" Theme  ")[1]
        )
        journey.type(moves)
        return moves

    @rule(size=st.sampled_from([USUAL_SIZE, (81, 25), (110, 36)]))
    def resize(self, size):
        self.journey.terminal.resize(size)

    @rule(
        size=st.sampled_from(ODD_SIZES),
        keys=keys_among(",", "?", "d", ".", "s", "ctrl+p", "g", "w", "pagedown", "down", "escape"),
    )
    def pass_through_an_odd_size(self, size, keys):
        """Little can be read at these sizes, so the keys are ones that spend nothing anywhere."""
        terminal, before = self.journey.terminal, self.journey.terminal.size
        terminal.resize(size)
        terminal.press(*keys)
        terminal.resize(before)
