"""A save. It holds ids and never content, so that content can change under it."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from webapp.game.combat.attacks import Attack, Element
from webapp.game.combat.enemy_ai import LastRound
from webapp.game.combat.habits import Habits
from webapp.game.combat.rounds import FighterState
from webapp.game.content import ChestRemark
from webapp.game.dice import Dice
from webapp.game.vocabulary import Ending, Grip, Slot, Wing
from webapp.game.world.maps import place


class Hero(Struct):
    name: str
    xp: int = 0
    coins: int = 0
    items: list[str] = []
    worn: dict[Slot, str] = {}
    dyes: dict[str, str] = {}
    spirits: dict[Element, int] = {}


class BestiaryEntry(Struct):
    """What the hero has seen of one kind of enemy."""

    picks: dict[Attack, int] = {}
    beaten: int = 0
    losses: int = 0
    quirk_sightings: int = 0
    element_known: bool = False


class Actor(Struct):
    x: int
    facing: Wing
    face: str = "idle"
    depth: int = 0
    holds: dict[Grip, str | None] = {}
    fallen: bool = False


class CurtainMark(Struct):
    """The curtain step that set a stage."""

    scene: str
    index: int
    mark: str


class Stage(Struct):
    art: str
    tune: str
    actors: dict[str, Actor] = {}
    curtain: CurtainMark | None = None


class Visit(Struct, tag="visit"):
    """Works through the node that the hero stands on."""

    next: Literal["opening", "fights", "leaving"] = "opening"


class Reading(Struct, tag="scene"):
    scene: str
    index: int = 0
    marks: tuple[str, ...] = ()
    waiting: bool = False
    line: str | None = None  # the mark of the step whose line is up
    visit: int = 0  # how often that step had been reached before


class Chest(Struct, tag="chest"):
    remark: ChestRemark = "found"
    tries: int = 0
    unmasked: bool = False


class Fight(Struct, tag="fight"):
    enemy: str
    actor: str
    level: int  # the hero's at the start, so that winning does not change the finished fight
    hero: FighterState
    foe: FighterState
    plan: Attack = "sword"  # the foe's next pick, made before the hero's
    round: int = 0
    phase: int = 0
    last: LastRound | None = None
    telling: bool = False
    ruled_out: Attack | None = None
    barred: Attack | None = None
    stolen: int = 0  # from the hero; gone only if the thief gets away
    pinched: int = 0  # by the hero; kept only on winning
    credit: str | None = None  # counted in `State.reached` on winning
    lost_label: str | None = None
    ending: Ending | None = None
    ended_elsewhere: bool = False  # before a link or a file brought the game here, so this player has no replay of it


class Shopping(Struct, tag="shop"):
    shop: str
    failed_mix: tuple[Element, ...] = ()  # the last, at a kettle


class Victory(Struct, tag="victory"):
    xp: int
    coins: int
    spirit: Element | None = None


class Defeat(Struct, tag="defeat"):
    ending: Literal["lost", "ran", "escaped"]
    enemy: str
    coins: int


class Loot(Struct, tag="loot"):
    items: tuple[str, ...]
    coins: int = 0


class LevelUp(Struct, tag="level-up"):
    level: int


class Prize(Struct, tag="prize"):
    items: tuple[str, ...]


class Homecoming(Struct, tag="homecoming"):
    depth: int
    daily: bool


Overlay = Shopping | Victory | Defeat | Loot | LevelUp | Prize | Homecoming
Activity = Visit | Reading | Chest | Fight | Overlay


class WildsRun(Struct, frozen=True):
    """An outing in the Wilds. Its maps are made again from these whenever they are needed."""

    seed: str
    depth: Annotated[int, Meta(ge=1, le=1_000_000)]
    day: datetime.date | None = None  # whose shared seed it has


class State(Struct):
    content: str  # the hash of the content that it was last played with
    dice: Dice
    hero: Hero
    map: str
    node: str
    world_node: str
    came_from: str | None = None
    date: datetime.date | None = None
    quiet: int = 0  # landings until a random fight can come
    prompted: int = 0  # lines shown so far, which tells two showings of one apart
    flags: set[str] = set()
    counters: dict[str, int] = {}
    visited: set[str] = set()
    done: set[str] = set()
    opened: set[str] = set()  # secrets, and locks that a tune has opened
    notes: list[str] = []  # the last sounding nodes landed on
    reached: dict[str, int] = {}  # steps, choices, random scenes and fights that must not repeat
    bestiary: dict[str, BestiaryEntry] = {}
    habits: Habits = field(default_factory=Habits)
    stage: Stage | None = None
    stack: list[Activity] = []  # what is going on above the map; the last has the player's attention
    loaded: bool = False  # from a file, which anyone can edit; until New Game
    run: WildsRun | None = None
    sold: dict[str, int] = {}  # items that can be bought back, with the coins that each fetched
    drafted: bool = False  # played on content that was not live; until New Game

    @property
    def here(self) -> str:
        return place(self.map, self.node)

    @property
    def activity(self) -> Activity | None:
        return self.stack[-1] if self.stack else None

    @property
    def fight(self) -> Fight | None:
        for activity in self.stack:
            if isinstance(activity, Fight):
                return activity
        return None

    def note_copied(self) -> None:
        """Marks a fight that was already over when this state came out of a link or a file."""
        if (fight := self.fight) and fight.ending:
            fight.ended_elsewhere = True

    def reach(self, key: str) -> int:
        """Counts a visit, and tells how many came before."""
        before = self.reached.get(key, 0)
        self.reached[key] = before + 1
        return before
