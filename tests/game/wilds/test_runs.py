"""A run in the Wilds, from the gate to the way home."""

from datetime import date

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.support.folders import problems, write
from tests.support.player import Player, present
from tests.support.wilds import BIOME, DAILY, FRESH, descend, make_for, wild_files, write_wilds
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.wild_scenery import wild_scenery
from webapp.game.commands import Enter, GoHome, Pick, RunAway, SetDifficulty, TryAgain, Walk
from webapp.game.content import Difficulty, FightConfig
from webapp.game.saves.reseed import reseeded
from webapp.game.saves.validation import is_foreign, validate_state
from webapp.game.state import WildsRun
from webapp.game.turn import Situation
from webapp.game.views.types import DefeatView, HomecomingView, LootView, VictoryView
from webapp.game.wilds.road_layout import DEEPER, ENTRY, GUARDIAN
from webapp.play.saves.save_files import read_file, write_file
from webapp.studio.bot import Bot

DAY = date(2030, 5, 1)


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return load_catalog(write_wilds(tmp_path_factory.mktemp("wilds"))).content


def set_out(content, choice=DAILY, seed=1, day=DAY):
    player = Player(content, seed)
    player.do(Enter(), replace(choice, date=day))
    return player


def nodes_of(player):
    return Situation(player.content, player.state).map.nodes


def is_home(player):
    state = player.state
    return state.here == "world/gate" and "~wilds" not in json.encode(state).decode() and state.run is None


def test_everyone_shares_the_days_maps_and_nobody_shares_a_fresh_one(content):
    assert nodes_of(set_out(content, seed=1)) == nodes_of(set_out(content, seed=2))
    assert set_out(content).map.id != set_out(content, day=date(2030, 5, 2)).map.id
    assert set_out(content, FRESH, seed=1).map.id != set_out(content, FRESH, seed=2).map.id


def test_each_depth_is_harder_and_the_save_does_not_grow(content):
    player, guardians, sizes = set_out(content), [], []
    for _ in range(8):
        make_for(player, GUARDIAN)
        guardians.append(player.fight.foe)
        make_for(player, DEEPER)
        promised = player.view.ahead
        player.do(Enter())
        assert player.map.id in promised
        sizes.append(len(player.state.visited) + len(player.state.done) + len(player.state.reached))
    assert (player.map.goal, player.map.name, guardians[0].name) == ("Depth 9", "Bog", "Big Newt")
    for figure in (lambda foe: foe.level), (lambda foe: foe.full_health):
        assert list(map(figure, guardians)) == sorted(set(map(figure, guardians)))
    assert guardians[-1].moves.sword.power > 2 * guardians[0].moves.sword.power
    assert len(set(sizes)) == 1


def test_a_win_gives_the_story_nothing_and_the_bestiary_only_the_ordinary_enemy(content):
    player = set_out(content)
    player.state.flags.clear()
    descend(player)
    beast = present(player.view.bag).bestiary["newt"]
    assert (beast.name, beast.level, player.state.bestiary["newt"].beaten) == ("Newt", 1, 0)
    assert beast.beaten > 0
    assert not player.state.flags
    assert "charm" not in player.state.hero.items


@pytest.mark.parametrize(("xp", "paid", "wanderers"), [(0, 1, True), (30, 0, False)])
def test_outgrown_enemies_pay_no_experience_and_stop_wandering(tmp_path, xp, paid, wanderers):
    folder = write_wilds(tmp_path, rate=100, foes={"level": {"base": 1, "each": 0}}, chests={"count": 0})
    player = set_out(load_catalog(folder).content)
    player.state.hero.xp = xp
    player.walk("p1")
    assert bool(player.state.fight) == wanderers
    make_for(player, GUARDIAN)
    player.win()
    assert player.overlay(VictoryView).xp == paid


@pytest.mark.parametrize("ending", ["home", "lost", "ran"])
def test_a_run_ends_on_going_home_losing_or_running_from_what_bars_the_way(content, ending):
    player = set_out(content)
    descend(player)
    if ending == "home":
        player.do(GoHome())
    else:
        make_for(player, GUARDIAN)
        assert player.fight.running_ends_run
        player.lose() if ending == "lost" else player.do(RunAway())
        player.tap()
    assert player.view.screen == "map"
    assert player.overlay(HomecomingView) == HomecomingView(depth=2, daily=True)
    assert is_home(player)


