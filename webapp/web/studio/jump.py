"""The Jump tab: its choices, a preview of the chosen start, and a scratch save that plays it."""

from flask import Blueprint, Response, abort
from msgspec import Struct

from webapp.game.content import Content
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look
from webapp.game.views.types import Look
from webapp.game.vocabulary import Slot
from webapp.studio.jump_start import JumpError, JumpStart, complete, require_known, state_after
from webapp.web.auth.identity import player
from webapp.web.studio.tab import Studio, StudioTab, answer, received

Names = dict[str, str]  # by id


class MapChoice(Struct):
    name: str
    nodes: Names


class ItemChoice(Struct):
    name: str
    slot: Slot | None


class Choices(Struct):
    maps: dict[str, MapChoice]
    scenes: list[str]
    enemies: Names
    items: dict[str, ItemChoice]
    flags: list[str]
    levels: int


class JumpPreview(Struct):
    jump: JumpStart  # with nothing left out
    stage: str
    hero: Look
    foe: Look | None


def checked_jump(studio: Studio, jump: JumpStart) -> JumpStart:
    """Fills in what the jump leaves out, or refuses the request."""
    try:
        require_known("flag", jump.flags, studio.ids("flag"))
        return complete(studio.catalog.content, jump)
    except JumpError as error:
        abort(400, str(error))


def _preview(content: Content, jump: JumpStart) -> JumpPreview:
    now = Situation(content, state_after(content, jump))
    stage = now.state.stage.art if now.state.stage else now.node.stage or now.map.stage
    return JumpPreview(jump, stage, hero_look(now), content.enemies[jump.fight].look if jump.fight else None)


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    def choices() -> Response:
        content = studio.catalog.content
        return answer(
            Choices(
                maps={
                    name: MapChoice(area.name, {node_id: node.name for node_id, node in area.nodes.items()})
                    for name, area in content.maps.items()
                },
                scenes=sorted(content.scenes),
                enemies={name: enemy.name for name, enemy in content.enemies.items()},
                items={name: ItemChoice(item.name, item.slot) for name, item in content.items.items()},
                flags=studio.ids("flag"),
                levels=len(content.game.levels),
            )
        )

    @routes.post("/landing")
    def preview() -> Response:
        return answer(_preview(studio.catalog.content, checked_jump(studio, received(JumpStart))))

    @routes.post("")
    def start() -> Response:
        state = state_after(studio.catalog.content, checked_jump(studio, received(JumpStart)))
        return answer({"url": f"/play/{studio.service.links.make('scratch', state, player()).id}"})


TAB = StudioTab("jump", "Jump", "boot", add_routes, (Choices, JumpPreview))
