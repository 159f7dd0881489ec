"""A save. It holds ids and never content, so that content can change under it.

Give every string a type from `ids.py`, and every new field a default, so that old saves still open. Sets are frozen,
so that a command need not copy them.
"""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from webapp.game.combat.attacks import Attack, Element
from webapp.game.combat.enemy_ai import LastRound
from webapp.game.combat.habits import Habits
from webapp.game.combat.history import PastRound
from webapp.game.combat.rounds.fighter import FighterState
from webapp.game.combat.rules import Hint, Position
from webapp.game.content import ChestRemark
from webapp.game.dice import Dice
from webapp.game.ids import (
    ActorId,
    CounterId,
    EnemyId,
    FlagId,
    GearId,
    ItemId,
    KitId,
    MapId,
    NodeId,
    PerkId,
    PictureId,
    PlaceId,
    ReachedKey,
    RelicId,
    RosetteId,
    SceneId,
    ShopId,
    StageId,
    StepMark,
    Text,
    TuneId,
    WorldNodeId,
)
from webapp.game.rosettes.definitions import FightLog
from webapp.game.vocabulary import DailyState, DifficultyLevel, Ending, FadeColour, Grip, Role, RunEnding, Slot, Wing
from webapp.game.world.maps import place

DEEPEST = 1_000_000  # in the Wilds


class Hero(Struct):
    name: Text
    xp: int = 0
    coins: int = 0
    items: list[ItemId] = []
    worn: dict[Slot, ItemId] = {}
    dyes: dict[Text, Text] = {}
    spirits: dict[Element, int] = {}
    # These two outlast the item's stay in the bag, so that it is the same when it is bought back.
    improved: dict[ItemId, int] = {}  # the power that a smith has added
    infused: dict[ItemId, Element] = {}
    perks: list[PerkId] = []
    pieces: dict[ItemId, int] = {}  # how many there are of those in `items` that there are several of

    def count(self, item: str) -> int:
        return self.pieces.get(item, 1) if item in self.items else 0

    def set_count(self, item: str, count: int) -> None:
        """Puts this many of an item in the bag. With none left, it is no longer worn."""
        self.pieces.pop(item, None)
        if count > 1:
            self.pieces[item] = count
        if count <= 0:
            self.items = [held for held in self.items if held != item]
            self.worn = {slot: worn for slot, worn in self.worn.items() if worn != item}
        elif item not in self.items:
            self.items.append(item)


class BestiaryEntry(Struct, gc=False):
    """What the hero has seen of one kind of enemy."""

    picks: dict[Attack, int] = {}
    beaten: int = 0
    losses: int = 0
    quirk_sightings: int = 0
    element_known: bool = False
    beaten_wild: int = 0  # apart from `beaten`, since the story's conditions count only the story's fights
    phases_met: tuple[int, ...] = (0,)
    phases_explained: tuple[int, ...] = ()  # those whose plain hints have been earned


class Actor(Struct):
    x: int
    facing: Wing
    face: Text = "idle"
    depth: int = 0
    holds: dict[Grip, GearId | None] = {}
    fallen: bool = False


class CurtainMark(Struct):
    """The curtain step that set a stage."""

    scene: SceneId
    index: int
    mark: StepMark


class Stage(Struct):
    art: StageId
    tune: TuneId
    actors: dict[ActorId, Actor] = {}
    curtain: CurtainMark | None = None
    fade: FadeColour | None = None
    picture: PictureId | None = None


class Visit(Struct, tag="visit"):
    """Works through the node that the hero stands on."""

    next: Literal["opening", "fights", "leaving"] = "opening"
    destination: PlaceId | None = None  # where its scene has sent the hero


class Reading(Struct, tag="scene"):
    scene: SceneId
    index: int = 0
    marks: tuple[StepMark, ...] = ()  # of the scene as it was last played, for finding the place after an edit
    waiting: bool = False
    line: StepMark | None = None  # the mark of the step whose line is up
    visit: int = 0  # which of that step's lines it is; any beyond them means the last
    mark_index: int = 1  # the place of `index` among `marks`; an older save has only the marks on either side
    sketch: Text = ""  # of the step that was last taken


class Chest(Struct, tag="chest"):
    remark: ChestRemark = "found"
    tries: int = 0
    unmasked: bool = False


class FightStory(Struct):
    """How far a fight has come through the conditions and scenes of its enemy's phases."""

    unlocked: tuple[int, ...] = ()  # the phases whose conditions hold
    scenes: tuple[SceneId, ...] = ()  # of the phases begun so far
    played: int = 0  # how many of those have been started
    stage_behind: Stage | None = None  # the stage to go back to, while the fight is broken off
    settled: bool = False  # the conditions have been tested since the last scene


class Fight(Struct, tag="fight"):
    enemy: EnemyId
    actor: ActorId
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
    credit: ReachedKey | None = None  # counted in `State.reached` on winning
    lost_label: Text | None = None
    ending: Ending | None = None
    ended_elsewhere: bool = False  # before a link or a file brought the game here, so this player has no replay of it
    wavers: bool = False
    guarded: Attack | None = None
    history: tuple[PastRound, ...] = ()  # the last few rounds
    known_before: BestiaryEntry | None = None
    snack: ItemId | None = None  # the one that is being eaten
    log: FightLog | None = None  # kept in a game with rosettes
    story: FightStory | None = None  # kept for an enemy whose phases have conditions or scenes

    @property
    def unlocked(self) -> tuple[int, ...]:
        return self.story.unlocked if self.story else ()

    @property
    def is_broken_off(self) -> bool:
        """Whether a phase's scene has the stage."""
        return self.story is not None and self.story.stage_behind is not None

    @property
    def position(self) -> Position:
        return Position(self.hero, self.foe, self.round, self.phase, self.last)

    @property
    def hint(self) -> Hint:
        return Hint(self.plan if self.telling else None, self.ruled_out, self.barred, self.wavers, self.guarded)

    def show(self, hint: Hint) -> None:
        self.telling, self.ruled_out, self.barred = hint.tell is not None, hint.ruled_out, hint.barred
        self.wavers, self.guarded = hint.wavers, hint.guarded


