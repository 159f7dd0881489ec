"""Effects that wait for a round, and statuses."""

from itertools import product
from random import Random

import pytest
from marshmallow import ValidationError

from tests.support.lighthouse import DRENCH, SOAKED, TIDE
from tests.support.player import Player, fighting, wearing
from tests.support.worlds import HEARTS, Json, each, enemy, item, world
from webapp.game.combat.attacks import ATTACKS
from webapp.game.duels.duel import Duel, DuelState, Side, Strike
from webapp.game.state import Hero
from webapp.game.views.duel import DuelViewBuilder
from webapp.game.views.types import StatusView


def timed(do: str, **keys: object) -> Json:
    return {"name": "Clock", "when": "round", "do": do, **keys}


def with_status(foe: Json, status: Json = SOAKED, charm: object = ()) -> Player:
    added = wearing(charm=item("charm", effects=charm or []))
    added["game"]["statuses"] = {"soaked": status}
    return fighting(foe, **added)


def draws(player: Player, rounds: int) -> list[tuple[int, int]]:
    return [player.pick("sword", against="sword").health for _ in range(rounds)]


@pytest.mark.parametrize(
    ("timing", "due"),
    [({"every": 3}, [3, 6, 9]), ({"round": 4}, [4]), ({"round": 2, "every": 3}, [2, 5, 8, 11]), ({}, [*range(1, 10)])],
)
def test_an_effect_acts_in_its_rounds_and_the_plate_says_when(timing: Json, due: list[int]) -> None:
    player = fighting(enemy(effects=timed("hurt", **timing)))
    for number in range(1, 10):
        coming = [each if timing else 0 for each in due if each >= number][:1]
        assert [timer.due for timer in player.fight.foe.timers] == coming
        assert draws(player, 1) == [(HEARTS - sum(each <= number for each in due), HEARTS)]


def test_a_numbered_round_can_raise_the_stakes() -> None:
    player = fighting(enemy(effects=timed("stakes", round=2, amount=2)))
    assert [player.pick("sword", against="sorcery").damage for _ in range(3)] == [2, 4, 2]


def test_the_tide_comes_after_the_blow_and_is_no_backlash() -> None:
    player = fighting(enemy(effects=TIDE), game={"fights": {"evidence": {}}})
    draws(player, 2)
    assert player.fight.hero.backlash is None
    played = player.pick("sword", against="shield")
    assert (played.midway, played.health, [fired.late for fired in played.fired]) == ((8, 10), (7, 10), [True])


def test_a_felled_enemy_brings_no_tide_but_the_tide_can_fell_the_hero() -> None:
    deadly = timed("hurt", amount=HEARTS)
    assert fighting(enemy(health=2, effects=deadly)).pick("sword", against="sorcery").health == (HEARTS, 0)
    player = fighting(enemy(effects=deadly))
    player.pick("sword", against="sorcery")
    assert player.fight.ending == "lost"


@pytest.mark.parametrize(("against", "health"), [("sorcery", (1, 0)), ("shield", (0, 1)), ("sword", (1, 1))])
def test_if_both_would_fall_whoever_did_not_lose_the_round_stands(against, health) -> None:
    player = fighting(enemy(effects=[timed("hurt", amount=99), timed("suffer", amount=99)]))
    assert player.pick("sword", against=against).health == health


def test_a_status_counts_from_the_next_round_and_wears_off() -> None:
    player = with_status(enemy(effects=DRENCH))
    assert player.pick("sword", against="shield").health == (8, 10)
    assert player.fight.hero.statuses == (StatusView("Soaked", "Loses a heart each round.", "water", rounds=2),)
    assert draws(player, 3) == [(7, 10), (6, 10), (6, 10)]
    assert player.fight.hero.statuses == ()


def test_an_enemy_takes_a_status_alike_and_a_second_dose_only_renews_it() -> None:
    player = with_status(enemy(), charm=DRENCH)
    assert [player.pick("sword", against="sorcery").health[1] for _ in range(2)] == [8, 5]
    assert [status.rounds for status in player.fight.foe.statuses] == [2]
    assert draws(player, 3) == [(10, 4), (10, 3), (10, 3)]


def test_a_status_without_rounds_lasts_until_it_is_cured() -> None:
    towel = timed("cure", status="soaked", round=5)
    player = with_status(enemy(effects=DRENCH), {"name": "Soaked", "about": "Drips.", "hearts": -1}, towel)
    player.pick("sword", against="shield")
    assert [hero for hero, _ in draws(player, 5)] == [7, 6, 5, 5, 5]


def test_a_status_changes_blows_and_the_buttons_say_so() -> None:
    status = {"name": "Limp", "about": "Weak.", "power": {"sword": -5, "shield": 1}, "mitigation": each(-1)}
    player = with_status(enemy(), status, timed("gain", status="soaked", round=1))
    draws(player, 1)
    assert [move.power for move in player.fight.hero.moves.values()] == [1, 3, 2]
    assert player.pick("sword", against="sorcery").damage == 1
    assert player.pick("sword", against="shield").damage == 3


def test_a_status_that_is_deleted_mid_fight_is_gone() -> None:
    player = with_status(enemy(effects=DRENCH))
    player.pick("sword", against="shield")
    player.switch_to(fighting().content)
    assert (player.fight.hero.statuses, draws(player, 1)) == ((), [(8, 10)])


@pytest.mark.parametrize(
    "effect",
    [timed("inflict"), timed("hurt", status="soaked"), timed("hurt", attack="sword"), DRENCH | {"round": 2}],
)
def test_a_key_that_would_do_nothing_is_refused(effect: Json) -> None:
    with pytest.raises(ValidationError):
        world(enemies={"slime": enemy(effects=effect)})


def test_a_duel_plays_them_alike_from_either_seat() -> None:
    effects = [
        TIDE,
        DRENCH,
        *({"name": "Splash", "when": "draw", "do": do, "status": "soaked"} for do in ("inflict", "cure")),
    ]
    content = world(items={"charm": item("charm", effects=effects)}, game={"statuses": {"soaked": SOAKED}})
    hero = Hero("Pip", worn={"sword": "stick", "shield": "lid", "sorcery": "spark", "charm": "charm"})
    seen = set()
    for seed in range(10):
        duel, states = Duel.between(content, "challenge", (Side(hero), Side(hero))), [DuelState()] * 2
        dice = Random(seed)
        while not states[0].verdict:
            picks = dice.choices(ATTACKS, k=2)
            for swap, seat in product((0, 1), repeat=2):
                states[swap] = duel.apply(states[swap], seat, Strike(picks[seat ^ swap])).state
            assert duel.replay_rounds(states[0].rounds)[0] == duel.replay_rounds(states[1].rounds)[0][::-1]
            view, _ = DuelViewBuilder(content, {}, duel, ("Ann", "Bob"), duel.view(states[0], 0)).frame()
            seen |= {rule.name for rule in (*view.fight.foe.statuses, *view.fight.foe.timers)}
    assert seen == {"Soaked", "The Tide"}
