"""What happened, for the browser to perform. Each event carries all that its performance needs."""

from typing import Literal

from webapp.game.attacks import Attack, Matchup, Result
from webapp.game.items import Outcome
from webapp.game.views import ActorView, FightView, Shown, StageView
from webapp.game.words import Ending, Gait, Gesture, Reason, Wing

Who = Literal["hero", "foe"]


class Refused(Shown, tag="refused", frozen=True):
    reason: Reason


class Walked(Shown, tag="walked", frozen=True):
    path: tuple[str, ...]  # from the node left to the node reached


class Balked(Shown, tag="balked", frozen=True):
    text: str


class Opened(Shown, tag="opened", frozen=True):
    """A tune has opened a lock or a secret."""

    sound: str | None = None


class CurtainRose(Shown, tag="curtain", frozen=True):
    stage: StageView


class Placed(Shown, tag="placed", frozen=True):
    """An actor arrives, crosses the stage, turns, or changes face or prop."""

    id: str
    actor: ActorView
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False  # the next event need not wait


class Exited(Shown, tag="exited", frozen=True):
    id: str
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False


class Gestured(Shown, tag="gestured", frozen=True):
    id: str
    gesture: Gesture
    together: bool = False


class Sounded(Shown, tag="sounded", frozen=True):
    sound: str


class Paused(Shown, tag="paused", frozen=True):
    ms: int


class FightBegan(Shown, tag="fight", frozen=True):
    stage: StageView
    fight: FightView
    sound: str
    quip: str = ""


class Bitten(Shown, tag="bitten", frozen=True):
    damage: int
    health: int


class Fired(Shown, frozen=True):
    who: Who
    name: str
    do: Outcome
    amount: int


class RoundPlayed(Shown, tag="round", frozen=True):
    picks: tuple[Attack, Attack]  # the hero's, then the foe's
    result: Result  # for the hero
    health: tuple[int, int]
    damage: int = 0
    mitigated: int = 0
    matchup: Matchup = "even"
    fired: tuple[Fired, ...] = ()
    quip: str = ""


class PhaseBegan(Shown, tag="phase", frozen=True):
    actor: ActorView
    quip: str


class FightEnded(Shown, tag="ended", frozen=True):
    ending: Ending
    quip: str = ""


Event = (
    Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan
    | Bitten | RoundPlayed | PhaseBegan | FightEnded | Opened
)  # fmt: skip
