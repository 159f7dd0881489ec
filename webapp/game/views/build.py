"""Everything that the player may know, and nothing else."""

from webapp.game.content import Content
from webapp.game.items import shops
from webapp.game.state import Defeat, Homecoming, LevelUp, Loot, Prize, Shopping, State, Victory
from webapp.game.turn import Situation
from webapp.game.views import types
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.game.views.hero import bag_view, hero_view, item_view, item_views
from webapp.game.views.kettle import kettle_view
from webapp.game.views.map import map_view, maps_ahead
from webapp.game.views.scene import present_line, scene_view
from webapp.game.views.stage import stage_view
from webapp.game.views.types import OverlayView, View


def view_of(content: Content, state: State) -> View:
    now = Situation(content, state)
    hero, ahead, overlay = hero_view(now), maps_ahead(now), _overlay_view(now)
    if state.stage and (fight := state.fight):
        stage = fight_stage_view(now, state.stage, fight)
        return View(
            screen="combat",
            hero=hero,
            ahead=ahead,
            overlay=overlay,
            stage=stage,
            fight=fight_view(now, fight),
        )
    if state.stage:
        stage = stage_view(now, state.stage, present_line(now))
        return View(screen="story", hero=hero, ahead=ahead, overlay=overlay, stage=stage, scene=scene_view(now))
    return View(screen="map", hero=hero, ahead=ahead, overlay=overlay, map=map_view(now), bag=bag_view(now))


def _overlay_view(now: Situation) -> OverlayView | None:
    content, fight = now.content, now.state.fight
    no_replay = fight is not None and fight.ended_elsewhere
    match now.state.activity:
        case Victory(xp, coins, spirit):
            return types.VictoryView(xp=xp, coins=coins, spirit=spirit, no_replay=no_replay)
        case Defeat(ending, enemy, coins):
            return types.DefeatView(ending=ending, foe=now.foe(enemy).name, coins=coins, no_replay=no_replay)
        case Homecoming(depth, daily):
            return types.HomecomingView(depth=depth, daily=daily)
        case Loot(items, coins):
            return types.LootView(items=item_views(now, items), coins=coins)
        case Prize(items):
            return types.PrizeView(items=item_views(now, items))
        case LevelUp(level):
            before, after = content.game.level(level - 1), content.game.level(level)
            return types.LevelUpView(
                level=level,
                health=after.health - before.health,
                power=after.power - before.power,
                unlocks=item_views(now, (name for name, item in content.items.items() if item.level == level)),
            )
        case Shopping(shop_id, failed_mix) if content.shops[shop_id].recipes:
            return kettle_view(now, content.shops[shop_id], failed_mix)
        case Shopping(shop_id):
            shop = content.shops[shop_id]
            stock = shops.stock(now, shop)
            return types.ShopView(
                name=shop.name,
                greeting=shop.greeting,
                buys=shop.buys,
                stock=tuple(item_view(now, item, price) for item, price in stock.items()),
                owned=tuple(item for item in stock if item in now.state.hero.items),
                offers=tuple(item_view(now, item, price) for item, price in shops.offers(now, shop).items()),
                sold=tuple(item_view(now, item, price) for item, price in shops.buy_backs(now, shop).items()),
            )
    return None
