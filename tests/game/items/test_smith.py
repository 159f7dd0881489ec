"""Improving and infusing items at a smithy."""

import pytest
from marshmallow import ValidationError
from msgspec.structs import replace

from tests.support.player import Player
from tests.support.worlds import GAME, POWER, area, encounter, enemy, event, item, road, world
from webapp.game.combat.fighters import reference_fighter
from webapp.game.commands import BuyBack, Equip, Improve, Infuse, Sell
from webapp.game.duels.scaling import duel_fighter
from webapp.game.saves.validation import validate_state
from webapp.game.views.build import view_after
from webapp.game.views.types import ShopView, SmithView

SMITHY = {
    "name": "Smithy",
    "improvements": [{"price": 5}, {"price": 20}, {"price": 40, "level": 2}],
    "infusion": {"price": 7, "spirits": 2},
}


def town(foe=None, **added):
    nodes = road(start={}, forge=event("forge"), store=event("store"), lair=encounter("slime"))
    return world(
        nodes,
        items={"axe": item("sword", power=1, price=10), "cap": item("hat")},
        enemies={"slime": foe or enemy()},
        scenes={name: {"cast": {"uncle": 75}, "steps": [{"shop": name}]} for name in ("forge", "store")},
        shops={"forge": SMITHY, "store": {"name": "Store", "stock": []}},
        **added,
    )


def at_smithy(coins=100, foe=None, **spirits):
    player = Player(town(foe))
    hero = player.state.hero
    hero.coins, hero.spirits, hero.items = coins, spirits, [*hero.items, "axe", "cap"]
    player.visit("forge")
    return player


def fight(player):
    player.tap()
    player.walk("store", "lair")


def test_an_improvement_adds_a_point_to_that_item_alone():
    player = at_smithy()
    before, shown = player.state, player.view
    player.do(Improve("stick"))
    assert (player.coins, player.view.bag.items["stick"].power) == (95, POWER + 1)
    assert view_after(player.content, player.state, before, shown) == player.view
    fight(player)
    assert [move.power for move in player.fight.hero.moves.values()] == [POWER + 1, POWER, POWER]
    assert player.pick("sword", against="sorcery").damage == POWER + 1


def test_the_price_goes_by_the_power_reached_so_that_any_item_can_catch_up_with_the_best():
    player = at_smithy(coins=200)
    prices = {job.item.id: job.item.price for job in player.overlay(SmithView).jobs}
    assert prices == {"stick": 5, "lid": 5, "spark": 5, "axe": 20}
    player.do(Improve("stick"), Improve("stick"), Improve("axe"))
    assert player.refusal(Improve("stick")) == "too-low"
    player.state.hero.xp = 10
    player.do(Improve("stick"), Improve("axe"))
    items = player.view.bag.items
    assert (items["stick"].power, player.refusal(Improve("axe"))) == (items["axe"].power, "not-for-sale")


def test_a_job_that_cannot_be_done_costs_nothing():
    player = at_smithy(coins=4, fire=2, air=1)
    refusals = {
        Improve("stick"): "too-dear",
        Improve("cap"): "not-yours",
        Improve("nothing"): "not-yours",
        Infuse("stick", "fire"): "too-dear",
        Infuse("stick", "air"): "not-yours",
        Infuse("spark", "fire"): "not-for-sale",
    }
    assert {command: player.refusal(command) for command in refusals} == refusals
    player.tap()
    assert player.refusal(Improve("stick")) == "not-now"
    player.visit("store")
    assert player.refusal(Infuse("stick", "fire")) == "not-now"


def test_an_infusion_uses_spirits_and_replaces_the_last():
    player = at_smithy(fire=4, air=2)
    player.do(Infuse("lid", "fire"))
    assert player.refusal(Infuse("lid", "fire")) == "not-for-sale"
    player.do(Infuse("lid", "air"))
    assert (player.coins, player.state.hero.spirits) == (86, {"fire": 2})
    assert player.view.hero.worn["shield"].element == "air"


