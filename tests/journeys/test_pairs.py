import pytest

from tests.journeys.pairs import quick_pairs, try_pairs
from tests.journeys.states import STATES


@pytest.mark.parametrize("state", STATES)
@pytest.mark.long(keep=2)
def test_no_action_does_harm(state):
    try_pairs([pair for pair in quick_pairs() if pair[0] == state])
