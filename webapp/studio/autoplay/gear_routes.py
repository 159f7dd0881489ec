"""Routes over nodes that are there only while something is worn, such as a ford for a hero in boots."""

from msgspec.structs import replace

from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.world import reachability
from webapp.studio import node_contents
from webapp.studio.autoplay import shopping
from webapp.studio.autoplay.shopping import Costume


def routes(now: Situation) -> dict[str, tuple[str, ...]]:
    """The way to each node that the hero can get to, in some costume."""
    if not (costumes := _costumes(now)):
        return reachability.routes(now)
    return {name: way for costume in costumes for name, way in reachability.routes(dressed(now, costume)).items()}


def costume_for(now: Situation, node_id: str, wanted: Costume) -> Costume:
    """What to wear to get to a node and find it there: `wanted`, if that will do."""

    def will_do(costume: Costume) -> bool:
        hero = dressed(now, costume)
        return node_id in reachability.routes(hero) and not reachability.is_absent(hero, node_id)

    others = _costumes(now)
    return next(filter(will_do, [wanted, *others]), wanted) if others else wanted


def dressed(now: Situation, costume: Costume) -> Situation:
    hero = replace(now.state.hero, worn=shopping.outfit(now, costume))
    return Situation(now.content, replace(now.state, hero=hero))


def _costumes(now: Situation) -> list[Costume]:
    """The costumes that can change this map, and the usual outfit. There are none if no node asks what is worn."""
    parts = node_contents.parts_of(tuple(node.when for node in now.map.nodes.values() if node.when.parts))
    asking = [part for part in parts if isinstance(part, Condition) and (part.wearing or part.element)]
    return [(), *shopping.costumes(now, asking)] if asking else []
