"""Brings the stage up to date with an edited scene, without replaying it."""

from typing import NamedTuple

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import CurtainMark, Stage
from webapp.game.story import staging
from webapp.game.story.conditions import holds
from webapp.game.story.script import Curtain, Music, Pose, ShowPicture, Step
from webapp.game.turn import Turn


def restage(turn: Turn) -> None:
    if stage := turn.state.stage:
        if stage.curtain:
            _follow_curtain(turn, stage, stage.curtain)
        _drop_missing_art(turn, stage)
    if (fight := turn.state.fight) and fight.story and fight.story.stage_behind:
        _drop_missing_art(turn, fight.story.stage_behind)


def _follow_curtain(turn: Turn, stage: Stage, raised: CurtainMark) -> None:
    scene = turn.content.scenes.get(raised.scene)
    steps = scene.steps if scene else ()
    curtains = {index: step for index, step in enumerate(steps) if isinstance(step, Curtain)}
    if not curtains or any(staging.fingerprint(curtain) == raised.mark for curtain in curtains.values()):
        return
    raised.index = min(curtains, key=lambda index: abs(index - raised.index))
    curtain = curtains[raised.index]
    raised.mark = staging.fingerprint(curtain)
    stage.art, stage.tune = curtain.stage or stage.art, stage.tune if curtain.tune is None else curtain.tune
    walk_ons = {step.actor for step in steps if isinstance(step, Pose)}
    stage.actors = {name: actor for name, actor in stage.actors.items() if name in walk_ons}
    for entry in curtain.cast:
        if holds(turn, entry.when):
            staging.pose(turn, entry)


class _Named(NamedTuple):
    stages: set[str | None]
    tunes: set[str | None]
    props: set[str | None]
    pictures: set[str | None]


@cached_per_content
def _named_in_scenes(content: Content) -> _Named:
    steps: list[Step] = [step for scene in content.scenes.values() for step in scene.steps]
    curtains = [step for step in steps if isinstance(step, Curtain)]
    poses = [*(step for step in steps if isinstance(step, Pose)), *(p for curtain in curtains for p in curtain.cast)]
    props = {art for pose in poses for art in pose.holds.values()}
    tunes = {step.tune for step in steps if isinstance(step, Curtain | Music)}
    pictures = {step.picture for step in steps if isinstance(step, ShowPicture)}
    stances = [stance for enemy in content.enemies.values() for stance in enemy.stances]
    stages = {*(curtain.stage for curtain in curtains), *(stance.stage for stance in stances)}
    return _Named(stages, tunes | {stance.tune for stance in stances}, props, pictures)


def _drop_missing_art(turn: Turn, stage: Stage) -> None:
    """Replaces art that no scene or phase names any more. It may be deleted, and the browser would wait for it."""
    named = _named_in_scenes(turn.content)
    if stage.art not in named.stages:
        stage.art = turn.node.stage or turn.map.stage
    if stage.tune not in named.tunes:
        stage.tune = turn.map.tune
    if stage.picture not in named.pictures:
        stage.picture = None
    for actor in stage.actors.values():
        actor.holds = {grip: art for grip, art in actor.holds.items() if art in named.props}
