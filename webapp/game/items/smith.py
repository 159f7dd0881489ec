"""The smith: a shop that adds power to the hero's own items, and infuses them with spirits."""

from collections import Counter

from webapp.game.combat.attacks import ATTACKS, Element
from webapp.game.combat.fighters import item_power
from webapp.game.events import Sounded
from webapp.game.items.definitions import INFUSABLE, Improvement, Shop
from webapp.game.state import Shopping
from webapp.game.turn import RefusalError, Situation, Turn, require


def workable(now: Situation) -> list[str]:
    """The hero's swords, shields and sorceries."""
    items = now.content.items
    return [item for item in now.state.hero.items if item in items and items[item].slot in ATTACKS]


def next_improvement(now: Situation, shop: Shop, item_id: str) -> Improvement | None:
    """The step that this smith would take the item up next, unless it is as good as they can make it."""
    power = item_power(now.content, now.content.items[item_id], now.state.hero.improved.get(item_id, 0))
    return shop.improvements[power] if power < len(shop.improvements) else None


def _smithy(turn: Turn, item_id: str) -> Shop:
    shop = turn.content.shops[turn.during(Shopping).shop]
    require(shop.improvements, "not-now")
    require(item_id in workable(turn), "not-yours")
    return shop


def _pay(turn: Turn, price: int) -> None:
    require(turn.state.hero.coins >= price, "too-dear")
    turn.state.hero.coins -= price
    turn.emit(Sounded(sound="clang"))


def improve(turn: Turn, item_id: str) -> None:
    if (step := next_improvement(turn, _smithy(turn, item_id), item_id)) is None:
        raise RefusalError("not-for-sale")
    require(turn.level >= step.level, "too-low")
    _pay(turn, step.price)
    improved = turn.state.hero.improved
    improved[item_id] = improved.get(item_id, 0) + 1


def infuse(turn: Turn, item_id: str, element: Element) -> None:
    """Gives a sword or shield an element, in place of any that it had."""
    hero, infusion = turn.state.hero, _smithy(turn, item_id).infusion
    if infusion is None or turn.content.items[item_id].slot not in INFUSABLE or hero.infused.get(item_id) == element:
        raise RefusalError("not-for-sale")
    require(hero.spirits.get(element, 0) >= infusion.spirits, "not-yours")
    _pay(turn, infusion.price)
    hero.spirits = dict(Counter(hero.spirits) - Counter({element: infusion.spirits}))
    hero.infused[item_id] = element
