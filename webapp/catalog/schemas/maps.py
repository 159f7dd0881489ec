"""maps/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, pre_load, validate, validates_schema
from msgspec.structs import replace

from webapp.catalog.loading.id_index import OWN_NODE
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    Many,
    Number,
    OneOrMany,
    Record,
    WholeNumber,
    check_id,
    colour,
    filled,
    is_note,
    know,
    percent,
    words,
)
from webapp.catalog.schemas.script import actions, condition
from webapp.game.items.definitions import Upgrades
from webapp.game.vocabulary import NodeKind
from webapp.game.world.maps import Lock, Map, Node, RandomEncounters, ReferenceHero, connected, place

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
    level = doc(WholeNumber(1, 999, required=True), "The level that a player is expected to have here.")
    gear = doc(Many(IdReference("item"), required=True), "The items that a player is expected to wear or carry here.")
    improved = doc(Dictionary(IdReference("item"), WholeNumber(1, 99)), "The power that a smith has added to each.")
    infused = doc(Dictionary(IdReference("item"), IdReference("element")), "The element of a sword or shield.")
    perks = doc(Many(IdReference("perk")), "The perks that a player is expected to have chosen.")
    flags = doc(Many(IdReference("flag")), "The flags that a player is expected to have set, for enemies' phases.")

    @validates_schema
    def check_worn(self, data: dict[str, Any], **_: Any) -> None:
        for key in "improved", "infused":
            if stray := next((item for item in data.get(key, ()) if item not in data["gear"]), None):
                raise ValidationError(f'{stray!r} is not in this hero\'s "gear"', key)

    def build(self, data: dict[str, Any]) -> ReferenceHero:
        improved, infused = (tuple(data.get(key, {}).items()) for key in ("improved", "infused"))
        upgrades = Upgrades(improved, infused, data.get("perks", ()))
        return ReferenceHero(data["level"], data["gear"], upgrades, data.get("flags", ()))


class LockSchema(Record):
    builds = Lock
    until = doc(condition(required=True), "The lock opens while this holds.")
    says = doc(words(required=True), "The hero's excuse.")
    sound = doc(IdReference("sound"), "Heard when a tune opens it.")


class NodeSchema(Record):
    at = doc(
        Many(Number(-100_000, 100_000), required=True, validate=validate.Length(equal=2, error="expected [x, y]")),
        "Its place: [x, y] from the top left.",
    )
    kind = doc(Keyword("kind", NodeKind, load_default="path"), "What it is. A path holds nothing.")
    name = doc(words(), "Shown on its ribbon.")
    links = doc(OneOrMany(IdReference(OWN_NODE)), "Nodes joined to it by a road. A link works both ways.")
    sound = doc(IdReference("sound"), "A note that plays on landing here, and counts towards a walked tune.")
    colour = doc(colour(), "Of the note that rises from it.")
    passable = doc(Flag(), "Whether the hero can walk past before it is done. Encounters default to false.")
    auto = doc(Flag(), "Whether it starts on arrival. Encounters default to true.")
    repeats = doc(Flag(), "Whether it can be entered again. Events, places and ways out default to true.")
    lock = doc(fields.Nested(LockSchema), "Keeps the hero out until a condition holds.")
    opens = doc(condition(), "For a secret: it shows once this has held.")
    when = doc(condition(data_key="if"), "It and its roads are on the map only while this holds.")
    to = doc(IdReference("map"), "The map that it leads to.")
    arrive = doc(words(), "The node of that map to come out at.")
    scene = doc(IdReference("scene"), "Played on entering.")
    fights = doc(OneOrMany(IdReference("enemy")), "Fought in turn, after the scene.")
    mimic = doc(IdReference("enemy"), "For a treasure: the enemy that the chest really is.")
    gives = doc(actions(), "Happens once, after the scene and the fights.")
    stage = doc(IdReference("stage"), "Replaces the map's stage here.")
    hero = doc(fields.Nested(ReferenceHeroSchema), "The hero that this node's fights are balanced against.")

    @validates_schema
    def check_kind(self, data: dict[str, Any], **_: Any) -> None:
        kind = data["kind"]
        if kind in NEEDS and not any(data.get(key) for key in NEEDS[kind]):
            raise ValidationError(f"a node of kind {kind!r} needs {' or '.join(map(repr, NEEDS[kind]))}")
        for key, owner in ("mimic", "treasure"), ("opens", "secret"):
            if key in data and kind != owner:
                raise ValidationError(f"belongs on a node of kind {owner!r}", key)
        if kind == "path" and data.keys() - {"at", "kind", "name", "links", "note", "sound", "colour", "when"}:
            raise ValidationError('a path holds nothing; give this node a "kind"')
        if "colour" in data and "sound" not in data:
            raise ValidationError('needs a "sound" beside it', "colour")
        if "arrive" in data and "to" not in data:
            raise ValidationError('needs a "to" beside it', "arrive")
        if "arrive" in data:
            check_id("node", place(data["to"], data["arrive"]), "arrive")

    def build(self, data: dict[str, Any]) -> Node:
        doorway: dict[str, Any] = {"repeats": "to" in data}
        return Node(**doorway | DEFAULTS.get(data["kind"], {}) | data)


class RandomEncountersSchema(Record):
    builds = RandomEncounters
    rate = doc(percent(required=True), "The percentage of landings on a path that bring a meeting.")
    enemies = doc(OneOrMany(IdReference("enemy")), "Who may be met.")
    scenes = doc(OneOrMany(IdReference("scene")), "Scenes that may be met, once each.")
    scene_share = doc(percent(), "The percentage of meetings that are scenes.")


class MapSchema(Record):
    name = doc(words(required=True), "Shown on arrival.")
    stage = doc(IdReference("stage", required=True), "The backdrop of its scenes and fights, in art/stages.")
    tune = doc(IdReference("tune", required=True), "Its music.")
    entry = doc(IdReference(OWN_NODE, required=True), "The node at which the hero first arrives.")
    nodes = doc(Dictionary(words(), fields.Nested(NodeSchema), required=True, validate=filled()), "Its nodes, by id.")
    random = doc(fields.Nested(RandomEncountersSchema), "Chance meetings on its paths.")
    boss = doc(IdReference("enemy"), "Chance meetings grow rarer once this enemy is beaten.")
    penalty = doc(WholeNumber(), "Replaces the usual coins lost in a mandatory fight.")
    hero = doc(fields.Nested(ReferenceHeroSchema), "The hero that its fights are balanced against.")

    @pre_load
    def gather_nodes(self, written: Any, **_: Any) -> Any:
        nodes = written.get("nodes") if isinstance(written, dict) else None
        know(OWN_NODE, [name for name in nodes if not is_note(name, nodes[name])] if isinstance(nodes, dict) else None)
        return written

    @validates_schema
    def check_roads(self, data: dict[str, Any], **_: Any) -> None:
        nodes: dict[str, Node] = data["nodes"]
        if not nodes[data["entry"]].passable:
            raise ValidationError("cannot bar the way, since a hero who loses there has nowhere to go back to", "entry")
        if nodes[data["entry"]].when.parts:
            raise ValidationError('cannot have an "if", since a hero must always be able to arrive there', "entry")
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
