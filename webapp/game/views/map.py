"""The view of a map, which holds only its revealed nodes."""

from collections.abc import Collection

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.story.calls import steps_of
from webapp.game.story.conditions import holds
from webapp.game.story.news import has_news
from webapp.game.story.script import OpenShop, StartFight
from webapp.game.story.values import fill
from webapp.game.turn import Situation
from webapp.game.views.types import Look, MapView, NodeView, Service
from webapp.game.wilds.config import WILDS
from webapp.game.wilds.enemy_scaling import scaled_enemy
from webapp.game.wilds.generation import chart_at, plan_map
from webapp.game.wilds.road_layout import GUARDIAN
from webapp.game.world import goal_route, reachability
from webapp.game.world.maps import connected, place


def _creature(now: Situation, node_id: str) -> Look | None:
    node, content = now.map.nodes[node_id], now.content
    if node.kind != "encounter" or reachability.is_done(now, node_id):
        return None
    won = now.state.reached.get(place(now.state.map, node_id), 0)
    steps = content.scenes[node.scene].steps if node.scene else ()
    waiting = [*node.fights[won:], *(step.enemy for step in steps if isinstance(step, StartFight))]
    return content.enemies[waiting[0]].look if waiting else None


@cached_per_content
def _service(content: Content, scene_id: str) -> Service | None:
    """The kind of the first shop that a scene opens."""
    shops = (content.shops[step.shop] for step in steps_of(content, [scene_id]) if isinstance(step, OpenShop))
    if (shop := next(shops, None)) is None:
        return None
    return "kettle" if shop.recipes else "smith" if shop.improvements else "shop"


def _has_news(now: Situation, node_id: str) -> bool:
    node, done = now.map.nodes[node_id], reachability.is_done(now, node_id)
    if node.kind != "event" or reachability.is_locked(now, node_id) or (done and not node.repeats):
        return False
    if not reachability.is_visited(now, node_id) or not node.scene:
        return not done
    return has_news(now, node.scene, done=done)


def _node_view(now: Situation, node_id: str, reachable: bool) -> NodeView:
    node, done, visited = (
        now.map.nodes[node_id],
        reachability.is_done(now, node_id),
        reachability.is_visited(now, node_id),
    )
    if reachability.is_absent(now, node_id):
        return NodeView(kind="path", visited=visited, reachable=reachable)
    if node.kind == "treasure" and not done:
        near = now.state.node in (node_id, *node.links)
        return NodeView(
            kind="path", visited=visited, reachable=reachable, sparkles=near, sound=node.sound, colour=node.colour
        )
    return NodeView(
        kind=node.kind,
        name=node.name,
        done=done,
        visited=visited,
        locked=reachability.is_locked(now, node_id),
        reachable=reachable,
        creature=_creature(now, node_id),
        sound=node.sound,
        colour=node.colour,
        service=_service(now.content, node.scene) if node.kind == "event" and node.scene else None,
        news=_has_news(now, node_id),
    )


def _stop_view(now: Situation, node_id: str, onward: Collection[str], ahead: set[str]) -> NodeView:
    """A node in the Wilds, where every road is seen from the start. What a chest or an event holds is not."""
    run, node, done = now.state.run, now.map.nodes[node_id], reachability.is_done(now, node_id)
    visited, enemy = reachability.is_visited(now, node_id), None
    if run and node.fights and not done:
        enemy = scaled_enemy(now.content, node.fights[0], run.seed, run.tier, run.depth, node.role)
    return NodeView(
        kind=node.kind,
        name=enemy.name if enemy else node.name,
        done=done,
        visited=visited,
        reachable=node_id in onward,
        creature=enemy.look if enemy else None,
        role=node.role,
        closed=not visited and node_id not in ahead,
    )


def _node_views(now: Situation, shown: list[str]) -> dict[str, NodeView]:
    routes = reachability.routes(now)
    if not now.state.run:
        return {node_id: _node_view(now, node_id, node_id in routes) for node_id in shown}
    ahead = connected(now.map.nodes, now.state.node, lambda _: True)
    return {node_id: _stop_view(now, node_id, routes, ahead) for node_id in shown}


def _scenery_id(now: Situation, map_id: str, *, deeper: bool = False) -> str:
    """The id of a map's scenery."""
    run, wilds = now.state.run, now.content.wilds
    if not (run and wilds and map_id == WILDS):
        return map_id
    return plan_map(wilds, *(chart_at(wilds, run.seed, run.depth + 1) if deeper else (run.chart, run.biome))).id


def _wilds_goal(now: Situation) -> str | None:
    run, wilds = now.state.run, now.content.wilds
    if not (run and wilds):
        return None
    way, is_boss = wilds.way, now.map.nodes[GUARDIAN].role == "boss"
    if reachability.is_done(now, GUARDIAN):
        goal = (is_boss and way.text_won) or way.text_open or way.name
    else:
        goal = (is_boss and way.text_boss) or way.text
    return goal


def map_view(now: Situation) -> MapView:
    area, game, seen = now.map, now.content.game, reachability.revealed(now)
    shown = [node_id for node_id in area.nodes if node_id in seen]
    goal = next((g for g in game.goals if not (g.until and holds(now, g.until))), game.goals[-1])
    route, props = goal_route.route_to(now, goal), now.content.prop_conditions.get(now.state.map, {})
    return MapView(
        id=_scenery_id(now, now.state.map),
        name=area.name,
        tune=area.tune,
        here=now.state.node,
        nodes=_node_views(now, shown),
        leads=tuple(
            (node_id, link)
            for node_id in shown
            for link in area.nodes[node_id].links
            if link not in seen and not reachability.is_hidden(now, link)
        ),
        goal=fill(now, _wilds_goal(now) or goal.text),
        can_enter=reachability.can_enter(now),
        can_go_home=now.state.map != game.world,
        bag_calls=goal.bag and not now.state.run,
        goal_node=route.node if route else None,
        goal_by_home=route is not None and route.onward == game.world,
        props=tuple(index for index, when in props.items() if holds(now, when)),
    )


def maps_ahead(now: Situation) -> tuple[str, ...]:
    """This map, any that can be entered from here or next door, and the World Map."""
    near = (now.map.nodes[n] for n in (now.state.node, *now.node.links) if not reachability.is_hidden(now, n))
    onward = (_scenery_id(now, node.to, deeper=True) for node in near if node.to)
    return tuple(dict.fromkeys([_scenery_id(now, now.state.map), *onward, now.content.game.world]))
