"""What earns a rosette, and what does not."""

import pytest
from marshmallow import ValidationError
from msgspec.structs import replace

from tests.support.player import Player, fighting, reading, tale, wearing
from tests.support.wilds import FRESH, descend, make_for, set_out, write_wilds
from tests.support.worlds import HEARTS, POWER, enemy, item, road, rosette, world
from webapp.catalog.loading.loader import load_catalog
from webapp.game import commands
from webapp.game.engine import copy_of
from webapp.game.events import RosetteEarned
from webapp.game.rosettes.awards import earned_between
from webapp.game.rosettes.cabinet import cabinet_view
from webapp.game.turn import Situation
from webapp.game.wilds.road_layout import DEEPER

ROUNDS = {"w": ("sword", "sorcery"), "W": ("shield", "sword"), "l": ("sword", "shield"), "d": ("sword", "sword")}
FIGHTS = {
    "tricks": [{"name": "Heave", "about": "Harder.", "do": "double"}],
    "difficulties": {"story": {"damage": 50}, "hard": {"damage": 150}},
}


def prize(**keys):
    return {"rosettes": {"prize": rosette(**keys)}}


def for_a_win(facts, foe=None, **added):
    """A fight that three won rounds end."""
    return fighting(foe or enemy(health=3 * POWER), **prize(on="win", **{"with": facts}), **added)


def play(player, rounds):
    for letter in rounds:
        player.pick(*ROUNDS[letter])


def has_prize(player):
    return player.state.rosettes == ["prize"]


def in_cabinet(player, record=None):
    (shown,) = cabinet_view(Situation(player.content, player.state), record or {}).rosettes
    return shown


@pytest.mark.parametrize(
    ("facts", "earning", "missing"),
    [
        ({"hurt": {"most": 0}}, "wdww", "wlww"),
        ({"streak": 3}, "lwww", "wwdw"),
        ({"rounds": {"least": 4, "most": 4}}, "dwww", "ddwww"),
        ({"attacks": {"most": 1}}, "www", "wWw"),
        ({"hearts": {"most": HEARTS - 2 * POWER}}, "llwww", "lwww"),
    ],
)
def test_a_win_earns_it_only_with_the_right_facts(facts, earning, missing):
    for rounds in earning, missing:
        player = for_a_win(facts)
        play(player, rounds)
        assert player.fight.ending == "won"
        assert has_prize(player) == bool(player.saw(RosetteEarned)) == (rounds == earning)


def test_a_lost_fight_earns_nothing_and_trying_again_starts_a_clean_log():
    player = for_a_win({"hurt": {"most": 0}}, game={"fights": FIGHTS})
    player.lose()
    assert not has_prize(player)
    player.do(commands.TryAgain())
    player.win()
    assert has_prize(player)


def test_healing_in_the_same_round_does_not_hide_a_hurt():
    salve = item("charm", effects=[{"name": "Salve", "when": "draw", "do": "heal", "amount": HEARTS}])
    nettle = enemy(health=3 * POWER, effects=[{"name": "Sting", "when": "draw", "do": "hurt", "amount": 1}])
    player = for_a_win({"hurt": {"most": 0}}, nettle, **wearing(salve=salve))
    player.state.fight.hero = replace(player.state.fight.hero, health=1 + POWER)
    play(player, "dwww")
    assert (player.fight.hero.health > POWER, has_prize(player)) == (True, False)


def test_the_log_outlasts_a_reload_and_a_fight_from_before_it_proves_nothing():
    for logged in True, False:
        player = for_a_win({"hurt": {"most": 0}})
        play(player, "w")
        player.state = copy_of(player.state)
        if not logged:
            player.state.fight.log = None
        player.win()
        assert has_prize(player) == logged


@pytest.mark.parametrize(("first", "earned"), [("hard", True), ("story", False)])
def test_hard_means_every_round(first, earned):
    player = for_a_win({"hard": 1}, game={"fights": FIGHTS})
    player.do(commands.SetDifficulty(first))
    play(player, "w")
    player.do(commands.SetDifficulty("hard"))
    player.win()
    assert has_prize(player) == earned


@pytest.mark.parametrize(("health", "earned"), [(4 * POWER, True), (3 * POWER, False)])
def test_a_trick_is_decisive_only_if_the_plain_blow_would_fall_short(health, earned):
    player = for_a_win({"decisive": 1}, enemy(health=health), game={"fights": FIGHTS})
    play(player, "dddww")
    player.do(commands.UseTrick("double"))
    play(player, "w")
    assert (player.fight.ending, has_prize(player)) == ("won", earned)


@pytest.mark.parametrize(("rounds", "earned"), [("wwd", True), ("www", False)])
def test_a_win_is_indirect_when_an_effect_ends_it(rounds, earned):
    burr = item("charm", effects=[{"name": "Burr", "when": "draw", "do": "hurt", "amount": POWER}])
    player = for_a_win({"indirect": 1}, **wearing(burr=burr))
    play(player, rounds)
    assert (player.fight.ending, has_prize(player)) == ("won", earned)


