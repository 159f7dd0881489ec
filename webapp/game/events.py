"""What happened, for the browser to perform. Each event carries all that its performance needs."""

from typing import Literal

from webapp.game.attacks import Attack, Matchup, Result
from webapp.game.views import ActorView, FightView, Shown, StageView
from webapp.game.words import Ending, Gait, Gesture, Reason, Wing

Who = Literal["hero", "foe"]


class Refused(Shown, tag="refused"):
    reason: Reason


class Walked(Shown, tag="walked"):
    path: tuple[str, ...]  # from the node left to the node reached


class Balked(Shown, tag="balked"):
    text: str


class CurtainRose(Shown, tag="curtain"):
    stage: StageView


class Placed(Shown, tag="placed"):
    """An actor arrives, crosses the stage, turns, or changes face or prop."""

    id: str
    actor: ActorView
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False  # the next event need not wait


class Exited(Shown, tag="exited"):
    id: str
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False


class Gestured(Shown, tag="gestured"):
    id: str
    gesture: Gesture
    together: bool = False


class Sounded(Shown, tag="sounded"):
    sound: str


class Paused(Shown, tag="paused"):
    ms: int


class FightBegan(Shown, tag="fight"):
    stage: StageView
    fight: FightView
    sound: str
    quip: str = ""


class Bitten(Shown, tag="bitten"):
    damage: int
    health: int


class Fired(Shown):
    who: Who
    name: str
    amount: int = 0


class RoundPlayed(Shown, tag="round"):
    picks: tuple[Attack, Attack]  # the hero's, then the foe's
    result: Result  # for the hero
    health: tuple[int, int]
    damage: int = 0
    mitigated: int = 0
    matchup: Matchup = "even"
    fired: tuple[Fired, ...] = ()
    quip: str = ""


class PhaseBegan(Shown, tag="phase"):
    actor: ActorView
    quip: str


class FightEnded(Shown, tag="ended"):
    ending: Ending
    sound: str = ""
    quip: str = ""


Event = (
    Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan
    | Bitten | RoundPlayed | PhaseBegan | FightEnded
)  # fmt: skip
