"""maps/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, pre_load, validate, validates_schema
from msgspec.structs import replace

from webapp.catalog.fields import (
    Many,
    Number,
    OneOrMany,
    Record,
    Ref,
    Switch,
    Table,
    Whole,
    Word,
    check_id,
    filled,
    is_note,
    know,
    percent,
    words,
)
from webapp.catalog.schemas.script import actions, condition
from webapp.game.places import Lock, Map, Node, ReferenceHero, Wanderers, connected, place
from webapp.game.words import NodeKind

_OWN_NODE = "node of this map"
DEFAULTS: dict[str, dict[str, Any]] = {
    "encounter": {"passable": False, "auto": True},
    "event": {"repeats": True},
    "location": {"repeats": True},
    "settlement": {"repeats": True},
}
# Each kind needs at least one of these keys.
NEEDS: dict[str, tuple[str, ...]] = {
    "encounter": ("fights", "scene"),
    "event": ("scene",),
    "exit": ("to",),
    "location": ("to", "scene"),
    "settlement": ("to", "scene"),
    "treasure": ("gives",),
    "secret": ("opens",),
}


class ReferenceHeroSchema(Record):
    builds = ReferenceHero
    level = Whole(1, 999, required=True)
    gear = Many(Ref("item"), required=True)


class LockSchema(Record):
    builds = Lock
    until = condition(required=True)
    says = words(required=True)


class NodeSchema(Record):
    at = Many(Number(-100_000, 100_000), required=True, validate=validate.Length(equal=2, error="expected [x, y]"))
    kind = Word("kind", NodeKind, load_default="path")
    name = words()
    links = OneOrMany(Ref(_OWN_NODE))
    passable = Switch()
    auto = Switch()
    repeats = Switch()
    lock = fields.Nested(LockSchema)
    opens = condition()
    to = Ref("map")
    arrive = words()
    scene = Ref("scene")
    fights = OneOrMany(Ref("enemy"))
    mimic = Ref("enemy")
    gives = actions()
    stage = Ref("stage")
    hero = fields.Nested(ReferenceHeroSchema)

    @validates_schema
    def check_kind(self, data: dict[str, Any], **_: Any) -> None:
        kind = data["kind"]
        if kind in NEEDS and not any(data.get(key) for key in NEEDS[kind]):
            raise ValidationError(f"a node of kind {kind!r} needs {' or '.join(map(repr, NEEDS[kind]))}")
        for key, owner in ("mimic", "treasure"), ("opens", "secret"):
            if key in data and kind != owner:
                raise ValidationError(f"belongs on a node of kind {owner!r}", key)
        if kind == "path" and data.keys() - {"at", "kind", "name", "links", "note"}:
            raise ValidationError('a path holds nothing; give this node a "kind"')
        if "arrive" in data and "to" not in data:
            raise ValidationError('needs a "to" beside it', "arrive")
        if "arrive" in data:
            check_id("node", place(data["to"], data["arrive"]), "arrive")

    def build(self, data: dict[str, Any]) -> Node:
        doorway: dict[str, Any] = {"repeats": "to" in data}
        return Node(**doorway | DEFAULTS.get(data["kind"], {}) | data)


class WanderersSchema(Record):
    builds = Wanderers
    rate = percent(required=True)
    enemies = OneOrMany(Ref("enemy"))
    scenes = OneOrMany(Ref("scene"))
    scene_share = percent()


class MapSchema(Record):
    name = words(required=True)
    stage = Ref("stage", required=True)
    tune = Ref("tune", required=True)
    entry = Ref(_OWN_NODE, required=True)
    nodes = Table(words(), fields.Nested(NodeSchema), required=True, validate=filled())
    random = fields.Nested(WanderersSchema)
    boss = Ref("enemy")
    penalty = Whole()
    hero = fields.Nested(ReferenceHeroSchema)

    @pre_load
    def gather_nodes(self, written: Any, **_: Any) -> Any:
        nodes = written.get("nodes") if isinstance(written, dict) else None
        know(_OWN_NODE, [name for name in nodes if not is_note(name, nodes[name])] if isinstance(nodes, dict) else None)
        return written

    @validates_schema
    def check_roads(self, data: dict[str, Any], **_: Any) -> None:
        nodes: dict[str, Node] = data["nodes"]
        if not nodes[data["entry"]].passable:
            raise ValidationError("cannot bar the way, since a hero who loses there has nowhere to go back to", "entry")
        joined = connected(_linked_both_ways(nodes), data["entry"], lambda _: True)
        if cut_off := nodes.keys() - joined:
            raise ValidationError({"nodes": {node_id: ["no road leads here from the entry"] for node_id in cut_off}})

    def build(self, data: dict[str, Any]) -> Map:
        return Map(nodes=_linked_both_ways(data.pop("nodes")), **data)


def _linked_both_ways(nodes: dict[str, Node]) -> dict[str, Node]:
    links: dict[str, set[str]] = {node_id: set(node.links) for node_id, node in nodes.items()}
    for node_id, node in nodes.items():
        for link in node.links:
            links[link].add(node_id)
    return {node_id: replace(node, links=tuple(sorted(links[node_id] - {node_id}))) for node_id, node in nodes.items()}
