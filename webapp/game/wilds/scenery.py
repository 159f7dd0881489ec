"""The scenery of a generated map, in the form of a scenery file. It knows the roads, and not what lies on them."""

from collections import defaultdict
from itertools import cycle, islice, pairwise
from math import dist
from typing import Any, assert_never

from webapp.game.dice import Dice
from webapp.game.wilds.coastline import CLIFF, Disc, Shore
from webapp.game.wilds.config import Biome, Landmark, Painted, Wilds
from webapp.game.wilds.generation import MapPlan
from webapp.game.wilds.geometry import SQUASH, Point, between, blob, distance_to, midway, shifted
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN, HEIGHT, TOP, RoadLayout, road_layout_of

HORIZON = {"inland": 180, "island": 110}
OVERVIEW = 700, 640  # the entry and every stop, which a player needs to see in order to choose a road
CAVE = {"wall": 52, "tunnel": 78}
SITES, LANDMARKS, LIFE = 400, 10, 10
RIVER_SHARE, RIVER_WIDTH, PLATEAU = 80, 50, 34


def scenery_of(wilds: Wilds, chart: MapPlan) -> Painted:
    biome, trails = wilds.biomes[chart.biome], road_layout_of(chart.key)
    settled = {
        "size": (trails.width, HEIGHT),
        "overview": OVERVIEW,
        "sheets": biome.sheets,
        "colours": biome.colours,
        "tints": wilds.tints,
    }
    return settled | _Landscape(biome, trails, Dice(~chart.key)).paint()


