"""Snacks: items that help in one fight."""

from webapp.game.items.rewards import take
from webapp.game.state import Fight, Hero
from webapp.game.turn import Situation


def for_fight(now: Situation) -> str | None:
    """The snack to eat in a fight that begins here. A random fight on the way to another does not waste it."""
    return None if now.node.has_random_encounters else now.state.hero.worn.get("snack")


def finish(hero: Hero, fight: Fight) -> None:
    """Uses up the fight's snack if the hero won. Otherwise it is kept for the next try."""
    if fight.snack and fight.ending == "won":
        take(hero, fight.snack)
