"""The settings of the Wilds, from wilds.json, and their kits and relics."""

from typing import Any, Literal

from msgspec import Struct

from webapp.game.combat.attacks import NOTHING, ByAttack
from webapp.game.combat.enemies import Cue, Quirk
from webapp.game.combat.tricks import Trick
from webapp.game.items.definitions import Effect
from webapp.game.vocabulary import Role

# The map of a hero in the Wilds. No file can have this id, since a name that starts so is hidden.
WILDS = "~wilds"
HIGHEST_LEVEL = 999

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
    about: str = ""
    quips: dict[Cue, tuple[str, ...]] = {}  # true of any rule


class Champion(Struct, frozen=True):
    """How an elite, a guardian or a boss differs from an ordinary enemy."""

    name: str = "{foe}"
    health: int = 160  # percent
    pay: int = 200  # percent
    size: int = 115  # percent
    tells: int = 30
    power: int = 100  # percent
    heals: int = 30  # the percentage of the hero's hearts that beating it gives back
    says: str = ""  # as it changes its rule


USUAL_ELITE = Champion(health=130, pay=150, size=108, tells=0, heals=0)
USUAL_BOSS = Champion(health=220, pay=300, size=100, tells=0)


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
    text: str  # the goal while the guardian stands
    text_open: str = ""  # once it is beaten
    text_boss: str = ""
    text_won: str = ""  # once a boss is beaten


class Stops(Struct, frozen=True):
    """How many of each a map is dealt, beside its fights and chests."""

    elite: int = 1
    campfire: int = 1
    pedlar: int = 1
    event: int = 2


class Campfires(Struct, frozen=True):
    heals: int = 40  # percentage of full hearts
    power: int = 1  # that practice adds to one attack


class Pedlars(Struct, frozen=True):
    keeper: str | None = None
    greeting: str = ""
    wares: int = 3  # relics
    meal_price: int = 12
    meal_heals: int = 25  # percentage of full hearts


class Tier(Struct, frozen=True):
    """What a tier adds to those before it."""

    about: str = ""
    health: int = 0  # percent more, for enemies
    power: int = 0  # percent more, for enemies
    feints: int = 0  # percentage points off each rule's strength
    hearts: int = 0  # fewer, for the hero
    healing: int = 0  # percent less, from rests, meals and guardians
    prices: int = 0  # percent more
    draft: int = 0  # fewer relics to choose from


class Relic(Struct, frozen=True):
    name: str
    about: str
    art: str
    health: int = 0
    power: ByAttack[int] = NOTHING
    mitigation: ByAttack[int] = NOTHING
    effects: tuple[Effect, ...] = ()
    tricks: tuple[Trick, ...] = ()
    price: int = 30
    most: int = 1  # that one hero can carry
    family: str = ""  # the relics that `sss balance` tries it with


class Kit(Struct, frozen=True):
    name: str
    about: str
    health: int
    power: ByAttack[int]
    gear: tuple[str, ...] = ()  # worn for their looks and sounds alone
    relics: tuple[str, ...] = ()
    tricks: tuple[Trick, ...] = ()
    needs_tier: int = 0  # to have been won


class Wilds(Struct, frozen=True):
    name: str
    way: WayDeeper
    biomes: tuple[Biome, ...]
    tints: Painted = {}
    rate: int = 25
    encounters: int = 3
    foes: EnemyScaling = EnemyScaling()
    guardian: Champion = Champion()
    chests: Hoards = Hoards()
    depths: int = 8
    elite: Champion = USUAL_ELITE
    boss: Champion = USUAL_BOSS
    bosses: tuple[str, ...] = ()
    events: tuple[str, ...] = ()  # scenes
    rules: tuple[Quirk, ...] = ()
    stops: Stops = Stops()
    campfire: Campfires = Campfires()
    pedlar: Pedlars = Pedlars()
    tiers: tuple[Tier, ...] = (Tier(),)

    def level_at(self, depth: int) -> int:
        return min(max(1, int(self.foes.level.at(depth))), HIGHEST_LEVEL)

    def champion(self, role: Role | None) -> Champion | None:
        return {"elite": self.elite, "guardian": self.guardian, "boss": self.boss}.get(role or "")

    def up_to_tier(self, number: int) -> Tier:
        """All that the tiers up to this one add."""
        figures = (name for name in Tier.__struct_fields__ if name != "about")
        return Tier("", *(sum(getattr(tier, name) for tier in self.tiers[:number]) for name in figures))
