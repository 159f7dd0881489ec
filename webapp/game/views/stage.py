"""The view of a stage and its actors."""

from msgspec.structs import replace

from webapp.game.state import Actor, Stage
from webapp.game.story.speech import HERO, Line
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look
from webapp.game.views.types import ActorView, Look, StageView

HERO_X, FOE_X = 25, 75


def look_of(now: Situation, actor_id: str) -> Look | None:
    if actor_id == HERO:
        return hero_look(now)
    character = now.content.actor(actor_id)
    return character.look if character else None


def actor_view(now: Situation, actor_id: str, actor: Actor, mood: str | None = None) -> ActorView | None:
    if (look := look_of(now, actor_id)) is None:
        return None
    gear = {grip: art for grip, art in (look.gear | actor.holds).items() if art}
    return ActorView(
        look=replace(look, gear=gear),
        x=actor.x,
        facing=actor.facing,
        face=mood or actor.face,
        depth=actor.depth,
        fallen=actor.fallen,
    )


def stage_view(now: Situation, stage: Stage, line: Line | None = None) -> StageView:
    """Builds the stage's view, with the line's mood on its speaker."""
    moods = {line.speaker: line.mood} if line else {}
    actors = {name: actor_view(now, name, actor, moods.get(name)) for name, actor in stage.actors.items()}
    cast = {name: actor for name, actor in actors.items() if actor}
    return StageView(art=stage.art, tune=stage.tune, actors=cast, fade=stage.fade, picture=stage.picture)
