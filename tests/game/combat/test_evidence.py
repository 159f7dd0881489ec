"""What a fight shows is true: past picks, damage, feints, quips, habits and hints."""

import pytest
from msgspec.structs import replace

from tests.support.player import fighting, present, wearing
from tests.support.worlds import each, enemy, item
from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.history import PastRound
from webapp.game.combat.setup import rules_of
from webapp.game.commands import RunAway, TryAgain
from webapp.game.turn import Situation
from webapp.game.views.types import DefeatView

EVIDENCE = {"fights": {"evidence": "begun"}}


def facing(**keys):
    return fighting(enemy(**{"health": 40, "power": each(1)} | keys), game=EVIDENCE)


def quirk(kind, **keys):
    return {"kind": kind, "hint": f"{kind}?", "strength": 100, **keys}


def possible_picks(player):
    fight = player.state.fight
    chances = rules_of(Situation(player.content, player.state), fight).odds(fight.position)
    return [attack for attack, chance in zip(ATTACKS, chances, strict=True) if round(chance, 9)]


def hints(page):
    return [(hint.phase, hint.text, hint.plain) for hint in page.hints]


@pytest.mark.parametrize("game", [{}, {"fights": {"evidence": "the-end"}}])
def test_there_is_no_evidence_until_the_content_asks(game):
    player = fighting(enemy(quirk=quirk("copy")), game=game)
    player.pick("sword", against="sword")
    assert not player.pick("sword", against="shield").feint
    fight = player.fight
    assert (fight.evidence, fight.history, fight.hero.damage, fight.beats, fight.full_nerve) == (
        False,
        "",
        None,
        None,
        0,
    )


def test_the_history_keeps_six_rounds_with_their_feints_and_phases():
    player = facing(quirk=quirk("copy"), phases=[{"at": 38}])
    for _ in range(5):
        player.pick("sword", against="sword")
    assert player.pick("sword", against="sorcery").feint
    assert not player.pick("sorcery", against="sword").feint
    assert player.fight.history == "ssd" * 4 + "sMw|msl"
    assert history.decode(player.fight.history)[-2] == PastRound("sword", "sorcery", "win", feint=True, ends_phase=True)


def test_damage_counts_armour_and_stakes_and_the_triangle_can_turn():
    stakes = {"name": "Up", "when": "round", "do": "stakes", "amount": 2, "every": 2}
    turn = {"name": "Over", "when": "round", "do": "reverse", "every": 2}
    player = facing(mitigation={"shield": 1}, power={"sword": 3, "shield": 1}, effects=[stakes, turn])
    assert (player.fight.hero.damage, player.fight.foe.damage) == ((2, 1, 2), (3, 1, 0))
    assert player.fight.beats == ("sorcery", "sword", "shield")
    player.pick("sword", against="sword")
    assert (player.fight.hero.damage, player.fight.foe.damage) == ((4, 2, 4), (6, 2, 0))
    assert player.fight.beats == ("shield", "sorcery", "sword")


def test_damage_counts_an_element_only_once_it_is_known():
    added = wearing(splash=item("sorcery", element="water"))
    player = fighting(enemy(element="fire"), items=added["items"], game=added["game"] | EVIDENCE)
    assert player.fight.hero.damage == (2, 2, 2)
    player.pick("sorcery", against="shield")
    assert player.fight.hero.damage == (2, 2, 3)


@pytest.mark.parametrize(
    ("kind", "rounds", "expected"),
    [
        ("backwards", [("sword", "shield")], "sword"),
        ("contrary", [("sword", "shield")], "sorcery"),
        ("third", [("sword", "shield")], "sorcery"),
        ("third", [("sword", "sword")], None),
        ("echo", [("sword", "shield")], None),
        ("echo", [("sword", "shield"), ("shield", "shield"), ("sorcery", "sword")], "shield"),
        ("grudge", [("sword", "sorcery")], "sorcery"),
        ("grudge", [("sword", "shield")], "sorcery"),
        ("grudge", [("sword", "sword")], "shield"),
    ],
)
def test_each_kind_of_rule(kind, rounds, expected):
    player = facing(quirk=quirk(kind))
    for picks in rounds:
        player.pick(*picks)
    assert possible_picks(player) == ([expected] if expected else [*ATTACKS])


@pytest.mark.parametrize(
    ("picks", "habit", "answer"),
    [
        ("sword sword", "repeats", "shield"),
        ("sword shield sword", "alternates", "sorcery"),
        ("sword shield sorcery", "cycles", "shield"),
        ("sword sword shield", None, None),
    ],
)
def test_a_spotted_habit_is_the_one_that_is_countered(picks, habit, answer):
    player = facing(spots={"habits": ["repeats", "alternates", "cycles"], "strength": 100})
    for pick in picks.split():
        player.pick(pick, against=pick)
    assert player.fight.spotted == habit
    assert possible_picks(player) == ([answer] if answer else [*ATTACKS])


def test_an_enemy_spots_only_its_own_habits_and_can_be_baited():
    player = facing(spots={"habits": "repeats", "strength": 100}, quips={"spotted": "Aha!", "baited": "Oh."})
    assert [player.pick(pick, against=pick).quip for pick in (*ATTACKS, "sorcery")] == ["", "", "", "Aha!"]
    baited = player.pick("shield")
    assert (baited.result, baited.quip) == ("win", "Oh.")


