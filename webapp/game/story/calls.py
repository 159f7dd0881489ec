"""Follows the calls from one scene to another."""

from collections.abc import Iterable, Iterator

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.story.script import Call, Step, Travel


def with_called(content: Content, scenes: Iterable[str | None]) -> list[str]:
    """These scenes, and all that they call."""
    found = [scene for scene in scenes if scene]
    for scene in found:
        for step in content.scenes[scene].steps:
            if isinstance(step, Call) and step.scene not in found:
                found.append(step.scene)
    return found


def steps_of(content: Content, scenes: Iterable[str | None]) -> Iterator[Step]:
    """The steps of these scenes, and of all that they call."""
    return (step for scene in with_called(content, scenes) for step in content.scenes[scene].steps)


@cached_per_content
def travel_destinations(content: Content, scene: str | None = None) -> list[tuple[str, str]]:
    """Each map and node that this scene can send the hero to, or that any scene can."""
    steps = steps_of(content, [scene] if scene else content.scenes)
    return [step.place.partition("/")[::2] for step in steps if isinstance(step, Travel)]
