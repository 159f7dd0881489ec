"""A fight with rules of its own: the tide takes a heart every third round, and the logbook makes him remember."""

from tests.support.worlds import Json, enemy

TIDE = {"name": "The Tide", "about": "Takes a heart every third round.", "when": "round", "every": 3, "do": "hurt"}
SOAKED = {"name": "Soaked", "about": "Loses a heart each round.", "icon": "water", "rounds": 2, "hearts": -1}
DRENCH = {"name": "Drench", "when": "win", "do": "inflict", "status": "soaked"}
REMEMBERS = {"if": {"has": "logbook"}, "name": "Keeper Ambrose", "art": "uncle", "scene": "he-remembers"}


def drowned_man(**keys: object) -> Json:
    return enemy(**{"name": "The Drowned Man", "effects": [TIDE], "phases": [REMEMBERS], **keys})
