"""Patterns, mirrors, phases that answer a lead, and the effects that turn on health and armour."""

from typing import Any

import pytest
from marshmallow import ValidationError

from tests.game.combat.test_effects import Holder, either_side
from tests.support.player import Player, fighting, present, wearing
from tests.support.worlds import HEARTS, POWER, Json, each, enemy, item, world
from webapp.game.combat.attacks import Attack, ByAttack, counter
from webapp.game.combat.fighters import hero_fighter
from webapp.game.events import PhaseBegan, Who
from webapp.studio.balance.fight_model import FightModel

PATTERN = {"kind": "pattern", "hint": "Plods.", "strength": 100, "pattern": ["sword", "shield", "shield", "sorcery"]}


def effect(when: str, do: str, **keys: Any) -> Json:
    return {"name": do, "when": when, "do": do, **keys}


def plans(player: Player, results: str) -> list[Attack]:
    """What the foe picks while the hero wins (w) or draws (d)."""
    picks = []
    for result in results:
        picks.append(plan := present(player.state.fight).plan)
        player.pick(counter(plan) if result == "w" else plan)
    return picks


def test_a_pattern_goes_round_whatever_happens() -> None:
    assert plans(fighting(enemy(quirk=PATTERN)), "dwdwdd") == [
        "sword",
        "shield",
        "shield",
        "sorcery",
        "sword",
        "shield",
    ]


def test_a_forgetful_enemy_starts_again_after_so_many_lost_rounds() -> None:
    player = fighting(enemy(quirk=PATTERN | {"forgets": 2}))
    assert plans(player, "wdwwwd") == ["sword", "shield", "shield", "sword", "shield", "sword"]


def test_a_new_phase_starts_the_pattern_again_and_changes_the_look_and_armour() -> None:
    phase = {"at": HEARTS - POWER, "size": 0.8, "top": 200, "mitigation": {"shield": 2}}
    player = fighting(enemy(quirk=PATTERN, phases=[phase]))
    assert player.fight.foe.mitigation is None
    assert plans(player, "dwd") == ["sword", "shield", "sword"]
    look = player.stage.actors["slime"].look
    assert (look.size, look.top, player.fight.foe.mitigation) == (0.8, 200, ByAttack(0, 2, 0))


def test_the_stakes_rise_once_the_hero_is_far_enough_ahead_and_stay_up() -> None:
    player = fighting(enemy(health=20, phases=[{"lead": 20, "effects": effect("round", "stakes", amount=2)}]))
    player.pick("sword", against="sorcery")
    assert player.fight.stakes == 1
    player.pick("sword", against="sorcery")
    assert player.saw(PhaseBegan)
    assert player.pick("sword", against="shield").damage == 2 * POWER
    assert player.fight.stakes == 2


def test_a_mirror_copies_the_gear_but_not_stealing_or_ruling_out() -> None:
    tricks = [effect("win", "boost"), effect("win", "steal"), effect("round", "rule-out")]
    gear = wearing(axe=item("sword", art="axe", power=3, mitigation={"shield": 1}, effects=tricks))
    player = fighting(enemy(mirrors=True, power={"sword": 1}), coins=5, **gear)
    assert player.stage.actors["slime"].look.gear == player.view.hero.look.gear
    assert (player.fight.foe.moves.sword.art, player.fight.barred) == ("axe", None)
    assert player.pick("shield", against="sword").damage == POWER + 1 - 1
    played = player.pick("sorcery", against="sword")
    assert (played.damage, [fired.do for fired in played.fired]) == (POWER + 3 + 1 + 1, ["boost"])


@either_side
def test_raised_stakes_multiply_either_sides_blow_on_their_round(who: Who) -> None:
    holder = Holder(who, "round", "stakes", amount=2, every=2)
    assert [holder.wins(), holder.wins(), holder.loses(), holder.loses()] == [POWER, 2 * POWER] * 2
    assert holder.fired == [POWER]


@either_side
def test_an_unhurt_fighter_hits_harder_until_hit(who: Who) -> None:
    holder = Holder(who, "unhurt", "boost")
    assert [holder.wins(), holder.loses(), holder.wins()] == [POWER + 1, POWER, POWER]


@either_side
def test_a_desperate_fighter_hits_harder_on_a_third_of_its_hearts(who: Who) -> None:
    holder = Holder(who, "desperate", "boost", amount=3)
    for _ in range(3):
        holder.loses()
    assert [holder.wins(), holder.loses(), holder.wins()] == [POWER, POWER, POWER + 3]


@either_side
def test_a_felling_blow_is_endured_once(who: Who) -> None:
    holder = Holder(who, "felled", "endure")
    for _ in range(HEARTS // POWER):
        holder.loses()
    assert (holder.fired, holder.player.fight.ending) == ([1], None)
    holder.loses()
    assert holder.player.fight.ending


@pytest.mark.parametrize(("armour", "damage", "shown"), [(0, 6, []), (1, 6, [1]), (3, 5, [2])])
def test_piercing_ignores_so_much_armour_and_shows_what_it_gained(armour: int, damage: int, shown: list[int]) -> None:
    gear = wearing(pin=item("sword", power=4, effects=effect("win", "pierce", amount=2)))
    played = fighting(enemy(mitigation=each(armour)), **gear).pick("sword", against="sorcery")
    assert (played.damage, [fired.amount for fired in played.fired]) == (damage, shown)


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_follows_the_engine_round_by_round(seed: int) -> None:
    phases = [{"lead": 20, "effects": effect("round", "stakes", amount=2)}, {"at": 6, "mirrors": False}]
    foe = enemy(health=20, mirrors=True, power={}, quirk=PATTERN | {"forgets": 2, "strength": 60}, phases=phases)
    player = fighting(foe, seed=seed, **wearing(egg=item("charm", effects=effect("felled", "endure", amount=3))))
    content = player.content
    model = FightModel(hero_fighter(content, 1, content.game.hero.gear), content.enemies["slime"], content.game)
    position = model.start
    while not player.fight.ending:
        fight = present(player.state.fight)
        assert (position.hero.health, position.foe.health) == (fight.hero.health, fight.foe.health)
        assert (position.phase, position.last) == (fight.phase, fight.last)
        position = model.after(position, *player.pick("shield").picks)[0]
    assert model.ending(position)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"phases": [{"says": "Grr"}]}, "a phase needs"),
        ({"phases": [{"at": 2, "lead": 20}]}, "either"),
        ({"quirk": {"kind": "pattern", "hint": "Plods."}}, "needs a pattern"),
        ({"quirk": {"kind": "copy", "hint": "Apes.", "forgets": 2}}, "beside it"),
        ({"effects": effect("round", "stakes")}, "2 or more"),
    ],
)
def test_a_trick_that_is_half_written_is_refused(keys: Json, complaint: str) -> None:
    with pytest.raises(ValidationError, match=complaint):
        world(enemies={"slime": enemy(**keys)})
