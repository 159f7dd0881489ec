"""The Scenes tab: a picture of each scene's branches."""

from flask import Blueprint, Response, abort

from webapp.catalog.schemas.fields import unknown
from webapp.studio.scene_graph import SceneGraph, scene_graph_of
from webapp.web.studio.tab import Studio, StudioTab, answer, threaded


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    def names() -> Response:
        return answer(sorted(studio.catalog.content.scenes))

    @routes.get("/<name>")
    @threaded
    def scene(name: str) -> Response:
        scenes = studio.catalog.content.scenes
        return answer(scene_graph_of(scenes.get(name) or abort(404, unknown("scene", name, scenes))))


TAB = StudioTab("scenes", "Scenes", "book", add_routes, (SceneGraph,))
