"""Generated garbage, on every route in the app's URL map and every message in its table of handlers."""

import json
import logging
import re
import socket
from collections import Counter
from contextlib import ExitStack, suppress
from unittest.mock import patch
from urllib.parse import quote

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import select
from wsproto import events

from tests.play.games import SIGN, write_skirmish
from tests.support.server import Server
from tests.web import garbage
from tests.web.visitor import HungUpError, Visitor
from webapp.play.duels.messages import DuelCommand
from webapp.play.messages import Request
from webapp.store.db.database import open_database
from webapp.store.db.tables import games
from webapp.store.players.saves import GameRef
from webapp.store.playtest.designer_key import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings

HEADERS = [
    *("Accept", "Accept-Encoding", "Accept-Language", "Authorization", "Content-Type", "Cookie", "Host", "Origin"),
    *("If-Modified-Since", "If-None-Match", "If-Range", "Range", "Referer", "Sec-Fetch-Site", "Upgrade"),
    *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Sec-WebSocket-Key", "Sec-WebSocket-Extensions"),
]
PARAMETERS = ["language", "label", "version", "content", "before", "page", "sid", "j", "EIO", "transport"]

in_url = (garbage.words | garbage.numbers.map(str)).map(lambda word: quote(word, errors="surrogatepass"))
queries = st.dictionaries(st.sampled_from(PARAMETERS), in_url, max_size=2).map(
    lambda given: "&".join(map("=".join, given.items()))
)
headers = st.just({}) | st.dictionaries(st.sampled_from(HEADERS), garbage.header_values, max_size=2)


