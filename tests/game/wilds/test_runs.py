"""A run in the Wilds, from the gate to the way home, in a game that has no kits or relics."""

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.support.folders import problems, write
from tests.support.player import Player, present
from tests.support.wilds import (
    BIOME,
    DAILY,
    FRESH,
    GATE,
    WILDS,
    descend,
    make_for,
    nodes_of,
    only,
    run_of,
    set_out,
    step_on,
    wild_files,
    write_wilds,
)
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import EndRun, Enter, GoHome, ResumeRun, RunAway, SetDifficulty, StartRun, TryAgain, Walk
from webapp.game.content import Difficulty, FightConfig
from webapp.game.saves.reseed import reseeded
from webapp.game.saves.validation import is_foreign, validate_state
from webapp.game.state import DEEPEST, State, WildsRun
from webapp.game.views.types import DefeatView
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN
from webapp.game.wilds.view_types import GateView, HomecomingView
from webapp.play.saves.save_files import read_file, write_file
from webapp.studio.bot import Bot


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return load_catalog(write_wilds(tmp_path_factory.mktemp("wilds"))).content


def is_home(player):
    state = player.state
    return state.here == "world/gate" and "~wilds" not in json.encode(state).decode() and state.run is None


def test_everyone_shares_the_days_maps_and_nobody_shares_a_fresh_one(content):
    assert nodes_of(set_out(content, DAILY, seed=1)) == nodes_of(set_out(content, DAILY, seed=2))
    assert set_out(content, DAILY).map.id != set_out(content, DAILY, daily_seed="tomorrow").map.id
    assert set_out(content, FRESH, seed=1).map.id != set_out(content, FRESH, seed=2).map.id


def test_each_depth_is_harder_and_the_save_does_not_grow(content):
    player, guardians, sizes = set_out(content), [], []
    for _ in range(7):
        make_for(player, GUARDIAN)
        guardians.append(player.fight.foe)
        make_for(player, DEEPER)
        promised = player.view.ahead
        player.do(Enter())
        assert player.map.id in promised
        sizes.append(len(player.state.visited) + len(player.state.done) + len(player.state.reached))
    assert (player.map.goal, player.map.name, guardians[0].name) == ("Depth 8", "Crag", "Big Newt")
    for figure in (lambda foe: foe.level), (lambda foe: foe.full_health):
        assert list(map(figure, guardians)) == sorted(set(map(figure, guardians)))
    assert guardians[-1].moves.sword.power > 2 * guardians[0].moves.sword.power
    assert len(set(sizes)) == 1


def test_going_on_from_the_deepest_depth_leaves_a_save_that_opens(content):
    player = set_out(content)
    make_for(player, DEEPER)
    run_of(player).depth = DEEPEST
    player.do(Enter())
    stored = json.decode(json.encode(player.state), type=State)
    assert (stored.node, stored.run.depth) == (ENTRY, DEEPEST)


def test_every_road_is_seen_at_once_and_a_fork_closes_the_others_for_good(content):
    player = set_out(content)
    taken, *others = (name for name, node in player.map.nodes.items() if node.reachable)
    assert player.map.nodes.keys() == nodes_of(player).keys()
    assert others
    assert player.refusal(Walk(GUARDIAN)) == "no-way"
    make_for(player, taken)
    player.state.stack.clear()
    player.state.stage = None
    assert all(player.map.nodes[name].closed for name in others)
    assert {player.refusal(Walk(name)) for name in (ENTRY, *others)} == {"no-way"}


def test_the_storys_hero_makes_no_difference(content):
    novice, champion = Player(content), Player(content)
    champion.state.hero.xp, champion.state.hero.worn["charm"] = 1000, "charm"
    for player in novice, champion:
        player.do(Enter(), FRESH)
        make_for(player, GUARDIAN)
    assert replace(novice.fight.hero, level=0) == replace(champion.fight.hero, level=0)
    assert novice.fight.foe == champion.fight.foe


def test_hearts_carry_from_fight_to_fight(tmp_path):
    player = set_out(load_catalog(write_wilds(tmp_path, **only(None), rate=100)).content)
    step_on(player)
    left = player.pick("sword", against="shield").health[0]
    player.triumph()
    assert present(player.view.run).hearts == left < present(player.view.run).full_hearts
    step_on(player)
    assert player.fight.hero.health == left


@pytest.mark.parametrize(
    ("texts", "goals"),
    [
        ({}, ["Depth 1", "Deeper", "Depth 2", "Deeper"]),
        ({"text_open": "On", "text_boss": "Boss", "text_won": "Won {depth}"}, ["Depth 1", "On", "Boss", "Won 2"]),
    ],
)
def test_the_goal_changes_once_it_is_met(tmp_path, texts, goals):
    player, seen = set_out(load_catalog(write_wilds(tmp_path, way=WILDS["way"] | texts, depths=2)).content), []
    for _ in range(2):
        seen.append(player.map.goal)
        make_for(player, GUARDIAN)
        player.triumph()
        seen.append(player.map.goal)
        descend(player)
    assert seen == goals


def test_a_win_gives_the_story_nothing_and_its_bestiary_only_the_ordinary_enemy(content):
    player = set_out(content)
    player.state.flags = frozenset()
    descend(player)
    assert present(player.view.bag).bestiary["newt"].name == "Big Newt"
    player.do(EndRun())
    beast = present(player.view.bag).bestiary["newt"]
    assert (beast.name, beast.level, beast.beaten, player.state.bestiary["newt"].beaten) == ("Newt", 1, 1, 0)
    assert not player.state.flags
    assert "charm" not in player.state.hero.items


