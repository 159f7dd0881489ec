"""Gains and losses, and the overlays that announce them."""

from collections.abc import Mapping

from webapp.game.events import Sounded
from webapp.game.state import Hero, LevelUp, Loot, Overlay, WildsRun
from webapp.game.story.script import Actions
from webapp.game.turn import Situation, Turn
from webapp.game.wilds import stops

HIGHEST_COUNT = 1_000_000_000  # a save file with a larger number is refused


def has_room(now: Situation, item: str) -> bool:
    """Whether the bag can take one more of an item."""
    return now.state.hero.count(item) < now.content.items[item].most


def give(now: Situation, items: Mapping[str, int], coins: int = 0) -> Loot:
    """Adds the coins, and as many of each item as the bag holds. Returns what was gained."""
    hero, gained = now.state.hero, {}
    for item, count in items.items():
        if (added := min(count, now.content.items[item].most - hero.count(item))) > 0:
            hero.set_count(item, hero.count(item) + added)
            gained[item] = added
    now.state.purse.coins += coins
    return Loot(tuple(gained), coins, {item: added for item, added in gained.items() if added > 1})


def take(hero: Hero, item: str, count: int = 1) -> None:
    hero.set_count(item, hero.count(item) - count)


def eat(hero: Hero, snack: str) -> None:
    """Uses up one piece. The next is left unpacked, so that no fight eats it unasked."""
    take(hero, snack)
    hero.worn = {slot: item for slot, item in hero.worn.items() if item != snack}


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
    state.flags = state.flags.union(actions.set).difference(actions.clear)
    if actions.draw and state.flags.isdisjoint(actions.draw):
        state.flags |= {state.dice.one_of(actions.draw)}
    state.counters |= actions.set_count
    for counter, change in actions.count.items():
        state.counters[counter] = min(max(state.counters.get(counter, 0) + change, 0), HIGHEST_COUNT)
    for item, count in actions.take.items():
        take(hero, item, count)
    if actions.coins < 0 and charge(state.purse, -actions.coins):
        turn.emit(Sounded(sound="coin"))

    loot = give(turn, actions.give, max(actions.coins, 0))
    overlays: list[Overlay] = [loot] if loot.items or loot.coins else []
    if state.run:
        state.run.xp += actions.xp
        return overlays + stops.carry_out(turn, state.run, actions)
    return overlays + gain_xp(turn, actions.xp)
