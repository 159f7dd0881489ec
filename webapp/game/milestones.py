"""The story as a row of steps: each goal, and then the ending."""

from hashlib import sha256

from msgspec import Struct, json

from webapp.game.conditions import holds
from webapp.game.content import Game
from webapp.game.script import Condition
from webapp.game.turn import Situation

END = "end"


class Milestone(Struct, frozen=True):
    key: str  # taken of what meets it, so that a goal may be reworded or moved
    text: str


def milestones_of(game: Game) -> list[Milestone]:
    keys = (sha256(json.encode(goal.until, order="sorted")).hexdigest()[:16] for goal in game.goals)
    return [*(Milestone(key, goal.text) for key, goal in zip(keys, game.goals, strict=True)), Milestone(END, "")]


def goals_met(now: Situation) -> list[bool]:
    """One that sets no condition is met by the ending."""
    game = now.content.game
    return [holds(now, goal.until or Condition(flags=(game.ending,))) for goal in game.goals]


def step_reached(now: Situation, least: int = 0, *, jumped: bool = False) -> int:
    """The first unmet goal from `least` on. A jump leaves unmet goals behind it, so there the furthest met counts."""
    game, met = now.content.game, goals_met(now)
    if game.ending in now.state.flags:
        return len(met)
    if jumped:
        least = max([least, *(step + 1 for step, is_met in enumerate(met[:-1]) if is_met)])
    return next((step for step in range(least, len(met)) if not met[step]), max(least, len(met) - 1))
