"""The smith, snacks and perks, as a player meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.shipped import shipped
from webapp.game.combat.attacks import counter
from webapp.game.commands import Buy, Choose, Continue, Equip, Improve, Infuse, Pick, TakePerk, Unequip
from webapp.game.engine import apply
from webapp.game.state import LevelUp, Shopping
from webapp.studio.jumping.start import JumpStart, state_after

pytestmark = pytest.mark.long


def in_shop(map_id, node, **start):
    state = state_after(shipped(), JumpStart(map=map_id, node=node, enter=True, story=False, **start))
    for _ in range(50):
        if isinstance(state.activity, Shopping):
            break
        after, _ = apply(shipped(), state, Continue())
        state = apply(shipped(), state, Choose(0))[0] if after is state else after
    return state


def test_a_double_click_at_the_smithy_pays_once_and_an_infusion_survives_a_reload(new_tab):
    state = in_shop("little-grumbling", "smithy", level=7, coins=300, gear=("old-sword", "pot-lid", "wisp"))
    state.hero.spirits = {"fire": 2}
    tab = new_tab(touch=False).resume(state)
    expect(tab.page.locator(".shop-greeting")).to_contain_text("Ann Ville")
    tab.page.locator('[data-key="deed"]').dblclick()
    expect(tab.page.locator(".card .upgrades")).to_have_text("+1")
    assert (tab.state.hero.improved, tab.state.hero.coins) == ({"old-sword": 1}, 292)
    tab.do(Improve("wisp"))
    tab.choose("tab-infuse")
    assert tab.serious_findings() == []
    tab.do(Infuse("pot-lid", "fire"))
    tab.open().choose("tab-infuse", "pot-lid")
    expect(tab.page.locator(".deeds .chip")).to_have_text("Infused")


@pytest.mark.parametrize("place", ["little-grumbling/shop", "lakeyrinth/ferrywoman"])
def test_the_keeper_says_the_greeting_and_a_snack_can_be_bought_and_packed(new_tab, place):
    state = in_shop(*place.split("/"), coins=50, level=7)
    snack = next(w.item for w in shipped().shops[state.activity.shop].stock if shipped().items[w.item].slot == "snack")
    tab = new_tab().resume(state)
    expect(tab.page.locator(".shop-front .keeper")).to_be_visible()
    tab.do(Buy(snack))
    assert tab.serious_findings() == []
    tab.do(Equip(snack))
    expect(tab.page.locator(".deeds")).to_have_text("Packed")


def test_a_level_up_leads_to_its_perks_and_an_older_choice_comes_first(new_tab):
    state = state_after(shipped(), JumpStart(fight="hedgehog", level=5, story=False))
    state.hero.xp, state.hero.perks = shipped().game.level(6).xp - 1, []
    state.hero.items.append("toffee-apple")
    state.hero.worn["snack"] = "toffee-apple"
    state.fight.snack = None
    while not isinstance(state.activity, LevelUp):
        state, _ = apply(shipped(), state, Continue() if state.fight.ending else Pick(counter(state.fight.plan)))
    tab = new_tab().resume(state)
    tab.do(TakePerk("early-bird"))
    tab.open().press(tab.button("Continue"))
    expect(tab.page.get_by_text("For reaching level 6")).to_be_visible()
    assert tab.serious_findings() == []
    tab.page.keyboard.press("Escape")
    tab.do(TakePerk("second-wind"))
    assert (tab.state.hero.perks, tab.state.stack) == (["early-bird", "second-wind"], [])
    tab.do(Unequip("snack"))
    assert "snack" not in tab.state.hero.worn
