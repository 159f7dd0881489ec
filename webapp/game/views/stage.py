"""The view of a stage and its actors."""

from msgspec.structs import replace

from webapp.game.state import Actor, Fight, Stage
from webapp.game.story.speech import HERO, Line
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look
from webapp.game.views.types import ActorView, Look, StageView

HERO_X, FOE_X = 25, 75


def foe_look(now: Situation, fight: Fight) -> Look:
    enemy = now.foe_in(fight)
    look = enemy.look_in(fight.phase)
    return replace(look, gear=look.gear | hero_look(now).gear) if enemy.stances[fight.phase].mirrors else look


def foe_drawing(now: Situation, fight: Fight) -> int:
    """Which of its puppet's phases the foe is drawn in. A phase for Hard has none of its own."""
    return sum(not each.hard for each in now.foe(fight.enemy).stances[: fight.phase + 1])


def look_of(now: Situation, actor_id: str) -> Look | None:
    if actor_id == HERO:
        return hero_look(now)
    character = now.content.actor(actor_id)
    return character.look if character else None


def actor_view(now: Situation, actor_id: str, actor: Actor, mood: str | None = None) -> ActorView | None:
    fight = now.state.fight
    as_foe = fight if fight and fight.is_broken_off and fight.actor == actor_id else None
    if (look := foe_look(now, as_foe) if as_foe else look_of(now, actor_id)) is None:
        return None
    gear = {grip: art for grip, art in (look.gear | actor.holds).items() if art}
    return ActorView(
        look=replace(look, gear=gear),
        x=actor.x,
        facing=actor.facing,
        face=mood or actor.face,
        depth=actor.depth,
        phase=foe_drawing(now, as_foe) if as_foe else 1,
        fallen=actor.fallen,
    )


def stage_view(now: Situation, stage: Stage, line: Line | None = None) -> StageView:
    """Builds the stage's view, with the line's mood on its speaker."""
    moods = {line.speaker: line.mood} if line else {}
    actors = {name: actor_view(now, name, actor, moods.get(name)) for name, actor in stage.actors.items()}
    cast = {name: actor for name, actor in actors.items() if actor}
    return StageView(art=stage.art, tune=stage.tune, actors=cast, fade=stage.fade, picture=stage.picture)
