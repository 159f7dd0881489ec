"""What the rules work on: a save with its content, and the events of the command being played."""

from dataclasses import dataclass, field
from typing import TypeVar

from webapp.game.combat.enemies import Enemy
from webapp.game.content import Content
from webapp.game.events import Event
from webapp.game.state import Fight, State
from webapp.game.vocabulary import Reason
from webapp.game.wilds.enemy_scaling import scaled_enemy
from webapp.game.wilds.generation import map_at
from webapp.game.world.maps import Map, Node

T = TypeVar("T")


class RefusalError(Exception):
    """Unwinds an illegal command. `apply` turns it into a `Refused` event."""

    def __init__(self, reason: Reason) -> None:
        self.reason: Reason = reason


def require(allowed: object, reason: Reason) -> None:
    if not allowed:
        raise RefusalError(reason)


@dataclass(slots=True)
class Situation:
    """A save together with the content that its ids refer to."""

    content: Content
    state: State

    @property
    def map(self) -> Map:
        if (run := self.state.run) and self.content.wilds:
            return map_at(self.content, run.seed, run.depth, run.chart, run.biome)
        return self.content.maps[self.state.map]

    @property
    def node(self) -> Node:
        return self.map.nodes[self.state.node]

    @property
    def level(self) -> int:
        return self.content.game.level_at(self.state.hero.xp)

    def foe(self, enemy_id: str) -> Enemy:
        """The enemy as it is met where the hero stands."""
        if (run := self.state.run) and self.content.wilds:
            return scaled_enemy(self.content, enemy_id, run.seed, run.tier, run.depth, self.node.role)
        return self.content.enemies[enemy_id]

    def foe_in(self, fight: Fight) -> Enemy:
        """The fight's enemy, with the phases that the story has unlocked."""
        return self.foe(fight.enemy).unlocking(fight.unlocked)

    def name_of(self, actor_id: str, usual: str) -> str:
        """An actor's name. In a fight, the foe goes by that of its phase."""
        if (fight := self.state.fight) and actor_id in (fight.actor, fight.enemy):
            return self.foe_in(fight).stances[fight.phase].name or usual
        return usual


@dataclass(slots=True)
class Turn(Situation):
    """One command in progress. Its state is a private copy, so the rules may change it freely."""

    events: list[Event] = field(default_factory=list)

    def emit(self, *events: Event) -> None:
        self.events += events

    def during(self, kind: type[T]) -> T:
        """Returns the current activity, or refuses the command if it is of another kind."""
        if not isinstance(activity := self.state.activity, kind):
            raise RefusalError("not-now")
        return activity
