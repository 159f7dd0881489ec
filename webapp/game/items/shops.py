"""Buying, selling and buying back, one piece at a time."""

from webapp.game.events import Sounded
from webapp.game.items.definitions import Shop
from webapp.game.items.rewards import give, has_room, take
from webapp.game.state import Shopping, State
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation, Turn, require


def stock(now: Situation, shop: Shop) -> dict[str, int]:
    """Today's wares, with their prices. One that the hero sold costs no more than buying it back."""
    wares, sold = (ware.item for ware in shop.stock if holds(now, ware.when)), buy_backs(now, shop)
    prices = {item: price for item in wares if (price := now.content.items[item].price) is not None}
    return {item: min(price, sold.get(item, price)) for item, price in prices.items()}


def buy_backs(now: Situation, shop: Shop) -> dict[str, int]:
    """What the hero has sold and has room for, the latest first, at what it fetched. Any shop that buys has it all."""
    sold = reversed(now.state.sold.items()) if shop.buys else ()
    return {item: price for item, price in sold if item in now.content.items and has_room(now, item)}


def count_sold(state: State, item: str) -> int:
    """How many of an item can be bought back."""
    return state.sold_pieces.get(item, 1) if item in state.sold else 0


def _set_count_sold(state: State, item: str, count: int) -> None:
    state.sold_pieces.pop(item, None)
    if count > 1:
        state.sold_pieces[item] = count
    elif count <= 0:
        state.sold.pop(item, None)


def offers(now: Situation, shop: Shop) -> dict[str, int]:
    """What the shop would pay. It takes nothing that is worn, and nothing without a price."""
    hero, items = now.state.hero, now.content.items
    spare = (item for item in hero.items if shop.buys and item in items and item not in hero.worn.values())
    resale = now.content.game.tuning.resale
    return {item: price * resale // 100 for item in spare if (price := items[item].price) is not None}


def buy(turn: Turn, item: str) -> None:
    _purchase(turn, item, stock(turn, turn.content.shops[turn.during(Shopping).shop]))


def buy_back(turn: Turn, item: str) -> None:
    _purchase(turn, item, buy_backs(turn, turn.content.shops[turn.during(Shopping).shop]))


def _purchase(turn: Turn, item: str, prices: dict[str, int]) -> None:
    hero = turn.state.hero
    require(item in prices and has_room(turn, item), "not-for-sale")
    require(hero.coins >= prices[item], "too-dear")
    hero.coins -= prices[item]
    give(turn, {item: 1})
    _set_count_sold(turn.state, item, count_sold(turn.state, item) - 1)
    turn.emit(Sounded(sound="buy"))


def sell(turn: Turn, item: str) -> None:
    prices = offers(turn, turn.content.shops[turn.during(Shopping).shop])
    require(item in prices, "not-for-sale")
    turn.state.hero.coins += prices[item]
    take(turn.state.hero, item)
    _set_count_sold(turn.state, item, min(count_sold(turn.state, item) + 1, turn.content.items[item].most))
    turn.state.sold[item] = prices[item]
    turn.emit(Sounded(sound="coin"))
