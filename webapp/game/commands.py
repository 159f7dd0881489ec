"""What a player can ask for."""

import datetime

from msgspec import Struct

from webapp.game.combat.attacks import Attack, Element
from webapp.game.combat.tricks import TrickAction
from webapp.game.vocabulary import DifficultyLevel, Direction, Slot


class BaseCommand(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    date: datetime.date | None = None  # stamped by the server, so that the rules need no clock


class Sign(BaseCommand, tag="sign", frozen=True):
    name: str


class Continue(BaseCommand, tag="continue", frozen=True):
    """Goes past a line, an overlay or a shop."""


class Go(BaseCommand, tag="go", frozen=True):
    direction: Direction


class Choose(BaseCommand, tag="choose", frozen=True):
    """Picks a spoken choice or a boss's prize."""

    index: int


class Pick(BaseCommand, tag="pick", frozen=True):
    attack: Attack


class RunAway(BaseCommand, tag="run", frozen=True):
    pass


class UseTrick(BaseCommand, tag="trick", frozen=True):
    do: TrickAction


class TryAgain(BaseCommand, tag="try-again", frozen=True):
    """Starts the fight that has just been lost afresh."""


class SetDifficulty(BaseCommand, tag="difficulty", frozen=True):
    level: DifficultyLevel


class Walk(BaseCommand, tag="walk", frozen=True):
    node: str


class Enter(BaseCommand, tag="enter", frozen=True):
    pass


class GoHome(BaseCommand, tag="home", frozen=True):
    pass


class Equip(BaseCommand, tag="equip", frozen=True):
    item: str


class Unequip(BaseCommand, tag="unequip", frozen=True):
    slot: Slot


class Buy(BaseCommand, tag="buy", frozen=True):
    item: str


class Sell(BaseCommand, tag="sell", frozen=True):
    item: str


class BuyBack(BaseCommand, tag="buy-back", frozen=True):
    item: str


class Brew(BaseCommand, tag="brew", frozen=True):
    mix: tuple[Element, ...]


class Improve(BaseCommand, tag="improve", frozen=True):
    item: str


class Infuse(BaseCommand, tag="infuse", frozen=True):
    item: str
    element: Element


class TakePerk(BaseCommand, tag="perk", frozen=True):
    perk: str


class Dye(BaseCommand, tag="dye", frozen=True):
    part: str
    colour: str


class StartRun(BaseCommand, tag="start-run", frozen=True):
    kit: str
    tier: int


class StartDaily(BaseCommand, tag="start-daily", frozen=True):
    pass


class ResumeRun(BaseCommand, tag="resume-run", frozen=True):
    pass


class EndRun(BaseCommand, tag="end-run", frozen=True):
    """Ends the run in the Wilds, and takes its winnings home."""


class NewGame(BaseCommand, tag="new-game", frozen=True):
    pass


Command = (
    Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell
    | BuyBack | Brew | Improve | Infuse | TakePerk | Dye | NewGame | UseTrick | TryAgain | SetDifficulty
    | StartRun | StartDaily | ResumeRun | EndRun
)  # fmt: skip