class _Landscape:
    def __init__(self, biome: Biome, trails: RoadLayout, dice: Dice) -> None:
        self.biome, self.trails, self.dice = biome, trails, dice
        self.parts: defaultdict[str, list[Any]] = defaultdict(list)
        self.taken: list[Disc] = []
        self.obstacles = trails.segments
        self.spots = list(trails.spots.values())

    def paint(self) -> Painted:
        biome, spots = self.biome, self.trails.spots
        river = self._river_bed() if biome.bridge and self.dice.chance(RIVER_SHARE) else []
        self._place(biome.gate, shifted(spots[DEEPER], 0, -62))
        self._open_ground()
        self._landmarks()
        self._life()
        self._sow()
        ribbon = shifted(spots[DEEPER], 0, 52)  # named here, so that no tree grows behind it
        ends = {"ribbons": {DEEPER: {"at": ribbon}}}
        if biome.lie == "cave":
            return self.parts | ends | {"cave": CAVE}
        self._island(river) if biome.lie == "island" else self._inland(river)
        self._clouds(HORIZON[biome.lie])
        return self.parts | ends | {"horizon": HORIZON[biome.lie]}

    def _river_bed(self) -> list[Point]:
        """Keeps the river's course clear, and bridges it."""
        trails = self.trails
        bridge = midway(*trails.ford)
        start, end = (name for name, spot in trails.spots.items() if spot in trails.ford)
        self.parts["bends"].append({"from": start, "to": end, "via": [bridge]})
        self.parts["props"].append({"prop": self.biome.bridge, "at": shifted(bridge, 0, 2), "over": True})
        spring = max(bridge[1] - 260, TOP - 60) if self.biome.lie == "island" else TOP - 20
        river = [point for point in trails.river if point[1] > spring]
        self.obstacles += pairwise(river)
        self.taken.append((shifted(river[0], 0, -40), 90))
        return river

    def _open_ground(self) -> None:
        spots = self.trails.spots
        for name, spot in spots.items():
            if name in (ENTRY, GUARDIAN, DEEPER):
                self._clear(spot, between(self.dice, 115, 140))
            else:
                self._clear(spot, between(self.dice, 85, 110))

    def _clear(self, middle: Point, radius: float) -> None:
        self.parts["clearings"].append({"at": middle, "radius": round(radius)})

    def _landmarks(self) -> None:
        """Puts each landmark on the free site nearest a road, so that it is seen on the way past."""
        dice, width = self.dice, self.trails.width
        points = [(between(dice, 110, width - 110), between(dice, TOP - 40, HEIGHT - 110)) for _ in range(SITES)]
        # Props stand up from their feet, so it is the room above a site that counts.
        sites = sorted((min(distance_to(shifted(at, 0, -20), line) for line in self.obstacles), at) for at in points)
        chosen = sorted(self.biome.landmarks, key=lambda _: dice.roll())[:LANDMARKS]
        for landmark in sorted(chosen, key=lambda landmark: -landmark.radius):
            radius = landmark.radius
            roomy = [at for room, at in sites if radius + 28 < room < radius + 110]
            free = [at for at in roomy if all(dist(at, other) > radius + reach + 50 for other, reach in self.taken)]
            if free:
                site = max(free[:12], key=lambda at: min(dist(at, other) for other, _ in self.taken))
                self._place(landmark, site)

    def _place(self, landmark: Landmark, site: Point) -> None:
        dice, parts, radius = self.dice, self.parts, landmark.radius
        self.taken.append((site, radius))
        self._clear(site, radius + 36)
        nearest = min(self.spots, key=lambda spot: dist(spot, site))
        self._clear(midway(site, nearest), max(dist(site, nearest) * 0.45, 40))
        match landmark.ground:
            case "lake" | "paving":
                parts["lakes" if landmark.ground == "lake" else "squares"].append(blob(dice, site, radius))
            case "plateau":
                parts["lands"].append({"outline": blob(dice, site, radius), "cliff": PLATEAU, "raised": True})
            case "field":
                across, down = radius * 0.75, radius * 0.75 * SQUASH
                corners = (12 - across, -down), (across + 8, -6 - down), (across - 10, down), (-6 - across, down + 4)
                outline = [shifted(site, *corner) for corner in corners]
                parts["fields"].append({"outline": outline, "crop": landmark.crop, "soil": landmark.soil, "gap": 17})
            case "clearing":
                pass
            case _:
                assert_never(landmark.ground)
        if landmark.light:
            parts["lights"].append({"at": site, "radius": radius + 40, "colour": landmark.light})
        parts["props"] += (prop | {"at": shifted(site, *prop["at"])} for prop in landmark.props)

    def _life(self) -> None:
        spots = sorted(self.spots, key=lambda _: self.dice.roll())
        for prop, spot in zip(islice(cycle(self.biome.life), LIFE), spots, strict=False):
            self.parts["props"].append(prop | {"at": shifted(spot, between(self.dice, -70, 70), -75)})

    def _sow(self) -> None:
        dice, groves = self.dice, sorted(self.biome.groves, key=lambda _: self.dice.roll())
        strip = self.trails.width / (len(groves) or 1)
        middles = [(round(strip * (index + dice.roll())), between(dice, TOP, HEIGHT)) for index in range(len(groves))]
        layers = [
            grove | {"region": blob(dice, middle, between(dice, 330, 520))}
            for grove, middle in zip(groves, middles, strict=True)
        ]
        self.parts["scatter"] += (layer | {"seed": between(dice, 0, 9999)} for layer in (*layers, *self.biome.scatter))

    def _inland(self, river: list[Point]) -> None:
        dice, right, top = self.dice, self.trails.width + 300, HORIZON["inland"]
        edge = [(x, top + between(dice, -4, 4)) for x in range(-300, right + 400, 400)]
        outline = [*edge, (right + 400, HEIGHT + 400), (-400, HEIGHT + 400)]
        self.parts["lands"].insert(0, {"outline": outline, "cliff": 0})
        if river:
            self._waterfall(river)
        for peak in self.biome.peaks:
            feet = [(between(dice, 100, self.trails.width - 100), top + between(dice, 70, 120)) for _ in range(12)]
            foot = max(feet, key=self._room_at)
            if self._room_at(foot) > 130:
                self.taken.append((foot, 150))
                self.parts["props"].append(self._prop(peak, foot, between(dice, 80, 115) / 100) | {"snug": True})

    def _room_at(self, point: Point) -> float:
        return min(dist(point, other) - reach for other, reach in (*self.taken, *((spot, 0) for spot in self.spots)))

    def _waterfall(self, river: list[Point]) -> None:
        """Adds a crag, a waterfall and a pool at the head of the river."""
        pool = river[0][0], TOP
        crag = shifted(pool, 0, -112)
        self.parts["lands"].append({"outline": blob(self.dice, crag, 92), "cliff": 52, "raised": True})
        self.parts["lakes"] += blob(self.dice, shifted(crag, 0, -8), 40), blob(self.dice, shifted(pool, 0, 14), 62)
        fall = {"line": [crag, shifted(crag, -4, 28), shifted(crag, 0, 56)], "width": 36, "falls": 62}
        course = [shifted(pool, 0, 14), *(point for point in river if point[1] > pool[1] + 50)]
        self.parts["rivers"] += {"line": course, "width": RIVER_WIDTH}, fall
        self._clear(pool, 120)
        self.taken.append((crag, 70))

    def _island(self, river: list[Point]) -> None:
        dice, trails = self.dice, self.trails
        discs = [(spot, between(dice, 140, 230)) for spot in self.spots]
        discs += ((point, 150) for point in river if point[1] < trails.ford[0][1] + 60)
        shore = Shore(discs + [(site, reach + 85) for site, reach in self.taken])
        self.parts["lands"].insert(0, {"outline": shore.outline(dice)})
        for islet in shore.islets(dice, trails.width, HEIGHT):
            self.parts["lands"].append({"outline": blob(dice, islet, between(dice, 55, 90)), "cliff": 24})
        mouth = 0, 0
        if river:
            *_, mouth = course = shore.down_to_the_sea(river)
            self.parts["lakes"].append(blob(dice, river[0], 66))
            self.parts["rivers"].append({"line": course, "width": RIVER_WIDTH - 6, "falls": CLIFF + 6})
        self.parts["beaches"] += (blob(dice, cove, between(dice, 110, 170)) for cove in shore.coves(dice, mouth))

    def _clouds(self, horizon: int) -> None:
        for x, cloud in zip(range(0, self.trails.width + 100, 250), cycle(self.biome.clouds), strict=False):
            foot = x + between(self.dice, -50, 50), horizon - 50 * (horizon > 150) - 6
            self.parts["skyline"].append(self._prop(cloud, foot, between(self.dice, 55, 100) / 100))

    def _prop(self, tinted: str, foot: Point, scale: float) -> Painted:
        prop, _, tint = tinted.partition(":")
        return {"prop": prop, "at": foot, "scale": scale} | ({"tint": tint} if tint else {})
