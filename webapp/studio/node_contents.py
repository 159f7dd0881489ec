"""Lists the enemies, shops and conditions of a node, including those of the scenes that it plays."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from webapp.game.content import Content
from webapp.game.story.calls import steps_of
from webapp.game.story.script import Actions, Condition, Do, EnterWilds, OpenShop, StartFight
from webapp.game.world.maps import Node


def enemies_in(content: Content, scenes: Iterable[str | None]) -> list[str]:
    return [step.enemy for step in steps_of(content, scenes) if isinstance(step, StartFight)]


def enemies_at(content: Content, node: Node) -> list[str]:
    return [*([node.mimic] if node.mimic else []), *enemies_in(content, [node.scene]), *node.fights]


def phase_scenes(content: Content, enemies: Iterable[str]) -> list[str]:
    return [stance.scene for enemy in enemies for stance in content.enemies[enemy].stances if stance.scene]


def shops_at(content: Content, node: Node) -> list[str]:
    return [step.shop for step in steps_of(content, [node.scene]) if isinstance(step, OpenShop)]


def only_enters_wilds(content: Content, node: Node) -> bool:
    """Whether its scene leads into the Wilds, and does nothing for the story."""
    kinds = {type(step) for step in steps_of(content, [node.scene])}
    return EnterWilds in kinds and kinds.isdisjoint((Do, OpenShop, StartFight)) and node.gives == Actions()


def conditions_at(content: Content, node: Node) -> Iterator[Condition]:
    """Every condition that the node tests, and every part of one."""
    found = [node.opens, node.when, *([node.lock.until] if node.lock else [])]
    stances = [stance for enemy in enemies_at(content, node) for stance in content.enemies[enemy].stances]
    found += [stance.when for stance in stances if stance.when]
    for step in steps_of(content, [node.scene, *(stance.scene for stance in stances)]):
        found += [step.when, *(way.when for _, way in step.ways())]
    for condition in found:
        found += condition.all_of + condition.any_of + condition.none_of
        yield condition


def parts_of(whole: object) -> Iterator[Struct]:
    """Every record in some content, at any depth."""
    found = [whole]
    for part in found:
        if isinstance(part, Struct):
            found += astuple(part)
            yield part
        elif isinstance(part, dict | tuple):
            found += part.values() if isinstance(part, dict) else part
