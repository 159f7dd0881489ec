"""Builds the views of a run, its gate and its stops. None holds the seed, or anything that it hides."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from webapp.game.combat.attacks import ATTACKS
from webapp.game.state import BossBeaten, Campfire, Draft, Gate, Homecoming, Pedlar, WildsRun
from webapp.game.turn import Situation
from webapp.game.views.base_types import KeeperView
from webapp.game.views.hero import run_look
from webapp.game.wilds import view_types as types
from webapp.game.wilds.gate import daily_kit, open_tier
from webapp.game.wilds.generation import wilds_of
from webapp.game.wilds.run_hero import healing, hearts_of, kit_ids, kit_of, run_fighter, tier_needed
from webapp.game.wilds.runs import new_run
from webapp.game.wilds.stops import prices


def _relic_views(now: Situation, relic_ids: Iterable[str]) -> tuple[types.RelicView, ...]:
    held = ((name, now.content.relics.get(name), count) for name, count in Counter(relic_ids).items())
    return tuple(types.RelicView(name, it.name, it.about, it.art, count) for name, it, count in held if it)


def run_view(now: Situation, run: WildsRun) -> types.RunView:
    content, fighter = now.content, run_fighter(now.content, run)
    return types.RunView(
        depth=run.depth,
        depths=wilds_of(content).depths,
        tier=run.tier,
        hearts=0 if run.wounds == fighter.health else hearts_of(content, run),
        full_hearts=fighter.health,
        purse=run.coins,
        kit=kit_of(content, run).name,
        power=fighter.power,
        relics=_relic_views(now, run.relics),
        daily=run.day is not None,
        won=run.won,
    )


def _kit_view(now: Situation, kit_id: str, needs_tier: int = 0) -> types.KitView:
    run = new_run(now.content, "", kit_id)
    kit, fighter = kit_of(now.content, run), run_fighter(now.content, run)
    return types.KitView(
        id=kit_id,
        name=kit.name,
        about=kit.about,
        look=run_look(now, run),
        hearts=fighter.health,
        power=fighter.power,
        relics=_relic_views(now, run.relics),
        tricks=tuple(trick.name for trick in fighter.tricks),
        needs_tier=needs_tier,
    )


def _gate_view(now: Situation, gate: Gate) -> types.GateView:
    content, state, wilds = now.content, now.state, wilds_of(now.content)
    needs = {kit: tier_needed(content, kit) for kit in kit_ids(content)}
    lent = _kit_view(now, daily_kit(content, state.date))
    return types.GateView(
        name=wilds.name,
        kits=tuple(_kit_view(now, kit, tier if tier > state.tiers_won else 0) for kit, tier in needs.items()),
        tiers=tuple(tier.about for tier in wilds.tiers),
        open_tier=open_tier(content, state.tiers_won),
        daily=types.DailyView(gate.daily or "unranked", lent, gate.depth, gate.won),
        left=run_view(now, state.left_run) if state.left_run else None,
    )


def _campfire_view(now: Situation, run: WildsRun) -> types.CampfireView:
    fire, power = wilds_of(now.content).campfire, run_fighter(now.content, run).power
    practice = (types.CampfireChoiceView(attack=attack, power=power[attack] + fire.power) for attack in ATTACKS)
    return types.CampfireView((types.CampfireChoiceView(hearts=healing(now.content, run, fire.heals)), *practice))


def _pedlar_view(now: Situation, run: WildsRun, pedlar: Pedlar) -> types.PedlarView:
    content, terms = now.content, wilds_of(now.content).pedlar
    meal, keeper = healing(content, run, terms.meal_heals), content.actor(terms.keeper or "")
    offers = zip(prices(content, run, pedlar), (*_relic_views(now, pedlar.relics), None), strict=True)
    return types.PedlarView(
        wares=tuple(
            types.PedlarWareView(price, relic, 0 if relic else meal, index in pedlar.sold)
            for index, (price, relic) in enumerate(offers)
        ),
        greeting=terms.greeting,
        keeper=KeeperView(keeper.name, keeper.look) if keeper and keeper.look else None,
    )


def _won_view(now: Situation, run: WildsRun, before: int) -> types.RunWonView:
    content, after = now.content, now.state.tiers_won
    opened = (kit for kit in kit_ids(content) if before < tier_needed(content, kit) <= after)
    return types.RunWonView(
        run=run_view(now, run),
        foe=now.foe(now.node.fights[0]).name if now.node.fights else "",
        tier_opened=open_tier(content, after) if open_tier(content, after) > open_tier(content, before) else 0,
        kits_opened=tuple(_kit_view(now, kit) for kit in opened),
    )


def _homecoming_view(now: Situation, card: Homecoming) -> types.HomecomingView:
    wilds, run, enemy = now.content.wilds, card.run, now.content.enemies.get(card.felled_by or "")
    rank = wilds.champion(card.role) if wilds else None
    return types.HomecomingView(
        depth=card.depth,
        daily=card.daily,
        ending=card.ending,
        foe=(rank.name if rank else "{foe}").replace("{foe}", enemy.name) if enemy else "",
        run=run_view(now, run) if run and wilds else None,
        fights=run.fights if run else 0,
        coins=run.coins if run else 0,
        xp=run.xp if run else 0,
    )


def run_overlay_view(
    now: Situation, activity: Gate | Homecoming | Draft | Campfire | Pedlar | BossBeaten
) -> types.RunOverlayView:
    if isinstance(activity, Gate):
        return _gate_view(now, activity)
    if isinstance(activity, Homecoming):
        return _homecoming_view(now, activity)
    run = now.state.run
    assert run
    match activity:
        case Draft(relics):
            return types.DraftView(_relic_views(now, relics))
        case Campfire():
            return _campfire_view(now, run)
        case Pedlar():
            return _pedlar_view(now, run, activity)
        case BossBeaten(before):
            return _won_view(now, run, before)
        case _:
            assert_never(activity)
