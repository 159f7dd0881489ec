"""Small Wilds, and a gate into them."""

from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tests.support.folders import sample, write
from tests.support.player import Player, present
from tests.support.worlds import Json, area, each, enemy, event, road
from webapp.game.commands import Choose, Enter, Go, Walk
from webapp.game.content import Content
from webapp.game.state import Chest, WildsRun
from webapp.game.turn import Situation
from webapp.game.vocabulary import Role
from webapp.game.wilds import gate
from webapp.game.wilds.road_layout import DEEPER
from webapp.game.world.maps import Node

BIOME: Json = {"name": "Bog", "stage": "field", "tune": "jig", "enemies": ["newt"], "guardians": ["newt"]}
# Only keys that were in the first release.
WILDS: Json = {
    "name": "The Wilds",
    "way": {"name": "Deeper", "text": "Depth {depth}"},
    "biomes": [BIOME, BIOME | {"name": "Crag", "tier": 2}],
    "rate": 0,
    "encounters": 0,
    "guardian": {"name": "Big {foe}"},
    "chests": {"gifts": [{"item": "charm", "depth": 2}], "gift_share": 100, "mimic": "slime"},
}
KIT_HEARTS, KIT_POWER = 20, 3
DAY = date(2030, 5, 1)
DAILY, FRESH, GATE = Choose(0), Choose(1), Choose(2)
_GATE = [
    {"say": "hero: Which?", "choices": [{"text": way, "to": way} for way in ("daily", "fresh", "gate")]},
    *(step for way in ("daily", "fresh", "gate") for step in ({"label": way}, {"wilds": way})),
]


def relic(**keys: Any) -> Json:
    return {"name": "Relic", "about": "Old.", "art": "thing", **keys}


def kit(**keys: Any) -> Json:
    return {"name": "Rambler", "about": "Walks.", "health": KIT_HEARTS, "power": each(KIT_POWER), **keys}


KITS_AND_RELICS: Json = {
    "kits/rambler.json": kit(),
    "kits/veteran.json": kit(name="Veteran", needs_tier=1, relics=["strop"]),
    "relics/strop.json": relic(power={"sword": 2}, most=2, price=10),
    "relics/flask.json": relic(health=5, price=10),
    "relics/helm.json": relic(mitigation=each(1), price=10),
    "relics/salve.json": relic(effects={"name": "Salve", "when": "victory", "do": "heal", "amount": 2}, price=10),
}


def wild_files(**changes: Any) -> Json:
    """The story is to get past the gate to the inn."""
    return sample() | {
        "wilds.json": WILDS | changes,
        "enemies/newt.json": enemy(name="Newt", drops="charm", then={"set": "begun"}, flees_after=1),
        "scenes/opening.json": {"steps": [{"set": "begun"}]},
        "scenes/gate.json": {"steps": _GATE},
        "scenes/inn.json": {"steps": [{"set": "the-end"}]},
        "maps/world.json": area(road(gate=event("gate"), lane={}, inn=event("inn"))),
    }


def write_wilds(folder: Path, files: Json | None = None, **changes: Any) -> Path:
    return write(folder, wild_files(**changes) | (files or {}))


def only(role: Role | None) -> Json:
    """Settings that give every stop this role, or none."""
    stops = {name: 8 * (name == role) for name in ("elite", "campfire", "pedlar", "event")}
    return {"stops": stops, "encounters": 0, "chests": WILDS["chests"] | {"count": 8 * (role == "chest")}}


def set_out(content: Content, choice: Choose = FRESH, seed: int = 1, daily_seed: str = "today") -> Player:
    """A player who has answered at the gate, with the server's part played by hand."""
    player = Player(content, seed)
    player.do(Enter(), replace(choice, date=DAY))
    if gate.is_asking(player.state):
        gate.answer(content, player.state, gate.DailyOffer("open", daily_seed))
    return player


def run_of(player: Player) -> WildsRun:
    return present(player.state.run)


def nodes_of(player: Player) -> dict[str, Node]:
    return Situation(player.content, player.state).map.nodes


def next_step(now: Situation, goal: str) -> Walk:
    ways = [[now.state.node]]
    for way in ways:
        if way[-1] == goal:
            return Walk(way[1])
        ways += ([*way, link] for link in now.map.nodes[way[-1]].links)
    raise AssertionError(f"no road leads to {goal}")


def step_on(player: Player) -> None:
    player.walk(nodes_of(player)[player.state.node].links[0])


def make_for(player: Player, goal: str) -> None:
    """Wins every fight on the way, but not the goal's own, and takes nothing."""
    while player.state.node != goal:
        if player.state.fight:
            player.win()
        player.dismiss()
        if isinstance(player.state.activity, Chest):
            player.do(Go("left"))
        player.do(next_step(Situation(player.content, player.state), goal))


def descend(player: Player) -> None:
    make_for(player, DEEPER)
    player.do(Enter())
