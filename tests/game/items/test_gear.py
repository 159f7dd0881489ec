"""Levels, the bag and the hero's look."""

import pytest

from tests.support.player import Player, fighting, present, reading
from tests.support.worlds import HEARTS, POWER, Json, enemy, item
from webapp.game.commands import Dye, Equip, NewGame, Unequip
from webapp.game.views.types import LevelUpView
from webapp.game.vocabulary import Slot


def owning(xp: int = 0, **items: Json) -> Player:
    player = reading([{"give": list(items), "xp": xp}], items=items)
    player.dismiss()
    return player


def test_a_level_raises_health_and_power_and_names_what_it_unlocks_in_the_bag() -> None:
    items = {"axe": item("sword", level=2), "unseen": item("sword", level=2), "pike": item("sword", level=3)}
    player = reading([{"give": ["axe", "pike"], "xp": 10}, {"fight": "slime"}], items=items)
    player.tap()
    gained = player.overlay(LevelUpView)
    assert (gained.level, gained.health, gained.power, [gear.id for gear in gained.unlocks]) == (2, 2, 1, ["axe"])
    player.tap()
    assert (player.fight.hero.health, player.fight.hero.moves.sword.power) == (HEARTS + 2, POWER + 1)


def test_two_levels_at_once_are_each_announced() -> None:
    player = fighting(enemy(xp=30))
    player.win()
    for level in 2, 3:
        player.tap()
        assert player.overlay(LevelUpView).level == level


@pytest.mark.parametrize(("xp", "bar"), [(9, (1, 9, 10)), (14, (2, 4, 20)), (30, (3, 0, 0))])
def test_the_experience_bar_measures_the_present_level(xp: int, bar: tuple[int, int, int]) -> None:
    hero = owning(xp).view.hero
    assert (hero.level, hero.xp, hero.xp_needed) == bar


def test_gear_waits_for_its_level() -> None:
    assert owning(axe=item("sword", level=2)).refusal(Equip("axe")) == "too-low"
    owning(xp=10, axe=item("sword", level=2)).do(Equip("axe"))


@pytest.mark.parametrize("slot", ["sword", "shield", "sorcery", "armour", "charm", "hat", "outfit"])
def test_what_is_worn_shows_on_the_puppet(slot: Slot) -> None:
    player = owning(finery=item(slot, art="finery"))
    player.do(Equip("finery"))
    assert player.view.hero.look.gear[slot] == "finery"


def test_swapped_gear_stays_in_the_bag_where_it_can_be_compared() -> None:
    player = owning(axe=item("sword", power=2))
    player.do(Equip("axe"))
    assert (player.view.hero.worn["sword"].power, present(player.view.bag).items["stick"].power) == (POWER + 2, POWER)


def test_only_owned_gear_can_be_worn() -> None:
    player = reading([{"give": "key"}], items={"key": item(), "axe": item("sword")})
    assert {player.refusal(Equip(name)) for name in ("key", "axe", "no-such-thing")} == {"not-yours"}


def test_a_hat_comes_off_but_a_sword_does_not() -> None:
    player = owning(hat=item("hat"))
    player.do(Equip("hat"), Unequip("hat"))
    assert player.view.hero.worn.keys() == {"sword", "shield", "sorcery"}
    assert player.refusal(Unequip("sword")) == player.refusal(Unequip("hat")) == "not-now"


def test_gear_cannot_change_during_a_fight() -> None:
    assert fighting().refusal(Equip("stick")) == "not-now"


def test_the_hero_is_dyed_only_from_the_palettes() -> None:
    player = owning()
    player.do(Dye("hair", "#222"))
    assert player.view.hero.look.colours == {"hair": "#222"}
    assert player.refusal(Dye("hair", "url(x)")) == player.refusal(Dye("tail", "#222")) == "not-yours"


def test_a_new_game_forgets_everything() -> None:
    player = owning(xp=10, hat=item("hat"))
    player.do(NewGame())
    assert player.view == Player(player.content).view
