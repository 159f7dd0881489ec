"""The relics that an event's choice can give or take, which decide whether it is offered and what its button says."""

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.state import Reading, WildsRun
from webapp.game.story.script import Actions, Do, Prompt, Way
from webapp.game.turn import Situation


def has_room(content: Content, run: WildsRun, relic: str) -> bool:
    return relic in content.relics and run.relics.count(relic) < content.relics[relic].most


def can_be_honoured(now: Situation, reading: Reading, choice: Way) -> bool:
    """False in a run if the choice can take a relic and the hero has none, or give one for which they have no room."""
    if not (run := now.state.run):
        return True
    return all(
        (run.relics or not actions.lose_relic) and (not actions.relic or has_room(now.content, run, actions.relic))
        for actions in _outcomes(now.content, reading.scene, reading.index, choice.to)
    )


def choice_label(now: Situation, reading: Reading, choice: Way) -> str:
    """The choice's text and, in a run, a line on what each relic that it can give does."""
    outcomes = _outcomes(now.content, reading.scene, reading.index, choice.to) if now.state.run else ()
    relics = dict.fromkeys(actions.relic for actions in outcomes if actions.relic)
    return "\n".join((choice.text, *(now.content.relics[relic].about for relic in relics)))


@cached_per_content
def _outcomes(content: Content, scene_id: str, index: int, label: str) -> tuple[Actions, ...]:
    """The actions that can follow a choice in its own scene, before the player chooses again."""
    scene, outcomes = content.scenes[scene_id], []
    reached = [scene.destination(index, label)]
    for at in reached:
        if at is None or at == len(scene.steps):
            continue
        step = scene.steps[at]
        if isinstance(step, Do):
            outcomes.append(step.actions)
        if not (isinstance(step, Prompt) and step.choices):
            onward = [scene.destination(at, way.to) for _, way in step.ways()] + [at + 1] * step.can_fall_through()
            reached += [each for each in dict.fromkeys(onward) if each not in reached]
    return tuple(outcomes)
