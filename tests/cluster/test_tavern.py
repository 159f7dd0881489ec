"""A table whose players are on two real servers, one of which crashes."""

import pytest

from tests.support.folders import write
from tests.support.server import Server
from tests.support.tavern import COINS, SeatedTab, play_turn, tavern_files
from tests.web.visitor import Visitor

pytestmark = pytest.mark.cluster


def test_friends_on_two_servers_play_through_a_crash_and_are_paid_once(tmp_path_factory, postgres, redis):
    content, database = write(tmp_path_factory.mktemp("content"), tavern_files()), postgres.fresh()

    def host(name):
        return Server(tmp_path_factory.mktemp(name), "--content", content, "--redis", redis.url, database=database)

    with host("east") as east, host("west") as west:
        ann, bob = SeatedTab(Visitor(east.port)), SeatedTab(Visitor(west.port))
        ann.send("sit", game="ambition", invite=True)
        code = ann.table["code"]
        bob.send("join", code=code), bob.send("chat", text="Hello"), ann.send("start")
        for tab in ann, bob:
            tab.until(lambda table: table["phase"] == "playing" and table["chat"])
        play_turn(ann, bob)

        west.kill()
        bob.visitor.port = east.port
        bob = SeatedTab(bob.visitor)
        bob.send("join", code=code)
        play_turn(ann, bob)
        west.start()
        ann.visitor.port = west.port
        ann = SeatedTab(ann.visitor)
        ann.send("join", code=code)
        while ann.table["phase"] == "playing":
            play_turn(ann, bob)

        assert [tab.visitor.open_tab().greeting["view"]["hero"]["coins"] for tab in (ann, bob)] == [COINS[0]] * 2
        assert "Traceback" not in east.log.read_text() + west.log.read_text()
