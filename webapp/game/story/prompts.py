"""What a waiting scene offers. The rules and the view both ask here, so they cannot disagree."""

from webapp.game.state import Reading
from webapp.game.story.conditions import holds
from webapp.game.story.script import Prompt, Step, Way
from webapp.game.turn import Situation
from webapp.game.vocabulary import Direction
from webapp.game.wilds.event_choices import can_be_honoured


def step_key(scene_id: str, step: Step) -> str:
    return f"{scene_id}#{step.mark}"


def choice_key(reading: Reading, choice: Way) -> str:
    return f"{reading.scene}>{choice.to}>{choice.original or choice.text}"


def awaited(now: Situation, reading: Reading) -> Step:
    return now.content.scenes[reading.scene].steps[reading.index]


def open_arrows(now: Situation, prompt: Prompt) -> tuple[Direction, ...]:
    return tuple(direction for direction, way in prompt.arrows.items() if holds(now, way.when))


def _is_spent(now: Situation, reading: Reading, choice: Way) -> bool:
    return choice.once and choice_key(reading, choice) in now.state.reached


def open_choices(now: Situation, reading: Reading, prompt: Prompt) -> list[Way]:
    unspent = (way for way in prompt.choices if not _is_spent(now, reading, way))
    return [way for way in unspent if holds(now, way.when) and can_be_honoured(now, reading, way)]


def locked_choices(now: Situation, reading: Reading, prompt: Prompt) -> list[tuple[int, Way]]:
    """The choices that are shown but shut, each with the number of open ones above it."""
    offered, locked = open_choices(now, reading, prompt), []
    for index, way in enumerate(prompt.choices):
        if way.locked and not _is_spent(now, reading, way) and not holds(now, way.when):
            locked.append((sum(above in offered for above in prompt.choices[:index]), way))
    return locked


def has_buttons(now: Situation, reading: Reading, prompt: Prompt) -> bool:
    return bool(prompt.attacks or open_arrows(now, prompt) or open_choices(now, reading, prompt))


def is_due(now: Situation, reading: Reading, step: Step) -> bool:
    """Whether a step should be played. A prompt with nothing to read or press is skipped."""
    blank = isinstance(step, Prompt) and not (step.shows_something or has_buttons(now, reading, step))
    return holds(now, step.when) and not blank
