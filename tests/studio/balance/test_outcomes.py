"""Listing every result of a rule that rolls dice."""

import pytest

from webapp.studio.balance.outcomes import outcomes


def test_a_roll_may_depend_on_an_earlier_one_and_equal_results_add_up():
    def tell(dice):
        return dice.one_of(["sword", "shield", "sword"]) if dice.chance(30) else None

    assert outcomes(tell) == pytest.approx({None: 0.7, "sword": 0.2, "shield": 0.1})


@pytest.mark.parametrize(("percent", "result"), [(0, False), (100, True)])
def test_what_cannot_happen_is_not_listed(percent, result):
    assert outcomes(lambda dice: dice.chance(percent)) == {result: 1}
