"""The Jump tab: its choices, a preview of the chosen start, and a scratch save that plays it."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort
from msgspec import Struct

from webapp.game.content import Content
from webapp.game.flow import settle
from webapp.game.views.hero import hero_look
from webapp.game.views.map import map_view
from webapp.game.views.types import Look
from webapp.game.vocabulary import Slot
from webapp.offloading import in_thread
from webapp.studio.jumping.start import JumpStart, arrival, complete, state_after
from webapp.studio.jumping.story_edits import JumpError, StoryEdit, StoryFacts, require_known, story_facts
from webapp.web.auth.identity import player
from webapp.web.studio.tab import Studio, StudioTab, answer, received, threaded

Names = dict[str, str]  # by id


class MapChoice(Struct):
    name: str
    nodes: Names


class ItemChoice(Struct):
    name: str
    slot: Slot | None
    most: int


class Choices(Struct):
    maps: dict[str, MapChoice]
    scenes: dict[str, list[str]]  # with their labels
    enemies: Names
    items: dict[str, ItemChoice]
    flags: list[str]
    counters: list[str]
    levels: int


class JumpPreview(Struct):
    jump: JumpStart  # with nothing left out
    stage: str
    hero: Look
    foe: Look | None
    story: StoryFacts
    goal: str


@contextmanager
def refusing_mistakes() -> Iterator[None]:
    try:
        yield
    except JumpError as error:
        abort(400, str(error))


def check_story_ids(studio: Studio, edit: StoryEdit) -> None:
    require_known("flag", edit.flags + edit.clear, studio.ids("flag"))
    require_known("counter", edit.counters, studio.ids("counter"))


def checked_jump(studio: Studio, jump: JumpStart) -> JumpStart:
    """Fills in what the jump leaves out, or refuses the request."""
    with refusing_mistakes():
        check_story_ids(studio, jump)
        return complete(studio.catalog.content, jump)


def _preview(content: Content, jump: JumpStart) -> JumpPreview:
    now = arrival(content, jump)
    story, goal = story_facts(now.state), map_view(now).goal
    settle(now)
    stage = now.state.stage.art if now.state.stage else now.node.stage or now.map.stage
    foe = content.enemies[jump.fight].look if jump.fight else None
    return JumpPreview(jump, stage, hero_look(now), foe, story, goal)


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    @threaded
    def choices() -> Response:
        content = studio.catalog.content
        return answer(
            Choices(
                maps={
                    name: MapChoice(area.name, {node_id: node.name for node_id, node in area.nodes.items()})
                    for name, area in content.maps.items()
                },
                scenes={name: content.scenes[name].labels for name in sorted(content.scenes)},
                enemies={name: enemy.name for name, enemy in content.enemies.items()},
                items={name: ItemChoice(item.name, item.slot, item.most) for name, item in content.items.items()},
                flags=studio.ids("flag"),
                counters=studio.ids("counter"),
                levels=len(content.game.levels),
            )
        )

    @routes.post("/landing")
    @threaded
    def preview() -> Response:
        return answer(_preview(studio.catalog.content, checked_jump(studio, received(JumpStart))))

    @routes.post("")
    def start() -> Response:
        jump = received(JumpStart)
        state = in_thread(lambda: state_after(studio.catalog.content, checked_jump(studio, jump)))
        return answer({"url": f"/play/{studio.service.links.make('scratch', state, player()).id}"})


TAB = StudioTab("jump", "Jump", "boot", add_routes, (Choices, JumpPreview, StoryEdit))
