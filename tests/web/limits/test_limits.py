"""The limits of docs/hosts/guards.md: that a classroom stays within them, and how each is refused."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import engineio
import pytest
from sqlalchemy import func, select
from wsproto import events

from tests.play.games import PICK, SIGN, write_skirmish
from tests.support.server import Server
from tests.web.routes.test_sharing import Site, share
from tests.web.sockets.test_flushing import wait_for
from tests.web.visitor import HungUpError, Tab, Visitor
from webapp.store.db.tables import games, players
from webapp.store.playtest.designer_key import designer_key
from webapp.web.limits import rates, signups
from webapp.web.limits.connection_limits import LARGEST_MESSAGE, MOST_UNREAD
from webapp.web.limits.nesting import DEEPEST, is_too_deep
from webapp.web.limits.rates import BURST_SECONDS, TokenBuckets
from webapp.web.limits.socket_limits import MOST_TABS
from webapp.web.limits.websocket_limits import HANDSHAKE, LimitedWebSocket
from webapp.web.ops.proxy import address_key
from webapp.web.studio.access import GUESSES

POLLING = "/socket.io/?EIO=4&transport=polling"


def serving(folder, *flags):
    return Server(folder, "--content", write_skirmish(folder / "content"), *flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("usual")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def cookie_of(visitor):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())}


def polling(visitor):
    """The address of a new connection."""
    visitor.get()
    path = f"{POLLING}&sid={json.loads(visitor.get(POLLING).text[1:])['sid']}"
    url = f"http://127.0.0.1:{visitor.port}{path}"
    visitor.http.post(url, "40", timeout=30)
    return url


def test_forty_five_pupils_behind_one_address_arrive_play_and_share_together(server):
    def lesson(_):
        pupil = Visitor(server.port)
        pupil.http.headers["Connection"] = "close"  # unlike a browser, it would not retry on one that has idled out
        tab = pupil.open_tab()
        answers = [tab.send(version, command) for version, command in enumerate([SIGN, PICK, PICK])]
        shared = pupil.http.post(f"{server.url}share", json={}, timeout=30)
        return [answer["type"] for answer in answers], shared.status_code

    with ThreadPoolExecutor(45) as pupils:
        assert list(pupils.map(lesson, range(45))) == [(["update"] * 3, 200)] * 45


def test_a_bucket_holds_a_burst_fills_at_its_rate_and_is_then_forgotten(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    limited, unlimited = TokenBuckets(4), TokenBuckets(0)
    assert sum(limited.take("ann") for _ in range(1000)) == 4 * BURST_SECONDS
    assert limited.take("bob") and all(unlimited.take("ann") for _ in range(1000))
    clock[0] += 2
    assert sum(limited.take("ann") for _ in range(1000)) == 8
    clock[0] += BURST_SECONDS + 1
    assert limited.take("cy") and len(limited) == 1


def test_a_strict_host_refuses_a_flood_and_a_crowd_and_nobody_else(tmp_path):
    with serving(tmp_path, "--command-rate", 1, "--new-players", 2) as server:
        ann, bob, late = (Visitor(server.port) for _ in range(3))
        tabs = ann.open_tab(), bob.open_tab(), late.open_tab()
        assert [tab.send(0, SIGN).get("refused") for tab in tabs] == [None, None, "crowded"]
        assert tabs[2].ask("duel", {"type": "challenge"})["refused"] == "crowded"
        assert tabs[2].send(0, SIGN) == tabs[2].greeting | {"refused": "crowded"}

        second = ann.reconnect()
        for _ in range(2 * BURST_SECONDS):
            second.write('42["nonsense"]')
        answers = [second.ask("look") for _ in range(3)] + [tabs[0].send(9, PICK) for _ in range(3)]
        refusal = {"type": "snapshot", "version": -1, "content": second.greeting["content"], "refused": "too-often"}
        assert refusal in answers[:3] and refusal in answers[3:]
        assert "too-fast" in {second.ask("duel", {"type": "dismiss"}).get("refused") for _ in range(3)}
        assert bob.reconnect().send(1, PICK)["type"] == "update"

        assert any(late.get(POLLING).status_code == 401 for _ in range(2 * BURST_SECONDS))
        with server.saves.engine.connect() as connection:
            assert connection.scalar(select(func.count()).select_from(players)) == 2


@pytest.mark.parametrize(
    ("packet", "reason"),
    [
        ('421["command",' + "[" * 5000 + "]" * 5000 + "]", "oversized"),
        ('421["command",{"version":', "malformed"),
        ('421["command",' + "9" * 5000 + "]", "malformed"),
        ('451-1["command",{"_placeholder":true,"num":0}]', "malformed"),
    ],
    ids=["deep", "cut short", "a huge number", "an attachment"],
)
def test_a_packet_that_is_not_parsed_is_still_answered(server, packet, reason):
    tab = Visitor(server.port).open_tab()
    tab.write(packet)
    tab._send(events.BytesMessage(b"attached"))
    assert tab.answer(1) == tab.greeting | {"refused": reason}
    assert tab.send(0, SIGN)["type"] == "update"


def test_an_oversized_poll_is_refused_before_its_body_is_sent(server):
    path = polling(Visitor(server.port)).partition(str(server.port))[2]
    with socket.create_connection(("127.0.0.1", server.port), 10) as peer:
        peer.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {LARGEST_MESSAGE + 1}\r\n\r\n".encode())
        assert peer.recv(100).startswith(b"HTTP/1.1 400")


def test_a_tab_that_asks_and_never_reads_is_dropped(server):
    visitor = Visitor(server.port)
    url, looks = polling(visitor), "\x1e".join(['421["look"]'] * 16)
    statuses = [visitor.http.post(url, looks, timeout=30).status_code for _ in range(MOST_UNREAD // 16 + 2)]
    assert statuses[0] == 200
    wait_for(lambda: visitor.http.post(url, "3", timeout=30).status_code == 400)


def test_a_websocket_that_asks_and_never_reads_is_dropped(server):
    tab = Visitor(server.port).open_tab()
    key = {"Authorization": f"Bearer {designer_key(server.saves.engine)}"}

    def dropped():
        lines = Visitor(server.port).get("/metrics", headers=key).text.splitlines()
        return [line for line in lines if 'guard="unread"' in line]

    before = dropped()
    for _ in range(200):
        with suppress(ConnectionError):
            for _ in range(500):
                tab.write(f'42{"9" * 99}["look"]')  # the id comes back, and fills the buffers sooner
        if dropped() != before:
            break
    assert dropped() != before


def test_deflate_is_not_offered(server):
    assert Visitor(server.port).open_tab().extensions == []


def test_a_frame_that_claims_a_gigabyte_is_cut_off_near_the_limit(server):
    tab, sent = Visitor(server.port).open_tab(), 0
    tab.socket.sendall(b"\x81\xff" + (2**30).to_bytes(8) + bytes(4))
    with pytest.raises(ConnectionError):
        while sent < 30 * LARGEST_MESSAGE:  # the kernel's buffers take a few megabytes
            sent += tab.socket.send(b"4" * 65536)


def test_an_unknown_event_gets_no_answer_and_an_unreadable_connect_is_told_why(server):
    tab = Visitor(server.port).open_tab()
    for name in "nonsense", "connect", "*":
        tab.write(f'427["{name}",1]')
    assert tab.ask("look")["version"] == 0
    assert not [packet for packet in tab.inbox if packet.startswith("43")]
    for packet in "41", "40{":
        tab.write(packet)
    assert json.loads(tab.read("44")) == {"message": "malformed"}


def test_a_silent_websocket_is_closed():
    near, far = socket.socketpair()
    engine, heard = engineio.Server(async_mode="threading", ping_interval=0.05, ping_timeout=0.05), []
    headers = "localhost", "Upgrade", "websocket", "A" * 22 + "==", "13"
    environ = dict(zip(HANDSHAKE, headers, strict=True)) | {"werkzeug.socket": far}
    with near, far:
        with pytest.raises(ConnectionError):
            LimitedWebSocket(lambda websocket: heard.append(websocket.wait()), engine)(environ, None)
        assert heard == [None] and near.makefile("rb").read().startswith(b"HTTP/1.1 101")


def test_a_player_with_too_many_tabs_is_told_and_may_open_one_after_closing_one(server):
    visitor = Visitor(server.port)
    visitor.get()
    tabs = [visitor.reconnect() for _ in range(MOST_TABS)]
    tabs[0].write('42["disconnect","which is not a way to leave"]')
    assert tabs[0].ask("look")["version"] == 0
    assert json.loads(Tab(server.port, cookie_of(visitor)).read("44")) == {"message": "too-many-tabs"}
    with pytest.raises((HungUpError, ConnectionError)):
        tabs[0].write("1")
        tabs[0].read("never")
    assert visitor.reconnect().send(0, SIGN)["type"] == "update"


@pytest.mark.parametrize("depth", [DEEPEST, DEEPEST + 1])
@pytest.mark.parametrize("innermost", ["[[[[{{{{", ']]]"', "\\", '\\"[[['])
def test_nesting_is_measured_outside_strings(depth, innermost):
    value = innermost
    for level in range(depth):
        value = [innermost, value] if level % 2 else {innermost: value}
    assert is_too_deep(json.dumps(value).encode()) == (depth > DEEPEST)


def arriving(site, address):
    client = site.visitor()[0]
    client.environ_base["REMOTE_ADDR"] = address
    return client


def test_a_newcomer_counts_once_at_their_first_row_and_a_returning_player_never(tmp_path):
    site = Site(tmp_path, new_players=2)
    ann, bob, late, *browsing = (arriving(site, "192.0.2.1") for _ in range(8))
    assert {client.post("/your-game/look", json={}).status_code for client in browsing} == {200}
    assert [ann.post("/your-game/key", json={}).status_code for _ in range(3)] == [200] * 3
    link, before = share(bob), site.rows()
    note, error = {"mood": 3, "link": link}, {"message": "Oh"}
    for path, body in {"/share": {"link": link}, "/notes": note, "/browser/error": error}.items():
        assert late.post(path, json=body).json == {"refused": "crowded"}
    for path in "key", "download":
        assert late.post(f"/your-game/{path}", json={}).status_code == 429
    assert site.rows() == before

    site.app.extensions["limiter"].clear(signups.COUNTED, "counted", player_of(bob))
    assert share(bob, link) and share(arriving(site, "192.0.2.2"))


def player_of(client):
    with client.session_transaction() as session:
        return session["player"]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_network_is_one_address(first, second, is_same):
    places = [address_key({"REMOTE_ADDR": address}, "secret") for address in (first, second)]
    assert (places[0] == places[1]) == is_same


def test_a_player_begins_only_so_many_copies_and_may_go_on_with_those(tmp_path, monkeypatch):
    monkeypatch.setattr(signups, "COPIES", type(signups.COPIES)(2))
    site = Site(tmp_path)
    client = site.visitor()[0]
    links = [share(client) for _ in range(3)]
    statuses = [client.post("/share", json={"link": link}).status_code for link in [*links, links[0], None]]
    assert (statuses, site.rows()[games]) == ([200, 200, 429, 200, 200], 3)


@pytest.mark.cluster
def test_workers_count_wrong_keys_and_new_players_together_in_redis(tmp_path):
    from tests.support.services import Redis  # which needs the `cluster` extra

    with Redis() as redis:
        flags = "--redis", redis.url, "--new-players", 1
        with serving(tmp_path, *flags) as first, serving(tmp_path, *flags) as second:
            guesser, guess = Visitor(first.port).http, {"key": "wrong"}
            urls = [f"{server.url}studio/api/key" for server in (first, second)] * (GUESSES.amount // 2 + 1)
            statuses = [guesser.post(url, json=guess, timeout=30).status_code for url in urls]
            assert statuses == [401] * GUESSES.amount + [429] * 2
            answers = [Visitor(server.port).open_tab().send(0, SIGN) for server in (first, second)]
            assert [answer.get("refused") for answer in answers] == [None, "crowded"]
