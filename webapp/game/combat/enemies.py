"""The definitions of characters and enemies."""

from math import lcm
from typing import Literal

from msgspec import Struct

from webapp.game.combat.attacks import NOTHING, Attack, ByAttack, Element
from webapp.game.combat.tricks import Trick
from webapp.game.items.definitions import Effect
from webapp.game.story.script import Actions
from webapp.game.story.speech import PLAIN_VOICE, Voice
from webapp.game.views.types import Look
from webapp.game.vocabulary import ShortHabit, Swing

QuirkKind = Literal[
    "cycle", "backwards", "copy", "echo", "counter", "contrary", "third", "stubborn", "grudge", "fickle", "hurt",
    "pattern", "repeat",
]  # fmt: skip
QuirkCondition = Literal[
    "won", "lost", "drew", "hero-sword", "hero-shield", "hero-sorcery", "hero-repeated", "own-sword", "own-shield",
    "own-sorcery", "hurt", "even-round", "third-round",
]  # fmt: skip
Cue = Literal[
    "enter", "hit", "lose", "win", "flee", "restart", "feint", "hurt", "draw", "lands", "guard", "spotted", "baited",
    "trick", "own-trick",
]  # fmt: skip
Noise = Literal["enter", "hurt", "sword", "shield", "sorcery"]

_PERIODS: dict[QuirkCondition | None, int] = {"even-round": 2, "third-round": 3}


class Character(Struct, frozen=True):
    name: str
    look: Look | None = None  # a narrator has none
    voice: Voice = PLAIN_VOICE


class Quirk(Struct, frozen=True):
    kind: QuirkKind
    hint: str = ""
    strength: int = 70  # the percentage of rounds that it decides
    weights: ByAttack[float] | None = None  # what `hurt` changes to, at half health or less
    pattern: tuple[Attack, ...] = ()
    forgets: int | None = None  # it starts its pattern again after this many lost rounds
    plain: str = ""  # the hint in plain words, earned by fighting to the end
    when: QuirkCondition | None = None  # it applies only while this holds
    otherwise: tuple["Quirk", ...] = ()  # when it does not apply, the first of these that does
    never: bool = False  # it picks anything but the attack that its kind names

    @property
    def rules(self) -> tuple["Quirk", ...]:
        return self, *self.otherwise

    @property
    def reads_last_round(self) -> bool:
        return any(rule.kind != "hurt" or rule.when for rule in self.rules)

    @property
    def period(self) -> int:
        """The number of rounds after which its patterns and turns have all come round again."""
        return lcm(*(n for rule in self.rules for n in (len(rule.pattern) or 1, _PERIODS.get(rule.when, 1))))


class Spotting(Struct, frozen=True):
    """The habits that an enemy looks for in the hero's last picks. It shows the one that it finds, and counters it."""

    habits: tuple[ShortHabit, ...]
    strength: int = 90  # the percentage of those rounds in which it does


class Stance(Struct, frozen=True):
    """How an enemy fights in one phase."""

    weights: ByAttack[float]
    power: ByAttack[int]
    mitigation: ByAttack[int] = NOTHING
    element: Element | None = None
    quirk: Quirk | None = None
    effects: tuple[Effect, ...] = ()
    adapts: int = 0  # percentage of rounds
    tells: int = 0  # percentage of rounds
    at: int = 0  # the health at which a later phase begins
    says: str = ""
    colours: dict[str, str] = {}
    lead: int | None = None  # the hero's lead at which a later phase begins, in percentage points of health
    mirrors: bool = False
    size: float | None = None
    top: int | None = None
    tune: str | None = None
    stage: str | None = None
    wavers: int = 0  # percentage of the rounds without a tell in which it shows two attacks
    tosses: int | None = None  # every so many rounds it sets its rule aside, and shows two equally likely attacks
    guards: int = 0  # its armour, while it shows two attacks, against the pick that cannot lose
    spots: Spotting | None = None
    trick: Trick | None = None
    hard: bool = False  # the phase comes only on Hard
    quips: dict[Cue, tuple[str, ...]] = {}  # in place of the enemy's own

    @property
    def picks_remembered(self) -> int:
        """How many of the hero's picks before the last one its rules read."""
        rules = self.quirk.rules if self.quirk else ()
        return 2 if self.spots else int(any(rule.kind == "echo" or rule.when == "hero-repeated" for rule in rules))


class Drop(Struct, frozen=True):
    item: str
    chance: int = 100


class Enemy(Struct, frozen=True):
    name: str
    look: Look
    health: int
    stances: tuple[Stance, ...]
    level: int = 1
    about: str = ""
    voice: Voice = PLAIN_VOICE
    boss: bool = False
    exempt: bool = False  # from the balance bands
    flees_after: int | None = None  # rounds
    xp: int = 0
    coins: int = 0
    drops: tuple[Drop, ...] = ()
    prizes: tuple[str, ...] = ()
    then: Actions = Actions()
    quips: dict[Cue, tuple[str, ...]] = {}
    sounds: dict[Noise, str] = {}
    swing: Swing = "thrust"
    epithet: str = ""

    def phase_at(self, health: int, reached: int = 0, hero_share: float = 0, *, hard: bool = False) -> int:
        """The index of the stance for this health and the hero's share of theirs. Healing never undoes a phase."""
        lead = round(100 * (hero_share - health / self.health), 6)
        begun = (i for i, each in enumerate(self.stances) if (lead >= each.lead if each.lead else health <= each.at))
        return max([reached, *(phase for phase in begun if hard or not self.stances[phase].hard)])

    def least_health(self, phase: int, *, hard: bool = False) -> int:
        """The least that one round can leave it with. An enemy with an epithet is not carried past its next phase."""
        ahead = [each.at for each in self.stances[phase + 1 :] if each.at and (hard or not each.hard)]
        coming, following, *_ = *ahead, 0, 0
        return min(coming, following + 1) if self.epithet else 0
