"""What pages tell of themselves, and who may read the reports."""

import pytest

from tests.support.folders import sample, write
from webapp.store.playtest import telemetry
from webapp.store.playtest.designer_key import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings

TABLES = ["story", "maps", "fights", "scenes", "testers", "errors", "notes", "versions"]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("reports"), sample())
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))


@pytest.fixture
def player(app):
    client = app.test_client()
    client.get("/")
    return client


@pytest.fixture
def designer(app):
    client = app.test_client()
    client.post("/studio/api/key", json={"key": designer_key(app.extensions["guard"].engine)})
    return client


def test_errors_are_counted_once_each_up_to_a_limit_and_a_rate(player, designer, monkeypatch):
    monkeypatch.setattr(telemetry, "MOST_ERRORS", 2)
    statuses = [player.post("/browser/error", json={"message": each}).status_code for each in "aabcdddddda"]
    assert statuses == [204] * 10 + [429]
    scratch = designer.post("/studio/api/jump", json={}).json["url"].rpartition("/")[2]
    designer.get(f"/play/{scratch}")
    assert designer.post("/browser/error", json={"message": "z", "link": scratch}).status_code == 204
    errors = designer.get("/studio/api/reports/testers").json["errors"]
    assert [(each["message"], each["times"]) for each in errors] == [("a", 2), ("b", 1)]


@pytest.mark.parametrize(
    ("what", "body", "status"),
    [
        ("error", {"message": "x" * 301}, 400),
        ("error", {"message": "\0"}, 400),
        ("error", {"message": "x" * 5000}, 413),
        ("device", {"kind": "Mozilla/5.0", "width": 1, "height": 1}, 400),
    ],
)
def test_a_page_may_tell_only_so_much(player, what, body, status):
    assert player.post(f"/browser/{what}", json=body).status_code == status


@pytest.mark.parametrize("name", TABLES)
def test_each_table_exports_for_the_designer_alone(player, designer, name):
    path = f"/studio/api/reports/{name}.csv?label=it's&version=none"
    sheet = designer.get(path)
    assert (sheet.content_type, sheet.data[:3]) == ("text/csv; charset=utf-8", b"\xef\xbb\xbf")
    assert player.get(path).status_code == 401


def test_notes_are_counted_and_exported(player, designer):
    assert player.post("/notes", json={"words": "=Too hard", "mood": 2, "width": 390, "height": 844}).status_code < 300
    assert designer.get("/studio/api/reports?label=").json["notes_to_do"] == 1
    assert designer.get("/studio/api/reports?label=other").json["notes"] == 0
    assert ",2,'=Too hard," in designer.get("/studio/api/reports/notes.csv").text
    heading, note = designer.get("/studio/api/reports/notes.csv").text.splitlines()
    assert (heading.split(",")[-1], note.split(",")[-1]) == ("mood word", "Bored")
