"""Duels on the real server, as its sockets see them."""

import json
import re

import pytest

from tests.support.server import Server
from tests.support.tourney import write_tourney
from tests.web.visitor import Visitor
from webapp.store.duels.rankings import leaderboard

GARBAGE = [
    *([], [None], ["search"], [[]], [{}], [{"type": "search"}], [{"type": "search", "on": "no"}]),
    *([{"type": "dismiss"}, 1], [{"type": "dismiss", "as": "bob"}], [{"type": "join", "code": "x" * 100_000}]),
    *([{"type": "run", "duel": "\0"}], [{"type": "\ud800"}], [{"type": "peek", "code": "\ud800"}]),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duels")
    with Server(folder, "--content", write_tourney(folder / "content")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def until(tab, wanted):
    while not wanted(status := tab.hear("duel")):
        pass
    return status


def begin(server):
    """Between two newcomers."""
    visitors = Visitor(server.port), Visitor(server.port)
    tabs = [visitor.open_tab() for visitor in visitors]
    offer = [tab.ask("duel", {"type": "search", "on": True}) for tab in tabs][1]["offer"]["id"]
    for tab in tabs:
        tab.ask("duel", {"type": "reply", "offer": offer, "accept": True})
    until(tabs[0], lambda status: "duel" in status)
    return visitors, tabs, offer


def pick(tab, duel, number, attack):
    return tab.ask("duel", {"type": "pick", "duel": duel, "round": number, "attack": attack})


def test_what_one_side_receives_before_picking_is_the_same_whatever_the_other_has_picked(server):
    (_, visitor), (ann, bob), duel = begin(server)
    recordings = set()
    for number, attack in enumerate(["sword", "shield", "sorcery"], 1):
        bob.ask("look")
        bob.inbox.clear()
        pick(ann, duel, number, attack)
        second = visitor.reconnect()
        answers = [bob.ask("look"), bob.ask("duel", {"type": "dismiss"}), second.greeting, second.hear("duel")]
        traffic = json.dumps(answers).replace(" ", "") + "".join(bob.inbox)
        second.socket.close()
        assert '"foe_picked":true' in traffic
        # All that may differ is the time, the round's number, and the account of the round before.
        recordings.add(re.sub(r'"(ms|spar_ms|round|version)":\d+|"events":\[.*?\],"ms":\d+', "", traffic))
        assert pick(bob, duel, number, attack)["duel"]["events"][0]["picks"] == [attack, attack]
        assert re.findall(r'"picks":\["(\w+)"', traffic).count(attack) == 0
    assert len(recordings) == 1
    ann.ask("duel", {"type": "run", "duel": duel})


def test_garbage_and_floods_are_refused_and_change_nothing(server):
    _, (ann, bob), duel = begin(server)
    assert {ann.ask("duel", *message)["refused"] for message in GARBAGE} == {"malformed"}
    ann.post("beat", {"duel": 1}, None)
    emotes = [bob.ask("duel", {"type": "emote", "duel": duel, "index": index}) for index in (-1, 10**30, 1, 1)]
    assert [status.get("refused") for status in emotes] == ["not-now", "not-now", None, "too-fast"]
    assert until(ann, lambda status: "emoted" in status["duel"])["duel"]["emoted"] == [
        {"who": "foe", "number": 1, "text": "Huzzah!", "gesture": "cheer"}
    ]
    flood = [ann.post("duel", {"type": "pick", "duel": duel, "round": 10**30, "attack": "sword"}) for _ in range(60)]
    answers = [ann.answer(number) for number in flood]
    assert "too-fast" in {status["refused"] for status in answers}
    assert (answers[-1]["duel"]["version"], answers[-1]["duel"].get("picked")) == (1, None)
    bob.ask("duel", {"type": "run", "duel": duel})


@pytest.mark.long
def test_a_restart_in_the_middle_of_a_duel_strands_nobody_and_costs_no_rating(server):
    visitors, tabs, duel = begin(server)
    board = leaderboard(server.saves.engine)
    pick(tabs[0], duel, 1, "sword")
    server.kill()
    server.start()
    for tab in [visitor.reconnect() for visitor in visitors]:
        result = until(tab, lambda status: "result" in status["duel"])["duel"]["result"]
        assert (result["outcome"], result["cause"]) == ("void", "server")
        assert tab.send(0, {"type": "walk", "node": "lair"})["type"] == "update"
    assert leaderboard(server.saves.engine) == board
