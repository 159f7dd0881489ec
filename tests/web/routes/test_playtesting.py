"""Start links, nicknames and notes."""

from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select

from tests.support.folders import sample, write
from tests.support.studio import designer_client
from webapp.store.db.tables import players
from webapp.store.players.saves import GameRef
from webapp.store.playtest.designer_key import designer_key
from webapp.store.playtest.start_links import testers as enrolled
from webapp.web.app import create_app
from webapp.web.settings import Settings

JUMP = {"fight": "slime", "level": 2, "gear": ["charm"], "seed": 7}
PICK = {"type": "pick", "attack": "sword"}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("testers"), sample())
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))


@pytest.fixture(scope="module")
def service(app):
    return app.extensions["sockets"].service


@pytest.fixture(scope="module")
def designer(app, service):
    client = app.test_client()
    client.post("/studio/api/key", json={"key": designer_key(service.saves.engine)})
    return client


@pytest.fixture
def label(request):
    return request.node.name[-60:]


@pytest.fixture
def link(designer, label):
    return designer.post("/studio/api/testers", json={"label": label, "jump": JUMP}).json["url"].rpartition("/")[2]


def arrive(app, link, nickname=None):
    client = app.test_client()
    client.get(f"/play/{link}")
    if nickname:
        assert client.post("/nickname", json={"link": link, "nickname": nickname}).status_code == 200
    with client.session_transaction() as session:
        return client, GameRef.copy(session["player"], link)


def is_in_the_game(client, link):
    return 'id="start"' in client.get(f"/play/{link}").text


def rows(service, kind):
    with service.saves.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(kind))


def test_a_start_link_asks_for_a_nickname_once_and_a_look_at_it_stores_nothing(app, service, link):
    before = rows(service, players), rows(service, enrolled)
    passer_by, _ = arrive(app, link)
    assert not is_in_the_game(passer_by, link)
    assert (rows(service, players), rows(service, enrolled)) == before

    tester, ref = arrive(app, link, "Zoë")
    assert is_in_the_game(tester, link)
    view = service.look(ref).view
    assert (view.screen, view.hero.level) == ("combat", 2)


@pytest.mark.parametrize("nickname", ["", " \n\0\u202e", "x" * 25])
def test_a_nickname_must_be_short_and_not_blank(app, link, nickname):
    client, _ = arrive(app, link)
    assert client.post("/nickname", json={"link": link, "nickname": nickname}).json == {"refused": "nickname"}
    assert not is_in_the_game(client, link)


def test_a_closed_label_keeps_its_testers_and_takes_no_more_until_reopened(app, designer, link, label):
    (early, _), (late, _) = arrive(app, link, "Early"), arrive(app, link)
    designer.post("/studio/api/testers/label", json={"label": label, "open": False})
    assert is_in_the_game(early, link)
    assert late.get(f"/play/{link}").status_code == 410
    assert late.post("/nickname", json={"link": link, "nickname": "Late"}).status_code == 404

    designer.post("/studio/api/testers/label", json={"label": label, "open": True})
    assert late.post("/nickname", json={"link": link, "nickname": "Late"}).status_code == 200
    (trial,) = (each for each in designer.get("/studio/api/testers").json["trials"] if each["label"] == label)
    assert (trial["open"], trial["starts"][0]["testers"]) == (True, 2)


def test_a_deleted_link_leads_nowhere_and_its_label_stays_only_for_its_reports(app, service, designer, link, label):
    unplayed = designer.post("/studio/api/testers", json={"label": "spare", "jump": JUMP}).json["url"][-12:]
    tester, ref = arrive(app, link, "Zoë")
    service.play(ref, {"version": 0, "command": {"type": "run"}})
    answers = [designer.post("/studio/api/testers/delete", json={"link": each}) for each in (link, unplayed, link)]
    assert [each.status_code for each in answers] == [200, 200, 404]
    assert tester.get(f"/play/{link}").status_code == 404
    assert {label, "spare"}.isdisjoint(each["label"] for each in designer.get("/studio/api/testers").json["trials"])
    assert {label, "spare"}.intersection(designer.get("/studio/api/reports").json["labels"]) == {label}
    roster = designer.get("/studio/api/reports/testers", query_string={"label": label}).json
    assert [each["nickname"] for each in roster["testers"]] == ["Zoë"]


