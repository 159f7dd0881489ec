"""What happened, for the browser to perform. Each event carries all that its performance needs."""

from typing import Literal

from webapp.game.combat.attacks import Attack, Element, Matchup, Result
from webapp.game.combat.tricks import TrickAction
from webapp.game.items.definitions import EffectAction
from webapp.game.views.types import ActorView, FightView, StageView, WireStruct
from webapp.game.vocabulary import Ending, FadeColour, Gait, Gesture, Reason, Wing

Who = Literal["hero", "foe"]


class Refused(WireStruct, tag="refused", frozen=True):
    reason: Reason


class Walked(WireStruct, tag="walked", frozen=True):
    path: tuple[str, ...]  # from the node left to the node reached


class Balked(WireStruct, tag="balked", frozen=True):
    text: str


class Opened(WireStruct, tag="opened", frozen=True):
    """A tune has opened a lock or a secret."""

    sound: str | None = None


class CurtainRose(WireStruct, tag="curtain", frozen=True):
    stage: StageView


class Placed(WireStruct, tag="placed", frozen=True):
    """An actor arrives, crosses the stage, turns, or changes face or prop."""

    id: str
    actor: ActorView
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False  # the next event need not wait


class Exited(WireStruct, tag="exited", frozen=True):
    id: str
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False


class Gestured(WireStruct, tag="gestured", frozen=True):
    id: str
    gesture: Gesture
    together: bool = False


class Sounded(WireStruct, tag="sounded", frozen=True):
    sound: str


class MusicChanged(WireStruct, tag="music", frozen=True):
    tune: str  # empty for silence


class Covered(WireStruct, tag="covered", frozen=True):
    """A fade or a picture has come over the stage, or gone."""

    fade: FadeColour | None = None
    picture: str | None = None


class Paused(WireStruct, tag="paused", frozen=True):
    ms: int


class FightBegan(WireStruct, tag="fight", frozen=True):
    stage: StageView
    fight: FightView
    sound: str
    quip: str = ""


class FightResumed(WireStruct, tag="resumed", frozen=True):
    """A phase's scene is over."""

    stage: StageView
    fight: FightView


class Bitten(WireStruct, tag="bitten", frozen=True):
    damage: int
    health: int


class Fired(WireStruct, frozen=True):
    who: Who
    name: str
    do: EffectAction
    amount: int
    late: bool = False  # it acted after the blow had been dealt, as the round ended


class RoundPlayed(WireStruct, tag="round", frozen=True):
    picks: tuple[Attack, Attack]  # the hero's, then the foe's
    result: Result  # for the hero
    health: tuple[int, int]
    damage: int = 0
    mitigated: int = 0
    matchup: Matchup = "even"
    element: Element | None = None  # of a Sorcery that lands
    fired: tuple[Fired, ...] = ()
    quip: str = ""
    feint: bool = False  # the foe broke its rule
    restarted: bool = False  # the foe's pattern begins again
    midway: tuple[int, int] | None = None  # the healths before any late effects


class TrickUsed(WireStruct, tag="trick", frozen=True):
    who: Who
    do: TrickAction
    name: str
    amount: int
    health: tuple[int, int]
    quip: str = ""


class PhaseBegan(WireStruct, tag="phase", frozen=True):
    actor: ActorView
    quip: str
    stage: StageView | None = None  # only if the phase changes its art or tune
    name: str = ""  # only if the phase changes it


class FightEnded(WireStruct, tag="ended", frozen=True):
    ending: Ending
    quip: str = ""


class HeartsChanged(WireStruct, tag="hearts", frozen=True):
    """A run's hearts have changed outside a fight."""

    amount: int
    hearts: int


class RelicTaken(WireStruct, tag="relic", frozen=True):
    relic: str


class RunWon(WireStruct, tag="run-won", frozen=True):
    tier: int
    kit: str
    daily: bool


class RosetteEarned(WireStruct, tag="rosette", frozen=True):
    name: str
    art: str
    colour: str


Event = (
    Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan
    | Bitten | RoundPlayed | PhaseBegan | FightEnded | Opened | TrickUsed | HeartsChanged | RelicTaken | RunWon
    | RosetteEarned | MusicChanged | Covered | FightResumed
)  # fmt: skip
