"""What a browser may know of a run in the Wilds."""

from webapp.game.combat.attacks import Attack, ByAttack
from webapp.game.views.base_types import KeeperView, Look, WireStruct
from webapp.game.vocabulary import DailyState, RunEnding


class RelicView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    art: str
    count: int = 1


class RunView(WireStruct, frozen=True):
    depth: int
    depths: int  # the boss waits at this one
    tier: int
    hearts: int  # stands still during a fight
    full_hearts: int
    purse: int
    kit: str  # its name
    power: ByAttack[int]
    relics: tuple[RelicView, ...]  # in the order taken
    daily: bool = False
    won: bool = False  # the boss is beaten, and the run goes on without end


class KitView(WireStruct, frozen=True):
    id: str
    name: str
    about: str
    look: Look
    hearts: int
    power: ByAttack[int]
    relics: tuple[RelicView, ...]
    tricks: tuple[str, ...]  # their names
    needs_tier: int = 0  # it is locked until this tier is won


class DailyView(WireStruct, frozen=True):
    state: DailyState
    kit: KitView
    depth: int = 0  # reached on today's try
    won: bool = False


class GateView(WireStruct, tag="gate", frozen=True):
    name: str
    kits: tuple[KitView, ...]
    tiers: tuple[str, ...]  # what each adds to those before it
    open_tier: int
    daily: DailyView
    left: RunView | None = None  # must be resumed or ended before another can start


class DraftView(WireStruct, tag="draft", frozen=True):
    relics: tuple[RelicView, ...]


class CampfireChoiceView(WireStruct, frozen=True):
    """A rest, or else practice with an attack."""

    hearts: int = 0  # that it would really heal
    attack: Attack | None = None
    power: int = 0  # of that attack, after the practice


class CampfireView(WireStruct, tag="campfire", frozen=True):
    choices: tuple[CampfireChoiceView, ...]


class PedlarWareView(WireStruct, frozen=True):
    """A relic, or else a meal."""

    price: int
    relic: RelicView | None = None
    hearts: int = 0  # that the meal would really heal
    sold: bool = False


class PedlarView(WireStruct, tag="pedlar", frozen=True):
    wares: tuple[PedlarWareView, ...]
    greeting: str = ""
    keeper: KeeperView | None = None


class RunWonView(WireStruct, tag="run-won", frozen=True):
    run: RunView
    foe: str
    tier_opened: int = 0
    kits_opened: tuple[KitView, ...] = ()


class HomecomingView(WireStruct, tag="homecoming", frozen=True):
    depth: int
    daily: bool
    ending: RunEnding = "gave-up"
    foe: str = ""  # who felled the hero
    run: RunView | None = None
    fights: int = 0  # won
    coins: int = 0  # paid to the story's hero
    xp: int = 0


RunOverlayView = GateView | DraftView | CampfireView | PedlarView | RunWonView | HomecomingView
