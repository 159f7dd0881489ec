"""Plays a game by its commands, and reads it by its view."""

from typing import Any, TypeVar

from tests.support.worlds import GAME, Json, encounter, enemy, event, road, world
from webapp.game import commands
from webapp.game.combat.attacks import Attack
from webapp.game.content import Content
from webapp.game.engine import apply, new_game
from webapp.game.events import Event, Refused, RoundPlayed
from webapp.game.saves.reconcile import reconcile
from webapp.game.views.build import view_of
from webapp.game.views.types import FightView, MapView, PrizeView, SceneView, StageView, View
from webapp.game.vocabulary import Reason

T = TypeVar("T")


def present(value: T | None) -> T:
    assert value is not None
    return value


class Player:
    def __init__(self, content: Content, seed: int = 1) -> None:
        self.content, self.state = content, new_game(content, seed)
        self.events: list[Event] = []  # of the last command

    @property
    def view(self) -> View:
        return view_of(self.content, self.state)

    @property
    def map(self) -> MapView:
        return present(self.view.map)

    @property
    def fight(self) -> FightView:
        return present(self.view.fight)

    @property
    def scene(self) -> SceneView:
        return present(self.view.scene)

    @property
    def stage(self) -> StageView:
        return present(self.view.stage)

    @property
    def line(self) -> str:
        return "".join(span.text for span in present(self.scene.line).spans)

    @property
    def coins(self) -> int:
        return self.view.hero.coins

    def overlay(self, kind: type[T]) -> T:
        overlay = self.view.overlay
        assert isinstance(overlay, kind), overlay
        return overlay

    def saw(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]

    def do(self, *wishes: commands.Command) -> None:
        for command in wishes:
            self.state, self.events = apply(self.content, self.state, command)
            assert not self.saw(Refused), (command, self.events)

    def refusal(self, command: commands.Command) -> Reason:
        state, events = apply(self.content, self.state, command)
        assert state == self.state
        [refused] = events
        assert isinstance(refused, Refused)
        return refused.reason

    def walk(self, *nodes: str) -> None:
        self.do(*map(commands.Walk, nodes))

    def visit(self, *nodes: str) -> None:
        self.walk(*nodes)
        self.do(commands.Enter())

    def tap(self) -> None:
        self.do(commands.Continue())

    def pick(self, attack: Attack, against: Attack | None = None) -> RoundPlayed:
        """Plays a round. `against` loads the dice."""
        if against:
            present(self.state.fight).plan = against
        self.do(commands.Pick(attack))
        return self.saw(RoundPlayed)[0]

    def win(self) -> None:
        while not self.fight.ending:
            self.pick("sword", against="sorcery")

    def lose(self) -> None:
        while not self.fight.ending:
            self.pick("sword", against="shield")

    def dismiss(self) -> None:
        """Taps through the overlays, taking the first of any prizes."""
        while overlay := self.view.overlay:
            self.do(commands.Choose(0) if isinstance(overlay, PrizeView) else commands.Continue())

    def triumph(self) -> None:
        self.win()
        self.dismiss()

    def read(self) -> list[str]:
        """Taps through lines until something else is wanted."""
        lines = []
        while (scene := self.view.scene) and scene.line and not (scene.arrows or scene.choices or scene.moves):
            lines.append(self.line)
            self.tap()
        return lines

    def switch_to(self, edited: Content) -> None:
        self.content, self.state = edited, reconcile(edited, self.state)


def wearing(**gear: Json) -> Json:
    """Additions to a world whose hero starts with these items on."""
    return {"items": gear, "game": {"hero": GAME["hero"] | {"gear": [*GAME["hero"]["gear"], *gear]}}}


def fighting(foe: Json | None = None, *, coins: int = 0, seed: int = 1, **added: Json) -> Player:
    """A player in the first round of a mandatory fight."""
    nodes = road(start={}, lair=encounter("slime"), beyond={})
    player = Player(world(nodes, enemies={"slime": foe or enemy()}, **added), seed)
    player.state.hero.coins = coins
    player.walk("lair")
    return player


def tale(steps: list[Any] | Json, **added: Json) -> Content:
    """A world whose one event node, `inn`, holds this scene."""
    scenes = {"tale": steps} | added.pop("scenes", {})
    return world(road(start={}, inn=event("tale")), scenes=scenes, **added)


def reading(steps: list[Any] | Json, *, coins: int = 0, **added: Json) -> Player:
    player = Player(tale(steps, **added))
    player.state.hero.coins = coins
    player.visit("inn")
    return player
