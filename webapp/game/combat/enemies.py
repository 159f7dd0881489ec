"""The definitions of characters and enemies."""

from collections.abc import Collection
from math import lcm
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import NOTHING, Attack, ByAttack, Element
from webapp.game.combat.tricks import Trick
from webapp.game.items.definitions import Effect
from webapp.game.story.script import Actions, Condition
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
    quips: dict[Cue, tuple[str, ...]] = {}  # in place of the enemy's own, and of earlier phases'
    round: int = 0  # in which a later phase begins
    when: Condition | None = None  # a later phase comes only if this holds
    locked: bool = False  # it has a `when` that is not known to hold
    name: str = ""
    art: str | None = None
    scene: str | None = None  # played as the phase begins
    changes: tuple[str, ...] = ()  # the fields that the phase itself sets, and that later ones keep

    def can_begin(self, *, hard: bool) -> bool:
        return not self.locked and (hard or not self.hard)

    def is_due(self, health: int, lead: float, round_number: int) -> bool:
        """Whether the fight has come far enough for this phase."""
        if not (self.lead or self.round or self.when):
            return health <= self.at
        return health <= (self.at or health) and lead >= (self.lead or lead) and round_number >= self.round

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

    @property
    def tells_story(self) -> bool:
        """Whether any phase reads the save, or plays a scene."""
        return any(stance.when or stance.scene for stance in self.stances)

    def name_in(self, phase: int) -> str:
        return self.stances[phase].name or self.name

    def look_in(self, phase: int) -> Look:
        stance, usual = self.stances[phase], self.look
        art, colours = stance.art or usual.art, usual.colours | stance.colours
        return replace(usual, art=art, colours=colours, size=stance.size or usual.size, top=stance.top)

    def unlocking(self, phases: Collection[int]) -> "Enemy":
        """The enemy with the conditions of these phases met, so that later phases keep what they change."""
        if not phases:
            return self
        stances, carried = [], dict[str, Any]()
        for phase, stance in enumerate(self.stances):
            changes = carried | {name: getattr(stance, name) for name in stance.changes}
            stances.append(replace(stance, **changes, locked=stance.locked and phase not in phases))
            if stances[-1].can_begin(hard=False):
                carried = changes
        return replace(self, stances=tuple(stances))

    def quips_in(self, phase: int) -> dict[Cue, tuple[str, ...]]:
        """Its quips, replaced cue by cue by those of each phase up to this one."""
        played = (*(stance for stance in self.stances[:phase] if stance.can_begin(hard=False)), self.stances[phase])
        return self.quips | {cue: lines for stance in played for cue, lines in stance.quips.items()}

    def phases_due(self, health: int, hero_share: float, round_number: int, *, hard: bool = False) -> list[int]:
        """The index of each stance that is due at this health, the hero's share of theirs, and this round."""
        lead = round(100 * (hero_share - health / self.health), 6)
        due = (phase for phase, stance in enumerate(self.stances) if stance.is_due(health, lead, round_number))
        return [phase for phase in due if self.stances[phase].can_begin(hard=hard)]

    def least_health(self, phase: int, *, hard: bool = False) -> int:
        """The least that one round can leave it with.

        An enemy with an epithet is not carried past its next phase, and none falls before a phase with a scene.
        """
        ahead = [each for each in self.stances[phase + 1 :] if each.at and not each.round and each.can_begin(hard=hard)]
        coming, following, *_ = *dict.fromkeys(each.at for each in ahead), 0, 0
        return min(coming, following + 1) if self.epithet else int(any(each.scene for each in ahead))
