"""Tunes walked on a map's nodes."""

import pytest

from tests.support.player import Player
from tests.support.worlds import Json, area, event, world
from webapp.game.content import Content
from webapp.game.events import Opened
from webapp.studio.autoplay.playthrough import play
from webapp.studio.softlocks import find_traps


def lake(tune: str = "acb", *, secret: bool = False, ring: bool = True, **keys: Json) -> Content:
    """Three bells by the shore, all joined or else in a row, and a gate to the ending."""
    walked = {"walked": [f"world/{note}" for note in tune]}
    shut = (
        {"kind": "secret", "opens": walked} if secret else {"lock": {"until": walked, "says": "No.", "sound": "creak"}}
    )
    nodes: Json = {
        "shore": {"at": [0, 0], "links": ["a", "gate"]},
        "a": {"at": [100, 0], "sound": "low", "colour": "#f00", "links": ["b", "c"] if ring else ["b"]},
        "b": {"at": [200, 0], "sound": "middle", "links": ["c"]},
        "c": {"at": [150, 90], "sound": "high"},
        "gate": event("finale", at=[0, 100]) | shut,
    }
    return world(maps={"world": area(nodes, **keys)}, scenes={"finale": [{"set": "the-end"}]})


def test_a_lock_opens_on_the_last_note_and_stays_open() -> None:
    player = Player(lake())
    player.walk("a", "b", "c", "a", "c")
    assert player.map.nodes["gate"].locked
    player.walk("b")
    assert player.saw(Opened) == [Opened(sound="creak")]
    player.walk("a", "c", "b")
    assert not player.saw(Opened)
    player.visit("a", "gate")
    assert "the-end" in player.state.flags


def test_a_walk_stops_on_the_note_that_opens_a_secret() -> None:
    player = Player(lake("cba", secret=True))
    player.walk("a", "c", "b")
    assert "gate" not in player.map.nodes
    player.walk("shore")
    assert (player.map.here, "gate" in player.map.nodes, player.saw(Opened)) == ("a", True, [Opened()])


def test_a_note_is_shown_and_rolls_no_random_fight() -> None:
    player = Player(lake(random={"rate": 100, "enemies": "slime"}))
    player.walk("a")
    assert (player.map.nodes["a"].sound, player.map.nodes["a"].colour) == ("low", "#f00")


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("tune", ["acb", "aab", "cacab", "b"])
def test_the_bot_walks_a_tune_and_the_search_agrees_that_it_can(tune: str, secret: bool) -> None:
    content = lake(tune, secret=secret, random={"rate": 50, "enemies": "slime"})
    *_, last = play(content, "masher", 1)
    assert "world/gate" in last.state.opened
    assert not find_traps(content)


@pytest.mark.parametrize("content", [lake("ac", ring=False), lake("bb")], ids=["a note between", "no stepping off"])
def test_the_search_finds_a_tune_that_cannot_be_walked(content: Content) -> None:
    assert "can never be reached" in find_traps(content)[0].message
