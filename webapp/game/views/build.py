"""Builds the view of a state: everything that the player may know, and nothing else."""

from functools import partial
from typing import assert_never

from msgspec.structs import replace

from webapp.game.combat.retreat import can_try_again
from webapp.game.content import Content
from webapp.game.state import (
    BestiaryEntry,
    BossBeaten,
    Campfire,
    Chest,
    Defeat,
    Draft,
    Fight,
    Gate,
    Homecoming,
    LevelUp,
    Loot,
    Pedlar,
    Prize,
    Reading,
    Shopping,
    State,
    Victory,
    Visit,
)
from webapp.game.turn import Situation
from webapp.game.views import types
from webapp.game.views.bag import bag_view, updated_bag_view
from webapp.game.views.bestiary import hint_views, picks_seen
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.game.views.filling import filled_view, values_shown
from webapp.game.views.hero import hero_view, item_view, item_views, perk_choice_view
from webapp.game.views.kettle import kettle_view
from webapp.game.views.map import map_view, maps_ahead
from webapp.game.views.scene import present_line, scene_view
from webapp.game.views.shops import shop_view, smith_view
from webapp.game.views.stage import stage_view
from webapp.game.views.types import BagView, HeroView, OverlayView, View
from webapp.game.wilds.views import run_overlay_view, run_view
from webapp.game.world.reachability import absent_places


def view_of(content: Content, state: State) -> View:
    now = Situation(content, state)
    return filled_view(now, _view(now, hero_view(now), bag_view(now), maps_ahead(now)))


def view_after(content: Content, state: State, before: State, shown: View | None) -> View:
    """Equals `view_of(content, state)`, but reuses the unchanged parts of `shown`, the view of `before`."""
    if not (shown and shown.bag) or values_shown(content, state) != values_shown(content, before):
        return view_of(content, state)
    now = Situation(content, state)
    hero = shown.hero if _hero_facts(state) == _hero_facts(before) else hero_view(now)
    ahead = shown.ahead if _place_facts(now) == _place_facts(Situation(content, before)) else maps_ahead(now)
    return filled_view(now, _view(now, hero, updated_bag_view(now, before, shown.bag), ahead), shown)


def _hero_facts(state: State) -> tuple[object, ...]:
    fight = state.fight
    return state.hero, state.run, fight.stolen if fight and not fight.ending else 0


def _place_facts(now: Situation) -> tuple[object, ...]:
    state = now.state
    return state.map, state.node, state.opened, state.run, absent_places(now)


def _view(now: Situation, hero: HeroView, bag: BagView, ahead: tuple[str, ...]) -> View:
    difficulty = now.state.difficulty if now.content.game.fights.difficulties else None
    run = run_view(now, now.state.run) if now.state.run else None
    view = partial(View, difficulty=difficulty, hero=hero, ahead=ahead, bag=bag, run=run, overlay=_overlay_view(now))
    stage, fight = now.state.stage, now.state.fight
    if stage and fight and not fight.is_broken_off:
        return view(screen="combat", stage=fight_stage_view(now, stage, fight), fight=fight_view(now, fight))
    if stage:
        return view(screen="story", stage=stage_view(now, stage, present_line(now)), scene=scene_view(now))
    return view(screen="map", map=map_view(now))


def _overlay_view(now: Situation) -> OverlayView | None:
    content, fight = now.content, now.state.fight
    no_replay = fight is not None and fight.ended_elsewhere
    match activity := now.state.activity:
        case Victory(xp, coins, spirit):
            return types.VictoryView(xp=xp, coins=coins, spirit=spirit, no_replay=no_replay)
        case Defeat(ending, enemy, coins):
            card = types.DefeatView(
                ending=ending, foe=now.name_of(enemy, now.foe(enemy).name), coins=coins, no_replay=no_replay
            )
            if ending != "lost":
                return card
            known = now.state.known.get(enemy, BestiaryEntry())
            hints, seen = hint_views(now, enemy, known), picks_seen(known)
            return replace(card, can_retry=can_try_again(now), hints=hints, seen=seen)
        case Gate() | Homecoming() | Draft() | Campfire() | Pedlar() | BossBeaten() as activity:
            return run_overlay_view(now, activity)
        case Loot(items, coins, pieces):
            gained = (item_view(now, item, count=pieces.get(item, 1)) for item in items if item in content.items)
            return types.LootView(items=tuple(gained), coins=coins)
        case Prize(items):
            return types.PrizeView(items=tuple(item_view(now, item, count=1) for item in items))
        case LevelUp(level):
            before, after = content.game.level(level - 1), content.game.level(level)
            owned = (name for name in now.state.hero.items if name in content.items)
            return types.LevelUpView(
                level=level,
                health=after.health - before.health,
                power=after.power - before.power,
                choice=perk_choice_view(now),
                unlocks=item_views(now, (name for name in owned if content.items[name].level == level)),
            )
        case Shopping(shop_id, failed_mix) if content.shops[shop_id].recipes:
            return kettle_view(now, content.shops[shop_id], failed_mix)
        case Shopping(shop_id):
            shop = content.shops[shop_id]
            return smith_view(now, shop) if shop.improvements else shop_view(now, shop)
        case None:
            return perk_choice_view(now)
        case Visit() | Reading() | Chest() | Fight():
            return None
        case _:
            assert_never(activity)
