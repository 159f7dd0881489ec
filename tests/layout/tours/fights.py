"""Fights and their rewards."""

from tests.layout import moments
from tests.layout.tours.common import dialog
from tests.support.shipped import shipped

STOP_THE_CLOCK = """const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { const it = animate.apply(this, given); it.pause(); return it }"""


def fights(visit):
    state, enemies = moments.first_fight(), shipped().enemies
    visit.resume(state)
    visit.press(f".move.{state.fight.plan}", "#verdict .relation")
    yield "first fight and its verdict"
    visit.resume(moments.crowded(moments.fight(max(enemies, key=lambda enemy: enemies[enemy].health))))
    yield "crowded boss fight"
    visit.press(".nerve", ".tricks")
    yield "tricks"
    visit.click(".nerve")
    visit.press(".study", dialog("foe"))
    yield "foe's page"
    state = moments.largest_boss()
    visit.resume(state)
    yield "largest boss"
    visit.run(STOP_THE_CLOCK)
    visit.click(f".move.{state.fight.plan}")
    visit.until("document.querySelector('#verdict .relation')?.checkVisibility()")
    yield "verdict in mid-round"
    visit.resume(moments.lost(moments.fight("sprigand-queen")), dialog("defeat"))
    yield "defeat"


def rewards(visit):
    for kind in "victory", "loot", "prize":
        visit.resume(moments.overlay(kind), dialog(kind))
        yield kind
    visit.resume(moments.overlay("level-up", lambda it: it.choice), dialog("level-up"))
    yield "level up"
    visit.press("dialog[open] .main", dialog("perk"))
    yield "perks"
