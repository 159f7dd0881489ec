"""A run in the Wilds."""

from tests.layout.tours.common import dialog, turn_to
from tests.support.shipped import shipped
from tests.support.shipped_wilds import arrived_at, at_the_gate, running
from webapp.game.state import BossBeaten, Draft, Homecoming
from webapp.game.wilds.road_layout import GUARDIAN


def wilds(visit):
    def laden(player, *overlays):
        player.state.run.relics = tuple(shipped().relics)[3:15]
        player.state.stack += overlays
        return player.state

    visit.resume(at_the_gate().state, dialog("gate"))
    yield "gate"
    turn_to(visit, "daily")
    yield "daily run"
    visit.resume(laden(running()), "#run-plate")
    yield "run's map"
    visit.press(".tool.bag", dialog("run-bag"))
    yield "run's bag"
    for role in "event", "campfire", "pedlar", "guardian":
        visit.resume(laden(arrived_at(role)))
        yield role
    visit.resume(laden(running(), Draft(tuple(shipped().relics)[:3])), dialog("draft"))
    yield "draft"
    state = laden(running(), BossBeaten(0))
    state.node, state.tiers_won = GUARDIAN, 1
    visit.resume(state, dialog("run-won"))
    yield "run won"
    state = at_the_gate().state
    state.stack = [Homecoming(3, True, "lost", laden(running()).run, "sprigand-queen", "guardian")]
    visit.resume(state, "dialog[open]")
    yield "run lost"
