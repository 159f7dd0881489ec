"""The Jump tab: what can be chosen, what a choice comes to, and the scratch save that plays it."""

from flask import Blueprint, Response, abort
from msgspec import Struct

from webapp.game.content import Content
from webapp.game.showing.hero import hero_look
from webapp.game.turn import Situation
from webapp.game.views import Look
from webapp.game.words import Slot
from webapp.studio.jump import Jump, JumpError, complete, require_known, state_after
from webapp.web.identity import player
from webapp.web.studio.tab import Studio, Tab, answer, received

Names = dict[str, str]  # by id


class Area(Struct):
    name: str
    nodes: Names


class Kit(Struct):
    name: str
    slot: Slot | None


class Choices(Struct):
    maps: dict[str, Area]
    scenes: list[str]
    enemies: Names
    items: dict[str, Kit]
    flags: list[str]
    levels: int


class Landing(Struct):
    jump: Jump  # with nothing left out
    stage: str
    hero: Look
    foe: Look | None


def sound_jump(studio: Studio, jump: Jump) -> Jump:
    """The jump made complete, or else the request is refused."""
    try:
        require_known("flag", jump.flags, studio.ids("flag"))
        return complete(studio.catalog.content, jump)
    except JumpError as error:
        abort(400, str(error))


def _landing(content: Content, jump: Jump) -> Landing:
    now = Situation(content, state_after(content, jump))
    stage = now.state.stage.art if now.state.stage else now.node.stage or now.map.stage
    return Landing(jump, stage, hero_look(now), content.enemies[jump.fight].look if jump.fight else None)


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    def choices() -> Response:
        content = studio.catalog.content
        return answer(
            Choices(
                maps={
                    name: Area(area.name, {node_id: node.name for node_id, node in area.nodes.items()})
                    for name, area in content.maps.items()
                },
                scenes=sorted(content.scenes),
                enemies={name: enemy.name for name, enemy in content.enemies.items()},
                items={name: Kit(item.name, item.slot) for name, item in content.items.items()},
                flags=studio.ids("flag"),
                levels=len(content.game.levels),
            )
        )

    @routes.post("/landing")
    def landing() -> Response:
        return answer(_landing(studio.catalog.content, sound_jump(studio, received(Jump))))

    @routes.post("")
    def start() -> Response:
        state = state_after(studio.catalog.content, sound_jump(studio, received(Jump)))
        return answer({"url": f"/play/{studio.table.links.make('scratch', state, player()).id}"})


TAB = Tab("jump", "Jump", "boot", add_routes, (Choices, Landing))