@pytest.mark.parametrize(("rounds", "earned"), [("wwW", True), ("wWw", False)])
def test_a_bait_shows_a_habit_and_beats_the_answer_to_it(rounds, earned):
    player = for_a_win({"baits": 1}, enemy(health=3 * POWER, spots={"habits": ["repeats"], "strength": 100}))
    play(player, rounds[:2])
    # Two Swords are answered with Shield, which Sorcery beats.
    player.pick("sorcery", against="shield")
    assert (player.fight.ending, has_prize(player)) == ("won", earned)


def test_deeds_are_tallied_across_new_games_and_it_is_earned_once():
    player, announced = fighting(**prize(on="win", times=2, says="Twice!")), []
    for _ in range(3):
        player.win()
        announced.append((len(player.saw(RosetteEarned)), in_cabinet(player).progress, in_cabinet(player).says))
        player.do(commands.NewGame(), commands.Walk("lair"))
    assert announced == [(0, (1, 2), ""), (1, None, "Twice!"), (0, None, "Twice!")]


@pytest.mark.parametrize(("against", "earned"), [("slime", True), ("troll", False)])
def test_a_deed_can_name_its_enemy(against, earned):
    player = fighting(**prize(on="win", against=against))
    player.win()
    assert has_prize(player) == earned


@pytest.mark.parametrize(("mimic", "tries", "tally"), [(True, 2, 1), (False, 1, 0)])
def test_each_mimic_is_unmasked_once(mimic, tries, tally):
    spot = {"kind": "treasure", "gives": {"coins": 1}} | ({"mimic": "slime"} if mimic else {})
    player = Player(world(road(start={}, spot=spot), **prize(on="unmask", times=2)))
    player.visit("spot")
    player.do(*[commands.Pick("sorcery")] * tries)
    assert in_cabinet(player).progress == (tally, 2)


def test_a_condition_earns_it_at_once_and_it_stays_when_the_condition_ends():
    steps = ["uncle: Here.", {"set": "lent"}, "uncle: No, mine.", {"clear": "lent"}, "uncle: Bye."]
    player = reading(steps, **prize(**{"if": {"not": {"not": "lent"}}}))
    assert not has_prize(player)
    player.tap()
    assert player.saw(RosetteEarned)
    player.tap()
    assert ("lent" in player.state.flags, has_prize(player), player.saw(RosetteEarned)) == (False, True, [])


def test_totals_count_wins_and_kinds():
    wanted = {"one": rosette(total={"wins": 1, "kinds": 1}), "two": rosette(total={"kinds": 2})}
    player = fighting(rosettes=wanted)
    player.win()
    assert player.state.rosettes == ["one"]


def test_an_older_save_gets_what_it_can_prove():
    player = reading([{"set": "met"}])
    player.switch_to(tale([{"set": "met"}], rosettes={"prize": rosette(**{"if": "met"}), "deed": rosette(on="win")}))
    assert has_prize(player)


def test_riddles_earn_theirs_outside_the_save():
    player = Player(world(**prize(total={"riddles": 2})))
    assert (in_cabinet(player, {"riddles": 1}).progress, in_cabinet(player, {"riddles": 2}).earned) == ((1, 2), True)
    newly = [len(earned_between(player.content, {"riddles": n}, {"riddles": n + 1})) for n in range(3)]
    assert newly == [0, 1, 0]


def test_a_run_earns_its_depth_and_tier_and_the_story_keeps_them(tmp_path):
    files = {f"rosettes/{name}.json": rosette(total={name: goal}) for name, goal in (("depth", 2), ("tier", 1))}
    player = set_out(load_catalog(write_wilds(tmp_path, files, depths=2, bosses=["slime"])).content)
    assert player.state.rosettes == []
    descend(player)
    assert player.state.rosettes == ["depth"]
    make_for(player, DEEPER)
    player.do(commands.EndRun())
    assert (player.state.run, player.state.rosettes) == (None, ["depth", "tier"])


def test_the_best_depth_shows_after_the_run_and_during_the_next(tmp_path):
    player = set_out(load_catalog(write_wilds(tmp_path, {"rosettes/deep.json": rosette(total={"depth": 4})})).content)
    descend(player)
    player.do(commands.EndRun())
    assert (player.state.run, in_cabinet(player).progress) == (None, (2, 4))
    player.dismiss()
    player.do(commands.Enter(), FRESH)
    assert (player.state.run.depth, in_cabinet(player).progress) == (1, (2, 4))


def test_a_game_without_rosettes_logs_nothing():
    player = fighting()
    play(player, "w")
    assert player.state.fight.log is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "nothing earns this rosette"),
        ({"if": "begun", "times": 2}, 'needs "on"'),
        ({"on": "unmask", "with": {"boss": 1}}, "has no fact"),
        ({"on": "win", "with": {"hurt": 0}}, "for none at all"),
        ({"on": "win", "with": {"hurt": {"least": 2, "most": 1}}}, "must not be below"),
        ({"total": {"riddles": 1, "wins": 1}}, "must stand alone"),
        ({"total": {"winz": 1}}, "winz"),
    ],
)
def test_a_rosette_that_makes_no_sense_is_refused(keys, message):
    with pytest.raises(ValidationError, match=message):
        world(**prize(**keys))
