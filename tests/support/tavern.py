"""A small game with a tavern, whose one table is a short race that everybody wins by playing kindly."""

import json

from tests.support.folders import sample
from tests.support.worlds import item
from webapp.folders import SHIPPED_CONTENT

REGULARS = ("ada", "bram", "cleo", "dot")
SECONDS, COINS = 20, [15, 5]


def tavern_files():
    shipped = json.loads((SHIPPED_CONTENT / "tavern/ambition.json").read_bytes())
    payoffs = {card: {"good": 10, "me": 1} for card in shipped["rules"]["payoffs"]}
    lines = {"greet": "Evening, {other}.", "won": "Home!"}
    table = {
        "name": "Race",
        "blurb": "Get home.",
        "seconds": SECONDS,
        "rules": shipped["rules"]
        | {"goal": 40, "turns": 12, "slopes": [], "deck": {"quandary": 1}, "payoffs": payoffs},
        "words": {"turn": "Turn {n}"},
        "help": [{"title": "Cards", "text": "Play one.", "picture": "emblem"}],
        "lessons": {"cards": "Pick a card."},
        "sounds": {"flip": "thud"},
        "regulars": {who: {"strategy": "saint", "lines": lines} for who in REGULARS},
        "prizes": {"coins": COINS, "items": [{"wins": 1, "item": "plume"}, {"wins": 2, "item": "charm"}]},
    }
    room = {
        "name": "Snug",
        "stage": "field",
        "tune": "jig",
        "regulars": {who: {"about": "Kind."} for who in REGULARS},
        "guests": ["Blue", "Red"],
        "phrases": {"hello": "Hello, all."},
    }
    return sample() | {
        "tavern.json": room,
        "tavern/ambition.json": table,
        "art/tavern/ambition/emblem.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
        "items/plume.json": item("hat", name="Plume"),
        "rosettes/twice.json": {"name": "Twice", "about": "Win.", "art": "thing", "total": {"ambition-wins": 2}},
        **{f"characters/{who}.json": {"name": who.title(), "art": "uncle"} for who in REGULARS},
    }


def kind_move(table):
    """The command that plays this turn's card for the Greater Good."""
    return {"type": "move", "turn": table["turn"], "move": {"type": "play", "card": "quandary", "way": "good"}}


class SeatedTab:
    """A real socket in the tavern, with the last view of its table."""

    def __init__(self, visitor, path="/tavern"):
        self.visitor, self.tab, self.table = visitor, visitor.open_tavern(path), None

    def send(self, type, **keys):
        """Returns the reason for a refusal, if any."""
        answer = self.tab.ask("tavern", {"type": type, **keys})
        self.table = answer.get("table", self.table)
        return answer.get("refused")

    def until(self, holds):
        while not holds(self.table):
            self.table = self.tab.hear("table")
        return self.table


def play_turn(*tabs):
    turn = tabs[0].table["turn"]
    for tab in tabs:
        assert tab.send(**kind_move(tab.table)) is None
    for tab in tabs:
        tab.until(lambda table: table["turn"] > turn or table["phase"] == "over")
