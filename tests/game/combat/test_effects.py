"""The rule-changing effects. Each test runs with the hero holding the effect, and again with the enemy."""

from typing import Any, get_args

import pytest

from tests.support.player import fighting, wearing
from tests.support.worlds import HEARTS, POWER, enemy, item
from webapp.game.combat.attacks import ATTACKS, Attack, counter, shifted
from webapp.game.commands import Pick
from webapp.game.events import Fired, Who
from webapp.game.items.definitions import EFFECT_KINDS, EffectAction

either_side = pytest.mark.parametrize("who", ["hero", "foe"])


class Holder:
    """A fight between equals, seen from the side that holds the effect."""

    def __init__(self, who: Who, when: str, do: str, **keys: Any) -> None:
        effect = {"name": "Trick", "when": when, "do": do, **keys}
        self.who = who
        self.player = (
            fighting(coins=5, **wearing(charm=item("charm", effects=effect)))
            if who == "hero"
            else fighting(enemy(effects=effect), coins=5)
        )
        self.fired: list[int] = []  # in the last round

    def play(self, own: Attack, other: Attack) -> int:
        played = self.player.pick(own, other) if self.who == "hero" else self.player.pick(other, own)
        assert all((fired.who, fired.name) == (self.who, "Trick") for fired in played.fired)
        self.fired = [fired.amount for fired in played.fired]
        return played.damage

    def wins(self, attack: Attack = "sword") -> int:
        return self.play(attack, shifted(attack, -1))

    def loses(self, to: Attack = "sword") -> int:
        return self.play(shifted(to, -1), to)

    def draws(self, attack: Attack = "sword") -> None:
        self.play(attack, attack)

    @property
    def wounds(self) -> tuple[int, int]:
        """Its own, then the other's."""
        hero, foe = HEARTS - self.player.fight.hero.health, HEARTS - self.player.fight.foe.health
        return (hero, foe) if self.who == "hero" else (foe, hero)


@either_side
def test_reflection_sends_back_part_of_sorcery_damage_only(who: Who) -> None:
    holder = Holder(who, "hit", "reflect", attack="sorcery", amount=50)
    holder.loses(to="sword")
    assert (holder.wounds, holder.fired) == ((2, 0), [])
    holder.loses(to="sorcery")
    assert (holder.wounds, holder.fired) == ((4, 1), [1])


@either_side
def test_thorns_hurt_on_a_draw(who: Who) -> None:
    holder = Holder(who, "draw", "hurt")
    holder.draws()
    assert (holder.wounds, holder.fired) == ((0, 1), [1])


@either_side
def test_draws_are_stored_up_to_a_limit_for_the_next_hit_only(who: Who) -> None:
    holder = Holder(who, "draw", "store", most=2)
    for _ in range(3):
        holder.draws()
    assert getattr(holder.player.fight, who).stored == 2
    assert (holder.wins(), holder.fired) == (POWER + 2, [2])
    assert holder.wins() == POWER


@either_side
def test_a_win_heals_but_never_past_full_health(who: Who) -> None:
    holder = Holder(who, "win", "heal", amount=3)
    holder.loses()
    holder.wins()
    assert (holder.wounds, holder.fired) == ((0, POWER), [POWER])


@either_side
def test_a_repeated_attack_grows_until_another_is_used(who: Who) -> None:
    holder = Holder(who, "repeat", "boost")
    assert [holder.wins("sword"), holder.wins("sword"), holder.wins("shield")] == [POWER, POWER + 1, POWER]


@either_side
def test_repeats_grow_only_so_far(who: Who) -> None:
    holder = Holder(who, "repeat", "boost", most=2)
    for _ in range(5):
        holder.draws("sword")
    assert (holder.wins("sword"), holder.fired) == (POWER + 2, [2])


@either_side
def test_using_all_three_in_turn_strengthens_the_third(who: Who) -> None:
    holder = Holder(who, "cycle", "boost")
    order: list[Attack] = ["sword", "shield", "sorcery", "shield"]
    assert [holder.wins(attack) for attack in order] == [POWER, POWER, POWER + 1, POWER]


@either_side
def test_only_the_first_hit_is_blocked(who: Who) -> None:
    holder = Holder(who, "first-hit", "block")
    holder.draws()
    assert (holder.loses(), holder.fired) == (0, [POWER])
    assert holder.loses() == POWER


