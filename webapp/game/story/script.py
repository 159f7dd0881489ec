"""The content language: conditions, actions, and the steps of a scene."""

from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from webapp.game.combat.attacks import ATTACKS, NOTHING, ByAttack, Element
from webapp.game.ids import CounterId, EnemyId, FlagId, ItemId, MapId, PlaceId
from webapp.game.story.speech import Line
from webapp.game.vocabulary import Direction, FadeColour, Gait, Gesture, Grip, Habit, Season, Wing

# Every scene has these labels: the following step, finishing the scene, and leaving it undone.
NEXT, END, LEAVE = "next", "end", "leave"
# A gift's mark has its amounts after this sign, so that a rebalanced gift can be known as the same one.
AMOUNTS = "~"
LONGEST_TUNE = 16
SILENCE = ""  # as a tune


class Condition(Struct, frozen=True, dict=True):
    """Holds when all of its parts do.

    Saves and reports hold hashes of conditions as JSON, so a new field must default to `UNSET`, which JSON leaves out.
    """

    flags: tuple[FlagId, ...] = ()
    has: tuple[ItemId, ...] = ()
    wearing: tuple[ItemId, ...] = ()
    done: tuple[PlaceId, ...] = ()
    defeated: tuple[EnemyId, ...] = ()
    explored: tuple[MapId, ...] = ()
    cleared: tuple[MapId, ...] = ()
    seasons: tuple[Season, ...] = ()
    counters: dict[CounterId, int] = {}  # the least of each; an upper limit is the same thing under `none_of`
    element: Element | None = None
    beaten: int = 0
    coins: int = 0
    level: int = 0
    all_of: tuple["Condition", ...] = ()
    any_of: tuple["Condition", ...] = ()
    none_of: tuple["Condition", ...] = ()
    walked: tuple[PlaceId, ...] = ()
    habits: tuple[Habit, ...] = ()
    pieces: dict[ItemId, int] | UnsetType = UNSET  # the least of those in `has` that one piece is not enough of
    chance: float | UnsetType = UNSET

    @cached_property
    def parts(self) -> tuple[tuple[str, Any], ...]:
        """The name and value of each field that is set."""
        return tuple((name, wanted) for name, wanted in asdict(self).items() if wanted)

    @cached_property
    def is_random(self) -> bool:
        """Whether it has a `chance`, at any depth."""
        return bool(self.chance) or any(part.is_random for part in self.all_of + self.any_of + self.none_of)

    @property
    def items(self) -> dict[str, int]:
        """Each item that it asks for, with the least number of it."""
        return dict.fromkeys(self.has, 1) | (self.pieces or {})

    def tunes(self) -> list[tuple[str, ...]]:
        """Each tune whose walking could make it hold."""
        within = [tune for part in self.all_of + self.any_of for tune in part.tunes()]
        return [self.walked, *within] if self.walked else within


ALWAYS = Condition()


class Actions(Struct, frozen=True):
    set: tuple[str, ...] = ()
    clear: tuple[str, ...] = ()
    set_count: dict[str, int] = {}
    count: dict[str, int] = {}  # what is added to each counter, which may be negative
    give: dict[str, int] = {}
    take: dict[str, int] = {}
    coins: int = 0
    xp: int = 0
    draw: tuple[str, ...] = ()
    # The rest act only on a run in the Wilds.
    hearts: int = 0
    max_hearts: int = 0
    power: ByAttack[int] = NOTHING
    relic: str | None = None
    relics: int = 0  # to choose one of
    lose_relic: bool = False

    @property
    def is_gift(self) -> bool:
        return bool(self.give) or self.coins > 0 or self.xp > 0

    @property
    def needs_run(self) -> bool:
        return any((self.hearts, self.max_hearts, self.power != NOTHING, self.relic, self.relics, self.lose_relic))


class Way(Struct, frozen=True):
    """One way out of a step, such as an arrow or a spoken choice."""

    to: str = NEXT
    text: str = ""
    when: Condition = ALWAYS
    once: bool = False
    original: str = ""  # the text before translation, by which a save knows the choice in every language
    locked: str = ""  # why a choice is shut while its condition fails; without this it is hidden


class BaseStep(Struct, frozen=True, kw_only=True):
    """The fields of every step. A kind of step overrides `waits` and `ways` to tell the checks how it behaves."""

    waits: ClassVar[bool] = False  # always stops for the player, so a loop through it is not endless

    mark: str = ""  # a fingerprint, by which a save finds the step again after an edit
    when: Condition = ALWAYS
    once: bool = False

    def ways(self) -> list[tuple[str, Way]]:
        """Where the step can lead, each with a caption. Empty for a step that simply goes on."""
        return []

    def can_fall_through(self) -> bool:
        """Whether play can reach the next step without taking one of `ways`."""
        return self.once or self.when != ALWAYS or all(way.once or way.when != ALWAYS for _, way in self.ways())


class StagingStep(BaseStep, frozen=True):
    """A step that changes only what is seen and heard. The bot, the checks and the scene graph pass over it."""