def tried(examples):
    return settings(
        max_examples=examples,
        phases=[Phase.generate],
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


class Target:
    """One game served twice: in this process, where requests are cheap, and by a real server."""

    def __init__(self, folder, databases, effort):
        self.effort, self.content = effort, write_skirmish(folder / "content")
        self.app = create_app(Settings(content=str(self.content), database=databases[0], proxies=1, dev=effort > 1))
        self.sockets = self.app.extensions["sockets"]
        self.service = self.sockets.service
        self.service.play(GameRef.own("bystander"), {"version": 0, "command": SIGN})
        self.server = Server(folder, "--content", self.content, "--database", databases[1], "--command-rate", 0)
        self.engine = open_database(databases[1])

    def designer(self):
        """A browser that has a game and the key, and all its allowances."""
        self.app.extensions["limiter"].storage.reset()
        client = self.app.test_client()
        client.post("/studio/api/key", json={"key": designer_key(self.service.saves.engine)})
        with client.session_transaction() as session:
            session["player"] = player = f"designer-{len(saves_in(self.service.saves.engine))}-{id(client)}"
        self.service.play(GameRef.own(player), {"version": 0, "command": SIGN})
        return client


def saves_in(engine):
    with engine.connect() as connection:
        return {row.id: tuple(row) for row in connection.execute(select(games.c.id, games.c.version, games.c.state))}


@pytest.fixture(
    scope="module",
    params=[
        "quick",
        pytest.param("long", marks=pytest.mark.long),
        pytest.param("postgresql", marks=[pytest.mark.long, pytest.mark.cluster]),
    ],
)
def target(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("garbage")
    with ExitStack() as stack:
        databases = [f"sqlite:///{folder / name}.db" for name in ("near", "saves")]
        if request.param == "postgresql":
            from tests.support.services import Postgres  # which needs the `cluster` extra

            postgres = stack.enter_context(Postgres(fsync="off"))
            databases = [postgres.fresh(), postgres.fresh()]
        target = Target(folder, databases, effort=1 if request.param == "quick" else 25)
        stack.enter_context(target.server)
        stack.callback(target.service.live_content.close)
        yield target


def shape_of(client, method, path):
    """What the route decodes its body into."""
    with patch.object(msgspec.json, "decode", wraps=msgspec.json.decode) as decode:
        client.open(path, method=method, data="?", content_type="application/json")
    return next((call.kwargs["type"] for call in decode.call_args_list if call.args[0] == b"?"), None)


def test_no_route_fails_or_changes_a_save(target, caplog):
    rules = list(target.app.url_map.iter_rules())
    routes = [(method, rule.rule) for rule in rules for method in sorted(rule.methods - {"HEAD", "OPTIONS"})]
    assert len(routes) > 50
    statuses = Counter(status for method, rule in routes for status in pelt(target, method, rule))
    assert statuses[200] > statuses[401] + statuses[403] + statuses[429], "too little got past the door"
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


def pelt(target, method, rule):
    client, engine, statuses = target.designer(), target.service.saves.engine, []
    bodies = (garbage.fragments.map(str.encode) | st.binary(max_size=20)) if method != "GET" else st.just(b"")
    if method != "GET" and (shape := shape_of(client, method, re.sub("<.*?>", "world", rule))):
        bodies = st.booleans().flatmap(lambda shaped, plain=bodies: garbage.shaped_like(shape) if shaped else plain)

    @tried(3 * target.effort)
    @given(st.tuples(*[in_url] * rule.count("<")), queries, headers, bodies)
    def throw(parts, query, given, body):
        target.app.extensions["limiter"].storage.reset()
        path, before = re.sub("<.*?>", "{}", rule).format(*parts), saves_in(engine)
        sent = {"CONTENT_TYPE": "application/json"} | {
            f"HTTP_{name.upper().replace('-', '_')}".replace("HTTP_CONTENT", "CONTENT"): value
            for name, value in given.items()
        }
        sender = target.app.test_client(use_cookies=False)
        cookie = client.get_cookie(target.app.config["SESSION_COOKIE_NAME"])
        sent = {"HTTP_COOKIE": f"{cookie.key}={cookie.value}"} | sent
        with sender.open(path, method=method, query_string=query, data=body, environ_overrides=sent) as answer:
            assert answer.status_code < 500, (method, rule)
        statuses.append(answer.status_code)
        after = saves_in(engine)
        # What makes sense after all is obeyed, and may share or delete the sender's own game.
        is_obeyed = method != "GET" and answer.status_code < 400
        assert after["own-bystander"] == before["own-bystander"] and (is_obeyed or after == before)

    throw()
    return statuses


def packets_for(target):
    names = st.sampled_from([*target.sockets.io.server.handlers["/"], "message", "*", "nonsense"])
    arguments = garbage.fragments | garbage.shaped_like(Request) | garbage.shaped_like(DuelCommand)
    kinds = st.sampled_from(["42", "427", "427", "427", "451-7", "42/,7", "42/other,", "43", "461-", "42" + "9" * 200])
    return st.builds(
        lambda kind, name, rest: f'{kind}["{name}",{",".join(rest)}]',
        kinds,
        names,
        st.lists(arguments, min_size=1, max_size=2),
    )


frames = st.builds(
    str.__add__,
    st.sampled_from(
        ["", "0", "2", "3", "4", "5", "6", "9", "b", "d=", "40", "41", "42", "44", "45", "47", "4²", "42²"]
    ),
    st.just("") | garbage.fragments,
)


def assert_unharmed(target, before):
    assert saves_in(target.engine) == before
    assert "Traceback" not in (log := target.server.log.read_text()), log


def test_no_message_ends_a_connection_or_changes_a_save(target):
    tab = Visitor(target.server.port).open_tab()
    for version in range(100):  # garbage names small versions, and must not hit on the right one
        tab.send(version, {"type": "new-game"})
    before = saves_in(target.engine)

    @tried(60 * target.effort)
    @given(packets_for(target) | st.binary(max_size=9))
    def throw(packet):
        tab._send(events.BytesMessage(packet) if isinstance(packet, bytes) else events.TextMessage(packet))
        tab.inbox.clear()
        tab.ids = iter([999])
        assert tab.ask("look")["version"] == 100

    throw()
    assert_unharmed(target, before)


def test_raw_frames_harm_at_most_their_own_connection(target):
    visitor = Visitor(target.server.port)
    visitor.open_tab().send(0, SIGN)
    before = saves_in(target.engine)

    @tried(12 * target.effort)
    @given(st.lists(frames, min_size=1, max_size=3))
    def throw(thrown):
        tab = visitor.reconnect()
        with tab.socket, suppress(HungUpError, OSError):
            for frame in [*thrown, "1"]:
                tab.write(frame)
            tab.read("never")
        path = "socket.io/?EIO=4&transport=polling"
        path += "&sid=" + json.loads(visitor.get(f"/{path}").text[1:])["sid"]
        body = "\x1e".join(["40", *thrown, "1"]).encode()
        assert visitor.http.post(target.server.url + path, body, timeout=10).status_code < 500

    throw()
    assert visitor.reconnect().greeting["version"] == 1
    assert_unharmed(target, before)


def test_what_is_served_before_flask_never_fails(target):
    handshake = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    paths = st.sampled_from(["/socket.io/", "/socket.io/", "/static/", "/static/manifest.json", "/"])
    ends = st.sampled_from(["", "&EIO=4", "&EIO=4&transport=websocket", "&transport=websocket&sid=SID"])
    methods = st.sampled_from(["GET", "GET", "POST", "OPTIONS", "HEAD", "PUT"])
    before = saves_in(target.engine)

    @tried(60 * target.effort)
    @given(
        methods,
        paths,
        st.just("") | in_url,
        queries,
        ends,
        st.sampled_from([{}, {"Upgrade": "websocket"}, handshake]),
        headers,
    )
    def throw(method, path, rest, query, end, usual, given):
        if "SID" in end:
            opened = Visitor(target.server.port).get("/socket.io/?EIO=4&transport=polling")
            end = end.replace("SID", json.loads(opened.text[1:])["sid"])
            given = given | handshake  # or it would be a long poll, which rightly waits
        lines = [f"{name}: {value}" for name, value in ({"Host": "localhost"} | usual | given).items()]
        with socket.create_connection(("127.0.0.1", target.server.port), 10) as peer:
            peer.sendall("\r\n".join([f"{method} {path}{rest}?{query}{end} HTTP/1.1", *lines, "", ""]).encode("latin1"))
            assert re.match(rb"HTTP/1.1 [1-4]", peer.recv(100))

    throw()
    assert_unharmed(target, before)
