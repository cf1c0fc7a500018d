from tests.journeys.pairs import quick_pairs, try_pairs


def test_no_action_does_harm_in_any_state():
    try_pairs(quick_pairs())
