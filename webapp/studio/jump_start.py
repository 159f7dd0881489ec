"""Builds a save that begins anywhere, as though the hero had just fought their way there."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from webapp.catalog.schemas.fields import unknown
from webapp.game.combat import fights
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.flow import settle
from webapp.game.items.definitions import Upgrades
from webapp.game.state import Hero, State
from webapp.game.story import scenes
from webapp.game.story.calls import steps_of
from webapp.game.story.script import Call
from webapp.game.turn import Turn
from webapp.game.world import travel, visits
from webapp.game.world.maps import ReferenceHero, place
from webapp.studio import node_contents

Spot = tuple[str, str]  # a map and a node
Ids = Annotated[tuple[str, ...], Meta(max_length=1000)]


class JumpError(Exception):
    """A start that cannot be made. Its message is one line for the designer."""


class JumpStart(Struct, frozen=True, forbid_unknown_fields=True):
    """Where and how to begin. `complete` fills in what is left out."""

    map: str | None = None
    node: str | None = None
    enter: bool = False  # the node, even if it is locked
    scene: str | None = None
    fight: str | None = None  # an enemy
    level: int | None = None
    gear: Ids | None = None  # all are owned, and the last for each slot is worn
    flags: Ids = ()
    done: Ids = ()  # as `map/node`
    coins: Annotated[int, Meta(ge=0, le=999_999)] = 0
    seed: Annotated[int, Meta(ge=0, le=999_999_999)] = 1


def complete(content: Content, jump: JumpStart) -> JumpStart:
    """Puts a scene or a fight where it is met, with that place's reference hero. Raises `JumpError`."""
    _check(content, jump)
    map_id, node_id = _spot(content, jump)
    hero = _reference_hero(content, _route_to(content, (map_id, node_id)))
    level = jump.level or min(hero.level, len(content.game.levels))
    return replace(jump, map=map_id, node=node_id, level=level, gear=hero.gear if jump.gear is None else jump.gear)


def state_after(content: Content, jump: JumpStart) -> State:
    """Builds the save, or raises `JumpError`."""
    jump = complete(content, jump)
    assert jump.map and jump.node and jump.level and jump.gear is not None
    game, entry = content.game, content.maps[content.game.world].entry
    worn = {slot: item for item in jump.gear if (slot := content.items[item].slot)}
    hero = Hero(game.hero.name, game.level(jump.level).xp, jump.coins, list(dict.fromkeys(jump.gear)), worn)
    _upgrade(content, hero, _reference_hero(content, _route_to(content, (jump.map, jump.node))).upgrades)
    state = State(content.hash, Dice(jump.seed), hero, game.world, entry, entry, flags={*jump.flags}, done={*jump.done})
    turn = Turn(content, state)
    _follow(turn, _route_to(content, (jump.map, jump.node)))

    if jump.fight:
        fights.begin(turn, jump.fight)
    elif jump.enter or (jump.scene and jump.scene == turn.node.scene):
        visits.begin(turn)
    elif jump.scene:
        scenes.begin(turn, jump.scene)
    settle(turn)
    return state


def _upgrade(content: Content, hero: Hero, usual: Upgrades) -> None:
    """Gives the hero the reference hero's upgrades, and the first perk of any level that those leave open."""
    hero.improved = {item: added for item, added in usual.improved if item in hero.items}
    hero.infused = {item: element for item, element in usual.infused if item in hero.items}
    offers = [level.perks for level in content.game.levels[: content.game.level_at(hero.xp)] if level.perks]
    hero.perks = [next((perk for perk in offer if perk in usual.perks), offer[0]) for offer in offers]


def _check(content: Content, jump: JumpStart) -> None:
    if sum(map(bool, (jump.enter, jump.scene, jump.fight))) > 1:
        raise JumpError("choose only one of enter, scene and fight")
    if jump.level is not None and not 1 <= jump.level <= len(content.game.levels):
        raise JumpError(f"the level must be from 1 to {len(content.game.levels)}")
    if jump.node is not None and jump.map is None:
        raise JumpError("a node needs its map")
    require_known("map", [jump.map], content.maps)
    require_known("node", [jump.node], content.maps[jump.map or content.game.world].nodes)
    require_known("scene", [jump.scene], content.scenes)
    require_known("enemy", [jump.fight], content.enemies)
    require_known("item", jump.gear or (), content.items)
    require_known("node", jump.done, [place(name, node) for name, area in content.maps.items() for node in area.nodes])


def require_known(kind: str, given: Iterable[str | None], known: Iterable[str]) -> None:
    ids = set(known)
    for name in given:
        if name is not None and name not in ids:
            raise JumpError(unknown(kind, name, ids))


def _spot(content: Content, jump: JumpStart) -> Spot:
    if jump.map and jump.node:
        return jump.map, jump.node
    maps = {jump.map: content.maps[jump.map]} if jump.map else content.maps

    def meets(enemies: Sequence[str], played: Sequence[str | None]) -> bool:
        called = (step.scene for step in steps_of(content, played) if isinstance(step, Call))
        return jump.fight in enemies or (jump.scene is not None and jump.scene in (*played, *called))

    for name, area in maps.items():
        for node_id, node in area.nodes.items():
            if meets(node_contents.enemies_at(content, node), [node.scene]):
                return name, node_id
    for name, area in maps.items():
        pool = area.random
        if pool and meets([*pool.enemies, *node_contents.enemies_in(content, pool.scenes)], pool.scenes):
            return name, area.entry
    name = jump.map or content.game.world
    return name, content.maps[name].entry


def _route_to(content: Content, goal: Spot) -> list[Spot]:
    """Finds the shortest route from the game's start. A map that nothing leads to yet is entered at its entry."""
    world = content.game.world
    start: Spot = world, content.maps[world].entry
    for first in [start], [start, (goal[0], content.maps[goal[0]].entry)]:
        routes, seen = [first], {*first}
        for route in routes:
            name, node_id = route[-1]
            if route[-1] == goal:
                return route
            node = content.maps[name].nodes[node_id]
            onward = [(name, link) for link in node.links]
            onward += [(node.to, node.arrive or content.maps[node.to].entry)] if node.to else []
            routes += ([*route, spot] for spot in onward if spot not in seen)
            seen.update(onward)
    return [start, goal]


def _reference_hero(content: Content, route: list[Spot]) -> ReferenceHero:
    """Returns the last reference hero on the route, since a place such as a town has none."""
    for name, node_id in reversed(route):
        if hero := content.maps[name].nodes[node_id].hero or content.maps[name].hero:
            return hero
    return ReferenceHero(1, content.game.hero.gear)


def _follow(turn: Turn, route: list[Spot]) -> None:
    """Walks the route, marking the nodes that bar it as done, without their rewards."""
    state = turn.state
    for index, (name, node_id) in enumerate(route):
        if index and not turn.node.passable:
            state.done.add(state.here)
        if index and name == state.map:
            travel.land(turn, node_id)
        else:
            travel.cross(turn, name, node_id)
        if turn.node.kind == "secret":
            state.opened.add(state.here)
