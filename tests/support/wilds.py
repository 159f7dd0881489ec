"""Small Wilds, and a gate into them."""

from pathlib import Path
from typing import Any

from tests.support.folders import sample, write
from tests.support.player import Player
from tests.support.worlds import Json, area, enemy, event, road
from webapp.game.commands import Choose, Enter, Walk
from webapp.game.turn import Situation
from webapp.game.wilds.road_layout import DEEPER
from webapp.game.world.reachability import routes

BIOME: Json = {"name": "Bog", "stage": "field", "tune": "jig", "enemies": ["newt"], "guardians": ["newt"]}
WILDS: Json = {
    "name": "The Wilds",
    "way": {"name": "Deeper", "text": "Depth {depth}"},
    "biomes": [BIOME, BIOME | {"name": "Crag", "tier": 2}],
    "rate": 0,
    "encounters": 0,
    "guardian": {"name": "Big {foe}"},
    "chests": {"gifts": [{"item": "charm", "depth": 2}], "gift_share": 100, "mimic": "slime"},
}
DAILY, FRESH = Choose(0), Choose(1)
_GATE = [
    {"say": "hero: Which?", "choices": [{"text": "Today", "to": "next"}, {"text": "Fresh", "to": "fresh"}]},
    {"wilds": "daily"},
    {"label": "fresh"},
    {"wilds": "fresh"},
]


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


def write_wilds(folder: Path, **changes: Any) -> Path:
    return write(folder, wild_files(**changes))


def next_step(now: Situation, goal: str) -> Walk:
    """Along the shortest road, whether or not it has been revealed."""
    ways = [[now.state.node]]
    for way in ways:
        if way[-1] == goal:
            assert way[1] in routes(now)
            return Walk(way[1])
        ways += ([*way, link] for link in now.map.nodes[way[-1]].links if all(link != other[-1] for other in ways))
    raise AssertionError(f"no road leads to {goal}")


def make_for(player: Player, goal: str) -> None:
    """Wins every fight on the way, but not the goal's own."""
    while player.state.node != goal:
        if player.state.fight:
            player.triumph()
        player.do(next_step(Situation(player.content, player.state), goal))


def descend(player: Player) -> None:
    make_for(player, DEEPER)
    player.do(Enter())
