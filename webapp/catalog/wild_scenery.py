"""The scenery of generated maps, served as if it were a file."""

from msgspec import json

from webapp.catalog.loading.assets import Asset
from webapp.game.content import Content
from webapp.game.wilds.generation import read_plan
from webapp.game.wilds.road_layout import road_layout_of
from webapp.game.wilds.scenery import scenery_of


def wild_scenery(content: Content, path: str) -> Asset | None:
    name = path.removeprefix("scenery/").removesuffix(".json")
    if not content.wilds or not (plan := read_plan(content.wilds, name)):
        return None
    trails = road_layout_of(plan.key)
    layout = {"scenery": scenery_of(content.wilds, plan), "spots": trails.spots, "roads": trails.roads}
    return Asset(json.encode(layout))
