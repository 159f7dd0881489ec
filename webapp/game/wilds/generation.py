"""Generates the map for one depth of one run: its biome, its roads, and the stop at each node.

What a map shows comes from its chart, a seed that need not be secret. What it hides comes from the run's seed, which
the chart does not reveal.
"""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.dice import Dice
from webapp.game.story.script import Actions
from webapp.game.vocabulary import Role
from webapp.game.wilds.config import WILDS, Wilds
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN, RoadLayout, road_layout_of
from webapp.game.world.maps import Map, Node, RandomEncounters

T = TypeVar("T")

DEALS = 24  # random arrangements of a map's stops, of which the most varied is kept
FIGHTS: tuple[Role, ...] = ("fight", "elite")
_CHART_ID = re.compile(WILDS + r"-([0-9]{1,3})-([0-9a-f]{8})")


class MapPlan(Struct, frozen=True):
    """All that it takes to paint a map. The browser is sent it, so it must not reveal the run's seed."""

    biome: int
    key: int

    @property
    def id(self) -> str:
        return f"{WILDS}-{self.biome}-{self.key:08x}"


def read_plan(wilds: Wilds, chart_id: str) -> MapPlan | None:
    parts = _CHART_ID.fullmatch(chart_id)
    return MapPlan(int(parts[1]), int(parts[2], 16)) if parts and int(parts[1]) < len(wilds.biomes) else None


def wilds_of(content: Content) -> Wilds:
    """The settings, for rules that are reached only in a game that has them."""
    assert content.wilds
    return content.wilds


def dice_for(seed: str, purpose: str) -> Dice:
    return Dice(int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=7).digest()))


def shuffled(dice: Dice, things: Iterable[T]) -> list[T]:
    return sorted(things, key=lambda _: dice.roll())


def chart_at(wilds: Wilds, seed: str, depth: int) -> tuple[str, int]:
    """The chart and the biome of a depth. A run goes round all the biomes, tier by tier."""
    dice = dice_for(seed, "biomes")
    order = sorted(range(len(wilds.biomes)), key=lambda index: (wilds.biomes[index].tier, dice.roll()))
    return f"{dice_for(seed, f'chart {depth}').seed:x}", order[(depth - 1) % len(order)]


def plan_map(wilds: Wilds, chart: str, biome: int) -> MapPlan:
    return MapPlan(biome % len(wilds.biomes), dice_for(chart, "roads").seed % 2**32)


@cached_per_content
def map_at(content: Content, seed: str, depth: int, chart: str, biome_index: int) -> Map:
    wilds, shown, hidden = wilds_of(content), dice_for(chart, "stops"), dice_for(seed, f"chests {depth}")
    plan = plan_map(wilds, chart, biome_index)
    biome, trails = wilds.biomes[plan.biome], road_layout_of(plan.key)
    roles = _deal(content, shown, trails)
    roles[GUARDIAN] = "guardian" if depth % wilds.depths else "boss"
    enemies, guardians = shuffled(shown, biome.enemies), shuffled(shown, biome.guardians)
    # A run meets every event before any comes round again.
    events = shuffled(dice_for(seed, "events"), wilds.events)
    for _ in range((depth - 1) * wilds.stops.event % len(events) if events else 0):
        _next_of(events)

    def stocked(node: Node, role: Role) -> Node:
        node = replace(node, role=role, auto=True)
        match role:
            case "campfire" | "pedlar":
                return replace(node, kind="event")
            case "event":
                return replace(node, kind="event", scene=_next_of(events))
            case "chest":
                mimic = wilds.chests.mimic if hidden.chance(wilds.chests.mimic_share) else None
                return replace(node, kind="treasure", gives=_treasure(wilds, hidden, depth), mimic=mimic)
            case "fight" | "elite":
                enemy = _next_of(enemies)
            case "guardian" | "boss":
                enemy = shown.one_of(wilds.bosses) if role == "boss" and wilds.bosses else guardians[0]
            case _:
                assert_never(role)
        return replace(node, kind="encounter", passable=False, fights=(enemy,))

    nodes = {name: Node(at, links=trails.onward(name)) for name, at in trails.spots.items()}
    nodes |= {name: stocked(nodes[name], role) for name, role in roles.items()}
    nodes[DEEPER] = replace(nodes[DEEPER], kind="exit", name=wilds.way.name, to=WILDS, repeats=True)
    return Map(biome.name, biome.stage, biome.tune, ENTRY, nodes, RandomEncounters(wilds.rate, biome.enemies))


def _next_of(deck: list[str]) -> str:
    """Returns the first item, and moves it to the end."""
    deck.append(deck.pop(0))
    return deck[-1]


def _deal(content: Content, dice: Dice, trails: RoadLayout) -> dict[str, Role]:
    """Gives the stops their roles. With too few to go round, the rest are bare road."""
    wilds = wilds_of(content)
    counts: dict[Role, int] = {
        "fight": wilds.encounters,
        "chest": wilds.chests.count,
        "elite": wilds.stops.elite * bool(wilds.encounters),
        "campfire": wilds.stops.campfire,
        "pedlar": wilds.stops.pedlar * bool(content.relics),
        "event": wilds.stops.event * bool(wilds.events),
    }
    deck = shuffled(dice, (role for role, count in counts.items() for _ in range(count)))[: len(trails.stops)]
    deals = (dict(zip(shuffled(dice, trails.stops), deck, strict=False)) for _ in range(DEALS))
    return min(deals, key=lambda roles: _dullness(trails, roles))


def _dullness(trails: RoadLayout, roles: dict[str, Role]) -> int:
    """Counts the forks that offer one thing twice, and the ways through that hold no fight or nothing else."""
    forks = (trails.onward(node) for node in (ENTRY, *trails.stops))
    dull = 3 * sum(len(fork) - len({roles.get(stop) for stop in fork}) for fork in forks)
    ways: list[tuple[str, ...]] = [(stop,) for stop in trails.onward(ENTRY)]
    for way in ways:
        if (onward := trails.onward(way[-1])) != (GUARDIAN,):
            ways += ((*way, stop) for stop in onward)
        else:
            fights = sum(roles.get(stop) in FIGHTS for stop in way)
            dull += 2 * (fights == 0) + (fights == len(way))
    return dull


def _treasure(wilds: Wilds, dice: Dice, depth: int) -> Actions:
    chests = wilds.chests
    gifts = [gift.item for gift in chests.gifts if gift.depth <= depth]
    coins = round(chests.coins.at(wilds.level_at(depth)) * (0.7 + 0.6 * dice.roll()))
    return Actions(coins=coins, give={dice.one_of(gifts): 1} if gifts and dice.chance(chests.gift_share) else {})
