"""Choosing a perk. What is owed follows from the level, so a save that is already past one still gets its choice."""

from webapp.game.events import Sounded
from webapp.game.state import LevelUp
from webapp.game.turn import Situation, Turn, require


def owed_level(now: Situation) -> int | None:
    """The lowest level whose perk the hero can choose now: on the map, or on a Level Up card."""
    match now.state.activity:
        case None if not now.state.run:
            reached = now.level
        case LevelUp(level):
            reached = min(level, now.level)
        case _:
            return None
    taken = set(now.state.hero.perks)
    levels = enumerate(now.content.game.levels[:reached], 1)
    return next((number for number, level in levels if level.perks and taken.isdisjoint(level.perks)), None)


def on_offer(now: Situation) -> tuple[str, ...]:
    level = owed_level(now)
    return now.content.game.level(level).perks if level else ()


def take(turn: Turn, perk: str) -> None:
    """Takes a perk, and goes past the Level Up card once it has no more to offer."""
    require(perk in on_offer(turn), "not-now")
    turn.state.hero.perks.append(perk)
    if turn.state.stack and not on_offer(turn):
        turn.state.stack.pop()
    turn.emit(Sounded(sound="equip"))
