"""sss new, sss schemas and the tutorial."""

import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator

from tests.support.folders import write
from tests.support.tutorial import TUTORIAL, follow
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.commands.designing.new import STARTER
from webapp.folders import SHIPPED_CONTENT
from webapp.studio.autoplay.playthrough import play


def run(*arguments):
    return CliRunner().invoke(sss, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def game(tmp_path):
    assert run("new", tmp_path / "game").exit_code == 0
    return tmp_path / "game"


def assert_passes_check(folder):
    found = json.loads(run("check", folder, "--json").stdout)
    assert (found["problems"], found.get("warnings", [])) == ([], [])
    assert json.loads(run("autoplay", "--content", folder, "--json").stdout)["finished"]
    fights = json.loads(run("balance", "--content", folder, "--json").stdout)
    assert {tuple(fight["flags"]) for fight in fights} == {()}, "a fight is outside its band"


def test_a_new_game_has_no_warnings_and_can_be_finished(game):
    assert_passes_check(game)


@pytest.mark.parametrize(
    ("flags", "typed", "title"),
    [
        ((), None, "Last Keeper"),
        (("--title", ' The "Fog"\n\\ Ü '), "ignored\n", 'The "Fog" \\ Ü'),
        ((), "Fog\n", "Fog"),
        ((), "\n", "Last Keeper"),
    ],
)
def test_the_title_is_given_or_asked_for_or_else_the_folders_name(tmp_path, monkeypatch, flags, typed, title):
    if typed:
        monkeypatch.setattr("webapp.commands.designing.new._has_terminal", lambda: True)
    CliRunner().invoke(sss, ["new", str(tmp_path / "last-keeper"), *flags], input=typed)
    catalog = load_catalog(tmp_path / "last-keeper")
    assert (catalog.text["title"], catalog.text["credit"], catalog.content.has_duels) == (title, "", False)


def test_a_new_game_has_an_emblem_of_its_own(game):
    assert load_catalog(game).assets["art/ui/logo.svg"].body != (SHIPPED_CONTENT / "art/ui/logo.svg").read_bytes()


def test_new_prints_the_next_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "sss dev --content 'games/my game'" in run("new", "games/my game").stdout


def test_new_refuses_a_folder_with_anything_in_it(tmp_path):
    result = run("new", write(tmp_path, {"game.json": "mine"}))
    assert (result.exit_code, "is not empty" in result.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_new_says_when_it_cannot_write(tmp_path):
    result = run("new", write(tmp_path, {"file": ""}) / "file/game")
    assert (result.exit_code, "cannot write" in result.stderr) == (1, True)


def test_all_that_the_starter_borrows_is_shipped():
    lines = [line.split() for line in (STARTER / "borrowed.txt").read_text().splitlines() if line[:1].isalpha()]
    patterns = [f"{folder}{name}.*" for folder, *names in lines for name in names]
    assert [pattern for pattern in patterns if not any(SHIPPED_CONTENT.glob(pattern))] == []


def test_the_settings_lead_every_file_of_a_new_game_to_a_schema_that_it_fits(game):
    matched = set()
    for entry in json.loads((game / ".vscode/settings.json").read_bytes())["json.schemas"]:
        validator = Draft7Validator(json.loads((game / entry["url"]).read_bytes()))
        for path in game.glob(entry["fileMatch"][0].lstrip("/")):
            validator.validate(json.loads(path.read_bytes()))
            matched.add(path)
    assert matched == {path for path in game.rglob("*.json") if not path.parent.name.startswith(".")}


def test_schemas_keeps_other_settings_and_adds_its_own_once(tmp_path):
    mine = {"editor.tabSize": 8, "json.schemas": [{"fileMatch": ["x.json"], "url": "./mine.json"}]}
    path = write(tmp_path, {".vscode/settings.json": mine, "enemies/imp.json": "{ half"}) / ".vscode/settings.json"
    run("schemas", tmp_path)
    once = path.read_text()
    run("schemas", tmp_path)
    assert path.read_text() == once
    assert json.loads(once)["editor.tabSize"] == 8
    assert json.loads(once)["json.schemas"][0] == mine["json.schemas"][0]
    assert "enemy.schema.json" in once
    assert json.loads((tmp_path / ".schemas/map.schema.json").read_bytes())["properties"]["boss"]["examples"] == ["imp"]


@pytest.mark.parametrize("written", ['{\n  // mine\n  "editor.tabSize": 8\n}', "[]", '{"json.schemas": 3}'])
def test_schemas_leaves_settings_that_it_cannot_rewrite_and_says_what_to_add(tmp_path, written):
    result = run("schemas", write(tmp_path, {".vscode/settings.json": written}))
    assert (tmp_path / ".vscode/settings.json").read_text() == written
    assert '"url": "./.schemas/enemy.schema.json"' in result.stderr


def test_the_tutorial_makes_a_sound_game_whose_garden_a_bot_finds(game):
    for file in follow(game):
        if file != "maps/garden.json":  # which waits for its scenery, as the tutorial says
            load_catalog(game)
    assert_passes_check(game)
    *_, last = play(load_catalog(game).content, "reader", 1)
    assert {"island/toll", "island/bench", "garden/border"} <= set(last.state.done)


def test_the_tutorials_mistake_gets_the_message_that_it_quotes(game):
    list(follow(game))
    (typo,), (message,) = re.findall(r"as `(\"fights\".*?)`", TUTORIAL), re.findall(r"```text\n(.*)\n", TUTORIAL)
    island = game / "maps/island.json"
    island.write_text(island.read_text().replace('"fights": ["goblin"]', typo))
    assert message in run("check", game).stdout