@pytest.mark.parametrize(("element", "damage"), [("air", 3), ("water", 2), ("fire", 2), ("earth", 2), (None, 2)])
def test_an_infused_sword_is_strong_against_one_element_and_never_weak(element, damage):
    player = at_smithy(foe=enemy(element=element), fire=2)
    player.do(Infuse("stick", "fire"))
    fight(player)
    assert player.pick("sword", against="sorcery").damage == damage
    assert player.fight.hero.moves.sword.matchup == ("strong" if element == "air" else "even")
    assert player.pick("shield", against="sword").damage == POWER


def test_the_smiths_work_survives_selling_and_buying_back():
    player = at_smithy(fire=2)
    player.do(Improve("axe"), Infuse("axe", "fire"))
    worked = player.view.bag.items["axe"]
    player.tap()
    player.visit("store")
    player.do(Sell("axe"))
    assert player.overlay(ShopView).sold == (replace(worked, price=5),)
    player.do(BuyBack("axe"), Equip("axe"))
    assert player.view.hero.worn["sword"] == worked


def test_the_smiths_work_follows_a_rename_and_passes_the_checks_on_a_file():
    player = at_smithy(fire=2)
    player.do(Improve("axe"), Infuse("axe", "fire"))
    items = dict(player.content.items)
    items["hatchet"] = items.pop("axe")
    renamed = replace(player.content, hash="renamed", items=items, aliases={"item": {"axe": "hatchet"}})
    hero = validate_state(renamed, player.state).hero
    assert (hero.improved, hero.infused) == ({"hatchet": 1}, {"hatchet": "fire"})


def test_an_edited_file_gets_no_more_than_a_smith_could_do():
    player = at_smithy()
    player.state.hero.improved, player.state.hero.infused = {"stick": 500, "cap": 3}, {"spark": "fire"}
    player.state = validate_state(player.content, player.state)
    fight(player)
    moves = player.fight.hero.moves
    assert (moves.sword.power, moves.sorcery.element) == (POWER + len(SMITHY["improvements"]), None)


def test_nothing_bought_from_the_smith_or_chosen_or_packed_counts_in_a_duel():
    effect = {"name": "Oomph", "when": "win", "do": "boost"}
    perks = {name: {"name": name, "about": "More.", "art": "perk", "effects": effect} for name in "ab"}
    game = {"levels": [GAME["levels"][0] | {"perks": ["a", "b"]}]}
    content = world(game=game, perks=perks, shops={"forge": SMITHY}, items={"bun": item("snack", effects=effect)})
    plain = Player(content).state.hero
    worn = plain.worn | {"snack": "bun"}
    spoilt = replace(plain, improved={"stick": 3}, infused={"lid": "fire"}, perks=["a"], worn=worn)
    assert duel_fighter(content, spoilt) == duel_fighter(content, plain)


def test_a_reference_hero_carries_the_smiths_work():
    hero = {"level": 1, "gear": ["stick", "lid"], "improved": {"stick": 2}, "infused": {"lid": "air"}}
    content = town(maps={"field": area(road(gate={}), hero=hero)})
    fighter = reference_fighter(content, content.maps["field"].hero)
    assert (fighter.power.sword, fighter.element_of("shield")) == (POWER + 2, "air")
    with pytest.raises(ValidationError, match="is not in this hero"):
        town(maps={"field": area(road(gate={}), hero=hero | {"gear": ["lid"]})})


def test_the_greeting_belongs_to_the_keeper_or_else_to_whoever_is_on_stage():
    player = at_smithy()
    assert player.overlay(SmithView).keeper.name == "Uncle"
    shops = player.content.shops
    player.switch_to(replace(player.content, shops=shops | {"forge": replace(shops["forge"], keeper="chest")}))
    assert player.overlay(SmithView).keeper.name == "Chest"


@pytest.mark.parametrize(
    ("shop", "problem"),
    [(SMITHY | {"stock": []}, "a smithy has no"), ({"name": "X", "stock": [], "infusion": SMITHY["infusion"]}, "only")],
)
def test_a_smithy_is_a_shop_of_its_own(shop, problem):
    with pytest.raises(ValidationError, match=problem):
        world(shops={"forge": shop})
