"""Coins matter all through the shipped game."""

from collections import Counter

import pytest

from tests.support.shipped import moment, shipped, whole_story
from webapp.game.combat.fighters import item_power, perks_in_force
from webapp.game.state import Shopping
from webapp.game.turn import Situation
from webapp.studio.autoplay import shopping
from webapp.studio.autoplay.playthrough import play
from webapp.studio.autoplay.spending import Spending
from webapp.studio.balance.bands import encounters


def check_spending(states):
    coins = Spending(shipped())
    for state in states:
        coins.note(state)
    assert coins.used >= 0.7 * coins.earned
    areas = {name for name, area in shipped().maps.items() if area.boss}
    assert {name for name, wanted in coins.short_of.items() if wanted} == areas


def test_the_bot_spends_most_of_its_coins_on_what_it_fights_with_and_is_short_in_every_area():
    check_spending(whole_story())


@pytest.mark.long
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_it_does_so_with_other_dice_too(seed):
    check_spending(run.state for run in play(shipped(), "reader", seed))


def test_the_bot_improves_infuses_snacks_and_takes_every_choice_of_perk():
    hero = whole_story()[-1].hero
    assert (bool(hero.improved), bool(hero.infused), len(hero.perks)) == (True, True, 5)
    assert any(state.fight and state.fight.snack for state in whole_story())


def test_the_prologues_pay_buys_a_weapon_and_a_snack_but_not_two_weapons():
    state = moment(lambda state: state.activity == Shopping("haggle"))
    pay = sum(shipped().enemies[each.enemy].coins for each in encounters(shipped()) if each.hero.level == 1)
    prices = {each.item: each.price for each in shopping.useful(Situation(shipped(), state), "haggle")}
    assert prices["bread-knife"] + prices["toffee-apple"] <= pay < prices["bread-knife"] + prices["tea-tray"]


def test_any_two_spirits_make_a_spell_that_can_be_worn_straight_after_the_prologue():
    kettle = shipped().shops["kettle"]
    assert kettle.wearable_only
    assert [shipped().items[recipe.item].level for recipe in kettle.recipes if len(recipe.mix) == 2] == [2] * 10


def test_no_charm_is_in_over_a_third_of_the_reference_loadouts():
    heroes = [each.hero for each in encounters(shipped())]
    charms = Counter(item for hero in heroes for item in hero.gear if shipped().items[item].slot == "charm")
    assert max(charms.values()) <= len(heroes) / 3


def test_reference_heroes_have_only_what_their_level_allows():
    content = shipped()
    steps = content.shops["smithy"].improvements
    for hero in {each.hero for each in encounters(content)}:
        assert len(perks_in_force(content, hero.level, hero.upgrades.perks)) == hero.level // 3
        assert all(content.items[item].level <= hero.level for item in hero.gear)
        for item, added in hero.upgrades.improved:
            assert steps[item_power(content, content.items[item], added) - 1].level <= hero.level
