"""All that a browser may know. The client's types are generated from these."""

from typing import Literal

from msgspec import field

from webapp.game.combat.attacks import Attack, ByAttack, Element, Matchup
from webapp.game.combat.tricks import TrickAction
from webapp.game.items.definitions import EffectAction
from webapp.game.story.speech import Span, Voice
from webapp.game.views.base_types import KeeperView as KeeperView
from webapp.game.views.base_types import Look as Look
from webapp.game.views.base_types import WireStruct as WireStruct
from webapp.game.vocabulary import (
    DifficultyLevel,
    Direction,
    Ending,
    FadeColour,
    NodeKind,
    Role,
    ShortHabit,
    Slot,
    Swing,
    Wing,
)
from webapp.game.wilds.view_types import RunOverlayView, RunView


class ItemView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    art: str
    slot: Slot | None = None
    level: int = 1
    power: int | None = None
    mitigation: ByAttack[int] | None = None
    element: Element | None = None
    effects: tuple[str, ...] = ()
    price: int | None = None
    health: int = 0
    improved: int = 0  # how much of its power a smith added
    count: int | None = None  # if it stacks: how many are in the bag, or were gained, or can be bought back


class PerkView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    art: str


class HeroView(WireStruct, frozen=True):
    name: str
    look: Look
    level: int
    health: int
    xp: int  # earned within this level
    xp_needed: int  # 0 at the top level
    coins: int
    worn: dict[Slot, ItemView]
    perks: tuple[PerkView, ...] = ()


class MoveView(WireStruct, frozen=True):
    art: str | None
    power: int
    sound: str
    matchup: Matchup = "even"
    element: Element | None = None
    swing: Swing = "thrust"  # for a Sword


class ActorView(WireStruct, frozen=True):
    look: Look
    x: int  # 0 to 100 across the actors' part of the stage
    facing: Wing
    face: str = "idle"
    depth: int = 0  # up to 100 far upstage; below 0 is nearer than the ground line
    phase: int = 1
    fallen: bool = False


class StageView(WireStruct, frozen=True):
    art: str
    tune: str
    actors: dict[str, ActorView]
    fade: FadeColour | None = None
    picture: str | None = None  # fills the screen, under any fade


class LineView(WireStruct, frozen=True):
    key: str  # differs between two showings of the same words
    actor: str
    name: str
    spans: tuple[Span, ...]
    voice: Voice


class LetterView(WireStruct, frozen=True):
    greeting: str
    paragraphs: tuple[tuple[Span, ...], ...]
    enclosed: str | None


class CreditView(WireStruct, frozen=True):
    heading: str
    lines: tuple[str, ...]
    parade: tuple[Look, ...]


class LockedChoiceView(WireStruct, frozen=True):
    before: int  # the index of the open choice that follows it
    text: str
    why: str


class SceneView(WireStruct, frozen=True):
    line: LineView | None = None
    letter: LetterView | None = None
    arrows: tuple[Direction, ...] = ()
    choices: tuple[str, ...] = ()
    locked: tuple[LockedChoiceView, ...] = ()
    moves: ByAttack[MoveView] | None = None
    credits: tuple[CreditView, ...] = ()
    journal: str | None = None  # a quest, whose page is at hand, or open if there is nothing else to read or press


class TrickView(WireStruct, frozen=True):
    do: TrickAction
    name: str
    about: str
    amount: int


class StatusView(WireStruct, frozen=True):
    name: str
    about: str
    icon: str
    colour: str = ""
    rounds: int = 0  # left; 0 if it lasts for the rest of the fight


class TimerView(WireStruct, frozen=True):
    """An effect that acts as a round ends."""

    name: str
    about: str
    do: EffectAction
    due: int = 0  # the next round in which it acts; 0 if it acts in every round from now on


