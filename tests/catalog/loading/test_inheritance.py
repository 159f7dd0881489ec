"""An enemy or item that extends another."""

import json

import pytest
from jsonschema import Draft7Validator

from tests.support.folders import changed, problems, sample, write
from webapp.catalog.editing.json_schemas import json_schemas
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.game.combat.attacks import ByAttack
from webapp.studio.editing.rename_rules import checked
from webapp.studio.editing.renaming import plan
from webapp.studio.editing.translating import update_language

KING = {"extends": "slime", "name": "King Slime", "power": {"sword": 5}, "quirk": None}


def family(**enemies):
    return sample() | {f"enemies/{name}.json": data for name, data in ({"king": KING} | enemies).items()}


def messages(folder):
    return [(file, message) for problem in problems(folder) for file, _, _, message in [problem.split(":", 3)]]


def test_tables_merge_other_keys_replace_and_null_drops(tmp_path):
    files = family(prince={"extends": "king", "health": 9, "quips": {"win": "Ha."}, "power": {"shield": None}})
    enemies = load_catalog(write(tmp_path, files)).content.enemies
    prince, stance = enemies["prince"], enemies["prince"].stances[0]
    assert (prince.name, prince.health, prince.xp, prince.quips) == ("King Slime", 9, 10, {"win": ("Ha.",)})
    assert (stance.power, stance.quirk) == (ByAttack(5, 0, 2), None)
    assert enemies["slime"].stances[0].quirk


def test_an_inherited_price_lets_a_shop_stock_the_item(tmp_path):
    files = changed(sample(), ("shops/stall.json", "stock"), ["twin"]) | {"items/twin.json": {"extends": "charm"}}
    assert load_catalog(write(tmp_path, files)).content.items["twin"].price == 8
    write(tmp_path, {"items/twin.json": {"extends": "charm", "price": None}})
    assert [file for file, _ in messages(tmp_path)] == ["shops/stall.json"]


@pytest.mark.parametrize(
    ("enemies", "file", "message"),
    [
        ({"king": {"extends": "slim"}}, "king", "extends: unknown enemy 'slim'; did you mean 'slime'?"),
        ({"king": {"extends": "charm"}}, "king", "extends: unknown enemy 'charm'"),
        ({"king": {"extends": ["slime"]}}, "king", "extends: expected the id of one enemy, in quotes"),
        ({"king": {"extends": "king"}}, "king", "circle (king extends king)"),
        ({"king": {"extends": "queen"}, "queen": {"extends": "king"}}, "king", "(king extends queen extends king)"),
        ({"king": KING | {"health": "9"}}, "king", "health: expected a number"),
        ({"king": KING | {"power": {"sword": -1}}}, "king", "sword: must be from 0"),
        ({"king": KING | {"pirce": None}}, "king", "unknown key 'pirce'"),
        ({"king": KING | {"name": None}}, "king", "name: this key is missing"),
        ({"king": KING | {"health": 2}}, "slime", "at: must be below 2 (as inherited by enemies/king.json)"),
        ({"king": "{"}, "king", "ends too soon"),
        ({"king": []}, "king", "expected an object"),
    ],
)
def test_a_mistake_is_reported_in_the_file_where_it_was_written(tmp_path, enemies, file, message):
    write(tmp_path, family(prince={"extends": "king", "xp": 1}, **enemies))
    found = [(at, said) for at, said in messages(tmp_path) if "prince" not in said]
    assert [at for at, _ in found] == [f"enemies/{file}.json"]
    assert message in found[0][1]


def test_a_parents_mistake_is_not_repeated_for_its_children(tmp_path):
    files = changed(family(), ("enemies/slime.json", "power", "shield"), "two")
    assert messages(write(tmp_path, files)) == [("enemies/slime.json", " shield: expected a number, without quotes")]


def test_a_parents_warning_is_not_repeated_either(tmp_path):
    files = changed(family(king={"extends": "slime"}), ("enemies/slime.json", "quirk", "strength"), 50)
    warnings = review(load_catalog(write(tmp_path, files))).warnings
    assert [warning.file for warning in warnings if "misleads" in warning.message] == ["enemies/slime.json"]


def test_an_edit_to_the_parent_reaches_the_child_while_the_game_runs(tmp_path):
    live = LiveContent(write(tmp_path, family()))
    write(tmp_path, {"enemies/slime.json": sample()["enemies/slime.json"] | {"xp": 777}})
    assert live.refresh()
    assert live.catalog.content.enemies["king"].xp == 777


def test_renaming_the_parent_follows_it_and_leaves_the_child_short(tmp_path):
    catalog = load_catalog(write(tmp_path, family()))
    plan(tmp_path, catalog, checked(catalog, "enemy", "slime", "ooze")).write(tmp_path)
    assert json.loads((tmp_path / "enemies/king.json").read_bytes()) == KING | {"extends": "ooze"}


def test_an_inherited_line_is_offered_to_translators_at_the_place_where_it_is_written(tmp_path):
    _, entries = update_language(tmp_path, load_catalog(write(tmp_path, family())), "fr", interface=False)
    [entry] = (entry for entry in entries if entry.key == ("king", "Grr!"))
    assert entry.comments[0].startswith("#: enemies/slime.json:")


def test_editors_ask_for_the_required_keys_only_without_a_parent():
    schema = Draft7Validator(json_schemas()["enemy"])
    assert schema.is_valid(KING | {"drops": None, "power": {"sword": None}})
    assert not schema.is_valid({"name": "King Slime"})


def test_weights_may_be_fractions(tmp_path):
    files = family(king=KING | {"weights": {"sword": 0.5, "shield": 0.25, "sorcery": 0.25}})
    weights = load_catalog(write(tmp_path, files)).content.enemies["king"].stances[0].weights
    assert weights == ByAttack(0.5, 0.25, 0.25)


def test_a_parent_that_only_lends_its_keys_is_not_unused(tmp_path):
    files = sample() | {"enemies/ooze.json": sample()["enemies/slime.json"], "enemies/slime.json": {"extends": "ooze"}}
    warnings = review(load_catalog(write(tmp_path, files))).warnings
    assert [warning.message for warning in warnings if "ooze" in warning.message] == []
