"""Choosing perks."""

import pytest
from marshmallow import ValidationError
from msgspec.structs import replace

from tests.support.player import Player, fighting
from tests.support.worlds import GAME, HEARTS, POWER, encounter, enemy, road, world
from webapp.game.commands import TakePerk
from webapp.game.saves.validation import validate_state
from webapp.game.views.types import LevelUpView, PerkChoiceView


def perk(**keys):
    return {"name": "Perk", "about": "It helps.", "art": "perk", **keys}


def levels(second, third):
    first, *later = GAME["levels"]
    return {"levels": [first, later[0] | {"perks": second}, later[1] | {"perks": third}]}


PERKS = {
    "game": levels(["stout", "keen"], ["huge", "vast"]),
    "perks": {
        "stout": perk(health=1),
        "keen": perk(effects={"name": "Keen", "when": "win", "do": "boost"}),
        "huge": perk(health=10),
        "vast": perk(health=20),
    },
}


def offered(choice):
    return [each.id for each in choice.perks]


def veteran():
    """A hero who passed both levels before they had perks."""
    nodes = road(start={}, lair=encounter("slime"))
    player = Player(world(nodes))
    player.state.hero.xp = 30
    player.switch_to(world(nodes, **PERKS))
    return player


def test_each_level_up_card_offers_its_own_perks_and_taking_one_goes_on():
    player = fighting(enemy(xp=30), **PERKS)
    player.win()
    assert player.refusal(TakePerk("stout")) == "not-now"
    player.tap()
    assert offered(player.overlay(LevelUpView).choice) == ["stout", "keen"]
    assert player.refusal(TakePerk("huge")) == "not-now"
    player.do(TakePerk("stout"))
    assert player.refusal(TakePerk("keen")) == "not-now"
    player.do(TakePerk("huge"))
    assert (player.view.overlay, player.view.hero.health) == (None, HEARTS + 3 + 11)


def test_a_choice_that_was_passed_over_waits_on_the_map():
    player = fighting(enemy(xp=10), **PERKS)
    player.win()
    player.tap()
    player.tap()
    assert offered(player.overlay(PerkChoiceView)) == ["stout", "keen"]


def test_a_save_that_is_already_past_the_levels_gets_each_choice_in_turn():
    player = veteran()
    assert player.overlay(PerkChoiceView).level == 2
    player.do(TakePerk("keen"))
    assert offered(player.overlay(PerkChoiceView)) == ["huge", "vast"]
    player.do(TakePerk("vast"))
    assert (player.view.overlay, offered(player.view.hero)) == (None, ["keen", "vast"])
    player.walk("lair")
    assert player.fight.hero.health == HEARTS + 3 + 20
    assert player.pick("sword", against="sorcery").damage == POWER + 2


def test_an_edited_file_gets_one_perk_for_each_level_reached():
    player = veteran()
    player.state.hero.xp, player.state.hero.perks = 10, ["stout", "stout", "keen", "vast", "unheard-of"]
    player.state = validate_state(player.content, player.state)
    assert (offered(player.view.hero), player.view.hero.health) == (["stout"], HEARTS + 2 + 1)


def test_a_renamed_perk_is_kept_and_a_deleted_one_is_chosen_again():
    player = veteran()
    player.do(TakePerk("stout"), TakePerk("huge"))
    perks = {name: perk() for name in ("sturdy", "keen", "giant", "vast")}
    edited = world(game=levels(["sturdy", "keen"], ["giant", "vast"]), perks=perks)
    player.switch_to(replace(edited, aliases={"perk": {"stout": "sturdy"}}))
    assert (offered(player.view.hero), offered(player.overlay(PerkChoiceView))) == (["sturdy"], ["giant", "vast"])


@pytest.mark.parametrize(("third", "problem"), [(["huge"], "two or three"), (["huge", "keen"], "offered twice")])
def test_a_level_must_offer_a_real_choice(third, problem):
    with pytest.raises(ValidationError, match=problem):
        world(**PERKS | {"game": levels(["stout", "keen"], third)})
