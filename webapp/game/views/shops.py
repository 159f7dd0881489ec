"""The views of a shop and of a smithy."""

from webapp.game.items import shops, smith
from webapp.game.items.definitions import INFUSABLE, Shop
from webapp.game.items.rewards import has_room
from webapp.game.story.speech import HERO
from webapp.game.turn import Situation
from webapp.game.views.hero import item_view
from webapp.game.views.types import InfusionView, KeeperView, ShopView, SmithJobView, SmithView


def _keeper(now: Situation, shop: Shop) -> KeeperView | None:
    """The shop's own keeper, or else the last character on the stage of the scene that opened it."""
    cast = [shop.keeper] if shop.keeper else reversed(now.state.stage.actors if now.state.stage else {})
    people = filter(None, map(now.content.actor, (actor for actor in cast if actor != HERO)))
    return next((KeeperView(name=each.name, look=each.look) for each in people if each.look), None)


def shop_view(now: Situation, shop: Shop) -> ShopView:
    stock, sold = shops.stock(now, shop), shops.buy_backs(now, shop)
    return ShopView(
        name=shop.name,
        greeting=shop.greeting,
        buys=shop.buys,
        stock=tuple(item_view(now, item, price) for item, price in stock.items()),
        owned=tuple(item for item in stock if not has_room(now, item)),
        offers=tuple(item_view(now, item, price) for item, price in shops.offers(now, shop).items()),
        sold=tuple(item_view(now, item, price, shops.count_sold(now.state, item)) for item, price in sold.items()),
        keeper=_keeper(now, shop),
    )


def smith_view(now: Situation, shop: Shop) -> SmithView:
    def job(item_id: str) -> SmithJobView:
        step = smith.next_improvement(now, shop, item_id)
        item = item_view(now, item_id, step.price if step else None)
        return SmithJobView(item=item, level=step.level if step else 1, infusable=item.slot in INFUSABLE)

    terms, held = shop.infusion, dict(now.state.hero.spirits)
    return SmithView(
        name=shop.name,
        greeting=shop.greeting,
        jobs=tuple(map(job, smith.workable(now))),
        keeper=_keeper(now, shop),
        infusion=InfusionView(price=terms.price, spirits=terms.spirits, held=held) if terms else None,
    )
