"""Puts actors on the stage, moves them and takes them off."""

from hashlib import blake2b

from msgspec import json

from webapp.game.combat.attacks import Attack
from webapp.game.events import Covered, CurtainRose, Exited, Gestured, MusicChanged, Placed, Sounded
from webapp.game.items.loadouts import worn_here
from webapp.game.state import Actor, CurtainMark, Stage
from webapp.game.story.conditions import holds
from webapp.game.story.script import Act, Curtain, Exit, Fade, Pose, ShowPicture
from webapp.game.story.speech import HERO
from webapp.game.turn import Turn
from webapp.game.views.stage import FOE_X, HERO_X, actor_view, stage_view

_CENTRE = 50


def set_stage(turn: Turn) -> Stage:
    """The stage in use, or else this place's own with the hero on it."""
    if turn.state.stage is None:
        actors = {HERO: Actor(HERO_X, "right")}
        turn.state.stage = Stage(turn.node.stage or turn.map.stage, turn.map.tune, actors)
    return turn.state.stage


def show_stage(turn: Turn) -> None:
    turn.emit(CurtainRose(stage=stage_view(turn, set_stage(turn))))


def raise_curtain(turn: Turn, curtain: Curtain, raised: CurtainMark | None = None) -> None:
    before = set_stage(turn)
    tune = before.tune if curtain.tune is None else curtain.tune
    stage = turn.state.stage = Stage(curtain.stage or before.art, tune, curtain=raised, fade=before.fade)
    cast = [entry for entry in curtain.cast if holds(turn, entry.when)]
    for present in (entry for entry in cast if entry.wing is None):
        _adjust(stage, present)
    show_stage(turn)
    for arriving in (entry for entry in cast if entry.wing):
        pose(turn, arriving)


def fingerprint(curtain: Curtain) -> str:
    return blake2b(json.encode((curtain.stage, curtain.tune, curtain.cast), order="sorted"), digest_size=4).hexdigest()


def _adjust(stage: Stage, step: Pose) -> Actor:
    actor = stage.actors.get(step.actor)
    if actor is None:
        x = step.x if step.x is not None else HERO_X if step.actor == HERO else FOE_X
        actor = stage.actors[step.actor] = Actor(x, "right" if x < _CENTRE else "left")
    elif step.x is not None and step.x != actor.x:
        actor.x, actor.facing = step.x, "right" if step.x > actor.x else "left"
    actor.facing = step.facing or actor.facing
    actor.face = step.face or actor.face
    actor.depth = actor.depth if step.depth is None else step.depth
    actor.holds |= step.holds
    return actor


def pose(turn: Turn, step: Pose) -> None:
    actor = actor_view(turn, step.actor, _adjust(set_stage(turn), step))
    if actor:
        turn.emit(Placed(id=step.actor, actor=actor, wing=step.wing, gait=step.gait, together=step.together))


def leave(turn: Turn, step: Exit) -> None:
    if set_stage(turn).actors.pop(step.actor, None):
        turn.emit(Exited(id=step.actor, wing=step.wing, gait=step.gait, together=step.together))


def act(turn: Turn, step: Act) -> None:
    if actor := set_stage(turn).actors.get(step.actor):
        actor.fallen = step.gesture == "fall"
        turn.emit(Gestured(id=step.actor, gesture=step.gesture, together=step.together))


def change_music(turn: Turn, tune: str) -> None:
    set_stage(turn).tune = tune
    turn.emit(MusicChanged(tune=tune))


def cover(turn: Turn, step: Fade | ShowPicture, opens_section: bool) -> None:
    """Fades, or shows a picture. A section that opens so is covered from the start, and its stage is not glimpsed."""
    stage = set_stage(turn)
    if isinstance(step, Fade):
        stage.fade = step.colour
    else:
        stage.picture = step.picture
    hides = step.colour if isinstance(step, Fade) else step.picture
    if hides and opens_section and turn.events and isinstance(turn.events[-1], CurtainRose):
        turn.events[-1] = CurtainRose(stage=stage_view(turn, stage))
    else:
        turn.emit(Covered(fade=stage.fade, picture=stage.picture))


def uncovered_stage(turn: Turn) -> Stage:
    """The stage in use, with any fade or picture taken off it."""
    stage = set_stage(turn)
    stage.fade = stage.picture = None
    return stage


def show_attack(turn: Turn, attack: Attack) -> None:
    """Shows the hero trying an attack on something that is not an enemy."""
    item = turn.content.items.get(worn_here(turn).get(attack, ""))
    turn.emit(Sounded(sound=turn.content.sound_of(item, attack)))
    act(turn, Act(HERO, attack))