@either_side
def test_the_triangle_turns_round_for_an_announced_round(who: Who) -> None:
    holder = Holder(who, "round", "reverse", every=2)
    seen = []
    for _ in range(3):
        announced = holder.player.fight.reversed_triangle
        holder.play("sword", "shield")
        seen.append((announced, holder.wounds))
    assert seen == [(False, (2, 0)), (True, (2, 2)), (False, (4, 2))]


def test_the_enemy_never_uses_the_attack_that_the_hero_rules_out() -> None:
    charm = item("charm", effects={"name": "Hunch", "when": "round", "do": "rule-out", "every": 2})
    player = fighting(enemy(power={}, health=99), **wearing(charm=charm))
    rounds = [(player.fight.ruled_out, player.pick("sword").picks[1]) for _ in range(60)]
    assert {ruled_out for ruled_out, _ in rounds[::2]} == {None}
    assert {ruled_out for ruled_out, _ in rounds[1::2]} == set(ATTACKS)
    assert all(ruled_out != used for ruled_out, used in rounds)


def test_the_hero_cannot_use_the_attack_that_an_enemy_rules_out() -> None:
    player = Holder("foe", "round", "rule-out").player
    barred = player.fight.barred
    assert barred
    assert player.refusal(Pick(barred)) == "barred"
    assert player.pick(counter(barred)).picks[0] == counter(barred)


def test_a_hero_who_steals_keeps_the_coins_on_winning() -> None:
    holder = Holder("hero", "win", "steal", amount=2)
    holder.player.win()
    assert holder.player.coins == 5 + 2 * HEARTS // POWER


def test_an_enemy_steals_no_more_than_the_hero_has() -> None:
    holder = Holder("foe", "win", "steal", amount=3)
    seen = []
    for _ in range(3):
        holder.wins()
        seen.append((holder.fired, holder.player.coins))
    assert seen == [([3], 2), ([2], 0), ([], 0)]


@either_side
def test_if_an_effect_would_fell_both_the_winner_keeps_one_heart(who: Who) -> None:
    holder = Holder(who, "hit", "reflect", amount=100)
    for _ in range(HEARTS // POWER):
        holder.loses()
    assert holder.wounds == (HEARTS, HEARTS - 1)
    assert holder.player.fight.ending == ("lost" if who == "hero" else "won")


def test_if_a_draw_would_fell_both_each_keeps_one_heart() -> None:
    thorns = {"name": "Thorns", "when": "draw", "do": "hurt", "amount": HEARTS}
    played = fighting(enemy(effects=thorns), **wearing(charm=item("charm", effects=thorns))).pick("sword", "sword")
    assert played.health == (1, 1)
    assert played.fired == (Fired("hero", "Thorns", "hurt", HEARTS), Fired("foe", "Thorns", "hurt", HEARTS))


@either_side
def test_a_streak_builds_up_to_its_most_and_a_draw_ends_it(who: Who) -> None:
    holder = Holder(who, "streak", "boost", most=1)
    assert [holder.wins() for _ in range(3)] == [POWER, POWER + 1, POWER + 1]
    holder.draws()
    assert holder.wins() == POWER
    growing = Holder(who, "streak", "boost")
    assert [growing.wins() for _ in range(3)] == [POWER, POWER + 1, POWER + 2]


@either_side
def test_revenge_follows_only_a_lost_round(who: Who) -> None:
    holder = Holder(who, "revenge", "boost")
    holder.loses()
    assert [holder.wins(), holder.wins()] == [POWER + 1, POWER]
    holder.loses()
    holder.draws()
    assert holder.wins() == POWER


@either_side
def test_a_finishing_blow_needs_a_foe_at_half_health_or_less(who: Who) -> None:
    holder = Holder(who, "finishing", "boost")
    assert [holder.wins() for _ in range(4)] == [POWER, POWER, POWER, POWER + 1]


@either_side
def test_victory_acts_once_as_the_other_falls(who: Who) -> None:
    holder = Holder(who, "victory", "heal")
    holder.loses()
    assert [(holder.wins(), holder.fired)[1] for _ in range(HEARTS // POWER)] == [[], [], [], [], [1]]


def test_every_action_has_its_kind_declared():
    assert EFFECT_KINDS.keys() == set(get_args(EffectAction))
