"""Finds a way to a step in the middle of a scene, and takes it without stopping."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from webapp.game.content import Content
from webapp.game.state import Reading
from webapp.game.story import scenes
from webapp.game.story.script import NEXT, Call, Condition, Do, Scene, StagingStep, Step
from webapp.game.turn import Turn

Wanted = Callable[[str, Step], bool]  # is given a scene's id, and one of its steps
Judge = Callable[[Condition], bool]


class Leg(NamedTuple):
    """The steps taken in one scene. The last is the one wanted, or else calls the next leg's scene."""

    scene: str
    steps: tuple[int, ...]


def path_to(
    content: Content, scene_id: str, wanted: Wanted, judge: Judge | None = None, callers: tuple[str, ...] = ()
) -> list[Leg]:
    """The shortest way from a scene's start to a wanted step, or none. Without a `judge`, any branch may be taken."""
    scene = content.scenes[scene_id]
    paths: list[tuple[int, ...]] = [] if scene_id in callers else [(0,)]
    seen = {0}
    for path in paths:
        if path[-1] == len(scene.steps):
            continue
        step = scene.steps[path[-1]]
        if judge is None or judge(step.when):
            if wanted(scene_id, step):
                return [Leg(scene_id, path)]
            if isinstance(step, Call) and (rest := path_to(content, step.scene, wanted, judge, (*callers, scene_id))):
                return [Leg(scene_id, path), *rest]
        onward = [index for index in _onward(scene, path[-1], judge) if index is not None and index not in seen]
        paths += ((*path, index) for index in onward)
        seen.update(onward)
    return []


def _onward(scene: Scene, index: int, judge: Judge | None) -> Iterator[int | None]:
    step = scene.steps[index]
    ways = [way for _, way in step.ways() if judge is None or (judge(step.when) and judge(way.when))]
    yield from (scene.destination(index, way.to) for way in ways)
    if step.can_fall_through() if judge is None else step.once or all(way.once for way in ways):
        yield index + 1


def follow(turn: Turn, path: list[Leg], *, with_actions: bool) -> Step:
    """Begins the path's scenes and sets the stage as it would. Returns its last step, which is left unperformed."""
    stack = turn.state.stack
    for leg in path:
        scenes.begin(turn, leg.scene)
        reading, height, scene = turn.during(Reading), len(stack), turn.content.scenes[leg.scene]
        for index in leg.steps[:-1]:
            if isinstance(scene.steps[index], (StagingStep, Do) if with_actions else StagingStep):
                reading.index = index
                scenes.advance(turn, reading)
                del stack[height:]  # what would have announced a gift
        reading.index, reading.sketch = leg.steps[-1], scene.sketches[leg.steps[-1]]
        scenes.jump(turn, reading, NEXT)
    return turn.content.scenes[path[-1].scene].steps[path[-1].steps[-1]]
