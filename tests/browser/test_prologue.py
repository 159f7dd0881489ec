"""From the letter to the gang's escape, on the real page."""

import pytest
from playwright.sync_api import expect

from webapp.game.commands import Continue, Equip, Go, Pick, RunAway, Sign, Walk
from webapp.game.engine import new_game
from webapp.game.state import Fight, Overlay

WINNING = {"shield-sprigand": "sorcery", "sword-sprigand": "shield", "sorcery-sprigand": "sword"}
BEATS = {"sword": "shield", "shield": "sorcery", "sorcery": "sword"}


class Playthrough:
    """Checks each kind of screen for accessibility the first time that it is seen."""

    def __init__(self, tab):
        self.tab, self.audited = tab, set()

    def do(self, *commands):
        for command in commands:
            self.audit()
            self.tab.do(command)

    def audit(self):
        page = self.tab.page
        kind = page.evaluate("document.querySelector('dialog[open]')?.dataset.kind ?? document.body.dataset.screen")
        if kind not in self.audited:
            self.audited.add(kind)
            self.tab.finish_line()
            assert (self.tab.serious_findings(), self.tab.small_targets()) == ([], []), kind

    def read(self):
        """Taps through lines and overlays until there is something else to do."""
        while isinstance(self.tab.state.activity, Overlay) or self.tab.button("Continue").count():
            self.do(Continue())

    def fight(self, choose):
        while isinstance(fight := self.tab.state.activity, Fight):
            self.do(Pick(choose(fight)))


@pytest.mark.parametrize(
    "touch", [pytest.param(True, marks=pytest.mark.long), False], ids=["by touch at 390x844", "by keyboard at 1280x720"]
)
def test_the_prologue_can_be_played_through_losing_and_running(new_tab, touch):
    tab = new_tab(touch=touch, motion=touch)
    tab.resume(new_game(tab.content, seed=1))
    page, game = tab.page, Playthrough(tab)

    game.do(Sign("Wren"))
    assert page.locator("#story button:visible").count() == 1
    game.do(Go("right"))
    assert page.locator("[data-node]").count() == 2
    game.do(Walk("p1"), Walk("p2"), Walk("ambush"), Go("right"))
    game.read()
    expect(tab.button("Shield")).to_have_accessible_name("Shield, power 0")

    if touch:
        game.do(RunAway())
    else:
        game.fight(lambda _: "sword")
        expect(page.get_by_role("dialog")).to_contain_text("Defeat")
        game.read()
    expect(page.locator("[aria-current]")).to_have_attribute("data-node", "p2")

    game.do(Walk("ambush"))
    game.read()
    game.fight(lambda fight: WINNING[fight.enemy])
    expect(page.get_by_role("log")).to_contain_text("Sorcery beats Shield. Shield Sprigand takes 1.")
    game.read()

    game.do(Walk("stragglers"))
    expect(page.locator(".map-bubble")).to_contain_text("Pot Lid")
    expect(tab.button("Bag")).to_contain_class("calling")
    game.do(Equip("pot-lid"), Walk("stragglers"))
    expect(tab.button("Shield")).to_have_accessible_name("Shield, power 1")

    # Each screen size has now had one kind of setback, and has the other here.
    if touch:
        game.fight(lambda _: "sorcery")
        game.read()
    else:
        game.do(RunAway())
    game.do(Walk("stragglers"))
    for _ in range(2):
        game.fight(lambda fight: WINNING[fight.enemy])
        game.read()

    game.do(Walk("boss"))
    game.read()
    game.fight(lambda fight: BEATS[fight.plan])
    game.do(Continue())
    expect(page.get_by_role("dialog")).to_contain_text("Level Up!")
    game.read()
    game.do(Go("right"))

    expect(page.locator("#goal")).to_contain_text("Forest")
    assert game.audited == {"story", "map", "combat", "victory", "defeat", "loot", "level-up"}
    assert (tab.state.hero.name, "world/boss" in tab.state.done, tab.errors) == ("Wren", True, [])