class Shopping(Struct, tag="shop"):
    shop: ShopId
    failed_mix: tuple[Element, ...] = ()  # the last, at a kettle


class Victory(Struct, tag="victory"):
    xp: int
    coins: int
    spirit: Element | None = None


class Defeat(Struct, tag="defeat"):
    ending: Literal["lost", "ran", "escaped"]
    enemy: EnemyId
    coins: int


class Loot(Struct, tag="loot"):
    items: tuple[ItemId, ...]
    coins: int = 0
    pieces: dict[ItemId, int] = {}  # as for the hero


class LevelUp(Struct, tag="level-up"):
    level: int


class Prize(Struct, tag="prize"):
    items: tuple[ItemId, ...]


class WildsRun(Struct, omit_defaults=True):
    """A run in the Wilds, with its own hero. Its maps and enemies are made again whenever they are needed."""

    seed: Text  # decides all that is hidden, so no copy keeps it
    depth: Annotated[int, Meta(ge=1, le=DEEPEST)]
    day: datetime.date | None = None  # set if this is that day's ranked try
    chart: Text = ""  # the seed of what the present map shows; blank in a run from before kits
    biome: int = 0
    kit: KitId = ""
    tier: int = 1
    wounds: int = 0
    coins: int = 0
    xp: int = 0  # paid at the end
    relics: tuple[RelicId, ...] = ()
    boons: dict[Literal[Attack, "health"], int] = {}  # from campfires and events
    fights: int = 0  # won
    won: bool = False
    bestiary: dict[EnemyId, BestiaryEntry] = {}  # its own, since its enemies have other rules
    met: dict[EnemyId, tuple[int, Role]] = {}  # the depth and role in which each was last fought
    node: Text = ""  # where it was left


class Gate(Struct, tag="gate"):
    """The dialog in which a run is chosen. The server fills in `daily`, `depth` and `won` from the daily try."""

    daily: DailyState | None = None
    depth: int = 0
    won: bool = False
    wants_daily: bool = False


class Draft(Struct, tag="draft"):
    relics: tuple[RelicId, ...]


class Campfire(Struct, tag="campfire"):
    pass


class Pedlar(Struct, tag="pedlar"):
    relics: tuple[RelicId, ...]
    sold: tuple[int, ...] = ()  # places among the wares, where the meal follows the relics


class BossBeaten(Struct, tag="run-won"):
    tiers_before: int  # that had been won


class Homecoming(Struct, tag="homecoming"):
    depth: int
    daily: bool
    ending: RunEnding = "gave-up"
    run: WildsRun | None = None
    felled_by: EnemyId | None = None
    role: Role | None = None  # that enemy's


Overlay = (
    Shopping | Victory | Defeat | Loot | LevelUp | Prize | Homecoming | Gate | Draft | Campfire | Pedlar | BossBeaten
)
Activity = Visit | Reading | Chest | Fight | Overlay


class State(Struct):
    content: Text  # the hash of the content that it was last played with
    dice: Dice
    hero: Hero
    map: MapId
    node: NodeId
    world_node: WorldNodeId
    came_from: NodeId | None = None
    date: datetime.date | None = None
    quiet: int = 0  # landings until a random fight can come
    prompted: int = 0  # lines shown so far, which tells two showings of one apart
    flags: frozenset[FlagId] = frozenset()
    counters: dict[CounterId, int] = {}
    visited: frozenset[PlaceId] = frozenset()
    done: frozenset[PlaceId] = frozenset()
    opened: frozenset[PlaceId] = frozenset()  # secrets, and locks that a tune has opened
    notes: list[PlaceId] = []  # the last sounding nodes landed on
    reached: dict[ReachedKey, int] = {}  # steps, choices, random scenes and fights that must not repeat
    bestiary: dict[EnemyId, BestiaryEntry] = {}
    habits: Habits = field(default_factory=Habits)
    stage: Stage | None = None
    stack: list[Activity] = []  # what is going on above the map; the last has the player's attention
    loaded: bool = False  # from a file, which anyone can edit; until New Game
    run: WildsRun | None = None
    sold: dict[ItemId, int] = {}  # items that can be bought back, with the coins that each fetched
    sold_pieces: dict[ItemId, int] = {}  # how many there are of those in `sold` that there are several of
    drafted: bool = False  # played on content that was not live; until New Game
    difficulty: DifficultyLevel = "normal"
    unmasked: frozenset[PlaceId] = frozenset()  # chests that are known to be mimics
    left_run: WildsRun | None = None  # waits to be resumed
    tiers_won: int = 0
    best_depth: int = 0  # of any run
    rosettes: list[RosetteId] = []  # these two outlast New Game
    tallies: dict[RosetteId, int] = {}  # deeds done towards those that are not earned yet

    @property
    def here(self) -> str:
        return place(self.map, self.node)

    @property
    def purse(self) -> Hero | WildsRun:
        """The holder of the coins in use: the run in the Wilds, or else the hero."""
        return self.run or self.hero

    @property
    def known(self) -> dict[str, BestiaryEntry]:
        """The bestiary in use: the run's in the Wilds, or else the story's."""
        return self.run.bestiary if self.run else self.bestiary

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
