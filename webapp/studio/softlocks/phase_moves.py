"""The moves of the scenes that a fight is broken off for. They model `game/story/interludes.py`."""

from collections.abc import Callable

from webapp.game.combat.enemies import Enemy
from webapp.game.story.script import ALWAYS
from webapp.studio.softlocks.facts import States
from webapp.studio.softlocks.script_logic import ask, evaluate
from webapp.studio.softlocks.story_graph import MoveOrigin, Point, StoryGraph

PlayScene = Callable[[str, Point], Point]  # given a scene and the point after it, returns its start


def interludes(story: StoryGraph, point: Point, written: MoveOrigin, enemy: Enemy, play: PlayScene) -> list[Point]:
    """Adds each phase's scene. Returns the points at which rounds are fought, ending with the one after them all."""
    fighting = []
    for phase, stance in enumerate(enemy.stances):
        if not stance.scene:
            continue
        if stance.at or stance.lead or stance.round:
            fighting.append(point)
        origin, after = written.within("phases", phase - 1), story.fresh()
        due = ask(story, stance.when or ALWAYS, origin)
        story.move(point, origin, due.yes, to=play(stance.scene, after))
        story.move(point, origin, due.no, to=after)
        missing = origin.called(f"fight on without seeing {stance.scene!r}")
        point = story.move(point, missing, due.yes & _may_be_missed(story, enemy, phase), to=after)
    return [*fighting, point]


def _may_be_missed(story: StoryGraph, enemy: Enemy, phase: int) -> States:
    """The states in which the enemy can fall, or reach a later phase, before this one is due."""
    stance = enemy.stances[phase]
    if stance.hard or stance.lead or stance.round:
        return story.facts.always
    overtaking = (later for later in enemy.stances[phase + 1 :] if stance.at and not 0 < later.at <= stance.at)
    return story.facts.any(evaluate(story, later.when or ALWAYS).yes for later in overtaking)
