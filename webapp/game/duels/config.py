"""The settings in duels.json, with the defaults for a folder that has none."""

from typing import Literal, get_args

from msgspec import Struct

from webapp.game.story.script import ALWAYS, Condition

Greeting = Literal["wave", "cheer", "laugh", "shiver", "stomp", "bow"]  # gestures that have words in text.json

AWAY_BEATS = 2


class DuelTimers(Struct, frozen=True):
    """The durations of duels, in seconds."""

    offer: float = 15
    pick: float = 15
    perform: float = 1.5
    beat: float = 2
    silence: float = 10
    together: float = 5
    rematch: float = 300
    reoffer: float = 20
    spar: float = 20
    link: float = 86_400
    repeats: float = 86_400

    @property
    def away(self) -> float:
        """How long a duellist is silent before their rival is told."""
        return min(AWAY_BEATS * self.beat, self.silence)


class Scale(Struct, frozen=True):
    health: int = 10
    power: int = 3
    spread: int = 1
    mitigation: int = 1


class Trophy(Struct, frozen=True):
    wins: int
    item: str


class DuelRules(Struct, frozen=True):
    """The settings that a duel keeps from its start, even if the content is edited."""

    timers: DuelTimers = DuelTimers()
    misses: int = 3
    pay: tuple[int, ...] = (12, 6, 3, 1, 0)
    trophies: tuple[Trophy, ...] = ()
    emotes: tuple[Greeting, ...] = get_args(Greeting)

    def coins_for(self, earlier_wins: int) -> int:
        """A winner's pay, which falls with each recent win over the same rival."""
        return self.pay[min(earlier_wins, len(self.pay) - 1)]


class DuelConfig(DuelRules, frozen=True):
    opens: Condition = ALWAYS
    stage: str | None = None
    tune: str | None = None
    banner: str = ""
    partner: str | None = None
    scale: Scale = Scale()

    @property
    def rules(self) -> DuelRules:
        return DuelRules(*(getattr(self, name) for name in DuelRules.__struct_fields__))
