"""What crosses between a draft, the live game and older publications."""

import pytest
from click.testing import CliRunner

from tests.support.folders import write
from tests.support.studio import designer_client
from tests.support.tourney import write_tourney
from tests.support.worlds import enemy
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.game.saves.reconcile import reconcile
from webapp.play.hosting import draft_content
from webapp.play.hosting.rollback import load_files
from webapp.store.db.database import open_database
from webapp.store.players.saves import GameRef
from webapp.store.playtest.publications import Publications
from webapp.studio.jumping.start import JumpStart, state_after
from webapp.web.app import create_app
from webapp.web.settings import Settings


class Game:
    def __init__(self, home):
        self.folder, self.database = write_tourney(home / "game"), f"sqlite:///{home / 'saves.db'}"
        for unreachable in self.folder.glob("*/cave.json"):
            unreachable.unlink()

    def run(self, *arguments):
        result = CliRunner().invoke(sss, [*map(str, arguments), "--content", str(self.folder)], catch_exceptions=False)
        assert result.exit_code == 0, result.output

    def publish(self, *arguments):
        self.run("publish", *arguments, "--database", self.database)

    def serve(self, **settings):
        return create_app(Settings(content=str(self.folder), database=self.database, **settings))

    def published(self):
        publications = Publications(engine := open_database(self.database))
        content = load_files(publications.files(publications.newest())).content
        assert publications.all()[0].content == content.hash
        engine.dispose()
        return content


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


def test_going_back_and_forth_over_renames_keeps_a_tester_in_their_fight(game):
    game.publish()
    game.run("rename", "node", "world/lair", "den")
    game.publish()
    for rename in ("node", "world/den", "pit"), ("map", "world", "land"), ("enemy", "dummy", "doll"):
        game.run("rename", *rename)
    game.publish()
    state = state_after(load_catalog(game.folder).content, JumpStart(map="land", node="pit", enter=True))
    for number, *expected in (1, "world/lair", "dummy"), (3, "land/pit", "doll"), (2, "world/den", "dummy"):
        game.publish("--back", number)
        state = reconcile(game.published(), state)
        assert [state.here, state.fight and state.fight.enemy] == expected


def test_going_back_twice_in_the_studio_makes_one_publication(game):
    game.publish()
    game.run("rename", "node", "world/lair", "den")
    game.publish()
    studio = designer_client(game.serve(dev=True))
    outcomes = [studio.post("/studio/api/testers/back", json={"id": 1}).json for _ in range(2)]
    assert [(each["publication"]["id"], each["is_new"]) for each in outcomes] == [(3, True), (3, False)]


@pytest.mark.parametrize("is_published", [True, False])
def test_a_start_link_at_a_renamed_node_waits_for_its_publication(game, is_published):
    if is_published:
        game.publish()
    game.serve(public_url="https://game.example")
    game.run("rename", "node", "world/lair", "den")
    write(game.folder, {"enemies/newcomer.json": enemy()})
    dev = designer_client(game.serve(dev=True))

    def make(**jump):
        return dev.post("/studio/api/testers", json={"label": "a", "jump": jump})

    refused = make(map="world", node="den", enter=True)
    assert (refused.status_code, "sss publish first" in refused.text) == (400, True)
    assert make(map="world", node="start").status_code == 200
    if is_published:
        assert make(map="world", node="start", fight="newcomer").status_code == 400
    game.publish()
    assert make(map="world", node="den", enter=True).status_code == 200


@pytest.mark.parametrize("live", ["publication", "shipped"])
def test_only_content_that_differs_from_the_live_game_marks_a_game(game, live, monkeypatch):
    if live == "shipped":
        monkeypatch.setattr(draft_content, "SHIPPED_CONTENT", game.folder)
    else:
        game.publish()
    app = game.serve(dev=True)
    service, browser = app.extensions["sockets"].service, app.test_client()
    browser.get("/")
    with browser.session_transaction() as session:
        ref = GameRef.own(session["player"])

    def is_marked_after_walking(node):
        service.play(ref, {"version": service.look(ref).version, "command": {"type": "walk", "node": node}})
        return browser.post("/your-game/look", json={}).json["game"]["drafted"]

    assert not is_marked_after_walking("lair")
    service.live_content.open(write(game.folder, {"enemies/newcomer.json": enemy()}))
    service.play(ref, {"version": service.look(ref).version, "command": {"type": "new-game"}})
    assert is_marked_after_walking("lair")
