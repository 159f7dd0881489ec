"""A boss's entrance, changes of phase and last blow, on the real page."""

from copy import deepcopy

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.shipped import shipped
from webapp.game.commands import Choose, Continue, Pick
from webapp.game.engine import apply
from webapp.studio.jumping.start import JumpStart, state_after

pytestmark = pytest.mark.long

BEAST = "yeast-beast"
LEFTOVERS = "[data-moment], .name-card, .rays, .flash"
# Presses as soon as something is seen, and keeps its words.
PRESS_ON = """(selector) => new MutationObserver((_, observer) => {
  const seen = document.querySelector(selector);
  if (!seen) return;
  observer.disconnect();
  window.seen = seen.textContent;
  for (const type of ["keydown", "keyup"]) seen.dispatchEvent(new KeyboardEvent(type, {key: " "}));
}).observe(document.body, {subtree: true, childList: true, attributes: true})"""


def beast(phase, health):
    state = deepcopy(state_after(shipped(), JumpStart(fight=BEAST, story=False)))
    fight = state.fight
    fight.phase, fight.plan, fight.barred = phase, "sorcery", None
    fight.foe = replace(fight.foe, health=health, struck=True, endured=True)
    return state


def picture(tab):
    return tab.page.evaluate(
        """({phase: document.querySelector('.giant [data-phase][display=inline]').dataset.phase,
            size: document.querySelector('.giant').offsetWidth
              / document.querySelector('.actor:not(.giant)').offsetWidth,
            backdrop: document.querySelector('.scenery stop').getAttribute('stop-color')})"""
    )


def test_a_press_cuts_an_entrance_short_and_leaves_nothing_behind(new_tab):
    state = state_after(shipped(), JumpStart(scene="summit", story=False))
    while not (after := apply(shipped(), state, Continue())[0]).fight:
        state = after if after != state else apply(shipped(), state, Choose(0))[0]
    tab = new_tab(motion=True).resume(state)
    tab.page.evaluate(PRESS_ON, ".name-card")
    tab.do(Continue(), hurry=False)
    enemy = shipped().enemies[BEAST]
    assert tab.page.evaluate("seen") == enemy.name + enemy.epithet
    expect(tab.page.locator(LEFTOVERS)).to_have_count(0)
    expect(tab.button("Sword")).to_be_visible()
    assert tab.errors == []


@pytest.mark.parametrize("viewport", [{"width": 390, "height": 844}, {"width": 568, "height": 320}])
def test_a_change_of_act_that_is_cut_short_looks_as_it_does_after_a_reload(new_tab, viewport):
    tab = new_tab(viewport=viewport).resume(beast(1, shipped().enemies[BEAST].stances[2].at + 1))
    before = picture(tab)
    tab.page.evaluate(PRESS_ON, '[data-moment="phase"]')
    tab.do(Pick("sword"), hurry=False)
    expect(tab.page.locator(LEFTOVERS)).to_have_count(0)
    after = picture(tab)
    assert [key for key in before if before[key] == after[key]] == []
    assert picture(tab.open()) == after
    assert tab.errors == []


def test_a_last_blow_that_is_cut_short_does_not_leave_the_game_slow(new_tab):
    tab = new_tab().resume(beast(2, 1))
    tab.page.evaluate(PRESS_ON, '[data-moment="last-blow"]')
    tab.run_script(
        """const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) { return (window.latest = animate.apply(this, given)); }"""
    )
    tab.do(Pick("sword"), hurry=False)
    assert tab.page.evaluate("['seen' in window, latest.playbackRate]") == [True, 1]
    expect(tab.page.locator(LEFTOVERS)).to_have_count(0)
    assert tab.errors == []
