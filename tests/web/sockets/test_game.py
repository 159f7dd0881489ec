"""The shipped game, over real sockets to a real gunicorn."""

import json
import re
import sqlite3
from contextlib import closing
from secrets import token_hex
from statistics import mean

import msgspec
import pytest
from flask import Flask
from flask.sessions import SecureCookieSessionInterface

from tests.play.games import SIGN, story_commands
from tests.support.server import Server
from tests.support.shipped import story
from tests.web.visitor import HungUpError, Tab, Visitor
from webapp.play.messages import Update
from webapp.play.short_picks import short_answer
from webapp.store.db.database import secret_key
from webapp.store.players.saves import GameRef
from webapp.web.auth.identity import use_cookies
from webapp.web.limits.connection_limits import LARGEST_MESSAGE

NEW_GAME = {"type": "new-game"}  # legal at any time


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def visitor(server):
    return Visitor(server.port)


def game_of(server, visitor):
    app = Flask(__name__)
    use_cookies(app, secret_key(server.saves.engine))
    [cookie] = visitor.http.cookies.values()
    return GameRef.own(SecureCookieSessionInterface().get_signing_serializer(app).loads(cookie)["player"])


def test_the_greeting_leaves_out_the_view_only_while_the_page_has_it(server, visitor):
    digest = re.search(r'"digest": "(\w+)"', visitor.get().text)[1]
    cookie = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    for is_current in True, False:
        tab = Tab(server.port, {"Cookie": cookie}, json.dumps({"has": digest}))
        tab.read("40")
        assert any(packet.startswith('42["view"') for packet in tab.inbox) != is_current
        tab.send(0, SIGN)


def test_no_answer_leaves_until_the_command_is_committed(server, visitor):
    tab = visitor.open_tab()
    with closing(sqlite3.connect(server.saves.engine.url.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        asked = tab.post("command", {"version": 0, "command": SIGN})
        tab.socket.settimeout(0.4)
        with pytest.raises(TimeoutError):
            tab.answer(asked)
    tab.socket.settimeout(30)
    assert tab.answer(asked)["version"] == 1
    assert server.saves.load(game_of(server, visitor)).state.hero.name == SIGN["name"]


def test_an_update_reaches_the_players_other_tabs_and_nobody_else(server, visitor):
    first, second, stranger = visitor.open_tab(), visitor.open_tab(), Visitor(server.port).open_tab()
    assert first.send(7, SIGN)["refused"] == "stale"
    update = first.send(0, SIGN)
    assert second.hear("view") == update
    assert [tab.ask("look")["version"] for tab in (first, second, stranger)] == [1, 1, 0]
    assert first.inbox == second.inbox == stranger.inbox == []


def test_a_command_sent_at_once_by_two_tabs_and_twice_by_each_counts_once(visitor):
    tabs = [visitor.open_tab(), visitor.open_tab()]
    asked = [(tab, tab.post("command", {"version": 0, "command": NEW_GAME})) for tab in tabs * 2]
    answers = [tab.answer(number) for tab, number in asked]
    assert sorted(answer.get("refused", "obeyed") for answer in answers) == ["obeyed", "stale", "stale", "stale"]
    assert {answer["version"] for answer in answers} == {1}


def test_one_tabs_commands_are_taken_in_order(visitor):
    tab = visitor.open_tab()
    asked = [tab.post("command", {"version": version, "command": NEW_GAME}) for version in range(20)]
    assert [tab.answer(number)["type"] for number in asked] == ["update"] * 20


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        pytest.param([], "malformed", id="no arguments"),
        pytest.param([{"version": 0, "command": SIGN}, "more"], "malformed", id="extra arguments"),
        pytest.param([None], "malformed", id="null"),
        pytest.param([[1.5, float("nan"), "\ud800"]], "malformed", id="odd values"),
        pytest.param([{"version": 0, "command": {"type": "run"}}], "not-now", id="illegal"),
        pytest.param([{"version": 0, "command": SIGN | {"name": "a" * 500_000}}], "oversized", id="oversized"),
    ],
)
def test_a_bad_command_is_answered_and_the_tab_plays_on(visitor, arguments, reason):
    tab = visitor.open_tab()
    assert tab.ask("command", *arguments) == tab.greeting | {"refused": reason}
    assert tab.send(0, SIGN)["type"] == "update"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "malformed"),
        (["ab"], "malformed"),
        ([[0]], "malformed"),
        ([[0, "spoon"]], "malformed"),
        ([[0, "sword"], "more"], "malformed"),
        ([[0, "s" * 500_000]], "oversized"),
        ([[7, "sword"]], "stale"),
        ([[0, "sword"]], "not-now"),
    ],
)
def test_a_bad_short_pick_is_refused_like_any_command(visitor, arguments, reason):
    tab = visitor.open_tab()
    assert tab.ask("pick", *arguments) == tab.greeting | {"refused": reason}


def test_a_short_pick_counts_once_and_other_tabs_get_the_whole_update(server, visitor):
    visitor.get()
    ref = game_of(server, visitor)
    server.saves.commit(ref, server.saves.load(ref), next(state for state in story() if state.fight))
    first, second = visitor.open_tab(), visitor.open_tab()
    short, whole = first.ask("pick", [1, "sword"]), second.hear("view")
    assert (whole["version"], whole["events"][0]["picks"][0]) == (2, "sword")
    assert msgspec.json.decode(msgspec.json.encode(short_answer(msgspec.convert(whole, Update)))) == short
    assert first.ask("pick", [1, "sword"])["refused"] == "stale"


def test_an_endless_message_is_cut_off_before_it_ends(visitor):
    tab = visitor.open_tab()
    with pytest.raises((HungUpError, ConnectionError)):
        tab.write(token_hex(LARGEST_MESSAGE), finished=False)
        tab.socket.settimeout(10)
        tab.hear("view")
    assert visitor.reconnect().greeting["version"] == 0


def test_a_socket_without_a_cookie_is_told_why_it_is_refused(server):
    assert json.loads(Tab(server.port, {}).read("44")) == {"message": "no-cookie"}


def test_another_sites_page_cannot_open_a_socket(server):
    with pytest.raises(HungUpError, match="400"):
        Tab(server.port, {"Origin": "http://elsewhere.example"})


def test_the_game_can_be_played_by_polling_where_websockets_are_blocked(server, visitor):
    visitor.get()
    path = "/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads(visitor.get(path).text[1:])["sid"]
    for packet in ("40", "421" + json.dumps(["command", {"version": 0, "command": SIGN}])):
        visitor.http.post(server.url + path[1:], data=packet, timeout=30)
    assert '431[{"type":"update","version":1' in visitor.get(path).text


def test_a_round_of_act_one_costs_under_400_bytes_on_average(server, visitor):
    tab, costs = visitor.open_tab(), []
    ref = game_of(server, visitor)
    for state, command in zip(story(), story_commands(), strict=False):
        # The server stamps today's date, and a season could lead it off the bot's way.
        loaded = server.saves.load(ref)
        server.saves.commit(ref, loaded, state)
        before = tab.bytes
        if state.fight and command["type"] == "pick":
            events, _patch = tab.ask("pick", [loaded.version + 1, command["attack"]])
            assert isinstance(events[0], list)
            costs.append(tab.bytes - before)
        else:
            tab.send(loaded.version + 1, command)
    print(f"{len(costs)} rounds: {mean(costs):.0f} bytes on average, {max(costs)} at most")
    assert len(costs) > 50
    assert mean(costs) < 400
