"""Maps and their nodes."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct

from webapp.game.items.definitions import NO_UPGRADES, Upgrades
from webapp.game.story.script import ALWAYS, Actions, Condition
from webapp.game.vocabulary import NodeKind, Role


@lru_cache(4096)  # a command asks some thirty times
def place(map_id: str, node_id: str) -> str:
    """How saves and conditions name a node."""
    return f"{map_id}/{node_id}"


class ReferenceHero(Struct, frozen=True):
    """The hero that an area's fights are balanced against."""

    level: int
    gear: tuple[str, ...]
    upgrades: Upgrades = NO_UPGRADES
    flags: tuple[str, ...] = ()


class Lock(Struct, frozen=True):
    until: Condition
    says: str
    sound: str | None = None  # heard when a tune opens it


class Node(Struct, frozen=True):
    at: tuple[float, float]
    kind: NodeKind = "path"
    name: str = ""
    links: tuple[str, ...] = ()  # both ways once loaded, but onward only in the Wilds
    passable: bool = True  # while undone
    auto: bool = False  # starts on arrival
    repeats: bool = False  # can be entered again when done
    lock: Lock | None = None
    opens: Condition = ALWAYS
    when: Condition = ALWAYS  # it is on the map only while this holds
    to: str | None = None
    arrive: str | None = None
    scene: str | None = None
    fights: tuple[str, ...] = ()
    mimic: str | None = None
    gives: Actions = Actions()
    stage: str | None = None
    hero: ReferenceHero | None = None
    sound: str | None = None  # the note that a landing plays
    colour: str | None = None
    role: Role | None = None  # in the Wilds

    @property
    def is_ordinary(self) -> bool:
        """Whether it is always there to be found."""
        return self.kind != "secret" and not self.when.parts

    @property
    def has_random_encounters(self) -> bool:
        return self.kind == "path" and self.sound is None

    @property
    def holds_something(self) -> bool:
        return bool(self.to or self.scene or self.fights or self.gives != Actions() or self.kind == "treasure")


class RandomEncounters(Struct, frozen=True):
    """What a landing on a path node may bring."""

    rate: int  # percentage of landings
    enemies: tuple[str, ...] = ()
    scenes: tuple[str, ...] = ()  # each is met once
    scene_share: int = 20  # percentage of those meetings


class Map(Struct, frozen=True, dict=True):
    name: str
    stage: str
    tune: str
    entry: str
    nodes: dict[str, Node]
    random: RandomEncounters | None = None
    boss: str | None = None
    penalty: int | None = None
    hero: ReferenceHero | None = None

    @cached_property
    def ordinary(self) -> set[str]:
        """The nodes that can be reached over ordinary nodes alone."""
        return connected(self.nodes, self.entry, lambda node: node.is_ordinary)


def connected(nodes: Mapping[str, Node], start: str, admits: Callable[[Node], bool]) -> set[str]:
    found, frontier = {start}, [start]
    while frontier:
        fresh = {link for link in nodes[frontier.pop()].links if admits(nodes[link])} - found
        found |= fresh
        frontier += fresh
    return found
