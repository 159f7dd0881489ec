"""One game on two real servers, which keep its content in different folders and whose clocks disagree."""

import signal
import time
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from redis import Redis

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tourney import write_tourney
from tests.web.visitor import Visitor
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.store.duels.rankings import leaderboard
from webapp.web.sockets.redis_manager import CHANNEL

pytestmark = pytest.mark.cluster

AHEAD = "import time\nreal = time.time\ntime.time = lambda: real() + 40\n"
TERMS = {"timers": {"offer": 30, "pick": 30, "silence": 30}, "scale": {"health": 6, "power": 3, "spread": 0}}
SEARCH, WALK = {"type": "search", "on": True}, {"type": "walk", "node": "lair"}


def host(folder, database, redis):
    return Server(
        folder, "--content", write_tourney(folder / "content", **TERMS), "--redis", redis.url, database=database
    )


@pytest.fixture(scope="module")
def hosts(tmp_path_factory, postgres, redis):
    database, folders = postgres.fresh(), [tmp_path_factory.mktemp(name) for name in ("east", "west")]
    with ExitStack() as running, Redis.from_url(redis.url) as channel:
        east = running.enter_context(host(folders[0], database, redis))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(write(folders[1], {"sitecustomize.py": AHEAD})), prepend=":")
            west = running.enter_context(host(folders[1], database, redis))
        for server in east, west:
            Visitor(server.port).open_tab().socket.close()
        while channel.pubsub_numsub(CHANNEL)[0][1] < 2:
            time.sleep(0.05)
        yield east, west
        assert "Traceback" not in east.log.read_text() + west.log.read_text()


@pytest.fixture(autouse=True)
def deadline():
    """Pings would keep a tab waiting for ever for news that does not come."""
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("nothing was heard"))
    signal.alarm(60)
    yield
    signal.alarm(0)


def at(server, visitor):
    """The same browser, which the balancer has sent to another host."""
    there = Visitor(server.port)
    there.http = visitor.http
    return there


def post(visitor, path, **body):
    answer = visitor.http.post(f"http://127.0.0.1:{visitor.port}{path}", json=body)
    answer.raise_for_status()
    return answer.json()


def until(tab, event, wanted):
    while not wanted(heard := tab.hear(event)):
        pass
    return heard


def test_two_tabs_play_one_save_whichever_host_each_is_on(hosts):
    east, west = hosts
    visitor = Visitor(west.port)
    first, second = visitor.open_tab(), at(east, visitor).open_tab()
    assert first.send(0, WALK) == second.hear("view")
    assert second.send(0, WALK)["refused"] == "stale"
    assert second.send(1, {"type": "run"}) == first.hear("view")

    asked = [(tab, tab.post("command", {"version": 2, "command": WALK})) for tab in (first, second)]
    assert sorted(tab.answer(number)["type"] for tab, number in asked) == ["snapshot", "update"]
    assert first.ask("look")["version"] == 3


def test_a_link_made_on_one_host_opens_on_the_other(hosts):
    east, west = hosts
    maker, friend = Visitor(east.port), Visitor(west.port)
    maker.open_tab().send(0, WALK)
    page = friend.get(post(maker, "/share")["path"])
    assert page.ok and '"fight"' in page.text and '"fight"' not in friend.get().text


def test_a_device_that_is_revoked_on_one_host_is_shut_out_of_the_other(hosts):
    east, west = hosts
    owner, guest = Visitor(west.port), Visitor(east.port)
    owner.open_tab().send(0, WALK)
    guest.get()
    post(guest, "/your-game/unlock", code=post(owner, "/your-game/key")["code"], sure=True)
    tab = guest.open_tab()
    assert tab.greeting["version"] == 1
    post(owner, "/your-game/revoke")
    assert tab.hear("shut-out") == "revoked"
    assert guest.open_tab().greeting["version"] == 0


def test_a_new_designers_key_counts_on_both_hosts_at_once(hosts):
    def key(*flags):
        return CliRunner().invoke(sss, ["key", "--database", hosts[0].database, *flags]).output.strip()

    def answers(key):
        bearing = {"Authorization": f"Bearer {key}"}
        return [Visitor(server.port).get("/studio/api/notes", headers=bearing).status_code for server in hosts]

    assert answers(old := key()) == [200, 200]
    assert (answers(key("--new")), answers(old)) == ([200, 200], [401, 401])


def test_players_on_different_hosts_are_matched_and_fight_a_duel_to_its_pay(hosts):
    ann, bob = tabs = [Visitor(server.port).open_tab() for server in hosts]
    ann.send(0, WALK)
    ann.send(1, {"type": "run"})  # so that she has a save to be paid into
    ann.ask("duel", SEARCH)
    offers = bob.ask("duel", SEARCH)["offer"], until(ann, "duel", lambda status: "offer" in status)["offer"]
    assert all(20_000 < offer["ms"] <= 30_100 for offer in offers), "each host counts down to the same moment"
    for tab in tabs:
        tab.ask("duel", {"type": "reply", "offer": offers[0]["id"], "accept": True})

    duel = until(ann, "duel", lambda status: "duel" in status)["duel"]
    while "result" not in duel:
        throw = {"type": "pick", "duel": duel["id"], "round": duel["view"]["fight"]["round"]}
        ann.ask("duel", throw | {"attack": "sword"})
        duel = bob.ask("duel", throw | {"attack": "sorcery"})["duel"]
    won = until(ann, "duel", lambda status: "result" in status["duel"])["duel"]["result"]
    assert (won["outcome"], won["cause"], duel["result"]["outcome"]) == ("won", "felled", "lost")
    assert ann.hear("view")["view"]["hero"]["coins"] == won["coins"] > 0
    assert [(one.wins, one.losses) for one in leaderboard(hosts[0].saves.engine)] == [(1, 0), (0, 1)]


def test_a_publication_reaches_both_hosts_and_one_that_joins_later(hosts, redis, tmp_path):
    tabs = [Visitor(server.port).open_tab() for server in hosts]
    draft = write(tmp_path / "draft", sample())
    published = CliRunner().invoke(sss, ["publish", str(draft), "--database", hosts[0].database])
    assert published.exit_code == 0, published.output
    content = load_catalog(draft).content.hash
    assert [tab.hear("view")["content"] for tab in tabs] == [content] * 2
    with host(tmp_path, hosts[0].database, redis) as latecomer:
        assert Visitor(latecomer.port).open_tab().greeting["content"] == content
    assert CliRunner().invoke(sss, ["publish", "--withdraw", "--database", hosts[0].database]).exit_code == 0
    assert [tab.hear("view")["content"] for tab in tabs] == [tab.greeting["content"] for tab in tabs]
