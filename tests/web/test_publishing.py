"""What the server makes of an upload, whoever sent it."""

import json

import pytest

from tests.support.folders import sample, write
from webapp.catalog.snapshots import take_snapshot
from webapp.store.playtest.publications import Publications
from webapp.web.publishing import assembly
from webapp.web.publishing.messages import Commit, Published, Refused, hash_of


@pytest.fixture
def upload(database, engine, tmp_path):
    """Sends the sample game with some changes. A file given as None is listed, but not sent."""
    publications, files = Publications(engine), take_snapshot(write(tmp_path / "draft", sample()))

    def send(changes):
        listing = json.dumps({path: [hash_of(body or b"")] for path, body in (files | changes).items()}).encode()
        publications.store_blobs(filter(None, [listing, *(files | changes).values()]))
        commit = Commit([sample()["game.json"]["id"]], [hash_of(listing)])
        (outcome,) = assembly.publish_upload((database, "/game", str(tmp_path / "scratch/copy"), commit))
        assert publications.playing() == ({"/game": 1} if isinstance(outcome, Published) else {})
        return outcome

    return send


def test_a_whole_game_goes_live_for_the_served_folder(upload):
    assert upload({}).number == 1


@pytest.mark.parametrize(
    "path", ["../out.json", "maps/../../out.json", "{}/out.json", "maps//a.json", "..\\out.json", "C:out.json", "a\0"]
)
def test_no_path_leads_out_of_the_folder(upload, path, tmp_path):
    assert "cannot be a file's path" in upload({path.format(tmp_path): b"{}"}).reason
    assert not list(tmp_path.rglob("*out.json"))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"maps/run.py": b"pass"}, "not a file that a game reads"),
        ({"game.json/inner.json": b"{}"}, "cannot be written"),
        ({"text.json": None}, "missing"),
        ({"game.json": json.dumps(sample()["game.json"] | {"id": "theirs"}).encode()}, "another game's id"),
    ],
)
def test_what_is_not_this_games_folder_is_refused(upload, changes, reason):
    assert reason in upload(changes).reason


def test_the_server_checks_the_game_itself(upload):
    outcome = upload({"enemies/slime.json": b"{"})
    assert isinstance(outcome, Refused) and "enemies/slime.json" in {problem.file for problem in outcome.problems}


@pytest.mark.parametrize(("limit", "reason"), [("MOST_FILES", "may have 3 files"), ("LARGEST_SNAPSHOT", "of size")])
def test_a_publications_limits_hold(upload, monkeypatch, limit, reason):
    monkeypatch.setattr(assembly, limit, 3)
    assert reason in upload({}).reason
