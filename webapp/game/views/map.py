"""The view of a map, which holds only its revealed nodes."""

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.story.calls import steps_of
from webapp.game.story.conditions import holds
from webapp.game.story.news import has_news
from webapp.game.story.script import OpenShop, StartFight
from webapp.game.turn import Situation
from webapp.game.views.types import Look, MapView, NodeView, Service
from webapp.game.wilds.config import WILDS
from webapp.game.wilds.generation import plan_map
from webapp.game.world import goal_route, reachability
from webapp.game.world.maps import place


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


def _scenery_id(now: Situation, map_id: str, deeper: int = 0) -> str:
    """The id of a map's scenery."""
    run, wilds = now.state.run, now.content.wilds
    return plan_map(wilds, run.seed, run.depth + deeper).id if run and wilds and map_id == WILDS else map_id


def _wilds_goal(now: Situation) -> str | None:
    run, wilds = now.state.run, now.content.wilds
    return wilds.way.text.replace("{depth}", str(run.depth)) if run and wilds else None


def map_view(now: Situation) -> MapView:
    area, game, seen, routes = now.map, now.content.game, reachability.revealed(now), reachability.routes(now)
    shown = [node_id for node_id in area.nodes if node_id in seen]
    goal = next((g for g in game.goals if not (g.until and holds(now, g.until))), game.goals[-1])
    route = goal_route.route_to(now, goal)
    return MapView(
        id=_scenery_id(now, now.state.map),
        name=area.name,
        tune=area.tune,
        here=now.state.node,
        nodes={node_id: _node_view(now, node_id, node_id in routes) for node_id in shown},
        leads=tuple(
            (node_id, link)
            for node_id in shown
            for link in area.nodes[node_id].links
            if link not in seen and not reachability.is_hidden_secret(now, link)
        ),
        goal=_wilds_goal(now) or goal.text,
        can_enter=reachability.can_enter(now),
        can_go_home=now.state.map != game.world,
        bag_calls=goal.bag,
        goal_node=route.node if route else None,
        goal_by_home=route is not None and route.onward == game.world,
    )


def maps_ahead(now: Situation) -> tuple[str, ...]:
    """This map, any that can be entered from here or next door, and the World Map."""
    near = (now.map.nodes[n] for n in (now.state.node, *now.node.links) if not reachability.is_hidden_secret(now, n))
    onward = (_scenery_id(now, node.to, deeper=1) for node in near if node.to)
    return tuple(dict.fromkeys([_scenery_id(now, now.state.map), *onward, now.content.game.world]))
