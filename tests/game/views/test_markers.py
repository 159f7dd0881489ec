"""What an event's marker says is worked out from its scene."""

import pytest

from tests.support.player import Player, reading, tale
from tests.support.shipped import shipped, whole_story
from tests.support.worlds import event, item, road, world
from webapp.game.commands import Choose, Enter
from webapp.game.turn import Situation
from webapp.game.views.map import map_view

BYE = {"text": "Bye", "to": "end"}


def news(player):
    return player.map.nodes["inn"].news


@pytest.mark.parametrize(
    ("shop", "service"),
    [
        ({"stock": ["axe"]}, "shop"),
        ({"art": "hero", "recipes": [{"item": "axe", "mix": ["fire", "air"], "hint": "Hot."}]}, "kettle"),
    ],
)
def test_a_shop_is_known_by_its_kind_even_in_a_called_scene(shop, service):
    added = {"items": {"axe": item("sword", price=1)}, "shops": {"stall": {"name": "Stall"} | shop}}
    content = tale([{"call": "counter"}], scenes={"counter": [{"shop": "stall"}]}, **added)
    assert Player(content).map.nodes["inn"].service == service


def test_the_shipped_town_has_a_marker_of_each_kind():
    state = [state for state in whole_story() if state.map == "little-grumbling"][-1]
    nodes = map_view(Situation(shipped(), state)).nodes
    services = {name: node.service for name, node in nodes.items() if node.service}
    assert services == {"shop": "shop", "tailor": "shop", "kettle": "kettle", "smithy": "smith"}


def test_talk_is_new_until_it_has_been_heard():
    player = Player(tale(["hero: Hello."]))
    assert (player.map.nodes["inn"].service, news(player)) == (None, True)
    player.walk("inn")
    assert news(player)
    player.do(Enter())
    player.read()
    assert not news(player)


@pytest.mark.parametrize(
    "step", [{"say": "hero: News!", "once": True}, {"set": "told"}, {"coins": 1}, {"call": "gift"}]
)
def test_the_story_can_bring_news_to_a_finished_event(step):
    player = reading([step | {"if": "later"}], scenes={"gift": [{"coins": 1}]})
    assert not news(player)
    player.state.flags |= {"later"}
    assert news(player)
    player.do(Enter())
    player.read()
    player.dismiss()
    assert not news(player)


@pytest.mark.parametrize(
    ("step", "new"), [({"fight": "slime"}, True), ({"coins": 1}, True), ({"say": "hero: Chat.", "once": True}, False)]
)
def test_behind_an_answer_only_a_fight_or_a_gift_keeps_a_finished_event_marked(step, new):
    player = reading([{"choices": [BYE, {"text": "More"}]}, step])
    player.do(Choose(0))
    assert news(player) == new


def test_an_unfinished_event_is_marked_only_when_it_could_be_finished():
    player = reading(
        [{"label": "top"}, {"choices": [BYE | {"if": "key"}, "Again", {"text": "Go", "to": "leave"}]}, {"jump": "top"}]
    )
    player.do(Choose(1))
    assert not news(player)
    player.state.flags |= {"key"}
    assert news(player)


def test_a_locked_event_has_no_news():
    inn = event("tale", lock={"until": "key", "says": "Shut."})
    player = Player(world(road(start={}, inn=inn), scenes={"tale": ["hero: Hello."]}))
    assert not news(player)
    player.state.flags |= {"key"}
    assert news(player)
