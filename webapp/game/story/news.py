"""Whether a scene has anything new for the player. It is read against the save as it stands, and is not played."""

from collections.abc import Iterator

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import Reading
from webapp.game.story import script
from webapp.game.story.calls import steps_of
from webapp.game.story.conditions import holds
from webapp.game.story.prompts import open_arrows, open_choices, step_key
from webapp.game.story.script import NEXT, Prompt, Step
from webapp.game.turn import Situation


def has_news(now: Situation, scene_id: str, *, done: bool) -> bool:
    """Whether a visit now could bring something for the first time, or finish a node that is not `done`."""
    return _Search(now, done).finds_news(scene_id, thorough=True, finishing=not done)


class _Search:
    """Follows every open way through a scene.

    A gift or a fight is news wherever it lies. A `once` step or a new flag is news only while the search is
    `thorough`, which on a done node ends at the first buttons: nobody should have to try every answer to clear a mark.
    """

    def __init__(self, now: Situation, done: bool) -> None:
        self._now, self._done = now, done
        self._seen: set[tuple[str, int, bool]] = set()

    def finds_news(self, scene_id: str, *, thorough: bool, finishing: bool = False) -> bool:
        now, scene = self._now, self._now.content.scenes[scene_id]
        stops, frontier = _next_stops(now.content, scene_id), [(0, thorough)]
        unclaimed = not now.state.reached.keys() >= _rewards(now.content, scene_id)
        for start, thorough in frontier:
            index = stops[start]
            if not (thorough or unclaimed) or (scene_id, index, thorough) in self._seen:
                continue
            self._seen.add((scene_id, index, thorough))
            if index == len(scene.steps):
                if finishing:
                    return True
                continue
            step = scene.steps[index]
            if not holds(now, step.when) or (step.once and step_key(scene_id, step) in now.state.reached):
                frontier.append((index + 1, thorough))
                continue
            if step.when.is_random:
                frontier.append((index + 1, thorough))
            if self._is_new(step, thorough):
                return True
            labels = list(self._ways(scene_id, step))
            thorough &= not (self._done and isinstance(step, Prompt) and bool(labels))
            onward = (scene.destination(index, label) for label in labels or [NEXT])
            frontier += ((destination, thorough) for destination in onward if destination is not None)
        return False

    def _is_new(self, step: Step, thorough: bool) -> bool:
        match step:
            case _ if _is_reward(step):
                return True
            case script.Do(actions) if thorough and not self._now.state.flags.issuperset(actions.set):
                return True
            case script.Call(called) if self.finds_news(called, thorough=thorough):
                return True
        return thorough and step.once

    def _ways(self, scene_id: str, step: Step) -> Iterator[str]:
        if isinstance(step, script.Jump):
            yield step.to
        elif isinstance(step, Prompt):
            yield from (step.arrows[direction].to for direction in open_arrows(self._now, step))
            yield from (way.to for way in open_choices(self._now, Reading(scene_id), step))
            yield from step.attacks.values() if step.attacks else ()


def _is_reward(step: Step) -> bool:
    return step.once and (isinstance(step, script.StartFight) or (isinstance(step, script.Do) and step.actions.is_gift))


@cached_per_content
def _rewards(content: Content, scene_id: str) -> set[str]:
    """The keys of the gifts and fights in a scene and in those that it calls."""
    called = (step.scene for step in steps_of(content, [scene_id]) if isinstance(step, script.Call))
    return {
        step_key(name, step) for name in (scene_id, *called) for step in content.scenes[name].steps if _is_reward(step)
    }


@cached_per_content
def _next_stops(content: Content, scene_id: str) -> list[int]:
    """For each place in a scene, the first step from there on that can be news or lead elsewhere."""
    steps = content.scenes[scene_id].steps
    stops = list(range(len(steps) + 1))
    for index, step in reversed(list(enumerate(steps))):
        if not (step.once or step.ways() or isinstance(step, script.Call | script.Do)):
            stops[index] = stops[index + 1]
    return stops
