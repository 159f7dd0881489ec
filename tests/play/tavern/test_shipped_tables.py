"""Each shipped game, played to its end with every move and view going over the wire."""

import pytest
from msgspec import convert, json

from tests.game.tavern.laws import shipped_rules
from webapp.catalog.live_content import LiveContent
from webapp.folders import SHIPPED_CONTENT
from webapp.game.dice import Dice
from webapp.game.tavern.registry import table_games

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def tavern_content():
    return LiveContent(SHIPPED_CONTENT)


@pytest.mark.parametrize("name", table_games())
def test_it_can_be_played_and_replayed(inn, name):
    game, rules, dice, ann = table_games()[name], shipped_rules(name), Dice(1), inn.guest("ann")
    ann.send("sit", game=name)
    for _ in range(1000):
        view = convert(ann.table["view"], game.view, str_keys=True)
        if ann.table["phase"] == "over":
            break
        if move := rules.bot_move(view, game.strategies[-1], dice):
            assert ann.send("move", turn=ann.table["turn"], move=json.decode(json.encode(move))) is None
        else:
            inn.wait(2)
    with ann.worker.service.viewer(ann.ref, ann.table["code"]) as viewer:
        assert (viewer.phase, viewer.replay().steps[-1].view) == ("over", view)
    assert any(event["type"] == "spoke" for event in ann.events)
