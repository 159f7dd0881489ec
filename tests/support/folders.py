"""A small content folder that uses every kind of file, step and node."""

import json
from copy import deepcopy
from pathlib import Path
from typing import Any

from tests.support.worlds import GAME, Json, area, encounter, enemy, event, item, parts, road
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.problems import ContentError

_SVG = '<svg xmlns="http://www.w3.org/2000/svg">\n<g data-face="cross"/>\n</svg>\n'
_ARRANGEMENT = {"tempo": 120, "parts": [{"instrument": "flute", "plays": "melody"}]}
_MEDIA: Json = {
    **{f"art/puppets/{name}.svg": _SVG for name in ("hero", "chest", "uncle", "slime")},
    **{f"art/gear/{name}.svg": _SVG for name in ("stick", "lid", "spark", "thing")},
    "art/stages/field.svg": _SVG,
    "sounds/thud.json": {"layers": [{"wave": "noise", "fade": 0.1}]},
    "music/jig.json": {
        "beats": 2,
        "sections": {"verse": ["C | C4 E4"]},
        "form": ["verse"],
        "arrangements": dict.fromkeys(("map", "fight", "scene"), _ARRANGEMENT),
    },
    "scenery/world.json": {"size": [800, 600]},
    "scenery/cave.json": {},
    "text.json": {"level": "Rang {level}"},
}
_INN = {
    "stage": "field",
    "cast": {"uncle": {"at": 70, "from": "right", "if": "begun"}, "hero": 20},
    "steps": [
        {"label": "bar"},
        "uncle cross: [gold]Zoë[/]? Привет, 你好, {hero}!",
        {"say": ["uncle: Well?"], "choices": [{"text": "Again", "to": "bar", "once": True}, "On"]},
        {"arrows": {"right": "next", "left": {"to": "leave", "if": {"not": {"coins": 99}}}}},
        {"attacks": {"sword": "next", "shield": "bar", "sorcery": "next"}},
        {"actor": "uncle", "at": 60, "holds": {"prop": "thing"}},
        {"actor": "uncle", "do": "bow"},
        {"sound": "thud"},
        {"wait": 100},
        {"give": "charm", "coins": 30, "count": "visits"},
        {"shop": "stall"},
        {"fight": "slime", "as": "uncle", "lost": "end"},
        {"exit": "uncle", "to": "left"},
        {"call": "opening", "if": {"counted": {"visits": 2}}},
        {"set": "the-end"},
        {"jump": "end"},
    ],
}
_SLIME = enemy(
    health=4,
    size=1.5,
    quirk={"kind": "hurt", "hint": "Panics.", "strength": 90, "weights": {"sword": 1}},
    phases=[{"at": 2, "says": "Grr!", "tells": 50}],
    drops=[{"item": "charm", "chance": 50}],
    prizes=["charm"],
    quips={"hit": ["Ow!"]},
    xp=10,
)
_NODES = road(
    start={},
    inn=event("inn", auto=True),
    lair=encounter("slime", lock={"until": {"has": "stick"}, "says": "Not yet."}),
    spot={"kind": "treasure", "gives": {"coins": 5}, "mimic": "slime"},
    crack={"kind": "secret", "opens": {"done": "world/inn"}, "to": "cave", "arrive": "mouth"},
)


def sample() -> Json:
    """Each file's data, by its path."""
    folders = parts(
        game={"sounds": dict.fromkeys(GAME["sounds"], "thud"), "chests": GAME["chests"] | {"sound": "thud"}},
        enemies={"slime": _SLIME},
        items={"charm": item("charm", price=8, effects=[{"name": "Snack", "when": "win", "do": "heal"}])},
        maps={
            "world": area(_NODES, random={"rate": 30, "enemies": ["slime"]}),
            "cave": area(road(mouth={"kind": "exit", "to": "world"})),
        },
        scenes={"inn": _INN, "opening": [{"letter": ["Come."], "greeting": "Dear {hero},"}, {"set": "begun"}]},
        shops={"stall": {"name": "Stall", "stock": [{"item": "charm", "if": {"season": "winter"}}]}},
    )
    game = {"game.json": folders.pop("game")}
    things = {f"{folder}/{name}.json": data for folder, files in folders.items() for name, data in files.items()}
    return json.loads(json.dumps(game | things | _MEDIA))  # type: ignore[no-any-return]


def write(folder: Path, files: Json) -> Path:
    """Text and bytes are written as they are, and anything else as JSON."""
    for name, data in files.items():
        text = data if isinstance(data, str | bytes) else json.dumps(data, indent=2, ensure_ascii=False)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def changed(data: Any, where: tuple[str | int, ...], value: Any) -> Any:
    """A copy of `data` with `value` at that place."""
    if not where:
        return value
    copy = parent = deepcopy(data)
    for key in where[:-1]:
        parent = parent[key]
    parent[where[-1]] = value
    return copy


def problems(folder: Path) -> list[str]:
    try:
        load_catalog(folder)
    except ContentError as error:
        return [f"{p.file}:{p.line}:{p.column}: {p.message}" for p in error.problems]
    return []
