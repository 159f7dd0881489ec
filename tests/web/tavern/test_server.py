"""The tavern's routes and socket, on the real server."""

import pytest

from tests.support.folders import changed, write
from tests.support.server import Server
from tests.support.tavern import COINS, SeatedTab, play_turn, tavern_files
from tests.web.visitor import Visitor
from webapp.web.tavern.sockets import TALK_RATE

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tavern")
    with Server(folder, "--content", write(folder / "content", tavern_files()), command="dev") as server:
        yield server
        assert "Traceback" not in server.log.read_text()


def invite(server):
    ann = SeatedTab(Visitor(server.port))
    ann.send("sit", game="ambition", invite=True)
    bob = SeatedTab(Visitor(server.port), f"/tavern/{ann.table['code']}")
    bob.send("join", code=ann.table["code"])
    return ann, bob


def test_a_newcomer_plays_through_a_crash_and_is_paid_in_their_game(server):
    ann, bob = invite(server)
    ann.send("start"), bob.send("chat", text="Back in a tick")
    for tab in ann, bob:
        tab.until(lambda table: table["phase"] == "playing" and table["chat"])
    play_turn(ann, bob)
    code, before = ann.table["code"], ann.table
    assert ann.visitor.get(f"/tavern/{code}/replay").status_code == 404

    server.kill(), server.start()
    ann, bob = SeatedTab(ann.visitor), SeatedTab(bob.visitor)
    for tab in ann, bob:
        tab.send("join", code=code)
    assert (ann.table["view"], ann.table["chat"]) == (before["view"], before["chat"])
    while ann.table["phase"] == "playing":
        play_turn(ann, bob)

    assert bob.visitor.open_tab().greeting["view"]["hero"]["coins"] == COINS[0]
    replay = bob.table["result"]["replay"]
    assert bob.visitor.get(replay).json()["steps"][-1]["view"] == bob.table["view"]
    assert Visitor(server.port).get(replay).status_code == 404
    assert "Back in a tick" not in server.log.read_text()


def test_opening_an_invitation_seats_nobody(server):
    ann, _ = invite(server)
    stranger = Visitor(server.port)
    assert 'content="Get home."' in stranger.get(f"/tavern/{ann.table['code']}").text
    ann.send("join", code=ann.table["code"])
    assert [seat.get("open", False) for seat in ann.table["seats"]] == [False, False, True, True]
    assert [stranger.get(path).status_code for path in ("/tavern/nowhere", "/tavern/games/chess")] == [404, 404]
    assert stranger.get("/tavern/preview.png").content.startswith(b"\x89PNG")


def test_the_games_first_load_has_nothing_of_the_taverns(server):
    pages = [Visitor(server.port).get(path).text for path in ("/", "/tavern")]
    assert ['"art/tavern/ambition/emblem.svg"' in page for page in pages] == [False, True]
    assert ['"tavern.' in page for page in pages] == [False, True]


def test_talk_is_limited_in_rate(server):
    ann, _ = invite(server)
    answers = [ann.send("chat", text="Hi") for _ in range(TALK_RATE[0] * 3)]
    assert answers[: TALK_RATE[0] - 1] == [None] * (TALK_RATE[0] - 1) and "too-often" in answers


@pytest.mark.parametrize("message", [None, 7, {"type": "fly"}, {"type": "chat", "text": 7}, {"type": "room", "x": 1}])
def test_nonsense_is_refused(server, message):
    assert SeatedTab(Visitor(server.port)).tab.ask("tavern", message) == {"refused": "malformed"}


def test_each_page_has_only_its_own_messages(server):
    visitor = Visitor(server.port)
    game, tavern = visitor.open_tab(), visitor.open_tavern()
    answers = [tavern.ask("look"), tavern.send(0, {"type": "continue"}), tavern.ask("duel", {"type": "search"})]
    assert {answer["refused"] for answer in [*answers, game.ask("tavern", {"type": "room"})]} == {"malformed"}


def test_an_edit_reaches_an_open_page(server):
    ann = SeatedTab(Visitor(server.port))
    table = changed(tavern_files()["tavern/ambition.json"], ("words", "turn"), "Lap {n}")
    write(server.log.parent / "content", {"tavern/ambition.json": table})
    ann.tab.hear("content")
    assert ann.visitor.get("/tavern/games/ambition").json()["words"] == {"turn": "Lap {n}"}
