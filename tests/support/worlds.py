"""Tiny games, written as a designer would write them and loaded through the real schemas."""

import json
from typing import Any

from webapp.catalog.loading.assets import digest
from webapp.catalog.loading.loader import SCHEMAS
from webapp.catalog.schemas.fields import known_ids
from webapp.catalog.schemas.game import GameSchema
from webapp.game.combat.attacks import ATTACKS
from webapp.game.content import Content

Json = dict[str, Any]

HEARTS, POWER, PENALTY = 10, 2, 3
GAME: Json = {
    "format": 1,
    "id": "test-game",
    "world": "world",
    "opening": "opening",
    "ending": "the-end",
    "hero": {"name": "Pip", "art": "hero", "gear": ["stick", "lid", "spark"], "palettes": {"hair": ["#111", "#222"]}},
    "levels": [
        {"xp": 0, "health": HEARTS, "power": POWER},
        {"xp": 10, "health": HEARTS + 2, "power": POWER + 1},
        {"xp": 30, "health": HEARTS + 3, "power": POWER + 1},
    ],
    "goals": [{"text": "Wander."}],
    "tuning": {
        "penalty": PENALTY,
        "quiet_landings": 3,
        "calm_rate": 20,
        "resale": 50,
        "pity_tells": 15,
        "most_tells": 75,
        "quirk_sightings": 3,
        "habit_memory": 95,
        "habit_streak": 3,
        "elements": {"strong": 150, "weak": 50, "immune": 0, "even": 100},
    },
    "chests": {
        "actor": "chest",
        "sound": "creak",
        "remarks": {remark: f"hero: {remark}" for remark in ("found", "joke", "safe", "unmasked")},
    },
    "seasons": ["winter"] * 2 + ["spring"] * 3 + ["summer"] * 3 + ["autumn"] * 3 + ["winter"],
    "sounds": {"sword": "slash", "shield": "thud", "sorcery": "zap"},
}
_GAME_SCHEMA = GameSchema()


def each(amount: int) -> Json:
    return dict.fromkeys(ATTACKS, amount)


def item(slot: str | None = None, **keys: Any) -> Json:
    return {"name": "Thing", "art": "thing", **({"slot": slot} if slot else {}), **keys}


def enemy(**keys: Any) -> Json:
    """The hero's equal, unless told otherwise."""
    return {"name": "Slime", "art": "slime", "health": HEARTS, "weights": each(1), "power": each(POWER), **keys}


def rosette(**keys: Any) -> Json:
    return {"name": "Best in Show", "about": "Show off.", "art": "thing", **keys}


def area(nodes: dict[str, Json], **keys: Any) -> Json:
    return {"name": "Field", "stage": "field", "tune": "jig", "entry": next(iter(nodes)), "nodes": nodes, **keys}


def road(**nodes: Json) -> dict[str, Json]:
    """Nodes in a row, each linked to the one before it."""
    names = list(nodes)
    return {
        name: {"at": [index * 100, 0], "links": names[max(index - 1, 0) : index], **nodes[name]}
        for index, name in enumerate(names)
    }


def encounter(*fights: str, **keys: Any) -> Json:
    return {"kind": "encounter", **({"fights": list(fights)} if fights else {}), **keys}


def event(scene: str, **keys: Any) -> Json:
    return {"kind": "event", "scene": scene, **keys}


def parts(nodes: dict[str, Json] | None = None, **added: Json) -> dict[str, Json]:
    """A game's files by folder, with `nodes` as its World Map. A scene may be just its steps."""
    usual: dict[str, Json] = {
        "game": GAME,
        "characters": {"chest": {"name": "Chest", "art": "chest"}, "uncle": {"name": "Uncle", "art": "uncle"}},
        "enemies": {"slime": enemy()},
        "items": {
            "stick": item("sword", art="stick"),
            "lid": item("shield", art="lid"),
            "spark": item("sorcery", art="spark"),
        },
        "maps": {"world": area(nodes or road(start={}))},
        "scenes": {"opening": [{"set": "begun"}]},
        "shops": {},
        "perks": {},
        "rosettes": {},
    }
    game = {folder: files | added.get(folder, {}) for folder, files in usual.items()}
    game["scenes"] = {name: {"steps": s} if isinstance(s, list) else s for name, s in game["scenes"].items()}
    return game


def world(nodes: dict[str, Json] | None = None, **added: Json) -> Content:
    game = parts(nodes, **added)
    known_ids.set({})  # so that no art or sound is needed

    def load(folder: str, kind: str) -> Json:
        return {name: SCHEMAS[kind].load(data) for name, data in game[folder].items()}

    return Content(
        hash=digest(json.dumps(game).encode()),
        game=_GAME_SCHEMA.load(game["game"]),
        characters=load("characters", "character"),
        enemies=load("enemies", "enemy"),
        items=load("items", "item"),
        maps=load("maps", "map"),
        scenes=load("scenes", "scene"),
        shops=load("shops", "shop"),
        perks=load("perks", "perk"),
        rosettes=load("rosettes", "rosette"),
    )
