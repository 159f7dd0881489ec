"""The glancer and the learner: what they are shown, and what they make of it."""

from inspect import signature
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.player import fighting
from tests.support.worlds import each, enemy, item
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.enemy_ai import EVEN, always
from webapp.game.combat.setup import rules_of
from webapp.game.commands import Pick, UseTrick
from webapp.game.turn import Situation
from webapp.game.views.types import FightView
from webapp.studio.balance.bands import encounters, model_of
from webapp.studio.balance.model_views import ModelViews
from webapp.studio.balance.payoffs import best_move
from webapp.studio.balance.strategies import PLAYERS
from webapp.studio.balance.view_players import Learner, glancer
from webapp.studio.balance.win_rates import simulate
from webapp.studio.bot import Bot

TRICKS = [{"name": do, "do": do} for do in ("peek", "brace", "double", "heal", "shove", "sharpen")]
EVIDENCE = {"evidence": {"level": 1}}
WITH_TRICKS = {"fights": EVIDENCE | {"tricks": TRICKS}}


def rule(kind, **keys):
    return {"kind": kind, "hint": "Hm.", "strength": 90, **keys}


def effect(when, do, **keys):
    return {"name": do, "when": when, "do": do, **keys}


def model_against(foe, fights=EVIDENCE):
    content = fighting(foe, game={"fights": fights}).content
    return model_of(content, encounters(content)[0])


@pytest.mark.parametrize("player", [glancer, Learner()])
def test_they_take_the_view_and_nothing_else(player):
    assert [each.annotation for each in signature(player).parameters.values()] == [FightView]


@pytest.mark.parametrize("name", ["glancer", "learner"])
def test_as_bots_they_answer_alike_whatever_is_hidden(name):
    answers = set()
    for attack in ATTACKS:
        player = fighting(enemy(weights={attack: 1}, quirk=rule("pattern", pattern=[attack])), game=WITH_TRICKS)
        answers.add(Bot(player.content, name, 1).next_command(player.state))
    assert len(answers) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_simulated_fight_shows_the_figures_of_the_real_view(seed):
    foe = enemy(
        health=30,
        element="fire",
        mitigation={"sword": 1},
        quirk=rule("echo"),
        spots={"habits": ["repeats"]},
        tells=20,
        wavers=40,
        tosses=4,
        guards=2,
        trick={"name": "Big", "do": "double"},
        effects=[effect("draw", "store"), effect("desperate", "boost"), effect("round", "reverse", every=3)],
        phases=[{"at": 24, "power": each(1), "effects": effect("round", "rule-out", every=2)}],
    )
    spark = item("sorcery", element="water", effects=[effect("unhurt", "boost"), effect("repeat", "boost")])
    player, dice = fighting(foe, seed=seed, items={"spark": spark}, game=WITH_TRICKS), Random(seed)
    model = model_of(player.content, encounters(player.content)[0])
    views, position = ModelViews(model), model.start

    def figures(view):
        sides = [(s.health, s.full_health, s.damage, s.mitigation, s.nerve, s.armed) for s in (view.hero, view.foe)]
        powers = [move.power for side in (view.hero, view.foe) for move in side.moves.values()]
        shown = view.tell, view.ruled_out, view.barred, view.reversed_triangle, view.draws_feed, view.spotted
        tricks = [(t.do, t.amount, t.do in view.idle_tricks) for t in view.tricks]
        return sides, powers, shown, view.tossed, view.full_nerve, tricks

    while not (real := player.fight).ending:
        fight = player.state.fight
        rules = rules_of(Situation(player.content, player.state), fight)
        assert figures(views.view(position, fight.hint, real.foe.element is not None)) == figures(real)
        assert model.odds(position) == rules.odds(fight.position)
        if ready := rules.ready_tricks(fight.position, fight.hint):
            trick = dice.choice(ready)
            position = model.use_trick(position, trick)
            player.do(UseTrick(trick.do))
        else:
            pick = dice.choice([attack for attack in ATTACKS if attack != real.barred])
            position, past = model.after(position, pick, fight.plan, fight.guarded)
            player.do(Pick(pick))
            assert past == player.state.fight.history[-1]


@pytest.mark.parametrize(
    ("shown", "picks"),
    [
        ({}, EVEN),
        ({"tell": "sword"}, always("shield")),
        ({"tell": "sword", "reversed_triangle": True}, always("sorcery")),
        ({"tell": "sword", "barred": "shield"}, always("sword")),
        ({"ruled_out": "sword"}, always("sorcery")),
    ],
)
def test_the_glancer_obeys_the_banners(shown, picks):
    assert glancer(replace(fighting().fight, **shown)).picks == picks


@pytest.mark.parametrize(
    "quirk",
    [
        *map(rule, ["cycle", "backwards", "copy", "echo", "counter", "contrary", "third", "stubborn", "grudge"]),
        rule("fickle"),
        rule("pattern", pattern=["sword", "sword", "shield", "sorcery"]),
    ],
    ids=lambda quirk: quirk["kind"],
)
def test_the_learner_works_out_each_kind_of_rule(quirk):
    model = model_against(enemy(health=24, quirk=quirk))
    assert simulate(model, PLAYERS["glancer"], 60)[0].win < 0.15
    assert simulate(model, PLAYERS["learner"], 60)[0].win > 0.6


def test_the_learner_gains_nothing_where_there_is_no_rule():
    assert simulate(model_against(enemy()), PLAYERS["learner"], 300)[0].win == pytest.approx(0.5, abs=0.09)


@pytest.mark.parametrize("name", ["glancer", "learner"])
def test_tricks_help(name):
    without, with_tricks = (model_against(enemy(), fights) for fights in (EVIDENCE, WITH_TRICKS["fights"]))
    assert simulate(with_tricks, PLAYERS[name], 200)[0].win > simulate(without, PLAYERS[name], 200)[0].win + 0.1


@pytest.mark.parametrize(("tell", "trick"), [(None, "peek"), ("sword", "double")])
def test_both_peek_in_the_dark_and_go_all_in_on_a_tell(tell, trick):
    view = fighting(game={"fights": EVIDENCE | {"tricks": [TRICKS[0], TRICKS[2]]}}).fight
    view = replace(view, hero=replace(view.hero, nerve=view.full_nerve), tell=tell)
    assert glancer(view).trick == Learner()(view).trick == trick


def test_a_round_holds_a_trade_off_only_when_the_safe_pick_does_not_pay():
    plain = replace(fighting(enemy(power=each(3)), game={"fights": EVIDENCE}).fight, ruled_out="sword")
    guarded = replace(
        plain, hero=replace(plain.hero, damage=(4, 4, 1)), foe=replace(plain.foe, damage=(4, 1, 4)), draws_feed=True
    )
    moves = [best_move(view, EVEN) for view in (plain, guarded)]
    assert [(move.picks, move.trade_off) for move in moves] == [(always("sorcery"), False), (always("sword"), True)]
