"""sss publish, and what servers then play."""

import errno
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select, update

from tests.play.games import SIGN, write_skirmish
from tests.support.folders import sample, write
from tests.support.server import Server
from tests.web.visitor import Visitor
from webapp.catalog import snapshots
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.commands.hosting import publish as publishing
from webapp.play.hosting import published_content
from webapp.play.hosting.published_content import PublishedContent
from webapp.store.db.database import open_database
from webapp.store.playtest.publications import Publications, published_files

BROKEN = {"enemies/slime.json": "{"}
ENDLESS = {
    "scenes/opening.json": {"stage": "field", "steps": [{"label": "again"}, {"set": "begun"}, {"jump": "again"}]}
}
RECORDING = (Path(__file__).parents[2] / "browser/recordings/tap.mp3").read_bytes()


def slime(name):
    return {"enemies/slime.json": sample()["enemies/slime.json"] | {"name": name}}


def foe(live_content):
    live_content.refresh()
    return live_content.catalog.content.enemies["slime"].name


@pytest.fixture
def draft(tmp_path):
    return write(tmp_path / "draft", sample() | slime("First"))


@pytest.fixture
def publications(tmp_path, monkeypatch):
    monkeypatch.setattr(published_content, "LOOK_SECONDS", 0)
    engine = open_database(f"sqlite:///{tmp_path / 'saves.db'}")
    yield Publications(engine)
    engine.dispose()


@pytest.fixture
def publish(publications):
    def run(*arguments):
        flags = ["publish", "--database", str(publications.engine.url), *map(str, arguments)]
        return CliRunner().invoke(sss, flags, catch_exceptions=False)

    return run


@pytest.fixture
def start(publications):
    """Loads the content that a starting worker would serve."""
    shelves = []
    yield lambda folder: shelves.append(PublishedContent(folder, publications)) or shelves[-1]
    for live_content in shelves:
        live_content.close()


def test_every_worker_takes_up_a_publication_and_no_later_edit(draft, publish, start, publications):
    workers = [start(draft), start(draft)]
    write(draft, slime("Second") | {"sounds/tap.mp3": RECORDING})
    assert list(map(foe, workers)) == ["First", "First"]
    assert publish(draft, "-m", "a new name").exit_code == 0
    (made,) = publications.all()
    assert (made.content, made.message) == (load_catalog(draft).content.hash, "a new name")

    write(draft, slime("Third") | {"sounds/tap.mp3": "spoilt"})
    assert list(map(foe, [*workers, start(draft)])) == ["Second"] * 3
    assert workers[0].catalog.content.hash == made.content
    assert workers[0].catalog.assets["sounds/tap.mp3"].path.read_bytes() == RECORDING


@pytest.mark.parametrize("flaw", [BROKEN, ENDLESS])
def test_what_fails_the_check_is_not_published(draft, publish, publications, flaw):
    result = publish(write(draft, flaw))
    assert result.exit_code == 1
    assert str(draft / next(iter(flaw))) in result.stdout
    assert publications.all() == []


def test_an_edit_saved_during_the_check_is_left_out(draft, publish, start, monkeypatch):
    check = publishing.check_with_progress
    monkeypatch.setattr(publishing, "check_with_progress", lambda copy: write(draft, BROKEN) and check(copy))
    assert publish(draft).exit_code == 0
    assert foe(start(draft)) == "First"


def test_a_game_over_the_limit_is_refused(draft, publish, monkeypatch):
    monkeypatch.setattr(snapshots, "LARGEST_SNAPSHOT", 1000)
    assert "over a publication's limit" in publish(draft).stdout


def test_a_server_started_later_on_another_folder_plays_that_and_says_so(draft, publish, start, tmp_path, caplog):
    publish(draft)
    other = write(tmp_path / "other", sample() | slime("Stranger"))
    assert foe(start(other)) == "Stranger"
    assert f"Serving the folder {other}" in caplog.text


def test_a_running_server_follows_another_folder_from_then_on(draft, publish, start, tmp_path, caplog):
    other = write(tmp_path / "other", sample() | slime("Stranger"))
    running = start(other)
    publish(draft)
    assert foe(running) == "First"
    publish(write(draft, slime("Second")))
    assert foe(start(other)) == "Second"
    assert "Serving publication 2" in caplog.text


