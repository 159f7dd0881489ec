"""Each shipped game, played to its end with every move and view going over the wire."""

import pytest
from msgspec import convert, json

from tests.game.shipped.test_rosettes import TABLES
from tests.game.tavern.laws import shipped_rules
from tests.support.shipped import shipped
from webapp.catalog.live_content import LiveContent
from webapp.folders import SHIPPED_CONTENT
from webapp.game.dice import Dice
from webapp.game.tavern.registry import table_games

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def tavern_content():
    return LiveContent(SHIPPED_CONTENT)


def play_out(inn, guest, name, dice):
    """Plays a game against the regulars as one of them would, and returns its last view."""
    game, rules = table_games()[name], shipped_rules(name)
    strategy = shipped().tables[name].regulars["ferrywoman"].strategy
    guest.send("sit", game=name)
    for _ in range(1000):
        view = convert(guest.table["view"], game.view, str_keys=True)
        if guest.table["phase"] == "over":
            break
        if move := rules.bot_move(view, strategy, dice):
            assert guest.send("move", turn=guest.table["turn"], move=json.decode(json.encode(move))) is None
        else:
            inn.wait(2)
    return view


@pytest.mark.parametrize("name", table_games())
def test_it_can_be_played_and_replayed(inn, name):
    ann = inn.guest("ann")
    view = play_out(inn, ann, name, Dice(1))
    with ann.worker.service.viewer(ann.ref, ann.table["code"]) as viewer:
        assert (viewer.phase, viewer.replay().steps[-1].view) == ("over", view)
    assert any(event["type"] == "spoke" for event in ann.events)


def test_two_wins_at_each_table_earn_every_hat_and_rosette_of_the_tavern(inn):
    ann, dice, rosettes = inn.guest("ann"), Dice(1), []
    for name, table in shipped().tables.items():
        (hat,) = table.prizes.items
        for _ in range(40):
            play_out(inn, ann, name, dice)
            rosettes += [rosette["name"] for rosette in ann.table["result"]["rosettes"]]
            if ann.table["result"]["items"]:
                break
        assert hat.item in ann.hero.items
    assert sorted(rosettes) == sorted(shipped().rosettes[name].name for name in TABLES)