class FighterView(WireStruct, frozen=True):
    actor: str
    name: str
    level: int
    health: int
    full_health: int
    moves: ByAttack[MoveView]
    hurt_sound: str = ""
    element: Element | None = None
    stored: int = 0
    mitigation: ByAttack[int] | None = None
    damage: tuple[int, int, int] | None = None  # what each attack would deal now, in the order of ATTACKS
    nerve: int = 0
    armed: TrickAction | None = None
    trick: TrickView | None = None  # an enemy's
    notches: tuple[int, ...] = ()  # the healths at which its phases begin
    unblocked: tuple[int, int, int] | None = None  # `damage` but for the other side's first-hit block, if one is due
    backlash: tuple[int, int, int] | None = None  # what a win with each attack would cost the hero, if anything
    effects: tuple[str, ...] = ()  # an enemy's own in this phase, in words
    mirrored: tuple[str, ...] = ()  # those that it has from the hero
    says: str = ""  # the line with which it began this phase
    tosses: int | None = None  # it leaves every so many rounds to a coin
    statuses: tuple[StatusView, ...] = ()
    timers: tuple[TimerView, ...] = ()


class FightView(WireStruct, frozen=True):
    hero: FighterView
    foe: FighterView
    round: int
    epithet: str = ""  # the foe's; with one, the fight is staged as a set piece
    ending: Ending | None = None
    tell: Attack | None = None
    ruled_out: Attack | None = None  # the foe will not use it
    barred: Attack | None = None  # the hero may not use it
    reversed_triangle: bool = False
    stakes: int = 1  # what both sides' blows are multiplied by
    running_costs: int = 0  # coins
    running_ends_run: bool = False  # in the Wilds
    evidence: bool = False  # past picks, real damage and feints are shown
    page: str = ""  # the foe's key in the bestiary
    history: str = ""  # see combat/history.py
    beats: tuple[Attack, Attack, Attack] | None = None  # what each attack beats now, in the order of ATTACKS
    draws_feed: bool = False  # a draw does the foe good
    wavers: bool = False  # the foe shows the two attacks that are not ruled out
    tossed: bool = False  # the foe has set its rule aside, and left this round to a coin
    guarded: Attack | None = None  # the foe has more armour against it this round
    spotted: ShortHabit | None = None  # the foe counters it this round
    tricks: tuple[TrickView, ...] = ()  # the hero's
    idle_tricks: tuple[TrickAction, ...] = ()  # those that would do nothing now, once Nerve is full
    full_nerve: int = 0  # 0 if neither side has a trick


Service = Literal["shop", "kettle", "smith"]


class NodeView(WireStruct, frozen=True):
    kind: NodeKind
    name: str = ""
    done: bool = False
    visited: bool = False
    locked: bool = False
    sparkles: bool = False
    reachable: bool = False
    creature: Look | None = None
    sound: str | None = None  # the note that it plays
    colour: str | None = None  # of that note
    service: Service | None = None  # what an event's scene opens
    news: bool = False  # an event has something new
    role: Role | None = None  # in the Wilds
    closed: bool = False  # no road leads there any more


class MapView(WireStruct, frozen=True):
    id: str
    name: str
    tune: str
    here: str
    nodes: dict[str, NodeView]  # revealed ones only
    leads: tuple[tuple[str, str], ...]  # roads from a revealed node towards one not yet revealed
    goal: str
    can_enter: bool = False
    can_go_home: bool = False
    bag_calls: bool = False
    goal_node: str | None = None  # the furthest revealed node on the way to the goal
    goal_by_home: bool = False  # that way leads through the World Map
    props: tuple[int, ...] = ()  # the scenery's props whose `if` holds, by index


class HintView(WireStruct, frozen=True):
    phase: int  # from 1
    text: str
    plain: bool = False


class BeastView(WireStruct, frozen=True):
    name: str
    about: str
    level: int
    health: int
    look: Look
    seen: ByAttack[int]
    beaten: int
    element: Element | None = None
    hints: tuple[HintView, ...] = ()
    opening: str = ""
    power: ByAttack[int] | None = None  # None if it mirrors the hero's
    mitigation: ByAttack[int] | None = None
    effects: tuple[str, ...] = ()