def test_a_new_release_plays_its_own_shipped_game(draft, publish, start, monkeypatch):
    monkeypatch.setattr(published_content, "SHIPPED_CONTENT", draft)
    running = start(draft)
    publish(write(draft.with_name("edited"), sample() | slime("Edited")))
    assert foe(running) == foe(start(draft)) == "Edited"
    monkeypatch.setattr(published_content, "release", lambda: "99")
    assert foe(start(draft)) == "First"


def test_a_publication_that_this_release_cannot_load_changes_nothing(draft, publish, start, publications, caplog):
    running = start(draft)
    publish(write(draft, slime("Second")))
    with publications.engine.begin() as connection:
        connection.execute(update(published_files).values(body=b"{"))
    assert (foe(running), running.problems) == ("First", [])
    assert "Not serving publication 1" in caplog.text


def test_a_publication_that_met_a_full_disk_is_tried_again(draft, publish, start, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(published_content, "RETRY_SECONDS", 0)
    running = start(draft)
    publish(write(draft, slime("Second")))
    with monkeypatch.context() as patch:
        patch.setattr(published_content, "unpack", full)
        assert foe(running) == "First"
    assert foe(running) == "Second"


def test_going_back_is_recorded_and_withdrawing_returns_to_the_folder(draft, publish, start, publications):
    running = start(draft)
    publish(draft)
    publish(write(draft, slime("Second")))
    assert foe(running) == "Second"
    assert publish("--back", 9).exit_code == 1
    publish("--back", 1)
    assert foe(running) == "First"
    assert publish("--list").stdout.startswith('live: publication 3 "Back to publication 1"')
    with publications.engine.connect() as connection:
        bodies = {path.read_bytes() for path in draft.rglob("*.*")}
        assert connection.scalar(select(func.count()).select_from(published_files)) == len(bodies) + 1

    write(draft, slime("Third"))
    publish("--withdraw")
    assert foe(running) == "Third"


def test_withdrawing_takes_the_folder_and_says_when_nothing_was_live(draft, publish, publications):
    publish(draft)
    assert "own folders again" in publish(draft, "--withdraw").stdout
    assert not publications.playing()
    assert "Nothing was withdrawn" in publish(draft, "--withdraw").stdout


def test_an_unchanged_folder_makes_no_publication(draft, publish, publications):
    publish(draft)
    publish(write(draft, slime("Second")))
    for again in publish(draft, "-m", "once more"), publish(write(draft, {"~notes.txt": "a"})), publish("--back", 2):
        assert again.exit_code == 0 and again.stdout.startswith("Nothing has changed since publication 2 ")
    publish("--back", 1)
    assert "Nothing has changed since publication 3 " in publish("--back", 1).stdout
    assert publications.newest() == 3


def test_a_file_that_comes_or_goes_is_a_change(draft, publish):
    publish(draft)
    assert "Made publication 2" in publish(write(draft, {"sounds/tap.mp3": RECORDING})).stdout
    (draft / "sounds/tap.mp3").unlink()
    assert "Made publication 3" in publish(draft).stdout


def test_an_unchanged_folder_is_published_again_if_it_is_not_live(draft, publish, start, publications, tmp_path):
    publish(draft)
    publish("--withdraw")
    assert "Made publication 2" in publish(draft).stdout

    other = write(tmp_path / "other", sample() | slime("Stranger"))
    running = start(other)
    for folder in draft, other:
        publications.announce(published_content.folder_key(folder), "http://localhost")
    assert "Made publication 3" in publish(draft).stdout
    assert foe(running) == "First"
    assert "Nothing has changed" in publish(draft).stdout


@pytest.mark.long
def test_a_real_server_pushes_a_publication_and_restarts_on_it_while_the_draft_is_broken(tmp_path, publish):
    draft = write_skirmish(tmp_path / "draft")
    with Server(tmp_path, "--content", draft) as server:
        visitor = Visitor(server.port)
        tab = visitor.open_tab()
        tab.send(0, SIGN)
        dummy = draft / "enemies/dummy.json"
        write(draft, {"enemies/dummy.json": json.loads(dummy.read_text()) | {"name": "Renamed"}})
        assert publish(draft).exit_code == 0
        pushed = tab.hear("view")
        assert "Renamed" in str(pushed["view"]["fight"])

        write(draft, BROKEN)
        server.kill()
        server.start()
        tab = visitor.reconnect()
        assert (tab.greeting["content"], tab.problems) == (pushed["content"], [])
