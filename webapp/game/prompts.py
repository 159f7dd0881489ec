"""What a waiting scene offers. The rules and the view both ask here, so they cannot disagree."""

from webapp.game.conditions import holds
from webapp.game.script import Prompt, Step, Way
from webapp.game.state import Reading
from webapp.game.turn import Situation
from webapp.game.words import Direction


def step_key(reading: Reading, step: Step) -> str:
    return f"{reading.scene}#{step.mark}"


def choice_key(reading: Reading, choice: Way) -> str:
    return f"{reading.scene}>{choice.to}"


def awaited(now: Situation, reading: Reading) -> Step:
    return now.content.scenes[reading.scene].steps[reading.index]


def open_arrows(now: Situation, prompt: Prompt) -> tuple[Direction, ...]:
    return tuple(direction for direction, way in prompt.arrows.items() if holds(now, way.when))


def open_choices(now: Situation, reading: Reading, prompt: Prompt) -> list[Way]:
    unspent = (way for way in prompt.choices if not way.once or choice_key(reading, way) not in now.state.reached)
    return [way for way in unspent if holds(now, way.when)]