class QuestView(WireStruct, frozen=True):
    name: str
    entries: tuple[str, ...]
    chapter: int = 0
    done: bool = False
    order: int = 0  # in the content, since a patched object does not keep its keys in order


class SecretsView(WireStruct, frozen=True):
    name: str  # the map's
    found: tuple[str, ...]
    total: int
    order: int = 0  # as for a quest


class JournalView(WireStruct, frozen=True):
    quests: dict[str, QuestView]
    secrets: dict[str, SecretsView]


class BagView(WireStruct, frozen=True):
    items: dict[str, ItemView]
    bestiary: dict[str, BeastView]
    unmet: int
    journal: JournalView | None = None
    silhouettes: dict[str, Look] = field(default_factory=dict)  # of the unmet


class VictoryView(WireStruct, tag="victory", frozen=True):
    xp: int
    coins: int
    spirit: Element | None = None
    no_replay: bool = False


class DefeatView(WireStruct, tag="defeat", frozen=True):
    ending: Literal["lost", "ran", "escaped"]
    foe: str
    coins: int
    no_replay: bool = False
    can_retry: bool = False
    hints: tuple[HintView, ...] = ()
    seen: ByAttack[int] | None = None


class LootView(WireStruct, tag="loot", frozen=True):
    items: tuple[ItemView, ...]
    coins: int


class PerkChoiceView(WireStruct, tag="perk", frozen=True):
    level: int
    perks: tuple[PerkView, ...]


class LevelUpView(WireStruct, tag="level-up", frozen=True):
    level: int
    health: int  # gained
    power: int  # gained
    unlocks: tuple[ItemView, ...]  # of those in the bag
    choice: PerkChoiceView | None = None


class PrizeView(WireStruct, tag="prize", frozen=True):
    items: tuple[ItemView, ...]


class ShopView(WireStruct, tag="shop", frozen=True):
    name: str
    greeting: str
    buys: bool
    stock: tuple[ItemView, ...]
    owned: tuple[str, ...]  # which of the stock the hero has no room for
    offers: tuple[ItemView, ...]  # what the shop would buy, at its price
    sold: tuple[ItemView, ...] = ()  # what can be bought back, at what it fetched
    keeper: KeeperView | None = None


class SmithJobView(WireStruct, frozen=True):
    item: ItemView  # its price is that of the next improvement, if there is one
    level: int = 1  # needed for that improvement
    infusable: bool = False


class InfusionView(WireStruct, frozen=True):
    price: int
    spirits: int  # needed
    held: dict[Element, int]


class SmithView(WireStruct, tag="smith", frozen=True):
    name: str
    greeting: str
    jobs: tuple[SmithJobView, ...]
    keeper: KeeperView | None = None
    infusion: InfusionView | None = None


class SpellView(WireStruct, frozen=True):
    item: ItemView
    mix: tuple[Element, ...]


class KettleView(WireStruct, tag="kettle", frozen=True):
    name: str
    greeting: str
    spirits: dict[Element, int]
    library: tuple[SpellView, ...]
    unmade: int
    look: Look | None = None
    failed: Literal["nothing", "known", "too-strong"] | None = None  # what the last mix made, if not a new spell
    hint: str = ""
    needs: int = 0  # the level, for a spell that is too strong


OverlayView = (
    VictoryView | DefeatView | LootView | LevelUpView | PrizeView | ShopView | KettleView | RunOverlayView
    | SmithView | PerkChoiceView
)  # fmt: skip


class View(WireStruct, frozen=True):
    screen: Literal["story", "map", "combat"]
    hero: HeroView
    ahead: tuple[str, ...]  # maps worth painting before they are needed
    bag: BagView | None = None  # on every screen, so that it is sent only when it changes
    map: MapView | None = None
    stage: StageView | None = None
    scene: SceneView | None = None
    fight: FightView | None = None
    overlay: OverlayView | None = None
    difficulty: DifficultyLevel | None = None  # None if the game offers no choice
    run: RunView | None = None
