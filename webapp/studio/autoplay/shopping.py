"""What the bot wears and buys."""

from collections.abc import Container, Iterable

from webapp.game.commands import Brew, Buy
from webapp.game.items import kettle, shops
from webapp.game.items.definitions import Item
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.vocabulary import Slot

Costume = tuple[str, ...]  # items that a lock or a puzzle asks to be worn


def _score(item: Item) -> float:
    """Scores an item by rule of thumb. An element loses a tie, since some enemy is always immune to it."""
    effects = sum(1 if effect.attack else 2 for effect in item.effects if effect.kind.helps_win)
    return 1 + 4 * (item.power + sum(item.mitigation.values())) + effects - (0.5 if item.element else 0)


def gain(now: Situation, item_id: str) -> float:
    """How much better the item is than the best that the hero could wear in its slot."""
    item = now.content.items[item_id]
    if item.slot is None or item.level > now.level:
        return 0
    held = outfit(now).get(item.slot)
    return _score(item) - (_score(now.content.items[held]) if held else 1)


def _wearable(now: Situation) -> dict[str, Item]:
    items, level = now.content.items, now.level
    return {item_id: items[item_id] for item_id in now.state.hero.items if items[item_id].level <= level}


def outfit(now: Situation, costume: Costume = ()) -> dict[Slot, str]:
    """The costume, and the best item for each slot that it leaves. The older of two equals stays."""
    ranked = sorted(_wearable(now).items(), key=lambda each: (each[0] in costume, _score(each[1])), reverse=True)
    return {item.slot: item_id for item_id, item in reversed(ranked) if item.slot}


def costumes(now: Situation, conditions: Iterable[Condition]) -> list[Costume]:
    """What the hero could put on to meet each of these conditions."""
    wearable, found = _wearable(now), []
    for condition in conditions:
        magic = [item_id for item_id, item in wearable.items() if item.element and item.element == condition.element]
        costume = (*condition.wearing, *magic[:1])
        if costume and wearable.keys() >= set(costume):
            found.append(costume)
    return list(dict.fromkeys(found))


def order(now: Situation, shop_id: str, item: str) -> Buy | Brew:
    mix = next((recipe.mix for recipe in now.content.shops[shop_id].recipes if recipe.item == item), None)
    return Brew(mix) if mix else Buy(item)


def purchase(now: Situation, shop_id: str, needed: Container[str] = ()) -> str | None:
    """Something needed, or else the greatest improvement that the hero can afford."""
    hero, stock = now.state.hero, shops.stock(now, now.content.shops[shop_id])
    within_means = [item for item, price in stock.items() if price <= hero.coins]
    within_means += (each.item for each in now.content.shops[shop_id].recipes if kettle.can_mix(hero, each.mix))
    affordable = [item for item in within_means if item not in hero.items]
    best = max(affordable, key=lambda item: (item in needed, gain(now, item)), default=None)
    return best if best and (best in needed or gain(now, best) > 0) else None