def test_running_from_a_wanderer_does_not_end_a_run(tmp_path):
    player = set_out(load_catalog(write_wilds(tmp_path, rate=100)).content)
    player.do(Walk("p1"))
    assert (player.fight.running_ends_run, player.fight.running_costs) == (False, 0)
    player.do(RunAway())
    assert (player.map.goal, player.map.here) == ("Depth 1", "p1")


def test_chests_hold_gifts_only_from_their_depth_and_are_hidden_from_the_browser(content, tmp_path):
    player = set_out(content)
    assert not any(node.gives.give for node in nodes_of(player).values())
    bare = load_catalog(write_wilds(tmp_path, chests={"count": 0}, encounters=3)).content
    path = f"scenery/{player.map.id}.json"
    assert present(wild_scenery(content, path)).body == present(wild_scenery(bare, path)).body
    assert player.state.run.seed not in json.encode(player.view).decode()

    descend(player)
    chest = next(name for name, node in nodes_of(player).items() if node.kind == "treasure" and not node.mimic)
    make_for(player, chest)
    assert player.map.nodes[chest].kind == "path"
    player.do(Enter(), Pick("sword"))
    assert [item.id for item in player.overlay(LootView).items] == ["charm"]


def test_a_fight_goes_on_through_an_edit_a_copy_and_a_save_file(content, tmp_path):
    player = set_out(content, FRESH)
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


def test_without_the_wilds_a_hero_comes_home_and_the_gate_leads_nowhere(content, tmp_path):
    player = set_out(content)
    make_for(player, GUARDIAN)
    files = {name: data for name, data in wild_files().items() if name != "wilds.json"}
    player.switch_to(load_catalog(write(tmp_path, files)).content)
    player.dismiss()
    player.do(Enter(), DAILY)
    assert is_home(player)


def test_a_save_file_that_is_half_in_the_wilds_is_mended(content):
    inside, outside = set_out(content).state, Player(content).state
    assert validate_state(content, replace(inside, run=None)).here == "world/gate"
    assert validate_state(content, replace(inside, node="nowhere")).node == ENTRY
    assert validate_state(content, replace(outside, run=WildsRun("seed", 1))).run is None


@pytest.mark.parametrize("begins_inside", [False, True])
def test_the_bot_plays_the_story_and_leaves_the_wilds_alone(content, begins_inside):
    player, bot = set_out(content) if begins_inside else Player(content), Bot(content, "reader", 1)
    for _ in range(6):
        if "the-end" not in player.state.flags:
            player.do(bot.next_command(player.state))
            assert player.state.run is None
    assert "the-end" in player.state.flags


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"enemies": ["nwet"]}, "unknown enemy 'nwet'"),
        ({"gate": {"ground": "field"}}, 'a field needs a "crop"'),
        ({"guardians": []}, "cannot be empty"),
    ],
)
def test_mistakes_are_reported_where_they_stand(tmp_path, mistake, message):
    (problem,) = problems(write_wilds(tmp_path, biomes=[BIOME | mistake]))
    assert problem.startswith("wilds.json:")
    assert message in problem


def test_the_wilds_are_translated_and_keep_their_maps(content, tmp_path):
    entries = {("biome name", "Bog"): "Marais", ("way text", "Depth {depth}"): "Profondeur {depth}"}
    po = "".join(f'msgctxt "{where}"\nmsgid "{text}"\nmsgstr "{to}"\n\n' for (where, text), to in entries.items())
    catalog = load_catalog(write(tmp_path, wild_files() | {"languages/fr.po": po}))
    french = set_out(catalog.in_language("fr").content).map
    assert (french.name, french.goal, french.id) == ("Marais", "Profondeur 1", set_out(content).map.id)
    assert ("enemy", "newt", "wilds.json") in {(each.kind, each.id, each.file) for each in catalog.mentions}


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
