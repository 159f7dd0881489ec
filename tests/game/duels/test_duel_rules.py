"""Scaling, matching and missed timers."""

from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.shipped import shipped
from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.duels.config import Scale
from webapp.game.duels.duel import Duel, DuelState, Side, Strike
from webapp.game.duels.matchmaking import Seeker, pair_up
from webapp.game.duels.scaling import duel_fighter, rescaled
from webapp.game.matches.rules import MatchResult
from webapp.game.state import Hero
from webapp.game.views.duel import DuelViewBuilder, setting_of

NOW = 1000


def wearing(*items, xp=0):
    return Hero("Pip", xp, worn={shipped().items[name].slot: name for name in items})


def with_effect(outcome):
    return next(name for name, item in shipped().items.items() if any(e.do == outcome for e in item.effects))


def test_powers_sum_to_9_from_2_to_4_and_keep_their_order():
    for own in product(range(7), repeat=3):
        scaled = rescaled(ByAttack(*own), Scale()).values()
        assert sum(scaled) == 9 and set(scaled) <= {2, 3, 4}
        assert not any(own[i] > own[j] and scaled[i] < scaled[j] for i, j in product(range(3), repeat=2))
    assert rescaled(ByAttack(8, 4, 6), Scale()) == ByAttack(4, 2, 3)


def test_any_gear_gives_10_hearts_at_most_1_mitigation_and_no_peeking_or_stealing():
    fighters = [duel_fighter(shipped(), wearing(name, xp=9999)) for name in shipped().items]
    assert {fighter.health for fighter in fighters} == {10}
    assert {points for fighter in fighters for points in fighter.mitigation.values()} == {0, 1}
    kept = {effect.do for fighter in fighters for effect in fighter.effects}
    assert "reflect" in kept and not kept & {"rule-out", "steal"}


def begun(*items):
    return Duel.between(shipped(), "rated", (Side(wearing(*items)), Side(wearing())))


def frame(duel, state, seat):
    return DuelViewBuilder(shipped(), {}, duel, ("Ann", "Bob"), duel.view(state, seat)).frame()


def test_a_missed_timer_loses_even_when_the_triangle_is_reversed_and_each_side_sees_its_own():
    duel = begun(with_effect("reverse"))
    state = DuelState((("sword", "sword"),) * (duel.fighters[0].effects[0].every - 1))
    assert frame(duel, state, 1)[0].fight.reversed_triangle
    state = duel.time_out(duel.apply(state, 1, Strike("sword")).state).state
    first, second = (frame(duel, state, seat)[1][0] for seat in (0, 1))
    assert (first.result, first.picks, first.health) == ("loss", ("shield", "sword"), (7, 10))
    assert (second.result, second.picks, second.health) == ("win", ("sword", "shield"), (10, 7))
    assert [footing.health for footing in duel.replay_rounds(duel.time_out(state).state.rounds)[0]] == [7, 10]


def test_each_side_sees_the_last_six_rounds_as_its_own_and_no_pick_before_both_are_in():
    duel, state = begun(), DuelState((*[("sword", "sword")] * 5, ("sword", "sorcery"), (None, None), (None, "shield")))
    before = [frame(duel, state, seat) for seat in (0, 1)]
    assert [view.fight.history for view, _ in before] == ["ssd" * 4 + "smwshl", "ssd" * 4 + "mslhsw"]
    assert len({duel.view(duel.apply(state, 0, Strike(attack)).state, 1) for attack in ATTACKS}) == 1
    state = duel.apply(state, 0, Strike("sorcery")).state
    assert [frame(duel, state, seat) for seat in (0, 1)] == before
    state = duel.apply(state, 1, Strike("sorcery")).state
    assert frame(duel, state, 1)[0].fight.history.endswith("hswmmd")
    assert frame(duel, duel.time_out(state).state, 1)[1] == ()


def test_a_hundred_draws_are_a_stalemate():
    duel, draw = begun(), ("sword", "sword")
    results = [duel.result(duel.time_out(DuelState((draw,) * played, draw)).state) for played in (98, 99)]
    assert results == [None, MatchResult(())]


@pytest.mark.parametrize("effect", ["reverse", "reflect", "block"])
def test_a_button_says_what_it_beats_deals_and_costs(effect):
    for seat, draws, (slot, attack) in product((0, 1), range(5), enumerate(ATTACKS)):
        duel, state = begun(with_effect(effect)), DuelState((("shield", "shield"),) * draws)
        before = frame(duel, state, seat)[0].fight
        state = duel.apply(duel.apply(state, seat, Strike(attack)).state, 1 - seat, Strike(before.beats[slot])).state
        view, (played, *_) = frame(duel, state, seat)
        assert (played.result, played.damage) == ("win", before.hero.damage[slot])
        assert before.hero.health - view.fight.hero.health == (before.hero.backlash or (0, 0, 0))[slot]


def test_a_duel_has_no_evidence_in_a_game_without_it_or_if_it_was_stored_without_it():
    content, duel = shipped(), begun()
    plain = replace(content, game=replace(content.game, fights=replace(content.game.fights, evidence=None)))
    assert not setting_of(plain, duel).evidence
    stored = msgspec.to_builtins(replace(duel, setting=setting_of(content, duel)))
    assert stored["setting"].pop("evidence")
    fight = frame(msgspec.convert(stored, Duel), DuelState((("sword", "shield"),)), 0)[0].fight
    assert (fight.evidence, fight.history, fight.round) == (False, "", 2)


def test_the_search_goes_same_level_one_lower_one_higher_two_lower_two_higher():
    levels, found = [3, 4, 5, 6, 7, 15], []
    while levels:
        apart = set(map(str, levels))
        waiting = [Seeker(str(level), level, 0, passed=apart) for level in levels]
        (pair,) = pair_up([*waiting, Seeker("new", 5, NOW)], 9)
        (partner,) = set(pair) - {"new"}
        found.append(int(partner))
        levels.remove(int(partner))
    assert found == [5, 4, 6, 3, 7, 15]


@pytest.mark.parametrize(("searching", "pairs"), [(3, 0), (2, 1)])
def test_two_who_fought_are_kept_apart_unless_nobody_else_is_searching(searching, pairs):
    seekers = [Seeker(one, 1, 0, fought={other}) for one, other in ("ab", "ba")]
    assert len(pair_up(seekers, searching)) == pairs
