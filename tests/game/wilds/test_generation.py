"""What holds for every generated map."""

from hashlib import sha256
from itertools import combinations, pairwise
from math import dist

import pytest
from msgspec import json

from tests.support.shipped import shipped
from webapp.catalog.loading.loader import SCHEMAS
from webapp.catalog.schemas.fields import known_ids
from webapp.game.wilds.generation import chart_at, map_at, plan_map
from webapp.game.wilds.geometry import cross, distance_to
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN, road_layout_of
from webapp.game.wilds.scenery import scenery_of
from webapp.game.world.maps import connected

SEEDS = [range(8), pytest.param(range(8, 500), marks=pytest.mark.soak)]


@pytest.mark.parametrize("seeds", SEEDS)
def test_every_map_is_connected_roomy_and_guarded_and_has_a_designers_scenery(seeds):
    wilds = shipped().wilds
    for seed in seeds:
        depth = seed % 24 + 1
        shown = chart_at(wilds, str(seed), depth)
        nodes, chart = map_at(shipped(), str(seed), depth, *shown).nodes, plan_map(wilds, *shown)
        scenery = json.decode(json.encode(scenery_of(wilds, chart)))
        known_ids.set({})
        assert SCHEMAS["scenery"].validate(scenery) == {}
        roads = {(node.at, nodes[link].at) for node in nodes.values() for link in node.links}
        check_ways(nodes)
        check_room([node.at for node in nodes.values()], roads, scenery["size"])
        check_water(roads, scenery)


def check_ways(nodes):
    assert connected(nodes, ENTRY, lambda _: True) == nodes.keys()
    assert connected(nodes, ENTRY, lambda node: node is not nodes[GUARDIAN]) == nodes.keys() - {GUARDIAN, DEEPER}
    assert all(DEEPER in connected(nodes, name, lambda _: True) for name in nodes), "no dead end"
    assert (nodes[ENTRY].passable, nodes[GUARDIAN].passable) == (True, False)


def check_room(spots, roads, size):
    assert not any(cross(*pair) for pair in combinations(roads, 2))
    assert all(a[0] < b[0] for a, b in roads), "every road leads on"
    assert all(dist(*pair) >= 110 for pair in combinations(spots, 2))
    assert all(distance_to(spot, road) >= 60 for spot in spots for road in roads if spot not in road)
    assert all(140 <= x <= size[0] - 140 and 200 <= y <= size[1] - 140 for x, y in spots)


def check_water(roads, scenery):
    def crossings(lines):
        return sum(cross(road, reach) for road in roads for line in lines for reach in pairwise(line))

    bridges = sum(bool(prop.get("over")) for prop in scenery["props"])
    assert crossings([river["line"] for river in scenery.get("rivers", ())]) == bridges
    edges = [*scenery.get("lakes", ()), *(land["outline"] for land in scenery.get("lands", ()))]
    assert crossings([[point[:2] for point in (*edge, edge[0])] for edge in edges]) == 0


def test_nearly_every_fork_offers_different_kinds_of_stop():
    varied = []
    for seed in map(str, range(40)):
        nodes = map_at(shipped(), seed, 1, *chart_at(shipped().wilds, seed, 1)).nodes
        varied += (len({nodes[link].role for link in node.links}) > 1 for node in nodes.values() if node.links[1:])
    assert sum(varied) > 0.95 * len(varied)


def test_a_run_meets_every_biome_before_any_comes_again():
    wilds = shipped().wilds
    met = [wilds.biomes[chart_at(wilds, "seed", depth)[1]] for depth in range(1, len(wilds.biomes) + 1)]
    assert len({biome.name for biome in met}) == len(wilds.biomes)
    assert [biome.tier for biome in met] == sorted(biome.tier for biome in met)


def test_a_key_gives_the_same_roads_on_every_machine():
    """Saves hold only the seed, so a change to this moves the roads under every hero in the Wilds."""
    trails = road_layout_of(2030)
    assert sha256(json.encode((trails.spots, trails.roads))).hexdigest()[:12] == "0fea562e10a1"
