"""Spirits, and the spells that a kettle makes of them."""

import pytest
from marshmallow import ValidationError

from tests.support.player import fighting, reading
from tests.support.worlds import enemy, item, world
from webapp.game.commands import Brew
from webapp.game.views.types import KettleView, LootView, VictoryView

RECIPES = [
    {"item": "steam", "mix": ["water", "fire"], "hint": "Wet and hot."},
    {"item": "gale", "mix": ["air", "air"], "hint": "Twice as airy."},
    {"item": "spring", "mix": ["water", "fire", "earth"], "hint": "Steam, underground."},
]
KETTLE = {
    "items": {recipe["item"]: item("sorcery") for recipe in RECIPES},
    "shops": {"kettle": {"name": "Kettle", "recipes": RECIPES}},
}


def at_kettle(**spirits):
    player = reading([{"shop": "kettle"}], **KETTLE)
    player.state.hero.spirits = spirits
    return player


@pytest.mark.parametrize(
    ("element", "added", "spirit"), [("fire", KETTLE, "fire"), (None, KETTLE, None), ("fire", {}, None)]
)
def test_an_elemental_enemy_drops_its_spirit_in_a_game_with_a_kettle(element, added, spirit):
    player = fighting(enemy(element=element), **added)
    player.win()
    assert player.overlay(VictoryView).spirit == spirit
    assert player.state.hero.spirits == ({spirit: 1} if spirit else {})


@pytest.mark.parametrize("mix", [("water", "fire"), ("fire", "water")])
def test_a_recipe_in_any_order_spends_its_spirits_and_enters_the_library(mix):
    player = at_kettle(water=2, fire=1)
    assert (player.overlay(KettleView).library, player.overlay(KettleView).unmade) == ((), 3)
    player.do(Brew(mix))
    assert [spell.id for spell in player.overlay(LootView).items] == ["steam"]
    player.tap()
    kettle = player.overlay(KettleView)
    assert ([spell.mix for spell in kettle.library], kettle.spirits) == ([("water", "fire")], {"water": 1})


def test_a_failed_mix_costs_nothing_and_hints_at_the_nearest_spell_that_can_be_brewed():
    player = at_kettle(water=1, earth=1, air=2)
    player.do(Brew(("water", "earth")))
    kettle = player.overlay(KettleView)
    assert (kettle.failed, kettle.hint) == ("nothing", "Twice as airy.")
    assert kettle.spirits == {"water": 1, "earth": 1, "air": 2}
    player.state.hero.spirits["fire"] = 1
    assert player.overlay(KettleView).hint == "Steam, underground."


def test_a_spell_is_never_paid_for_twice():
    player = at_kettle(air=4)
    player.do(Brew(("air", "air")))
    player.tap()
    player.do(Brew(("air", "air")))
    assert (player.overlay(KettleView).failed, player.state.hero.spirits) == ("known", {"air": 2})


@pytest.mark.parametrize("mix", [("air",), ("air",) * 5, ("water", "fire")])
def test_too_few_too_many_and_unowned_spirits_are_refused(mix):
    assert at_kettle(air=9, water=1).refusal(Brew(mix)) == "not-yours"


def test_two_recipes_cannot_share_a_mix():
    twin = {"item": "gale", "mix": ["fire", "water"], "hint": "Again."}
    with pytest.raises(ValidationError, match="already makes 'steam'"):
        world(shops={"kettle": {"name": "Kettle", "recipes": [*RECIPES, twin]}})


@pytest.mark.parametrize("wearable_only", [True, False])
def test_a_kettle_can_hold_a_spell_back_until_it_can_be_worn(wearable_only):
    shops = {"kettle": KETTLE["shops"]["kettle"] | {"wearable_only": wearable_only}}
    player = reading([{"shop": "kettle"}], items=KETTLE["items"] | {"gale": item("sorcery", level=2)}, shops=shops)
    player.state.hero.spirits = {"air": 2}
    player.do(Brew(("air", "air")))
    if wearable_only:
        kettle = player.overlay(KettleView)
        assert (kettle.failed, kettle.needs, kettle.spirits) == ("too-strong", 2, {"air": 2})
        player.state.hero.xp = 10
        player.do(Brew(("air", "air")))
    assert [spell.id for spell in player.overlay(LootView).items] == ["gale"]
