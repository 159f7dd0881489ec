"""What the tools make of a game with its own elements, statuses and phases."""

import json

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.lighthouse import DRENCH, SOAKED, TIDE
from tests.support.player import Player
from tests.support.worlds import each, enemy
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.game.combat.rounds.fighter import FighterState
from webapp.studio.editing.rename_rules import checked
from webapp.studio.editing.renaming import plan
from webapp.studio.editing.translating import phrases_of
from webapp.studio.jumping.start import JumpStart, state_after

ELEMENTS = {"salt": {"name": "Salt", "icon": "star", "beats": "fire"}, "fire": {}}


def own_rules(**slime):
    files = sample()
    files["game.json"] |= {"elements": ELEMENTS, "statuses": {"soaked": SOAKED}}
    files["enemies/slime.json"] |= {
        "element": "salt",
        "effects": DRENCH,
        "phases": [{"round": 2, "name": "Ooze"}],
    } | slime
    return files


@pytest.mark.parametrize(
    ("where", "value", "message"),
    [
        (("enemies/slime.json", "element"), "water", "unknown element 'water'; expected one of fire, salt"),
        (("enemies/slime.json", "effects", "status"), "cursed", 'add "cursed" to the "statuses" of game.json'),
        (("enemies/slime.json", "phases", 0), {"name": "Ooze"}, 'a phase needs "at", "lead", "round" or "if"'),
        (("game.json", "elements", "salt", "beats"), "salt", "an element cannot beat itself"),
        (("game.json", "elements", "salt", "icon"), "pepper", "add art/ui/pepper.svg"),
        (("game.json", "elements", "rot"), {"icon": "star"}, "name: this key is missing"),
    ],
)
def test_a_mistake_is_named(tmp_path, where, value, message):
    [problem] = problems(write(tmp_path, changed(own_rules(), where, value)))
    assert problem.startswith(where[0]) and message in problem


def test_their_words_are_offered_to_translators(tmp_path):
    phrases = {(it.context, it.text) for it in phrases_of(load_catalog(write(tmp_path, own_rules())))}
    assert {("element name", "Salt"), ("status about", SOAKED["about"]), ("phase name", "Ooze")} <= phrases


def test_a_save_follows_a_renamed_element_and_status(tmp_path):
    player = Player(load_catalog(write(tmp_path, own_rules())).content)
    player.state = state_after(player.content, JumpStart(story=False, fight="slime"))
    player.state.hero.spirits, player.state.fight.hero = {"salt": 2}, FighterState(5, statuses=(("soaked", 2),))
    for rename in ("element", "salt", "brine"), ("status", "soaked", "wet"):
        catalog = load_catalog(tmp_path)
        plan(tmp_path, catalog, checked(catalog, *rename)).write(tmp_path)
    player.switch_to(load_catalog(tmp_path).content)
    assert json.loads((tmp_path / "enemies/slime.json").read_bytes())["element"] == "brine"
    assert (player.state.hero.spirits, [it.name for it in player.fight.hero.statuses]) == ({"brine": 2}, ["Soaked"])


def test_a_fight_in_a_phases_scene_is_a_fault(tmp_path):
    faults = review(load_catalog(write(tmp_path, own_rules(phases=[{"at": 2, "scene": "inn"}])))).faults
    assert [fault.file for fault in faults if "during a fight" in fault.message] == ["enemies/slime.json"]


@pytest.mark.parametrize(
    ("keys", "ends"),
    [
        ({}, False),
        ({"effects": TIDE}, True),
        ({"effects": {"name": "Wave", "when": "round", "round": 3, "do": "hurt"}}, False),
        ({"effects": DRENCH}, True),
        ({"phases": [{"round": 5, "power": each(1)}]}, True),
        ({"phases": [{"if": "begun", "power": each(1)}]}, False),
    ],
)
def test_the_stalemate_check_knows_what_can_end_a_fight_between_the_harmless(tmp_path, keys, ends):
    files = own_rules() | {"enemies/slime.json": enemy(power={}, **keys)}
    files["game.json"]["levels"] = [{"xp": 0, "health": 5, "power": 0}]
    faults = review(load_catalog(write(tmp_path, files))).faults
    assert any("cannot end" in fault.message for fault in faults) != ends


@pytest.mark.parametrize(("power", "warned"), [({"sword": 3, "shield": 1}, True), (each(0) | {"sword": 3}, False)])
def test_a_phase_that_disarms_an_attack_by_leaving_it_out_is_warned_of(tmp_path, power, warned):
    found = review(load_catalog(write(tmp_path, own_rules(phases=[{"at": 2, "power": power}]))))
    assert any("so sorcery would do no damage" in warning.message for warning in found.warnings) == warned
