"""What a screen offers, worked out from the view alone, as a browser must."""

from collections.abc import Iterator

from webapp.game import commands
from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Command
from webapp.game.views.types import (
    DefeatView,
    FightView,
    ItemView,
    LootView,
    MapView,
    PerkChoiceView,
    PrizeView,
    SceneView,
    ShopView,
    View,
)
from webapp.game.wilds.view_types import CampfireView, DraftView, GateView, PedlarView, RunWonView


def buttons(view: View) -> list[Command]:
    if view.overlay:
        return list(_on_overlay(view))
    if view.fight:
        return list(_in_fight(view.fight))
    if view.scene:
        return list(_in_scene(view.scene))
    assert view.map and view.bag
    return [*_on_map(view.map), *_wearable(view, tuple(view.bag.items.values()))]


def _in_fight(fight: FightView) -> Iterator[Command]:
    yield from (commands.Pick(attack) for attack in ATTACKS if attack != fight.barred)
    if fight.hero.nerve == fight.full_nerve:
        yield from (commands.UseTrick(trick.do) for trick in fight.tricks if trick.do not in fight.idle_tricks)
    yield commands.RunAway()


def _wearable(view: View, items: tuple[ItemView, ...]) -> Iterator[Command]:
    for item in items:
        if item.slot and item.level <= view.hero.level and item != view.hero.worn.get(item.slot):
            yield commands.Equip(item.id)
        elif item.slot and item.slot not in ATTACKS and item == view.hero.worn.get(item.slot):
            yield commands.Unequip(item.slot)


def _on_overlay(view: View) -> Iterator[Command]:
    match view.overlay:
        case PrizeView(items=items):
            yield from map(commands.Choose, range(len(items)))
            return
        case PerkChoiceView(perks=perks):
            yield from (commands.TakePerk(perk.id) for perk in perks)
            return
        case DraftView(relics=choices) | CampfireView(choices=choices):
            yield from map(commands.Choose, range(len(choices)))
        case PedlarView(wares=wares):
            for index, ware in enumerate(wares):
                if not ware.sold and ware.price <= view.hero.coins and (ware.relic or ware.hearts):
                    yield commands.Choose(index)
        case GateView(left=None, kits=kits, open_tier=tier):
            yield from (commands.StartRun(kit.id, tier) for kit in kits if not kit.needs_tier)
        case GateView():
            yield from (commands.ResumeRun(), commands.EndRun())
        case RunWonView():
            yield commands.EndRun()
        case DefeatView(can_retry=True):
            yield commands.TryAgain()
        case LootView(items=items):
            yield from _wearable(view, items)
        case ShopView(stock=stock, owned=owned, offers=offers, sold=sold):
            yield from (commands.Buy(w.id) for w in stock if w.id not in owned and (w.price or 0) <= view.hero.coins)
            yield from (commands.Sell(offer.id) for offer in offers)
            yield from (commands.BuyBack(w.id) for w in sold if (w.price or 0) <= view.hero.coins)
    yield commands.Continue()


def _in_scene(scene: SceneView) -> Iterator[Command]:
    yield from map(commands.Go, scene.arrows)
    yield from map(commands.Choose, range(len(scene.choices)))
    if scene.moves:
        yield from map(commands.Pick, ATTACKS)
    if scene.letter:
        yield commands.Sign("Zoë")
    if (scene.line or scene.credits) and not (scene.arrows or scene.choices or scene.moves):
        yield commands.Continue()


def _on_map(area: MapView) -> Iterator[Command]:
    yield from (commands.Walk(name) for name, node in area.nodes.items() if node.reachable and name != area.here)
    if area.can_enter:
        yield commands.Enter()
    if area.can_go_home:
        yield commands.GoHome()
