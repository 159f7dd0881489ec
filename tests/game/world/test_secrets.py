"""Secrets, and the conditions that open them."""

from typing import Any

import pytest

from tests.support.player import Player, reading
from tests.support.worlds import Json, encounter, event, item, road, world
from webapp.game.commands import Enter, Walk


def seeking(opens: Any, **nodes: Json) -> Player:
    """The altar is beside the start, with a fight behind it."""
    branch: dict[str, Json] = {
        "altar": {"kind": "secret", "at": [0, 100], "links": ["start", "grotto"], "opens": opens},
        "grotto": encounter("slime", at=[0, 200]),
    }
    scenes = {"gift": [{"give": "gem"}], "theft": [{"take": "gem"}], "chat": [{"set": "met"}]}
    return Player(world(road(start={}, **nodes) | branch, scenes=scenes, items={"gem": item()}))


def is_open(player: Player) -> bool:
    return "altar" in player.map.nodes


def test_a_secret_is_hidden_and_unreachable_until_its_condition_holds() -> None:
    player = seeking("met", inn=event("chat"))
    assert (is_open(player), player.map.leads, player.refusal(Walk("altar"))) == (False, (), "no-way")
    player.visit("inn")
    player.walk("altar")
    assert (player.map.nodes["altar"].kind, "grotto" in player.map.nodes) == ("secret", True)


def test_visiting_all_ordinary_nodes_opens_a_secret() -> None:
    player = seeking({"explored": "world"}, a={}, b={})
    player.walk("a")
    assert not is_open(player)
    player.walk("b")
    assert is_open(player)


@pytest.mark.parametrize("opens", [{"cleared": "world"}, {"beaten": 2}])
def test_winning_all_mandatory_fights_or_a_number_of_fights_opens_a_secret(opens: Json) -> None:
    player = seeking(opens, a=encounter("slime"), b=encounter("slime"))
    for node in "ab":
        assert not is_open(player)
        player.walk(node)
        player.triumph()
    assert is_open(player)


def test_holding_an_item_opens_a_secret_for_good() -> None:
    player = seeking({"has": "gem"}, a=event("gift"), b=event("theft"))
    assert not is_open(player)
    player.visit("a")
    player.dismiss()
    player.visit("b")
    assert ("gem" in player.state.hero.items, is_open(player)) == (False, True)


def test_doing_named_events_opens_a_secret() -> None:
    player = seeking({"done": ["world/a", "world/b"]}, a=event("chat"), b=event("chat"))
    player.visit("a")
    player.walk("b")
    assert not is_open(player)
    player.do(Enter())
    assert is_open(player)


def test_a_secret_that_only_sets_a_flag_can_be_entered() -> None:
    player = Player(world(road(start={}, lever={"kind": "secret", "opens": "begun", "gives": {"set": "pulled"}})))
    player.visit("lever")
    assert "pulled" in player.state.flags


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (["begun", "never"], False),
        ({"flag": "begun", "has": "stick", "wearing": "lid", "coins": 5, "level": 1}, True),
        ({"flag": "begun", "coins": 6}, False),
        ({"level": 2}, False),
        ({"element": "fire"}, False),
        ({"defeated": "slime"}, False),
        ({"counted": {"torches": 2}}, True),
        ({"counted": {"torches": 3}}, False),
        ({"any": ["never", "begun"]}, True),
        ({"any": ["never", {"level": 2}]}, False),
        ({"all": ["begun", {"not": "never"}]}, True),
        ({"not": ["never", "begun"]}, False),
    ],
)
def test_conditions_combine_freely(condition: Any, holds: bool) -> None:
    steps = [{"count": "torches"}, {"count": "torches"}, {"say": "uncle: Yes.", "if": condition}]
    assert reading(steps, coins=5).read() == (["Yes."] if holds else [])
