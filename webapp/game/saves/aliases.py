"""Follows renamed ids through a save. Every field of `State` that holds an id is listed in `follow_aliases`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from webapp.game.content import Content
from webapp.game.state import Activity, Defeat, Fight, Loot, Prize, Reading, Shopping, State
from webapp.game.story import staging
from webapp.game.story.script import Curtain, Scene
from webapp.game.world.maps import place

# A step's fingerprint is taken of its ids too, so a rename leaves aliases of this kind for the steps that it changed.
STEP = "step"
_SCENE_KEY = re.compile(r"([^#>]*)([#>]?)(.*)", re.DOTALL)


def fingerprint_in(mark: str) -> str:
    """Without a gift's amounts or a twin's number."""
    return re.split(r"\W", mark)[0]


def fingerprints(scene: Scene) -> list[str]:
    """All by which a save may know a part of this scene."""
    curtains = (staging.fingerprint(step) for step in scene.steps if isinstance(step, Curtain))
    return [*(fingerprint_in(step.mark) for step in scene.steps), *curtains]


def follow_aliases(content: Content, state: State) -> None:
    """Changes `state`. Doing so twice makes no difference."""
    if not content.aliases:
        return
    new, hero = _Names(content), state.hero
    item, gear = new.of("item"), new.of("gear")

    hero.items = list(dict.fromkeys(map(item, hero.items)))
    hero.worn = {slot: item(worn) for slot, worn in hero.worn.items()}
    state.sold = {item(sold): price for sold, price in state.sold.items()}
    state.node = new.node(state.map, state.node)
    state.came_from = state.came_from and new.node(state.map, state.came_from)
    state.world_node = new.node(content.game.world, state.world_node)
    state.map = new.of("map")(state.map)
    state.flags = set(map(new.of("flag"), state.flags))
    state.counters = {new.of("counter")(counter): count for counter, count in state.counters.items()}
    state.visited = set(map(new.place, state.visited))
    state.done = set(map(new.place, state.done))
    state.opened = set(map(new.place, state.opened))
    state.notes = list(map(new.place, state.notes))
    state.reached = {new.reached(key): count for key, count in state.reached.items()}
    state.bestiary = {new.of("enemy")(enemy): known for enemy, known in state.bestiary.items()}
    if stage := state.stage:
        stage.art, stage.tune = new.of("stage")(stage.art), new.of("tune")(stage.tune)
        stage.actors = {new.actor(name): actor for name, actor in stage.actors.items()}
        for actor in stage.actors.values():
            actor.holds = {grip: held and gear(held) for grip, held in actor.holds.items()}
        if raised := stage.curtain:
            raised.scene = new.of("scene")(raised.scene)
            raised.mark = new.mark(raised.scene, raised.mark)
    for activity in state.stack:
        _follow_activity(new, activity)


def _follow_activity(new: "_Names", activity: Activity) -> None:
    match activity:
        case Reading():
            scene = activity.scene = new.of("scene")(activity.scene)
            activity.marks = tuple(new.mark(scene, mark) for mark in activity.marks)
            activity.line = activity.line and new.mark(scene, activity.line)
        case Fight():
            activity.enemy, activity.actor = new.of("enemy")(activity.enemy), new.actor(activity.actor)
            activity.credit = activity.credit and new.reached(activity.credit)
        case Defeat():
            activity.enemy = new.of("enemy")(activity.enemy)
        case Shopping():
            activity.shop = new.of("shop")(activity.shop)
        case Loot() | Prize():
            activity.items = tuple(map(new.of("item"), activity.items))


@dataclass
class _Names:
    content: Content

    def of(self, kind: str) -> Callable[[str], str]:
        aliases = self.content.aliases.get(kind, {})
        return lambda old: aliases.get(old, old)

    def place(self, old: str) -> str:
        """A node's alias is kept under its map's present id."""
        map_id, _, node = old.partition("/")
        return self.of("node")(place(self.of("map")(map_id), node))

    def node(self, map_id: str, old: str) -> str:
        return self.place(place(map_id, old)).partition("/")[2]

    def actor(self, old: str) -> str:
        """Where a character and an enemy share an id, it is the character who takes the stage."""
        name = self.of("character")(old)
        return name if name in self.content.characters else self.of("enemy")(name)

    def mark(self, scene_id: str, old: str) -> str:
        """A mark that the scene has again means the step that has it now."""
        was, scene = fingerprint_in(old), self.content.scenes.get(scene_id)
        now = self.of(STEP)(was)
        return old if now == was or (scene and was in fingerprints(scene)) else now + old.removeprefix(was)

    def reached(self, key: str) -> str:
        """One of `scene#mark`, `scene>label>choice`, `scene` and `map/node`."""
        head, sign, rest = _SCENE_KEY.split(key)[1:4]
        if "/" in head:
            return self.place(key)
        scene = self.of("scene")(head)
        return scene + sign + (self.mark(scene, rest) if sign == "#" else rest)
