from contextlib import closing

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.journeys.journey import Journey
from tests.journeys.steps import RULES, Steps


@pytest.mark.long
def test_a_player_goes_from_game_to_game_without_a_fault():
    # Shrinking a failure takes minutes, so it is left to the long run.
    quick = settings(max_examples=3, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(Steps, settings=quick)


@pytest.mark.parametrize(
    ("step", "choices"),
    [
        ("turn_a_hint_back", {"pick": 40, "pages": 3}),
        ("read_why_it_was_lost", {"pick": 40, "pages": 9}),
        ("share_a_win", {"pick": 40, "palette": False}),
        ("start_from_the_menu_by_mouse", {"ending": "under way", "again": True, "yes": True}),
        *(
            ("play_with_a_grade_or_a_rule_for_guesses", {"choice": choice, "picks": [40, 3, 60]})
            for choice in RULES[1:]
        ),
        *(
            ("new_game_as_in_the_classic", {"ending": ending, "smiley": smiley, "yes": True})
            for ending, smiley in [("under way", False), ("under way", True), ("won", True)]
        ),
        (
            "analyse_and_edit_the_position",
            {"ending": "under way", "palette": False, "yes": True, "keys": "1xi"},
        ),
        ("place_mines", {"keys": "blb", "dialog": "s", "killed": True}),
        ("answer_a_question_and_play_on", {"ending": "under way", "keys": "bi/", "yes": True}),
        ("say_what_a_grid_s_marks_mean", {"ending": "under way", "keys": ["right"], "loads": True}),
        ("look_at_today", {"ending": "under way", "keys": ["left", "pageup", "down"]}),
        ("play_a_past_day", {"ending": "under way", "days": 3, "yes": True}),
        ("join_the_club_and_leave", {"ending": "under way", "keys": ["tab"], "killed": True}),
        ("race_on_the_host", {"ending": "under way", "keys": ["tab", "a", "i"], "killed": True}),
        ("race_on_the_host", {"ending": "lost", "keys": [], "killed": True}),
        *(
            (
                "choose_a_level",
                {"ending": "lost", "level": "Vigna", "mouse": mouse, "twice": False, "yes": True},
            )
            for mouse in (False, True)
        ),
        ("race_a_ghost", {"keys": ["tab", "a"], "killed": True}),
        ("challenge_a_friend", {"pick": 40}),
        ("drill_what_a_loss_missed", {}),
        *(
            ("bring_a_screenshot", {"ending": "under way", "dropped": dropped, "keys": "=1i"})
            for dropped in (False, True)
        ),
        ("restart_in_competition", {"ending": "under way"}),
        ("play_under_the_pointer", {"pick": 40}),
        ("look_at_clicks_and_par", {"ending": "lost", "keys": ["right", "down", "i"]}),
        ("show_a_review_s_summary", {"ending": "lost"}),
    ],
)
def test_a_step_that_a_few_short_journeys_may_miss(step, choices):
    steps = Steps()
    steps.start(seed=1)
    with closing(steps.journey):
        getattr(steps, step)(**choices)
        steps.check()


def test_a_fast_player_restarts_unasked_and_is_still_asked_about_help():
    steps = Steps()
    steps.start(seed=1)
    with closing(steps.journey):
        for label in ("Confirm giving up a game", "Clock", "Clock"):
            steps.change_a_setting(label)
        for ending in ("won", "under way"):
            steps.new_game_as_in_the_classic(ending, smiley=True, yes=False)
            steps.check()
        steps.journey.begin(40)
        assert steps.journey.screen.says(r"\d+s "), steps.journey.screen
        steps.ask_the_coach(("i", "Hint"), palette=False, yes=False)
        steps.check()
        assert not steps.journey.assisted


def test_flag_mode_outlasts_a_reload():
    steps = Steps()
    steps.start(seed=1)
    with closing(steps.journey):
        steps.journey.begin(40)
        steps.reload_in_flag_mode()
        steps.check()


def test_a_larger_level_follows_a_finished_game():
    with closing(Journey(seed=1)) as journey:
        journey.begin()
        journey.win()
        journey.game = journey.choose_level("Intermediate")
        journey.expect("field")
        journey.check()


def test_taking_back_a_flag_before_the_first_open_costs_nothing():
    with closing(Journey(seed=1)) as journey:
        journey.play("flag", (0, 0))
        journey.press("u")
        journey.game.play("undo")
        journey.begin()
        assert not journey.assisted
