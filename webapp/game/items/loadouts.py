"""Turns the hero of a save into a fighter, with their improvements, infusions, perks and snack."""

from webapp.game.combat.fighters import hero_fighter
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.items.definitions import Upgrades
from webapp.game.state import Fight, Hero
from webapp.game.turn import Situation
from webapp.game.vocabulary import Slot
from webapp.game.wilds.run_hero import run_fighter, worn_in


def upgrades_of(hero: Hero) -> Upgrades:
    return Upgrades(tuple(hero.improved.items()), tuple(hero.infused.items()), tuple(hero.perks))


def gear_of(hero: Hero) -> tuple[str, ...]:
    """What the hero wears, without the snack, which counts only once it is eaten."""
    return tuple(item for slot, item in hero.worn.items() if slot != "snack")


def worn_here(now: Situation) -> dict[Slot, str]:
    """What the hero is seen to wear, which in the Wilds is the run's kit."""
    return worn_in(now.content, now.state.run) if now.state.run else now.state.hero.worn


def snack_for_fight(now: Situation) -> str | None:
    """The snack to eat in a fight that begins here. A random fight on the way to another does not waste it."""
    return None if now.state.run or now.node.has_random_encounters else now.state.hero.worn.get("snack")


def fighter_at(now: Situation, level: int, snack: str | None = None) -> Fighter:
    if now.state.run:
        return run_fighter(now.content, now.state.run)
    hero = now.state.hero
    return hero_fighter(now.content, level, (*gear_of(hero), *filter(None, [snack])), upgrades_of(hero))


def fighter_in(now: Situation, fight: Fight) -> Fighter:
    return fighter_at(now, fight.level, fight.snack)
