"""The Gallery tab: everything that can be seen or heard."""

from flask import Blueprint, Response
from msgspec import Struct
from msgspec.structs import replace

from webapp.game.story.speech import HERO, Voice
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look
from webapp.game.views.types import Look
from webapp.game.vocabulary import Slot
from webapp.studio.jumping.start import JumpStart, state_after
from webapp.web.studio.tab import Studio, StudioTab, answer, threaded


class CastMember(Struct):
    kind: str  # of its id
    id: str
    name: str
    looks: list[Look]  # one for each phase; a narrator has none
    voice: Voice | None


class GalleryContents(Struct):
    cast: list[CastMember]
    stage: str  # that the cast stand on
    stages: list[str]
    gear: dict[str, Slot | None]
    tunes: list[str]
    sounds: list[str]


def _cast(studio: Studio) -> list[CastMember]:
    content = studio.catalog.content
    hero, starter = content.game.hero, Situation(content, state_after(content, JumpStart(story=False)))
    cast = [CastMember("actor", HERO, hero.name, [hero_look(starter)], hero.voice)]
    for name, enemy in content.enemies.items():
        looks = [replace(enemy.look_in(phase), size=enemy.look.size) for phase in range(len(enemy.stances))]
        cast.append(CastMember("enemy", name, enemy.name, looks, enemy.voice))
    for name, each in content.characters.items():
        cast.append(CastMember("character", name, each.name or name, [each.look] if each.look else [], each.voice))
    worn = {look.art for member in cast for look in member.looks}
    worn.update(*(pictures.values() for pictures in studio.catalog.mood_pictures.values()))
    return cast + [CastMember("puppet", art, art, [Look(art)], None) for art in studio.ids("puppet") if art not in worn]


def add_routes(routes: Blueprint, studio: Studio) -> None:
    @routes.get("")
    @threaded
    def contents() -> Response:
        content = studio.catalog.content
        slots = {item.art: item.slot for item in content.items.values()}
        gear = {art: slots.get(art) for art in studio.ids("gear")}
        stage, ids = content.maps[content.game.world].stage, studio.ids
        return answer(GalleryContents(_cast(studio), stage, ids("stage"), gear, ids("tune"), ids("sound")))


TAB = StudioTab("gallery", "Gallery", "hat", add_routes, (GalleryContents,))
