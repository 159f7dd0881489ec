"""How enemies pick: weights, quirks and tells."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice, pairwise
from typing import Any

import pytest

from tests.support.player import Player, fighting, present
from tests.support.worlds import GAME, HEARTS, Json, enemy
from webapp.game.combat.attacks import ATTACKS, Attack, counter
from webapp.game.commands import Pick, RunAway
from webapp.game.engine import apply
from webapp.game.events import RoundPlayed

MIXED: list[Attack] = ["sword", "sword", "sorcery", "shield", "sorcery", "shield", "shield"]


def sparring(**keys: Any) -> Player:
    """Nobody has any power, so the fight never ends."""
    return fighting(enemy(power={}, **keys), game={"hero": GAME["hero"] | {"gear": []}})


def quirk(kind: str, **keys: Any) -> Json:
    return {"kind": kind, "hint": "A hint.", "strength": 100, **keys}


def play(player: Player, rounds: int, picks: Iterable[Attack] = MIXED) -> list[RoundPlayed]:
    return [player.pick(attack) for attack in islice(cycle(picks), rounds)]


def share_of_tells(player: Player) -> float:
    told = 0
    for _ in range(300):
        told += player.fight.tell is not None
        player.pick("sword", against="sword")
    return told / 300


@pytest.mark.parametrize(
    ("weights", "shares"), [((60, 30, 10), (0.6, 0.3, 0.1)), ((33, 33, 33), (1 / 3,) * 3), ((0, 1, 1), (0, 0.5, 0.5))]
)
def test_weights_are_relative(weights: tuple[int, ...], shares: tuple[float, ...]) -> None:
    rounds = play(sparring(weights=dict(zip(ATTACKS, weights, strict=True))), 600)
    used = Counter(played.picks[1] for played in rounds)
    assert [used[attack] / 600 for attack in ATTACKS] == pytest.approx(shares, abs=0.06)
    assert [used[attack] == 0 for attack in ATTACKS] == [weight == 0 for weight in weights]


def test_the_enemys_pick_never_depends_on_the_pick_that_it_answers() -> None:
    player = sparring(quirk=quirk("counter", strength=50), adapts=50)
    for attack in MIXED * 4:
        outcomes = (apply(player.content, player.state, Pick(other))[1] for other in ATTACKS)
        assert len({e.picks[1] for events in outcomes for e in events if isinstance(e, RoundPlayed)}) == 1
        player.pick(attack)


def test_a_cycling_enemy_goes_round_the_three() -> None:
    picks = [played.picks[1] for played in play(sparring(weights={"sword": 1}, quirk=quirk("cycle")), 6)]
    assert picks == ["sword", "shield", "sorcery"] * 2


def test_a_copying_enemy_uses_the_players_last_pick() -> None:
    assert all(now.picks[1] == last.picks[0] for last, now in pairwise(play(sparring(quirk=quirk("copy")), 20)))


def test_a_countering_enemy_uses_what_beats_the_players_last_pick() -> None:
    rounds = play(sparring(quirk=quirk("counter")), 20)
    assert all(now.picks[1] == counter(last.picks[0]) for last, now in pairwise(rounds))


def test_a_stubborn_enemy_repeats_until_beaten_and_then_counters() -> None:
    rounds = play(sparring(quirk=quirk("stubborn")), 30)
    assert {played.result for played in rounds} == {"win", "loss", "draw"}
    for last, now in pairwise(rounds):
        assert now.picks[1] == (counter(last.picks[0]) if last.result == "win" else last.picks[1])


def test_a_fickle_enemy_never_repeats_itself() -> None:
    changes = {(last.picks[1], now.picks[1]) for last, now in pairwise(play(sparring(quirk=quirk("fickle")), 60))}
    assert changes == {(one, other) for one in ATTACKS for other in ATTACKS if one != other}


def test_a_quirk_with_never_leaves_the_other_two_attacks_open() -> None:
    rounds = play(sparring(quirk=quirk("copy", never=True)), 120)
    followed = {(before.picks[0], after.picks[1]) for before, after in pairwise(rounds)}
    assert followed == {(mine, its) for mine in ATTACKS for its in ATTACKS if mine != its}


def test_an_enemy_can_change_its_weights_at_half_health() -> None:
    player = fighting(enemy(health=8, weights={"sorcery": 1}, quirk=quirk("hurt", weights={"sword": 1})))
    assert [played.picks[1] for played in play(player, 4, ["sword"])] == ["sorcery", "sorcery", "sword", "sword"]


def test_a_quirk_decides_only_its_share_of_rounds() -> None:
    rounds = play(sparring(weights={"shield": 1}, quirk=quirk("copy", strength=70)), 400, ["sword"])
    assert sum(played.picks[1] == "sword" for played in rounds) / 400 == pytest.approx(0.7, abs=0.07)


def test_the_bestiary_keeps_what_was_seen_and_notes_a_quirk_once_it_has_shown() -> None:
    player = sparring(weights={"sword": 1}, quirk=quirk("cycle"))
    play(player, 2)
    player.do(RunAway())
    beast = present(player.view.bag).bestiary["slime"]
    assert (beast.seen.values(), beast.hints, beast.beaten) == ((1, 1, 0), (), 0)
    player.walk("lair")
    play(player, 3)
    player.do(RunAway())
    assert [hint.text for hint in present(player.view.bag).bestiary["slime"].hints] == ["A hint."]


def test_a_tell_is_always_honest() -> None:
    player = sparring(tells=100, adapts=50, quirk=quirk("copy", strength=50))
    assert all(player.fight.tell == player.pick(attack).picks[1] for attack in MIXED * 10)


def test_an_enemy_tells_as_often_as_its_file_says() -> None:
    assert share_of_tells(sparring(tells=33)) == pytest.approx(0.33, abs=0.07)
    assert share_of_tells(sparring()) == 0


@pytest.mark.parametrize(("boss", "losses", "share"), [(True, 2, 0.6), (True, 9, 0.75), (False, 2, 0.3)])
def test_only_a_boss_tells_more_after_each_win_and_never_always(boss: bool, losses: int, share: float) -> None:
    player = fighting(enemy(boss=boss, tells=30, power={"shield": HEARTS}))
    for _ in range(losses):
        player.lose()
        player.dismiss()
        player.walk("lair")
    assert share_of_tells(player) == pytest.approx(share, abs=0.07)
