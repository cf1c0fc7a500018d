"""The table of actions, and everything that is made from it."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

import fiorito.ui
from fiorito.ui import keymap
from fiorito.ui.actions import ACTIONS, DEFAULT_KEYS, Scope, actions_in, buttons_in, keys_for
from tests.support.driving import playing
from tests.support.stored import FRESH


@pytest.mark.parametrize("place", list(Scope), ids=lambda place: place.name)
def test_no_two_actions_of_a_place_share_a_key(place):
    keys = Counter(key for a in actions_in(place) for key in keys_for(a.name, DEFAULT_KEYS))
    assert [key for key, count in keys.items() if count > 1] == []


def test_whatever_the_table_refers_to_is_in_it():
    for action in ACTIONS.values():
        assert set(action.keys_of.split()) <= DEFAULT_KEYS.keys()
        assert set(action.group) <= ACTIONS.keys()
    for place in Scope:
        clicks = {button.click for button in buttons_in(place).values() if button.click}
        assert clicks <= {action.name for action in actions_in(place)}


@pytest.mark.parametrize("seed", range(4))
async def test_textual_s_bindings_follow_any_remapping(seed):
    chance, every = Random(seed), [key for keys in DEFAULT_KEYS.values() for key in keys]
    wishes = {name: chance.choice(every) for name in chance.sample(list(DEFAULT_KEYS), 15)}
    keys = keymap.resolve(wishes)[0]
    async with playing(FRESH) as player:
        player.controller.change_settings(keys=wishes)
        owners = {key: a.name for a in actions_in(Scope.PLAY) for key in keys_for(a.name, keys)}
        found = {key: player.play.binding_for(key) for key in every}
        assert {key: found[key] and found[key].binding.action for key in every} == {
            key: owners.get(key) for key in every
        }


def test_the_top_of_the_interface_stays_small():
    assert len(list(Path(fiorito.ui.__file__).parent.glob("*.py"))) <= 8
