"""Phases, prizes and thieves."""

import pytest

from tests.support.player import Player, fighting, present
from tests.support.worlds import POWER, each, enemy, item
from webapp.game.commands import Choose, Continue, RunAway, SetDifficulty
from webapp.game.events import FightEnded, PhaseBegan
from webapp.game.views.types import DefeatView, LootView, PrizeView

ANGRY = {"at": 6, "says": "Grr!", "weights": {"shield": 1}, "power": each(3), "colours": {"fur": "#f00"}}


def test_a_phase_changes_weights_powers_looks_and_lines_at_its_health() -> None:
    player = fighting(enemy(weights={"sorcery": 1}, phases=[ANGRY]))
    player.pick("sword")
    assert not player.saw(PhaseBegan)
    player.pick("sword")
    [phase] = player.saw(PhaseBegan)
    assert (phase.quip, phase.actor.phase, phase.actor.look.colours) == ("Grr!", 2, {"fur": "#f00"})
    assert player.stage.actors["slime"] == phase.actor
    played = player.pick("sword")
    assert (played.picks[1], played.damage) == ("shield", 3)


def test_a_phase_keeps_what_it_does_not_change() -> None:
    player = fighting(enemy(phases=[ANGRY, {"at": 4, "mitigation": each(1)}]))
    for _ in range(3):
        player.pick("sword", against="sorcery")
    assert [phase.quip for phase in player.saw(PhaseBegan)] == [""]
    assert player.pick("sword").damage == 3
    assert player.pick("sorcery").damage == POWER - 1


def test_healing_never_undoes_a_phase() -> None:
    player = fighting(enemy(phases=[ANGRY], effects={"name": "Snack", "when": "draw", "do": "heal", "amount": 9}))
    for _ in range(2):
        player.pick("sword", against="sorcery")
    player.pick("shield")
    assert (player.fight.foe.health, player.stage.actors["slime"].phase) == (10, 2)


def test_a_felling_blow_begins_no_phase() -> None:
    player = fighting(enemy(health=2, phases=[{"at": 1}]))
    player.win()
    assert not player.saw(PhaseBegan)


@pytest.mark.parametrize(("difficulty", "healths"), [("normal", [3, 1, 0]), ("hard", [3, 2, 1, 0])])
def test_no_blow_skips_a_phase_of_a_staged_enemy(difficulty, healths):
    phases = [{"at": 3}, {"at": 2}, {"at": 1, "hard": True}]
    game = {"fights": {"evidence": "begun", "difficulties": {"story": {}, "hard": {}}}}
    player = fighting(enemy(health=4, epithet="The Thin", phases=phases), game=game)
    player.do(SetDifficulty(difficulty))
    for health in healths[:-1]:
        before, shown = player.fight.foe.health, player.fight.hero.damage[0]
        played = player.pick("sword", against="sorcery")
        assert (played.health[1], played.damage, shown) == (health, before - health, before - health)
        assert len(player.saw(PhaseBegan)) == 1
    player.pick("sword", against="sorcery")
    assert player.fight.ending == "won"


def test_draws_skip_no_phase_either():
    thorns = item("charm", effects={"name": "Thorns", "when": "draw", "do": "hurt", "amount": 50})
    player = fighting(enemy(epithet="The Thin", phases=[{"at": 7}]), items={"thorns": thorns})
    player.state.hero.worn["charm"] = "thorns"
    assert player.pick("sword", against="sword").health[1] == 1


def test_a_boss_offers_a_choice_of_one_of_three_prizes() -> None:
    prizes = {name: item("charm") for name in ("bell", "book", "candle")}
    player = fighting(enemy(boss=True, prizes=list(prizes)), items=prizes)
    player.win()
    player.tap()
    assert [prize.id for prize in player.overlay(PrizeView).items] == ["bell", "book", "candle"]
    assert [player.refusal(wish) for wish in (Continue(), Choose(3), Choose(-1))] == ["not-now", "no-way", "no-way"]
    player.do(Choose(1))
    assert [prize.id for prize in player.overlay(LootView).items] == ["book"]
    assert player.refusal(Choose(0)) == "not-now"
    player.tap()
    assert present(player.view.bag).items.keys() & prizes.keys() == {"book"}


def robbed() -> Player:
    pinch = {"name": "Pinch", "when": "win", "do": "steal", "amount": 4}
    player = fighting(enemy(health=4, xp=5, flees_after=3, effects=pinch, quips={"flee": "Ta!"}), coins=10)
    player.pick("sword", against="shield")
    return player


def test_a_thief_runs_off_with_what_it_stole_and_the_way_is_clear() -> None:
    player = robbed()
    for _ in range(2):
        player.pick("sword", against="sword")
    assert player.saw(FightEnded) == [FightEnded(ending="escaped", quip="Ta!")]
    assert player.overlay(DefeatView) == DefeatView(ending="escaped", foe="Slime", coins=4)
    player.tap()
    player.walk("beyond")
    assert (player.coins, player.view.hero.xp) == (6, 0)


def test_a_thief_beaten_on_its_last_round_gives_everything_back() -> None:
    player = robbed()
    player.win()
    assert (player.fight.ending, player.coins) == ("won", 10)


def test_running_from_a_thief_costs_only_the_usual_penalty() -> None:
    player = robbed()
    player.do(RunAway())
    assert player.coins == 7