def test_quips_fire_on_what_they_describe():
    cues = {cue: cue for cue in ("restart", "feint", "hurt", "hit", "lands", "draw")}
    dance = quirk("pattern", pattern=["sorcery"], forgets=2)
    player = facing(health=12, quirk=dance, quips=cues, phases=[{"at": 2, "quips": {"draw": "late"}}])
    rounds = [player.pick(pick) for pick in ("sword", "sorcery", "shield", "sword", "sword")]
    assert [played.quip for played in rounds] == ["hit", "draw", "lands", "restart", "hurt"]
    assert [played.restarted for played in rounds] == [False, False, False, True, False]
    assert player.pick("sword", against="sword").quip == "feint"
    assert [player.pick(pick).quip for pick in ("sword", "sword", "sorcery", "shield")] == [
        "restart",
        "",
        "late",
        "lands",
    ]


def test_an_enemy_that_wavers_guards_against_the_pick_that_cannot_lose():
    player = facing(wavers=100, guards=1, quips={"guard": "Clang."})
    for _ in range(12):
        fight = player.fight
        assert fight.wavers and fight.ruled_out != player.state.fight.plan
        assert fight.hero.damage == tuple(1 if attack == fight.guarded else 2 for attack in ATTACKS)
        played = player.pick(fight.guarded)
        assert (played.result, played.damage, played.quip) in [("win", 1, "Clang."), ("draw", 0, "")]


def test_an_enemy_that_tosses_sets_its_rule_and_its_watch_aside_for_that_round():
    player = facing(quirk=quirk("pattern", pattern=["shield"]), spots={"habits": ["repeats"]}, tosses=3, guards=1)
    tossed_picks = set()
    for number in range(1, 31):
        fight, due = player.fight, number % 3 == 0
        assert (fight.tossed, fight.wavers, fight.guarded is not None, fight.foe.tosses) == (due, due, due, 3)
        assert (fight.spotted is None) == (due or number < 3)
        played = player.pick("sword", against=None if due else "sword")
        assert history.decode(player.fight.history)[-1].tossed == due
        if due:
            assert not played.feint and played.picks[1] != fight.ruled_out
            tossed_picks.add(played.picks[1])
        player.state.fight.hero = replace(player.state.fight.hero, health=fight.hero.full_health)
    assert tossed_picks == set(ATTACKS)


def test_the_view_says_when_draws_feed_the_enemy():
    assert facing(effects={"name": "Nibble", "when": "draw", "do": "heal"}).fight.draws_feed
    assert not facing().fight.draws_feed


def test_the_page_is_there_mid_fight_and_a_defeat_earns_the_plain_hints_of_the_phases_met():
    phases = [{"at": 38, "quirk": quirk("echo", plain="Echo.")}, {"at": 2, "quirk": quirk("third", plain="Third.")}]
    player = facing(quirk=quirk("copy", plain="Copy."), phases=phases, quips={"enter": "Boo."})

    def page():
        return present(player.view.bag).bestiary[player.fight.page]

    assert (page().opening, hints(page()), player.fight.foe.notches) == ("Boo.", [(1, "copy?", False)], (38, 2))
    player.pick("sword", against="sorcery")
    assert hints(page()) == [(1, "copy?", False), (2, "echo?", False)]
    player.lose()
    assert hints(player.overlay(DefeatView)) == [(1, "Copy.", True), (2, "Echo.", True)]
    player.do(TryAgain())
    assert hints(page()) == [(1, "Copy.", True), (2, "Echo.", True)]


def test_running_away_earns_no_plain_hint():
    player = facing(quirk=quirk("copy", plain="Copy."))
    player.do(RunAway())
    assert hints(player.view.bag.bestiary["slime"]) == [(1, "copy?", False)]


def mirror_of(effect, **keys):
    added = wearing(charm=item("shield", effects=effect))
    foe = enemy(health=40, mirrors=True, power=each(1), **keys)
    return fighting(foe, items=added["items"], game=added["game"] | EVIDENCE)


def test_a_win_that_would_hurt_the_hero_shows_its_cost():
    player = mirror_of({"name": "Thorns", "when": "hit", "do": "reflect", "amount": 100, "attack": "sword"})
    before = player.fight.hero
    player.pick("sword", against="sorcery")
    assert before.backlash == (before.health - player.fight.hero.health, 0, 0) == (2, 0, 0)
    assert facing().fight.hero.backlash is None


def test_the_foe_shows_the_effects_and_line_of_its_current_phase():
    heals = {"name": "Rest", "about": "Draws heal it.", "when": "draw", "do": "heal", "amount": 1}
    later = {"at": 39, "says": "Part two.", "mirrors": False, "effects": heals | {"about": "Later."}}
    player = mirror_of({"name": "Thorns", "when": "hit", "do": "hurt", "amount": 1}, effects=heals, phases=[later])
    foe = player.fight.foe
    assert (foe.effects, foe.mirrored, foe.says) == (("Draws heal it.",), ("Thorns",), "")
    player.pick("sword", against="sorcery")
    foe = player.fight.foe
    assert (foe.effects, foe.mirrored, foe.says) == (("Later.",), (), "Part two.")


def test_a_first_hit_block_shows_the_damage_behind_it_until_it_is_spent():
    player = mirror_of({"name": "Shell", "when": "first-hit", "do": "block"})
    hero, foe = player.fight.hero, player.fight.foe
    assert hero.damage == foe.damage == (0, 0, 0)
    player.pick("sword", against="sorcery")
    assert (player.fight.hero.damage, player.fight.hero.unblocked) == (hero.unblocked, None)
    player.pick("sword", against="shield")
    assert (player.fight.foe.damage, player.fight.foe.unblocked) == (foe.unblocked, None)
