"""The JSON Schemas say what the loader says, and the reference covers them."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from tests.support.folders import changed, problems, sample, write
from webapp.catalog.editing.editor_setup import associations
from webapp.catalog.editing.json_schemas import json_schemas
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.source_files import walk
from webapp.folders import SHIPPED_CONTENT

ROOT = Path(__file__).parents[3]
SCHEMAS = json_schemas()


def fits(file, data):
    kind, name = kind_and_id(file)
    return Draft7Validator(SCHEMAS[kind or name]).is_valid(data)


def keys(kind):
    """Each key of each record with its schema."""
    for _, part in walk(SCHEMAS[kind]):
        if isinstance(part, dict) and part.get("additionalProperties") is False and "propertyNames" not in part:
            yield from part["properties"].items()


def test_each_is_a_valid_schema():
    Draft7Validator.check_schema({"anyOf": list(SCHEMAS.values())})


def test_every_shipped_file_fits():
    files = {path.relative_to(SHIPPED_CONTENT).as_posix(): path for path in SHIPPED_CONTENT.glob("[!.]*/*.json")}
    files |= {name: SHIPPED_CONTENT / name for name in ("game.json", "text.json")}
    assert len(files) > 200
    assert [file for file, path in files.items() if not fits(file, json.loads(path.read_bytes()))] == []


@pytest.mark.parametrize(
    ("file", "where", "value"),
    [
        ("enemies/slime.json", ("health",), 4.0),
        ("enemies/slime.json", ("$schema",), "../.schemas/enemy.schema.json"),
        ("enemies/slime.json", ("drops",), "charm"),
        ("enemies/slime.json", ("quips", "note"), "Needs more."),
        ("enemies/slime.json", ("phases", 0, "element"), None),
        ("enemies/slime.json", ("phases", 0, "quirk"), None),
        ("maps/world.json", ("nodes", "note"), "West to east."),
        ("scenes/inn.json", ("cast", "hero"), None),
        ("scenes/inn.json", ("steps", 5, "holds", "prop"), None),
        ("scenes/inn.json", ("steps", 7, "if"), {"any": ["begun", {"not": ["begun", {"level": 2}]}]}),
    ],
)
def test_what_the_loader_takes_fits(tmp_path, file, where, value):
    files = changed(sample(), (file, *where), value)
    assert problems(write(tmp_path, files)) == []
    assert fits(file, files[file])


@pytest.mark.parametrize(
    ("file", "where", "value"),
    [
        ("enemies/slime.json", (), {"name": "Slime"}),
        ("enemies/slime.json", ("helth",), 4),
        ("enemies/slime.json", ("health",), "4"),
        ("enemies/slime.json", ("health",), 4.5),
        ("enemies/slime.json", ("health",), 100),
        ("enemies/slime.json", ("boss",), "yes"),
        ("enemies/slime.json", ("weights", "spoon"), 1),
        ("enemies/slime.json", ("quips", "hello"), "Hello."),
        ("enemies/slime.json", ("colours",), {"fur": "##abc"}),
        ("items/charm.json", ("slot",), "boots"),
        ("maps/world.json", ("nodes",), {}),
        ("maps/world.json", ("nodes", "start", "at"), [1]),
        ("maps/world.json", ("nodes", "crack", "opens"), {"not": {"flags": "begun"}}),
        ("scenes/inn.json", ("steps", 1), "Old Mrs Tallow: Hello."),
        ("scenes/inn.json", ("steps", 1), {"if": "begun"}),
        ("scenes/inn.json", ("steps", 1), {"do": "bow"}),
        ("scenes/inn.json", ("steps", 1), {"sound": "thud", "wait": 100}),
        ("sounds/thud.json", ("layers", 0, "wave"), "wobbly"),
        ("sounds/thud.json", ("layers", 0, "tremolo"), [5, 2]),
        ("music/jig.json", ("beats",), None),
        ("text.json", ("levle",), "Rang"),
    ],
)
def test_what_the_loader_refuses_does_not_fit(tmp_path, file, where, value):
    files = changed(sample(), (file, *where), value)
    assert problems(write(tmp_path, files))
    assert fits(file, sample()[file])
    assert not fits(file, files[file])


def test_aliases_are_tables_by_kind():
    assert fits("aliases.json", {"enemy": {"hedgehog": "urchin"}, "step": {"5bd2a014": "473c24ff"}})
    assert not fits("aliases.json", {"enemies": {"hedgehog": "urchin"}})


def test_a_recording_has_keys_of_its_own():
    assert fits("music/jig.json", {"volume": 0.5, "loop": [2, 30.5]})
    assert not fits("music/jig.json", {"loop": [2, 30.5], "beats": 4})


@pytest.mark.parametrize("kind", SCHEMAS)
def test_every_key_has_a_description(kind):
    assert "note" in dict(keys(kind))
    assert [key for key, schema in keys(kind) if not schema.get("description")] == []


def test_defaults_and_references_are_shown():
    enemy = json_schemas({"puppet": {"slime", "hero"}})["enemy"]["properties"]
    assert (enemy["level"]["default"], enemy["size"]["default"], enemy["boss"]["default"]) == (1, 1, False)
    assert enemy["quirk"]["properties"]["strength"]["default"] == 70
    assert (enemy["art"]["x-ref"], enemy["art"]["examples"]) == ("puppet", ["hero", "slime"])


@pytest.mark.parametrize("kind", [kind for kind in SCHEMAS if kind not in ("text", "aliases")])
def test_every_key_is_in_the_reference(kind):
    page = {"scene": "scenes", "character": "scenes", "scenery": "scenery", "sound": "sound", "tune": "sound"}
    pages = {
        "wilds": ("wilds", "scenery", "fights"),
        "kit": ("wilds",),
        "relic": ("wilds",),
        "duels": ("duels",),
        "riddle": ("riddle",),
        "tavern": ("tavern", "scenes"),
        "table": ("tavern",),
        "rosette": ("rosettes", "scenes"),
        "game": ("fights", "scenes", "rosettes", "theme"),
        "enemy": ("fights", "scenes"),
    }.get(kind, (page.get(kind, "scenes"),))
    text = "".join((ROOT / f"docs/designers/{name}.md").read_text(encoding="utf-8") for name in ("content", *pages))
    code = " ".join(re.findall(r"`[^`\n]+`", text))
    assert {key for key, _ in keys(kind)} - set(re.findall(r"[\w$]+", code)) == set()


def test_a_checkout_points_at_the_shipped_contents_schemas():
    settings = json.loads((ROOT / ".vscode/settings.json").read_bytes())
    assert settings["json.schemas"] == associations(SCHEMAS, "content/")
