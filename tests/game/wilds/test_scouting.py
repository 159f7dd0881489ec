"""Nothing that leaves the server tells what a run hides."""

import pytest
from msgspec import json

from tests.support.player import Player, present
from tests.support.wilds import (
    DAILY,
    FRESH,
    KITS_AND_RELICS,
    descend,
    make_for,
    nodes_of,
    run_of,
    set_out,
    write_wilds,
)
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import EndRun, GoHome
from webapp.game.saves.reseed import without_run_seed
from webapp.game.turn import Situation
from webapp.game.wilds.road_layout import GUARDIAN

RULES = [{"kind": kind, "hint": kind, "strength": 90} for kind in ("copy", "counter", "cycle", "third")]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    folder = write_wilds(tmp_path_factory.mktemp("wilds"), KITS_AND_RELICS, rules=RULES, encounters=3)
    return load_catalog(folder).content


def copy_of(player, seed):
    copy = Player(player.content)
    copy.state = without_run_seed(player.content, player.state, seed)
    return copy


def rule_of(player):
    make_for(player, GUARDIAN)
    return Situation(player.content, player.state).foe("newt").stances[0].quirk


def test_no_view_holds_the_seed(content):
    player = set_out(content)
    seed = run_of(player).seed
    make_for(player, GUARDIAN)
    assert seed not in json.encode((player.view, player.events)).decode()
    player.triumph()
    player.do(EndRun())
    assert seed not in json.encode(player.state).decode()


def test_a_copy_shows_the_same_map_but_hides_other_things(content):
    player = set_out(content, DAILY)
    copies = [copy_of(player, seed) for seed in range(12)]
    assert all(copy.map == player.map and run_of(copy).day is None for copy in copies)
    chests = {tuple(node.mimic for node in nodes_of(copy).values()) for copy in copies}
    assert len(chests) > 1
    assert len({rule_of(copy) for copy in copies}) > 2
    for each in player, *copies:
        descend(each)
    assert player.map.id not in {copy.map.id for copy in copies}


@pytest.mark.parametrize("left", [False, True])
def test_a_copy_has_neither_the_seed_nor_the_dice_that_rolled_it(content, left):
    player = set_out(content, FRESH, seed=987654321)
    seed = run_of(player).seed
    if left:
        player.do(GoHome())
    written = json.encode(copy_of(player, 5).state).decode()
    assert seed not in written
    assert "987654321" not in written


def test_a_copy_does_not_tell_its_own_rule_for_an_enemy_that_was_beaten_under_another(content):
    player = set_out(content)
    descend(player)
    assert present(player.view.bag).bestiary["newt"].hints
    assert not present(copy_of(player, 5).view.bag).bestiary["newt"].hints
