"""The evidence, Nerve, the Defeat card and the difficulty setting, as a player sees and presses them."""

import re
from copy import deepcopy

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.shipped import shipped
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.history import decode
from webapp.game.combat.tricks import FULL_NERVE
from webapp.game.commands import Pick, RunAway, TryAgain, UseTrick
from webapp.game.engine import apply
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_view
from webapp.studio.jumping.start import JumpStart, state_after

BOSS = "sprigand-queen"
LOSES_TO = {"sword": "sorcery", "shield": "sword", "sorcery": "shield"}
# A quip is gone in a moment, so the page notes where it stood.
MEASURE_QUIP = """() => new MutationObserver(() => {
  const balloon = document.querySelector("#quips .balloon");
  if (balloon) window.quipTop = balloon.getBoundingClientRect().top;
}).observe(document.body, {subtree: true, childList: true, attributes: true})"""


def fight_with(enemy=BOSS, *, nerve=0, history="", **jump):
    state = state_after(shipped(), JumpStart(fight=enemy, story=False, **jump))
    state.fight.hero = replace(state.fight.hero, nerve=nerve)
    state.fight.history = type(state.fight.history)(decode(history))
    return state


def lost_fight():
    state = fight_with()
    while not state.fight.ending:
        pick = LOSES_TO[state.fight.plan]
        state, _ = apply(shipped(), state, Pick(state.fight.plan if pick == state.fight.barred else pick))
    return state


def test_a_fight_shows_past_picks_real_damage_and_the_foes_page(new_tab):
    state = fight_with(history="smwhMl|")
    view, boss = fight_view(Situation(shipped(), state), state.fight), shipped().enemies[BOSS]
    tab = new_tab().resume(state)
    page = tab.page
    for attack, damage in zip(ATTACKS, view.hero.damage, strict=True):
        label = f"{attack.title()}, deals {damage}, beats {LOSES_TO[attack].title()}"
        expect(tab.button(attack.title())).to_have_accessible_name(re.compile(f"^{label}"))
    expect(page.locator(".powers")).to_have_text("".join(map(str, view.foe.damage)))
    expect(page.locator("#foe-plate .health")).to_have_text(str(boss.health))
    expect(page.locator(".notch")).to_have_count(len(view.foe.notches))

    tab.do(Pick(state.fight.plan))
    rounds = page.get_by_role("list", name="The last rounds").get_by_role("listitem")
    expect(rounds).to_contain_text(
        [f"You: Sword. {boss.name}: Sorcery. You won.", "That was a feint. Then a new phase began.", "A draw."]
    )
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])

    tab.press(tab.button(f"Bestiary: {boss.name}"))
    expect(page.get_by_role("dialog")).to_contain_text(boss.quips["enter"][0])
    expect(page.get_by_role("dialog")).not_to_contain_text("Times beaten")
    tab.press(tab.button("Close"))
    tab.do(Pick("sword"))
    assert tab.errors == []


def test_a_coin_toss_is_announced_explained_and_marked_among_the_past_picks(new_tab):
    state = fight_with()
    while not fight_view(Situation(shipped(), state), state.fight).tossed:
        state, _ = apply(shipped(), state, Pick(state.fight.plan))
    tab = new_tab().resume(state)
    expect(tab.page.locator(".omen.tossed")).to_contain_text(re.compile(f"Coin toss: .*{state.fight.plan.title()}"))
    tab.do(Pick(state.fight.plan))
    expect(tab.page.locator("#history .latest")).to_contain_text("That pick was a coin toss.")
    tab.press(tab.button("Bestiary:"))
    expect(tab.page.get_by_role("dialog")).to_contain_text("One round in 3, it drops its rule")


def test_nerve_fills_wakes_and_is_spent_from_the_keyboard(new_tab):
    state = fight_with(nerve=FULL_NERVE - 1)
    tab = new_tab(touch=False).resume(state)
    page, nerve = tab.page, tab.button("Nerve")
    tab.press(nerve, "4")
    expect(tab.button("Brace")).to_be_disabled()
    page.keyboard.press("Escape")
    expect(page.locator(".tricks:visible, dialog[open]")).to_have_count(0)

    tab.do(Pick(state.fight.plan))
    expect(nerve).to_have_accessible_name("Nerve: 3 of 3. Pick a trick!")
    tab.do(UseTrick("brace"))
    expect(nerve).to_have_accessible_name(re.compile("^Nerve: 0 of 3. Brace is in force"))
    assert (tab.state.fight.round, tab.state.fight.hero.armed, tab.errors) == (2, "brace", [])


