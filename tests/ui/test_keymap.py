import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fiorito.ui.actions import ACTIONS, DEFAULT_KEYS
from fiorito.ui.keymap import resolve

KEYS = st.sampled_from([key for keys in DEFAULT_KEYS.values() for key in keys] + ["Ctrl-C", "y"])


@settings(max_examples=500)
@example({"left": "a", "open": "f"})
@example({"up": "w", "left": "a", "down": "s", "right": "d", "open": "f"})
@given(st.dictionaries(st.sampled_from(list(DEFAULT_KEYS)), st.lists(KEYS, min_size=1)))
def test_whatever_is_wished_each_key_has_one_action_and_no_loss_is_silent(wishes):
    keys, problems = resolve(wishes)
    bound = [key for some in keys.values() for key in some]
    assert len(bound) == len(set(bound))
    unreachable = [action for action in keys if not (keys[action] or ACTIONS[action].in_menu)]
    assert all(action in " ".join(problems) for action in unreachable)


def test_a_default_key_gives_way_to_the_player_s_own_without_a_word():
    keys, problems = resolve({"up": "w", "open": "z"})
    assert keys["up"] == ("w",)
    assert keys["open"] == ("z",)
    assert keys["practise"] == ()
    assert problems == []


@pytest.mark.parametrize(
    ("wishes", "named"),
    [
        ({"opn": "w"}, "no action called 'opn'"),
        ({"open": "banana"}, "'banana' is not a key"),
        ({"flag": "b", "open": "b"}, "b is given to both flag and open"),
        ({"left": "a", "open": "f"}, "flag is left with no key"),
        ({"hint": "shift+enter"}, "may be unable to send shift+enter"),
        ({"hint": "ctrl+shift+x"}, "may be unable to send ctrl+shift+x"),
    ],
)
def test_a_fault_is_named_and_the_rest_applies(wishes, named):
    keys, problems = resolve(wishes | {"odds": "f2"})
    assert keys["odds"] == ("f2",)
    assert [named in problem for problem in problems] == [True]
