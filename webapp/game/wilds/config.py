"""The settings of the Wilds, from wilds.json."""

from typing import Any, Literal

from msgspec import Struct

# The map of a hero in the Wilds. No file can have this id, since a name that starts so is hidden.
WILDS = "~wilds"

Lie = Literal["inland", "island", "cave"]
Ground = Literal["clearing", "lake", "plateau", "paving", "field"]
Painted = dict[str, Any]  # a part of a scenery file, which only the browser draws


class Landmark(Struct, frozen=True):
    props: tuple[Painted, ...] = ()  # placed about [0, 0]
    radius: int = 70
    ground: Ground = "clearing"
    light: str | None = None
    crop: str | None = None
    soil: str = "#a9794f"


class Biome(Struct, frozen=True):
    name: str
    stage: str
    tune: str
    enemies: tuple[str, ...]
    guardians: tuple[str, ...]
    tier: int = 1
    lie: Lie = "inland"
    sheets: tuple[str, ...] = ()
    colours: Painted = {}
    scatter: tuple[Painted, ...] = ()
    groves: tuple[Painted, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    gate: Landmark = Landmark()
    bridge: str | None = None  # without one, there is never a river
    clouds: tuple[str, ...] = ()
    peaks: tuple[str, ...] = ()
    life: tuple[Painted, ...] = ()


class Growth(Struct, frozen=True):
    base: float
    each: float

    def at(self, steps: int) -> float:
        return self.base + self.each * steps


class EnemyScaling(Struct, frozen=True):
    level: Growth = Growth(2.5, 1.5)  # by depth; the rest are by level
    health: Growth = Growth(2.5, 1.3)
    power: Growth = Growth(0.5, 0.38)
    xp: Growth = Growth(0, 0.6)
    coins: Growth = Growth(1, 0.25)
    outgrown: int = 2  # levels below the hero's


class Guardian(Struct, frozen=True):
    name: str = "{foe}"
    health: int = 160  # percent
    pay: int = 200  # percent
    size: int = 115  # percent
    tells: int = 30


class Gift(Struct, frozen=True):
    item: str
    depth: int = 1


class Hoards(Struct, frozen=True):
    count: int = 3
    coins: Growth = Growth(2, 0.7)  # by level
    gifts: tuple[Gift, ...] = ()
    gift_share: int = 25
    mimic: str | None = None
    mimic_share: int = 25


class WayDeeper(Struct, frozen=True):
    """The node that leads to the next depth."""

    name: str
    text: str  # the goal


class Wilds(Struct, frozen=True):
    name: str
    way: WayDeeper
    biomes: tuple[Biome, ...]
    tints: Painted = {}
    rate: int = 25
    encounters: int = 3
    foes: EnemyScaling = EnemyScaling()
    guardian: Guardian = Guardian()
    chests: Hoards = Hoards()

    def __hash__(self) -> int:
        """Makes the settings usable as the key of the map cache."""
        return hash(self.name)

    def level_at(self, depth: int) -> int:
        return max(1, int(self.foes.level.at(depth)))