@pytest.mark.long
def test_a_defeat_teaches_and_offers_another_try_even_after_a_reload(new_tab):
    tab = new_tab(viewport={"width": 568, "height": 320}).resume(lost_fight()).open()
    expect(tab.page.locator(".learned .hints li").first).to_be_in_viewport()
    for name in "Try again", "Continue", "Watch":
        expect(tab.button(name)).to_be_in_viewport(ratio=1)
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    tab.do(TryAgain())
    expect(tab.button("Sword")).to_be_visible()
    expect(tab.page.locator("#history .unplayed")).to_have_count(6)
    assert (tab.state.fight.round, tab.errors) == (1, [])


@pytest.mark.long
def test_the_difficulty_changes_mid_fight_and_the_foes_powers_follow(new_tab):
    tab = new_tab().resume(fight_with())
    powers = tab.page.locator(".powers")
    on_normal = powers.text_content()
    tab.press(tab.button("Menu"))
    tab.press(tab.button("Story"))
    expect(tab.button("Story")).to_have_attribute("aria-pressed", "true")
    expect(powers).not_to_have_text(on_normal)
    tab.open().press(tab.button("Menu"))
    expect(tab.button("Story")).to_have_attribute("aria-pressed", "true")
    tab.press(tab.button("Normal"))
    expect(powers).to_have_text(on_normal)


@pytest.mark.long
def test_a_replay_does_not_count_a_trick_as_a_round(new_tab):
    tab = new_tab().resume(fight_with(nerve=FULL_NERVE))
    for command in UseTrick("brace"), Pick("sword"), Pick("sword"), RunAway():
        tab.do(command)
    tab.press(tab.button("Menu"))
    tab.press(tab.button("Replays"))
    tab.press(tab.page.locator(".fights button"))
    viewer = new_tab(touch=False)
    viewer.page.goto(tab.page.get_by_role("link", name="Watch").evaluate("link => link.href"))
    viewer.page.keyboard.type("ss")
    expect(viewer.page.locator("#outcome")).to_be_visible()
    for _ in "ran", "second round":
        viewer.button("Step back").click()
        expect(viewer.page.locator("#history")).to_be_visible()
    expect(viewer.page.locator("#deck .chip")).to_have_text(re.compile("^Round 1 of"))
    expect(viewer.button("Nerve")).to_have_count(0)
    assert viewer.errors == []


def test_the_screen_warns_of_mirrored_gear_and_explains_its_tags(new_tab):
    state = fight_with("yeast-beast", gear=("dough-hook", "dollop", "scholars-gown", "snail-shell"))
    state.fight.foe = replace(state.fight.foe, struck=True)
    tab = new_tab(viewport={"width": 390, "height": 844}).resume(state)
    page = tab.page
    expect(tab.button("Sword")).to_have_accessible_name(re.compile(r"You take \d+$"))
    expect(page.locator("#hero-plate")).to_contain_text("First hit blocked")
    expect(page.locator(".powers")).not_to_have_text("000")
    tab.press(tab.button("Bestiary: Beast from the Yeast"))
    expect(page.get_by_role("dialog")).to_contain_text("Every draw heals it by 3.")
    expect(page.locator(".mirrored")).to_contain_text(re.compile("work for it too:.*Sends half of Sword damage back"))
    expect(page.locator(".mirrored")).not_to_contain_text("Every draw")
    expect(page.get_by_role("dialog")).to_contain_text("Likes draws: ")


def test_a_quip_leaves_a_second_row_of_the_foes_notes_uncovered(new_tab):
    state = deepcopy(fight_with("yeast-beast"))
    fight = state.fight
    fight.phase, fight.plan, fight.foe = 2, "shield", replace(fight.foe, health=23)
    state.known["yeast-beast"] = replace(state.known["yeast-beast"], element_known=True)
    tab = new_tab(viewport={"width": 390, "height": 844}).resume(state)
    tab.page.evaluate(MEASURE_QUIP)
    tab.do(Pick("sorcery"), hurry=False)
    first, last = (tab.page.locator("#foe-plate .notes > *").nth(index).bounding_box() for index in (0, -1))
    assert first["y"] + first["height"] <= last["y"]
    assert last["y"] + last["height"] <= tab.page.evaluate("quipTop")


def test_a_blocked_hit_keeps_its_numbers(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}).resume(fight_with("bread-bin"))
    expect(tab.button("Sword")).to_have_accessible_name(re.compile("deals [1-9]"))
    expect(tab.page.locator("#foe-plate")).to_contain_text("First hit blocked")


def test_a_trick_that_wins_a_draw_is_named(new_tab):
    state = fight_with("rival-baker")
    state.fight.foe = replace(state.fight.foe, armed="shove")
    tab = new_tab(viewport={"width": 390, "height": 844}).resume(state)
    tab.press(tab.button(state.fight.plan.title()))
    expect(tab.page.locator("#verdict")).to_contain_text("Steward's Enquiry wins!")
