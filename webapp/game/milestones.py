"""The story as a row of steps: each goal, and then the ending."""

from hashlib import sha256

from msgspec import Struct, json

from webapp.game.conditions import holds
from webapp.game.content import Game, Goal
from webapp.game.turn import Situation

END = "end"


class Milestone(Struct, frozen=True):
    key: str  # taken of what meets it, so that a goal may be reworded or moved
    text: str


def milestones_of(game: Game) -> list[Milestone]:
    keys = (sha256(json.encode(goal.until, order="sorted")).hexdigest()[:16] for goal in game.goals)
    return [*(Milestone(key, goal.text) for key, goal in zip(keys, game.goals, strict=True)), Milestone(END, "")]


def _is_met(now: Situation, goal: Goal) -> bool:
    return goal.until is not None and holds(now, goal.until)


def goals_met(now: Situation) -> list[bool]:
    """Whether each goal is met, and then the ending."""
    game = now.content.game
    return [*(_is_met(now, goal) for goal in game.goals), game.ending in now.state.flags]


def step_reached(now: Situation, least: int = 0, *, jumped: bool = False) -> int:
    """The first unmet goal from `least` on. A jump leaves unmet goals behind it, so there the furthest met counts."""
    goals = now.content.game.goals
    if now.content.game.ending in now.state.flags:
        return len(goals)
    ahead = range(least, len(goals) - 1)  # only the ending passes the last
    if jumped:
        return next((step + 1 for step in reversed(ahead) if _is_met(now, goals[step])), least)
    return next((step for step in ahead if not _is_met(now, goals[step])), max(least, len(goals) - 1))