@pytest.mark.parametrize(("xp", "paid"), [(0, 1), (30, 0)])
def test_outgrown_enemies_pay_no_experience(tmp_path, xp, paid):
    player = set_out(load_catalog(write_wilds(tmp_path, foes={"level": {"base": 1, "each": 0}})).content)
    player.state.hero.xp = xp
    descend(player)
    player.do(EndRun())
    assert (player.overlay(HomecomingView).xp, player.state.hero.xp) == (paid, xp + paid)


@pytest.mark.parametrize(("how", "ending"), [("quit", "gave-up"), ("lose", "lost"), ("run", "gave-up")])
def test_however_a_run_ends_the_storys_hero_gets_its_purse(content, how, ending):
    player = set_out(content, DAILY)
    player.state.hero.coins = 100
    descend(player)
    purse = player.coins
    if how == "quit":
        player.do(EndRun())
    else:
        make_for(player, GUARDIAN)
        assert player.fight.running_ends_run
        player.do(RunAway()) if how == "run" else (player.lose(), player.tap())
    card = player.overlay(HomecomingView)
    assert (card.depth, card.daily, card.ending, card.fights, card.coins) == (2, True, ending, 1, purse)
    assert card.foe == ("Big Newt" if how == "lose" else "")
    assert (player.view.screen, player.coins) == ("map", 100 + purse)
    assert purse > 0
    assert is_home(player)


def test_a_run_that_was_left_waits_at_the_gate_and_bars_another(content):
    player = set_out(content)
    make_for(player, GUARDIAN)
    player.triumph()
    before = player.view
    player.do(GoHome())
    assert (player.view.run, player.coins) == (None, 0)
    player.do(Enter(), FRESH)
    assert player.overlay(GateView).left == before.run
    assert player.refusal(StartRun("", 1)) == "not-now"
    player.do(ResumeRun())
    assert player.view == before

    player.do(GoHome(), Enter(), GATE, EndRun())
    assert player.coins == player.overlay(HomecomingView).coins == present(before.run).purse
    player.dismiss()
    assert is_home(player)


def test_running_from_a_wanderer_does_not_end_a_run(tmp_path):
    player = set_out(load_catalog(write_wilds(tmp_path, **only(None), rate=100)).content)
    step_on(player)
    assert (player.fight.running_ends_run, player.fight.running_costs) == (False, 0)
    player.do(RunAway())
    assert player.map.goal == "Depth 1"
    assert player.map.here != ENTRY


def test_a_fight_goes_on_through_an_edit_a_copy_and_a_save_file(content, tmp_path):
    player = set_out(content)
    descend(player)
    make_for(player, GUARDIAN)
    player.pick("sword", against="sorcery")
    wounded = player.fight.foe.health
    assert wounded > content.enemies["newt"].health
    player.switch_to(load_catalog(write_wilds(tmp_path, biomes=[BIOME | {"name": "Fen"}])).content)
    player.state = read_file(player.content, write_file(reseeded(player.content, player.state, 5)))
    assert player.fight.foe.health == wounded
    assert not is_foreign(player.content, player.state)
    player.triumph()
    assert (player.map.name, player.map.here) == ("Fen", GUARDIAN)


@pytest.mark.parametrize("left", [False, True])
def test_without_the_wilds_a_hero_comes_home_paid_and_the_gate_leads_nowhere(content, tmp_path, left):
    player = set_out(content)
    descend(player)
    purse = run_of(player).coins
    player.do(GoHome()) if left else make_for(player, GUARDIAN)
    files = {name: data for name, data in wild_files().items() if name != "wilds.json"}
    player.switch_to(load_catalog(write(tmp_path, files)).content)
    player.dismiss()
    player.do(Enter(), DAILY)
    assert is_home(player)
    assert player.coins == purse


def test_a_save_file_that_is_half_in_the_wilds_is_mended(content):
    inside, outside = set_out(content).state, Player(content).state
    assert validate_state(content, replace(inside, run=None)).here == "world/gate"
    assert validate_state(content, replace(inside, node="nowhere")).node == ENTRY
    assert validate_state(content, replace(outside, run=WildsRun("seed", 1))).run is None


@pytest.mark.parametrize("begins", [None, FRESH, GATE])
def test_the_bot_plays_the_story_and_leaves_the_wilds_alone(content, begins):
    player, bot = set_out(content, begins) if begins else Player(content), Bot(content, "reader", 1)
    for _ in range(6):
        if "the-end" not in player.state.flags:
            player.do(bot.next_command(player.state))
            assert player.state.run is None
    assert "the-end" in player.state.flags


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"biomes": [BIOME | {"enemies": ["nwet"]}]}, "unknown enemy 'nwet'"),
        ({"biomes": [BIOME | {"gate": {"ground": "field"}}]}, 'a field needs a "crop"'),
        ({"biomes": [BIOME | {"guardians": []}]}, "cannot be empty"),
        ({"bosses": ["nwet"]}, "unknown enemy 'nwet'"),
        ({"events": ["picnic"]}, "unknown scene 'picnic'"),
        ({"tiers": []}, "cannot be empty"),
    ],
)
def test_mistakes_are_reported_where_they_stand(tmp_path, mistake, message):
    (problem,) = problems(write_wilds(tmp_path, **mistake))
    assert problem.startswith("wilds.json:")
    assert message in problem


def test_a_ranked_run_ignores_the_difficulty_and_has_no_second_try(content):
    fights = FightConfig(difficulties={"story": Difficulty(damage=1, tells=75)})
    content = replace(content, game=replace(content.game, fights=fights))
    normal, story = set_out(content), set_out(content)
    story.do(SetDifficulty("story"))
    for player in normal, story:
        make_for(player, GUARDIAN)
        player.lose()
    assert story.state == replace(normal.state, difficulty="story")
    assert (story.overlay(DefeatView).can_retry, story.refusal(TryAgain())) == (False, "not-now")
