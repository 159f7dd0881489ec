"""The title screen, the cabinet, and the card for a new rosette."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.duellists import search
from tests.support.shipped import fighting, moment, shipped, story
from tests.support.tab import Tab
from webapp.game.commands import Continue, Pick
from webapp.game.engine import copy_of
from webapp.game.state import BestiaryEntry, Reading
from webapp.game.views.build import view_of

TITLE = "dialog.title-screen[open]"
AN_HOUR_AGO = "for (const store of [sessionStorage, localStorage]) store.setItem('sss-playing', Date.now() - 36e5)"


def arrive(new_tab, state, **options):
    """Opens a prepared game as a returning player does."""
    tab = new_tab(greeted=True, **options)
    tab.page.context.request.get(tab.server.url)
    assert tab.server.saves.commit(tab.ref, tab.save, state)
    tab.page.goto(tab.server.url)
    expect(tab.page.locator(TITLE)).to_be_visible()
    return tab


def on_screen(tab, name):
    expect(tab.page.locator("body")).to_have_attribute("data-screen", name)
    tab.rest()


def is_in_parlour(state):
    return isinstance(state.activity, Reading) and state.stage and state.stage.art == "parlour"


def last_on_a_map():
    return [state for state in story() if not state.stack][-1]


def test_a_returning_player_is_greeted_but_a_reload_resumes_at_once(new_tab):
    tab = arrive(new_tab, fighting("sprigand-boss"), touch=False)
    before = tab.save
    expect(tab.button("Continue")).to_contain_text("fighting Sprigand Boss")
    expect(tab.page.get_by_role("link", name="The Daily Riddle")).to_contain_text("A stranger is waiting")
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    for key in "1", "r", "m", "Enter":  # only the last is meant for the title screen
        tab.page.keyboard.press(key)
    on_screen(tab, "combat")
    assert tab.save == before
    tab.do(Pick("sword"))

    tab.page.reload()
    on_screen(tab, "combat")
    tab.page.goto(f"{tab.server.url}healthz")
    tab.page.evaluate(f"() => {{ {AN_HOUR_AGO} }}")
    tab.page.goto(tab.server.url)
    expect(tab.page.locator(TITLE)).to_be_visible()


@pytest.mark.long
def test_a_title_screen_that_cannot_be_fetched_is_skipped(new_tab):
    tab = arrive(new_tab, fighting("sprigand-boss"))
    tab.page.route("**/title", lambda route: route.abort())
    tab.page.reload()
    on_screen(tab, "combat")


@pytest.mark.long
def test_a_challenge_that_comes_while_the_title_loads_is_not_covered_by_it(new_tab):
    ann, bob = (new_tab().resume(last_on_a_map()) for _ in range(2))
    search(ann)
    late, held = Tab(ann.page.context, ann.server, ann.content, touch=True, greeted=True), []
    late.page.add_init_script(AN_HOUR_AGO)
    late.page.route("**/stages/title*", lambda route: held.append(route))
    with late.page.expect_request("**/stages/title*"):
        late.page.goto(ann.server.url, wait_until="commit")
    search(bob)
    expect(late.page.get_by_role("dialog", name="A challenger!")).to_be_visible()
    on_screen(late, "map")
    with late.page.expect_request_finished():
        held[0].continue_()
    expect(late.button("Decline")).to_be_enabled()
    on_screen(late, "map")


@pytest.mark.long
def test_the_title_screen_opens_the_cabinet_and_the_games_and_leads_to_the_tavern_and_the_wilds(new_tab):
    tab = arrive(new_tab, last_on_a_map(), viewport={"width": 568, "height": 320})
    page = tab.page
    assert page.locator(TITLE).evaluate("(title) => title.scrollHeight <= title.clientHeight")
    tab.press(page.get_by_role("button", name="Rosettes"))
    expect(page.locator(".shelves button")).to_have_count(len(shipped().rosettes))
    expect(page.locator(".shelves .earned")).to_have_count(len(tab.state.rosettes))
    tab.press(page.get_by_role("button", name="Pot Luck"))
    expect(page.locator(".rosette-label")).to_contain_text(shipped().rosettes["pot-luck"].says)
    assert tab.serious_findings() == []
    tab.press(page.get_by_role("button", name="Close"))
    tab.press(page.get_by_role("button", name="Your games"))
    expect(page.get_by_role("dialog", name="Your game", exact=True)).to_be_visible()
    tab.press(page.get_by_role("button", name="Close"))
    tab.press(page.locator(TITLE).get_by_role("button", name="Tavern"))
    expect(page.locator(".room-table")).to_have_count(len(shipped().tables))
    page.evaluate(f"() => {{ {AN_HOUR_AGO} }}")
    page.goto(tab.server.url)
    tab.press(page.get_by_role("button", name="The Wilds"))
    on_screen(tab, "story")
    assert (tab.state.stage.art, tab.errors) == ("wilds", [])


@pytest.mark.long
def test_the_cabinet_in_the_cabin_opens_without_moving_the_scene_on(new_tab):
    tab = new_tab().resume(moment(lambda state: is_in_parlour(state) and view_of(shipped(), state).scene.arrows))
    tab.finish_line()
    before = tab.save
    tab.press(tab.button("Rosettes"))
    expect(tab.page.get_by_role("dialog", name="Rosettes")).to_be_visible()
    assert tab.save == before


def test_a_new_rosette_is_celebrated_once_and_hides_no_button(new_tab):
    state = copy_of(fighting("sprigand-boss"))
    state.fight.foe, state.fight.plan = replace(state.fight.foe, health=1), "sorcery"
    wins = sum(known.beaten for known in state.bestiary.values())
    state.bestiary["sprigand-boss"] = BestiaryEntry(beaten_wild=99 - wins)
    tab = new_tab().resume(state)
    tab.do(Pick("sword"))
    card = tab.page.locator(".celebration")
    expect(card).to_contain_text("Pest Control")
    first, second = card.bounding_box(), tab.button("Continue").bounding_box()
    assert first["y"] + first["height"] <= second["y"] or second["y"] + second["height"] <= first["y"]
    tab.do(Continue())
    assert (tab.state.rosettes.count("pest-control"), tab.errors) == (1, [])
