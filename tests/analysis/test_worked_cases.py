import doctest

import pytest

from fiorito.analysis.solver import bitboard, clues, counting, probabilities, totals


@pytest.mark.parametrize("module", [clues, counting, probabilities, totals, bitboard])
def test_the_worked_case_at_the_top_of_the_module_is_true(module):
    results = doctest.testmod(module)
    assert results.attempted > 0
    assert results.failed == 0
