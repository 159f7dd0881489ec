"""Gains and losses, and the overlays that announce them."""

from collections.abc import Iterable

from webapp.game.events import Sounded
from webapp.game.state import Hero, LevelUp, Loot, Overlay, WildsRun
from webapp.game.story.script import Actions
from webapp.game.turn import Turn
from webapp.game.wilds import stops


def give(hero: Hero, items: Iterable[str]) -> tuple[str, ...]:
    """Adds to the bag, which holds one of each item, and returns what was new."""
    new = tuple(dict.fromkeys(item for item in items if item not in hero.items))
    hero.items += new
    return new


def take(hero: Hero, item: str) -> None:
    hero.items = [held for held in hero.items if held != item]
    hero.worn = {slot: worn for slot, worn in hero.worn.items() if worn != item}


def charge(purse: Hero | WildsRun, coins: int) -> int:
    """Takes as many of these coins as there are, and returns how many that was."""
    paid = min(coins, purse.coins)
    purse.coins -= paid
    return paid


def gain_xp(turn: Turn, xp: int) -> list[Overlay]:
    before = turn.level
    turn.state.hero.xp += xp
    return [LevelUp(level) for level in range(before + 1, turn.level + 1)]


def announce(turn: Turn, overlays: list[Overlay]) -> None:
    turn.state.stack += reversed(overlays)


def carry_out(turn: Turn, actions: Actions) -> list[Overlay]:
    state, hero = turn.state, turn.state.hero
    state.flags.update(actions.set)
    state.flags.difference_update(actions.clear)
    if actions.draw and state.flags.isdisjoint(actions.draw):
        state.flags.add(state.dice.one_of(actions.draw))
    for counter in actions.count:
        state.counters[counter] = state.counters.get(counter, 0) + 1
    for counter in actions.uncount:
        state.counters[counter] = max(state.counters.get(counter, 0) - 1, 0)
    for item in actions.take:
        take(hero, item)
    if actions.coins < 0 and charge(state.purse, -actions.coins):
        turn.emit(Sounded(sound="coin"))

    loot = Loot(give(hero, actions.give), max(actions.coins, 0))
    state.purse.coins += loot.coins
    overlays: list[Overlay] = [loot] if loot.items or loot.coins else []
    if state.run:
        state.run.xp += actions.xp
        return overlays + stops.carry_out(turn, state.run, actions)
    return overlays + gain_xp(turn, actions.xp)
