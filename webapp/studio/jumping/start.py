"""Builds a save that begins anywhere, as though the hero had just fought their way there."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from webapp.game.combat import fights
from webapp.game.combat.habits import Habits
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.engine import copy_of
from webapp.game.flow import settle
from webapp.game.items.definitions import Upgrades
from webapp.game.rosettes.awards import award_proved
from webapp.game.state import Hero, Reading, State, Visit
from webapp.game.story import scenes
from webapp.game.story.calls import travel_destinations, with_called
from webapp.game.story.conditions import holds
from webapp.game.story.prompts import step_key
from webapp.game.story.script import Call, Label, StartFight, Step
from webapp.game.turn import Situation, Turn
from webapp.game.world import travel, visits
from webapp.game.world.maps import Node, ReferenceHero
from webapp.studio import node_contents
from webapp.studio.jumping import rehearsal, scene_paths
from webapp.studio.jumping.story_edits import Amount, Ids, JumpError, StoryEdit, apply_edit, check_edit, require_known

Spot = tuple[str, str]  # a map and a node


class JumpStart(StoryEdit, frozen=True):
    """Where and how to begin. `complete` fills in what is left out."""

    map: str | None = None
    node: str | None = None
    enter: bool = False  # the node, even if it is locked
    scene: str | None = None
    label: str | None = None  # in that scene
    fight: str | None = None  # an enemy
    story: bool = True  # as it would be there, before this jump's own changes
    level: int | None = None
    gear: Ids | None = None  # all are owned, and the last for each slot is worn
    coins: Amount = 0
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
    turn = arrival(content, jump)
    settle(turn)
    return turn.state


def arrival(content: Content, jump: JumpStart) -> Turn:
    """The game as the jump lands, before the scene or visit that it begins has taken a step."""
    jump = complete(content, jump)
    assert jump.map and jump.node
    route, node = _route_to(content, (jump.map, jump.node)), content.maps[jump.map].nodes[jump.node]
    turn = Turn(content, _story_so_far(content, jump, route, node) or _blank_state(content))
    state = turn.state
    state.dice = Dice(jump.seed)
    _follow(turn, route)
    apply_edit(state, jump)  # for the staging's conditions, and again below in case the scene changes the same things

    is_nodes_own = jump.scene == node.scene if jump.scene else jump.fight in node_contents.enemies_at(content, node)
    if jump.enter:
        visits.begin(turn)
    elif is_nodes_own:
        state.stack.append(Visit("fights"))
    elif callers := _path_to_call(content, jump, node, state) or _path_to_call(content, jump, node):
        scene_paths.follow(turn, callers, with_actions=False)
        state.stack.clear()  # a called scene is played alone, on the stage that its callers set
    path = _path(content, jump, node, state) or _path(content, jump, node)
    step = scene_paths.follow(turn, path, with_actions=jump.story) if path else None
    _outfit_hero(content, state.hero, jump, _reference_hero(content, route))
    apply_edit(state, jump)
    if jump.story:
        award_proved(turn, content.rosettes)

    if isinstance(step, StartFight):
        fights.begin(turn, step.enemy, actor=step.actor, credit=step_key(path[-1].scene, step), lost_label=step.lost)
    elif jump.fight in node.fights:
        state.reached[state.here] = node.fights.index(jump.fight)
        fights.begin(turn, jump.fight, credit=state.here)
    elif jump.fight:
        fights.begin(turn, jump.fight)
    elif jump.scene and not path:
        scenes.begin(turn, jump.scene)
        if jump.label:  # that nothing leads to yet
            scenes.jump(turn, turn.during(Reading), jump.label)
    return turn


def _blank_state(content: Content) -> State:
    game, entry = content.game, content.maps[content.game.world].entry
    return State(content.hash, Dice(0), Hero(game.hero.name), game.world, entry, entry)


def _story_so_far(content: Content, jump: JumpStart, route: list[Spot], node: Node) -> State | None:
    """The earliest moment at which the node can be entered, and its scene would lead to where the jump begins."""
    is_opening = jump.scene != node.scene and jump.scene in with_called(content, [content.game.opening])
    moments = rehearsal.moments_at(content, route) if jump.story and not is_opening else iter(())
    if not (state := next(moments, None)):
        return None
    ways = [way for way in (_path_to_call, _path) if way(content, jump, node)]
    fitting = (each for each in chain([state], moments) if all(way(content, jump, node, each) for way in ways))
    state = next(fitting, state)
    # These would tell of the bot's fights.
    return replace(copy_of(state), habits=Habits(), rosettes=[], tallies={}, notes=[])


def _path(content: Content, jump: JumpStart, node: Node, state: State | None = None) -> list[scene_paths.Leg]:
    """The way through a scene to the jump's label or fight. With a state, it takes only the branches that are open."""
    judge = partial(holds, Situation(content, state)) if state else None

    def is_wanted(scene: str, step: Step) -> bool:
        if isinstance(step, Label):
            return (scene, step.name) == (jump.scene, jump.label)
        return isinstance(step, StartFight) and step.enemy == jump.fight

    start = jump.scene if jump.label else node.scene if jump.fight else None
    return scene_paths.path_to(content, start, is_wanted, judge) if start else []