def test_only_a_start_link_can_be_deleted(service, designer):
    scratch = designer.post("/studio/api/jump", json={}).json["url"].rpartition("/")[2]
    assert designer.post("/studio/api/testers/delete", json={"link": scratch}).status_code == 404
    assert service.links.find(scratch)


@pytest.mark.parametrize("body", [{"label": " "}, {"label": "x" * 61}, {"jump": {"fight": "nobody"}}])
def test_a_start_link_needs_a_label_and_a_sound_jump(designer, body):
    assert designer.post("/studio/api/testers", json={"label": "a", "jump": JUMP} | body).status_code == 400


def test_the_drafts_studio_makes_links_to_the_server_that_testers_play_on(tmp_path):
    shared = {"content": str(write(tmp_path, sample())), "database": f"sqlite:///{tmp_path / 'saves.db'}"}
    dev = designer_client(create_app(Settings(dev=True, **shared)))
    assert dev.get("/studio/api/testers").json["on_draft"]

    play = create_app(Settings(public_url="https://game.example", **shared)).test_client()
    url = urlsplit(dev.post("/studio/api/testers", json={"label": "a", "jump": JUMP}).json["url"])
    assert url.netloc == "game.example"
    assert play.get(url.path).status_code == 200


def test_a_note_keeps_its_moment_for_the_designer_alone(app, service, designer, link, label):
    tester, ref = arrive(app, link, "<b>Zoë</b>")
    service.play(ref, {"version": 0, "command": PICK})
    stood = service.saves.load(ref).state
    sent = {"words": "Too\0hard", "mood": 1, "width": 390, "height": 844, "commands": [PICK]}
    assert tester.post("/notes", json=sent | {"link": link}).json == {"sent": True}
    service.play(ref, {"version": 1, "command": PICK})

    (note,) = designer.get("/studio/api/notes", query_string={"label": label}).json["notes"]
    expected = sent | {
        "words": "Too hard",
        "nickname": "<b>Zoë</b>",
        "content": service.live_content.catalog.content.hash,
    }
    assert {key: note[key] for key in expected} == expected
    assert tester.post("/studio/api/notes/open", json={"id": note["id"]}).status_code == 401
    opened = designer.post("/studio/api/notes/open", json={"id": note["id"]}).json["url"]
    assert service.links.find(opened.rpartition("/")[2]).state == stood != service.saves.load(ref).state


def test_notes_are_filtered_paged_and_marked_done(app, designer, link, label):
    def ask(**more):
        return designer.get("/studio/api/notes", query_string={"label": label} | more).json

    tester, _ = arrive(app, link, "Zoë")
    for note in ({"words": "old", "link": link}, {"words": "new", "link": link}, {"words": "in my own game"}):
        tester.post("/notes", json=note)
    new, old = ask()["notes"]
    assert (new["words"], ask(before=new["id"])["notes"]) == ("new", [old])
    assert ask(content="another")["count"] == {"total": 0, "done": 0}
    designer.post("/studio/api/notes/done", json={"id": old["id"], "done": True})
    assert ask(content=old["content"])["count"] == {"total": 2, "done": 1}


@pytest.mark.parametrize(
    ("note", "reason"),
    [
        ({"words": " "}, "empty-note"),
        ({"words": "x" * 501}, "malformed"),
        ({"words": "x" * 9000}, "oversized"),
        ({"mood": 6}, "malformed"),
        ({"mood": 1, "commands": [PICK] * 21}, "malformed"),
        ({"mood": 1, "link": "nowhere"}, "no-link"),
    ],
)
def test_a_bad_note_is_refused(app, link, note, reason):
    assert arrive(app, link)[0].post("/notes", json=note).json == {"refused": reason}


def test_a_flood_of_notes_is_cut_short(app, link):
    client, _ = arrive(app, link)
    statuses = [client.post("/notes", json={"mood": 5}).status_code for _ in range(7)]
    assert statuses == [200] * 6 + [429]
