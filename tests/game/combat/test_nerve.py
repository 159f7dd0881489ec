"""Nerve, and the tricks that the hero and enemies spend it on."""

import pytest
from marshmallow import ValidationError

from tests.support.player import fighting
from tests.support.worlds import HEARTS, each, enemy
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.tricks import TrickAction
from webapp.game.commands import UseTrick
from webapp.game.engine import apply, copy_of
from webapp.game.events import TrickUsed
from webapp.game.saves.reseed import reseeded
from webapp.game.views.build import view_of

TRICKS = [{"name": action.title(), "do": action} for action in TrickAction.__args__]


def fill(player):
    for _ in range(3):
        player.pick("sword", against="sword")
    return player


def ready(seed=1, **keys):
    game = {"fights": {"evidence": "begun", "tricks": TRICKS}}
    return fill(fighting(enemy(**{"health": 40, "power": each(4)} | keys), seed=seed, game=game))


def test_draws_and_losses_fill_three_pips_and_a_trick_spends_them_once():
    player = fighting(game={"fights": {"tricks": TRICKS}})
    pips = []
    for against in "sword", "sorcery", "shield":
        assert player.refusal(UseTrick("double")) == "not-now"
        player.pick("sword", against=against)
        pips.append(player.fight.hero.nerve)
    assert (pips, fill(player).fight.hero.nerve) == ([1, 1, 2], 3)
    plan, number = player.state.fight.plan, player.fight.round
    player.do(UseTrick("double"))
    assert (player.fight.hero.nerve, player.state.fight.plan, player.fight.round) == (0, plan, number)
    assert player.refusal(UseTrick("double")) == "not-now"


@pytest.mark.parametrize("fights", [{}, {"tricks": TRICKS, "nerve": "the-end"}])
def test_there_is_no_nerve_without_a_trick(fights):
    player = fill(fighting(game={"fights": fights}))
    assert (player.fight.tricks, player.state.fight.hero.nerve, player.refusal(UseTrick("peek"))) == ((), 0, "not-now")


def test_tricks_come_with_levels_and_gear_and_the_gear_says_so():
    tricks = [
        {"name": "Late", "do": "peek", "level": 2},
        {"name": "Weak", "do": "heal"},
        {"name": "Poke", "about": "Ow.", "do": "heal", "gear": ["crown", "stick"]},
        {"name": "Royal", "do": "brace", "gear": "crown"},
    ]
    player = fighting(game={"fights": {"tricks": tricks}})
    assert [trick.name for trick in player.fight.tricks] == ["Poke"]
    assert player.view.hero.worn["sword"].effects == ("Poke: Ow.",)


@pytest.mark.parametrize(("against", "damage"), [("sorcery", 4), ("shield", 8), ("sword", 0)])
def test_all_in_doubles_this_rounds_blow_whoever_lands_it(against, damage):
    player = ready()
    player.do(UseTrick("double"))
    assert (player.fight.stakes, player.fight.hero.damage, player.fight.foe.damage) == (2, (4, 4, 4), (8, 8, 8))
    assert player.pick("sword", against=against).damage == damage
    assert (player.fight.stakes, player.fight.hero.armed) == (1, None)


def test_brace_waits_for_a_blow_and_nothing_else_is_armed_meanwhile():
    player = ready()
    player.do(UseTrick("brace"))
    assert fill(player).fight.idle_tricks == ("brace", "double", "heal", "shove", "sharpen")
    assert player.refusal(UseTrick("double")) == "not-now"
    assert [player.pick("sword", against="shield").damage for _ in range(2)] == [2, 4]


def test_heal_needs_a_wound_and_stops_at_full_health():
    player = ready(power=each(1))
    assert player.refusal(UseTrick("heal")) == "not-now"
    player.pick("sword", against="shield")
    player.do(UseTrick("heal"))
    assert player.saw(TrickUsed)[0].health == (HEARTS, 40)


def test_shove_wins_a_draw_in_its_own_round_only():
    player = ready()
    player.do(UseTrick("shove"))
    assert [player.pick("sword", against="sword").result for _ in range(2)] == ["win", "draw"]


def test_sharpen_ignores_armour_once():
    player = ready(mitigation=each(5))
    player.do(UseTrick("sharpen"))
    player.pick("sword", against="shield")
    assert [player.pick("sword", against="sorcery").damage for _ in range(2)] == [3, 1]


@pytest.mark.parametrize("seed", range(8))
def test_a_peek_is_true_and_neither_a_reload_nor_a_copy_changes_it(seed):
    player = ready(seed)
    reloaded, plan = copy_of(player.state), player.state.fight.plan
    player.do(UseTrick("peek"))
    assert player.state.fight.plan == plan and player.fight.ruled_out not in (plan, None)
    assert apply(player.content, reloaded, UseTrick("peek"))[0] == player.state
    copies = [reseeded(player.content, player.state, other) for other in range(30)]
    assert {copy.fight.plan for copy in copies} == set(ATTACKS) - {player.fight.ruled_out}
    assert all(view_of(player.content, copy) == player.view for copy in copies)


def test_peeking_in_a_copy_tells_nothing_of_the_original():
    player, seen = ready(), set()
    for plan in ATTACKS:
        player.state.fight.plan = plan
        copies = (reseeded(player.content, player.state, seed) for seed in range(10))
        seen.add(tuple(apply(player.content, copy, UseTrick("peek"))[0].fight.ruled_out for copy in copies))
    assert len(seen) == 1


def test_a_peek_makes_two_attacks_one_and_is_not_wasted_on_a_tell():
    player = ready(wavers=100)
    player.do(UseTrick("peek"))
    assert (player.fight.tell, player.fight.wavers) == (player.state.fight.plan, False)
    assert ready(tells=100).refusal(UseTrick("peek")) == "not-now"


def test_an_enemy_fills_its_own_pips_and_shows_its_trick_before_the_hero_picks():
    player = fighting(enemy(trick={"name": "Wind-up", "do": "double"}, quips={"own-trick": "Ha!"}))
    for against in "sorcery", "shield", "sword":
        player.pick("sword", against=against)
    assert (player.fight.foe.trick.name, player.fight.foe.nerve, player.fight.tricks) == ("Wind-up", 2, ())
    player.pick("sword", against="sword")
    assert [(used.who, used.quip) for used in player.saw(TrickUsed)] == [("foe", "Ha!")]
    assert (player.fight.foe.nerve, player.fight.foe.armed, player.fight.stakes) == (0, "double", 2)
    assert player.pick("sword", against="shield").damage == 4


def test_a_felled_enemy_does_not_heal():
    player = fighting(enemy(health=6, trick={"name": "Nap", "do": "heal"}))
    for _ in range(3):
        player.pick("sword", against="sorcery")
    assert (player.fight.ending, player.saw(TrickUsed)) == ("won", [])


@pytest.mark.parametrize("trick", [{"do": "peek"}, {"do": "shove", "amount": 2}, {"do": "double", "amount": 1}])
def test_a_trick_that_could_do_nothing_is_refused(trick):
    with pytest.raises(ValidationError, match="trick"):
        fighting(enemy(trick={"name": "Oops", **trick}))