def _path_to_call(content: Content, jump: JumpStart, node: Node, state: State | None = None) -> list[scene_paths.Leg]:
    """As `_path`, but through the node's scene to where it calls the jump's."""
    judge = partial(holds, Situation(content, state)) if state else None

    def is_wanted(_scene: str, step: Step) -> bool:
        return isinstance(step, Call) and step.scene == jump.scene

    return scene_paths.path_to(content, node.scene, is_wanted, judge) if node.scene and jump.scene else []


def _outfit_hero(content: Content, hero: Hero, jump: JumpStart, usual: ReferenceHero) -> None:
    """Gives the hero the jump's level, coins and gear. What the story gave stays in the bag."""
    assert jump.level and jump.gear is not None
    hero.xp, hero.coins = content.game.level(jump.level).xp, jump.coins
    hero.items = list(dict.fromkeys([*jump.gear, *hero.items]))
    hero.worn = {slot: item for item in jump.gear if (slot := content.items[item].slot)}
    _upgrade(content, hero, usual.upgrades)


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
    if jump.label is not None and jump.scene is None:
        raise JumpError("a label needs its scene")
    require_known("map", [jump.map], content.maps)
    require_known("node", [jump.node], content.maps[jump.map or content.game.world].nodes)
    require_known("scene", [jump.scene], content.scenes)
    require_known("label", [jump.label], content.scenes[jump.scene].labels if jump.scene else ())
    require_known("enemy", [jump.fight], content.enemies)
    require_known("item", jump.gear or (), content.items)
    check_edit(content, jump)


def _spot(content: Content, jump: JumpStart) -> Spot:
    if jump.map and jump.node:
        return jump.map, jump.node
    maps = {jump.map: content.maps[jump.map]} if jump.map else content.maps

    def meets(enemies: Sequence[str], played: Sequence[str | None]) -> bool:
        in_fights = node_contents.phase_scenes(content, enemies)
        return jump.fight in enemies or jump.scene in with_called(content, [*played, *in_fights])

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
    """Finds the shortest route from the game's start, by road if there is one, or else with scenes that travel.

    A map that nothing leads to yet is entered at its entry.
    """
    world = content.game.world
    start: Spot = world, content.maps[world].entry
    entry: Spot = goal[0], content.maps[goal[0]].entry
    for first, by_scenes in ([start], False), ([start], True), ([start, entry], False):
        routes, seen = [first], {*first}
        for route in routes:
            name, node_id = route[-1]
            if route[-1] == goal:
                return route
            node = content.maps[name].nodes[node_id]
            onward = [(name, link) for link in node.links]
            onward += [(node.to, node.arrive or content.maps[node.to].entry)] if node.to else []
            onward += travel_destinations(content, node.scene) if by_scenes and node.scene else []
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
    """Walks the route. Nodes that bar it are done, without their rewards, and the flags in a node's `if` are set."""
    state = turn.state
    for index, (name, node_id) in enumerate(route):
        if index and not turn.node.passable:
            state.done |= {state.here}
        if index and name == state.map:
            travel.land(turn, node_id)
        else:
            travel.cross(turn, name, node_id)
        state.flags = state.flags.union(turn.node.when.flags)
        if turn.node.kind == "secret":
            state.opened |= {state.here}
