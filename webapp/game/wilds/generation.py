"""What lies at one depth of one run: its biome, its roads, and what waits on them."""

import re
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.story.script import Actions
from webapp.game.wilds.config import WILDS, Wilds
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN, RoadLayout, trails_of
from webapp.game.world.maps import Map, Node, RandomEncounters

_CHART_ID = re.compile(WILDS + r"-([0-9]{1,3})-([0-9a-f]{8})")


class MapPlan(Struct, frozen=True):
    """All that it takes to paint a map. The browser knows it, so the seed cannot be worked back from it."""

    biome: int
    key: int

    @property
    def id(self) -> str:
        return f"{WILDS}-{self.biome}-{self.key:08x}"


def read_chart(wilds: Wilds, chart_id: str) -> MapPlan | None:
    parts = _CHART_ID.fullmatch(chart_id)
    return MapPlan(int(parts[1]), int(parts[2], 16)) if parts and int(parts[1]) < len(wilds.biomes) else None


def _dice(seed: str, purpose: str) -> Dice:
    return Dice(int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=7).digest()))


def plan_map(wilds: Wilds, seed: str, depth: int) -> MapPlan:
    """Plans the map at a depth. A run goes round all the biomes, tier by tier."""
    dice = _dice(seed, "biomes")
    order = sorted(range(len(wilds.biomes)), key=lambda index: (wilds.biomes[index].tier, dice.roll()))
    return MapPlan(order[(depth - 1) % len(order)], int(_dice(seed, f"roads {depth}").roll() * 2**32))


@lru_cache(maxsize=512)
def map_at(wilds: Wilds, seed: str, depth: int) -> Map:
    chart, dice = plan_map(wilds, seed, depth), _dice(seed, f"stock {depth}")
    biome, trails = wilds.biomes[chart.biome], trails_of(chart.key)
    nodes = {name: Node(at, links=trails.links(name)) for name, at in trails.spots.items()}

    def bar(name: str, pool: tuple[str, ...]) -> None:
        nodes[name] = replace(nodes[name], kind="encounter", passable=False, auto=True, fights=(dice.one_of(pool),))

    bar(GUARDIAN, biome.guardians)
    nodes[DEEPER] = replace(nodes[DEEPER], kind="exit", name=wilds.way.name, to=WILDS, repeats=True)
    # Most chests lie at dead ends, but not so surely that the shape of the roads gives them away.
    free = [name for name in nodes if name not in (ENTRY, GUARDIAN, DEEPER)]
    free.sort(key=lambda name: dice.roll() + 0.3 * len(nodes[name].links) + (name in trails.main))
    for name in free[: wilds.chests.count]:
        mimic = wilds.chests.mimic if dice.chance(wilds.chests.mimic_share) else None
        nodes[name] = replace(nodes[name], kind="treasure", gives=_treasure(wilds, dice, depth), mimic=mimic)
    for name in _ambushes(dice, trails, free[wilds.chests.count :])[: wilds.encounters]:
        bar(name, biome.enemies)
    return Map(biome.name, biome.stage, biome.tune, ENTRY, nodes, RandomEncounters(wilds.rate, biome.enemies))


def _treasure(wilds: Wilds, dice: Dice, depth: int) -> Actions:
    chests = wilds.chests
    gifts = [gift.item for gift in chests.gifts if gift.depth <= depth]
    coins = round(chests.coins.at(wilds.level_at(depth)) * (0.7 + 0.6 * dice.roll()))
    return Actions(coins=coins, give=(dice.one_of(gifts),) if gifts and dice.chance(chests.gift_share) else ())


def _ambushes(dice: Dice, trails: RoadLayout, free: list[str]) -> list[str]:
    """Nodes that lead somewhere, and are next to neither each other nor either end."""
    taken = [ENTRY, GUARDIAN]
    for name in sorted(free, key=lambda _: dice.roll()):
        if len(links := trails.links(name)) > 1 and not set(links).intersection(taken):
            taken.append(name)
    return taken[2:]