class Label(BaseStep, frozen=True):
    name: str


class Jump(BaseStep, frozen=True):
    to: str

    def ways(self) -> list[tuple[str, Way]]:
        return [("", Way(self.to))]


class HiddenLabel(Label, frozen=True):
    """A label that the loader adds to flatten nested steps. Designers never see it."""


class HiddenJump(Jump, frozen=True):
    """A jump that the loader adds to flatten nested steps."""


class Travel(Jump, frozen=True, kw_only=True):
    """Ends the scene and its callers. The hero is moved once the visit to the node is over."""

    to: str = END
    place: str


class EnterWilds(Jump, frozen=True):
    """Leads into the Wilds. The checks treat it as leaving the scene, since a run cannot affect the story."""

    to: str = LEAVE
    way: Literal["gate", "daily", "fresh"] = "gate"


class Call(BaseStep, frozen=True):
    scene: str


class Do(BaseStep, frozen=True):
    actions: Actions


class Credit(Struct, frozen=True):
    """One part of the credits."""

    name: str = ""
    text: tuple[str, ...] = ()
    parade: tuple[str, ...] = ()  # actors


LineOrder = Literal["sequence", "cycle", "random"]  # in a sequence, the last line repeats


class Prompt(BaseStep, frozen=True):
    """Waits for the player. With nothing to press, a tap goes on."""

    lines: tuple[Line, ...] = ()  # one for each visit
    order: LineOrder = "sequence"
    arrows: dict[Direction, Way] = {}
    choices: tuple[Way, ...] = ()
    attacks: ByAttack[str] | None = None
    credits: tuple[Credit, ...] = ()
    journal: str | None = None  # a quest, whose page is at hand beside a line or buttons, and opens without them

    @property
    def shows_something(self) -> bool:
        """Whether it waits for the player even with nothing to press."""
        return bool(self.lines or self.credits or self.journal)

    def ways(self) -> list[tuple[str, Way]]:
        attacks = [(attack, Way(self.attacks[attack])) for attack in ATTACKS] if self.attacks else []
        return [*self.arrows.items(), *((f"“{way.text}”", way) for way in self.choices), *attacks]


class Letter(BaseStep, frozen=True):
    waits = True

    greeting: str
    paragraphs: tuple[Line, ...]
    enclosed: str | None = None


class Pose(StagingStep, frozen=True):
    """Puts an actor on the stage, or changes one who is there. What is left out stays as it is."""

    actor: str
    x: int | None = None
    depth: int | None = None
    facing: Wing | None = None
    face: str | None = None
    holds: dict[Grip, str | None] = {}
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False


class Curtain(StagingStep, frozen=True):
    stage: str | None = None
    tune: str | None = None
    cast: tuple[Pose, ...] = ()


class Exit(StagingStep, frozen=True):
    actor: str
    wing: Wing | None = None
    gait: Gait = "walk"
    together: bool = False


class Act(StagingStep, frozen=True):
    actor: str
    gesture: Gesture
    together: bool = False


class Sound(StagingStep, frozen=True):
    sound: str


class Music(StagingStep, frozen=True):
    tune: str


class Fade(StagingStep, frozen=True):
    colour: FadeColour | None  # None fades back in


class ShowPicture(StagingStep, frozen=True):
    picture: str | None


class Pause(StagingStep, frozen=True):
    ms: int


class StartFight(BaseStep, frozen=True):
    """Turns the scene into a fight in place."""

    waits = True

    enemy: str
    actor: str | None = None
    lost: str | None = None  # without it, losing or running leaves the scene

    def ways(self) -> list[tuple[str, Way]]:
        return [("won", Way(NEXT)), ("lost or ran", Way(self.lost or LEAVE))]


class OpenShop(BaseStep, frozen=True):
    waits = True

    shop: str


Step = (
    Label | Jump | Call | Do | Prompt | Letter | StartFight | OpenShop
    | Pose | Curtain | Exit | Act | Sound | Music | Fade | ShowPicture | Pause
)  # fmt: skip


class Scene(Struct, frozen=True, dict=True):
    """A flat list of steps, however they were nested in the file."""

    steps: tuple[Step, ...]
    paths: tuple[tuple[str | int, ...], ...]  # where each step is written in its file
    sketches: tuple[str, ...]  # short hashes of each step's words, by which a save finds it after a rewording

    @cached_property
    def marks(self) -> tuple[str, ...]:
        return tuple(step.mark for step in self.steps)

    @property
    def labels(self) -> list[str]:
        """The labels that the designer wrote."""
        return [step.name for step in self.steps if isinstance(step, Label) and not isinstance(step, HiddenLabel)]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {step.name: index for index, step in reversed(list(enumerate(self.steps))) if isinstance(step, Label)}

    def find(self, label: str) -> int | None:
        return self._positions.get(label)

    def destination(self, index: int, label: str) -> int | None:
        """Where a label leads from this step. It is None for a way out that leaves the scene undone."""
        if label in (NEXT, END):
            return index + 1 if label == NEXT else len(self.steps)
        return None if label == LEAVE else self.find(label)
