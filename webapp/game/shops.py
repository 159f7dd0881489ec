"""Buying and selling."""

from webapp.game.conditions import holds
from webapp.game.events import Sounded
from webapp.game.items import Shop
from webapp.game.rewards import give, take
from webapp.game.state import Shopping
from webapp.game.turn import Situation, Turn, require


def stock(now: Situation, shop: Shop) -> dict[str, int]:
    """Today's wares, with their prices."""
    wares = (ware.item for ware in shop.stock if holds(now, ware.when))
    return {item: price for item in wares if (price := now.content.items[item].price) is not None}


def offers(now: Situation, shop: Shop) -> dict[str, int]:
    """What the shop would pay. It takes nothing that is worn, and nothing without a price."""
    hero, items = now.state.hero, now.content.items
    spare = (item for item in hero.items if shop.buys and item in items and item not in hero.worn.values())
    resale = now.content.game.tuning.resale
    return {item: price * resale // 100 for item in spare if (price := items[item].price) is not None}


def buy(turn: Turn, item: str) -> None:
    hero = turn.state.hero
    prices = stock(turn, turn.content.shops[turn.during(Shopping).shop])
    require(item in prices and item not in hero.items, "not-for-sale")
    require(hero.coins >= prices[item], "too-dear")
    hero.coins -= prices[item]
    give(hero, [item])
    turn.emit(Sounded(sound="buy"))


def sell(turn: Turn, item: str) -> None:
    prices = offers(turn, turn.content.shops[turn.during(Shopping).shop])
    require(item in prices, "not-for-sale")
    turn.state.hero.coins += prices[item]
    take(turn.state.hero, item)
    turn.emit(Sounded(sound="coin"))
