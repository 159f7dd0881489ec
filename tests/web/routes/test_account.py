"""Private keys, save files and deleting, as several devices meet them."""

import json
from datetime import UTC, datetime
from functools import partial
from itertools import count

import pytest
from sqlalchemy import MetaData

from tests.support.folders import sample, write
from tests.web.account_device import Device, everything
from webapp.play.ranked_games import may_be_ranked
from webapp.store.db.database import open_database
from webapp.store.db.tables import metadata
from webapp.store.players.erasing import IMPERSONAL, erase, owner_columns
from webapp.web.app import create_app
from webapp.web.settings import Settings


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("yours"), sample())
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))


@pytest.fixture
def engine(app):
    return app.extensions["sockets"].service.saves.engine


def test_a_cookie_that_cannot_be_checked_is_shown_no_game_and_is_not_lost(app, engine):
    ann = Device(app, "Annabelle")
    link, ref = ann.http.post("/share", json={}).json["path"], ann.ref
    with engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE lapsed RENAME TO gone")
    try:
        page, copy = (
            ann.http.get("/"),
            ann.http.get(link, headers={"Accept": "text/html,application/signed-exchange;v=b3;q=0.7"}),
        )
        assert (page.status_code, '"refused": "trouble"' in page.text, "Annabelle" in page.text) == (200, True, False)
        assert (copy.status_code, "Refresh" in copy.headers) == (503, True)
        assert ann.post("key") == {"refused": "trouble"}
        assert not ann.tab().is_connected()
    finally:
        with engine.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE gone RENAME TO lapsed")
    assert (ann.hero, ann.ref) == ("Annabelle", ref)


def test_a_game_in_a_duel_is_not_shared_downloaded_or_replaced(app):
    ann, bob = Device(app, "Ann"), Device(app, "Bob")
    file, code = ann.post("download")["file"], Device(app, "Cy").post("key")["code"]
    host, guest = (partial(device.tab().emit, "duel", callback=True) for device in (ann, bob))
    offer = guest({"type": "join", "code": host({"type": "challenge"})["challenge"].partition("=")[2]})["offer"]
    duel = host({"type": "reply", "offer": offer["id"], "accept": True})["duel"]
    before = ann.save
    answers = ann.post("download"), ann.post("load", file=file, sure=True), ann.post("unlock", code=code, sure=True)
    assert [*answers, ann.http.post("/share", json={}).json] == [{"refused": "duelling"}] * 4
    assert ann.save == before
    host({"type": "run", "duel": duel["id"]})
    assert ann.post("load", file=file, sure=True) == {}


def test_a_key_is_stored_hashed_and_asks_before_it_changes_anything(app, engine):
    ann, bob = Device(app, "Ann"), Device(app, "Bob")
    code = ann.post("key")["code"]
    before = everything(engine)
    assert code.replace("-", "") not in str(before).replace("-", "")
    assert bob.http.get("/private").location == "/"
    for typed in code, code.lower().replace("-", " ").replace("0", "o"), f"https://game.test/private#key-{code}":
        games = bob.post("unlock", code=typed)
        assert (games["current"]["name"], games["offered"]["name"], games["offered"]["level"]) == ("Bob", "Ann", 1)
    assert everything(engine) == before
    assert bob.hero == "Bob"
    assert ann.post("unlock", code=code) == {"refused": "own-key"}


def test_a_key_continues_the_same_player_and_the_game_before_can_be_gone_back_to(app):
    ann = Device(app, "Ann")
    bob = Device(app, "Bob").join(ann)
    assert bob.ref == ann.ref
    bob.go_back()
    assert bob.hero == "Bob"
    bob.go_back()
    assert bob.hero == "Ann"


def test_a_new_key_ends_the_last_and_guessing_is_limited(app):
    ann, guesser = Device(app, "Ann"), Device(app)
    old, new = ann.post("key")["code"], ann.post("key")["code"]
    assert [guesser.post("unlock", code=old)["refused"] for _ in range(10)] == ["no-key"] * 10
    assert guesser.post("unlock", code=new) == {"refused": "too-often"}


def test_any_device_shuts_out_all_the_others_and_the_first_too(app):
    first = Device(app, "Ann")
    revoker, thief = Device(app).join(first), Device(app, "Bob").join(first)
    code = first.post("key")["code"]
    tabs = [device.tab() for device in (first, revoker, thief)]
    assert revoker.post("look")["devices"] == 2
    revoker.post("revoke")
    assert [tab.is_connected() for tab in tabs] == [False, True, False]
    assert not first.tab().is_connected() and not thief.tab().is_connected()
    assert first.post("delete") == thief.post("revoke") == {"refused": "shut-out"}
    assert (first.hero, revoker.hero, thief.hero) == (None, "Ann", "Bob")
    assert thief.post("unlock", code=code) == {"refused": "no-key"}
    assert revoker.post("look")["devices"] == 0
    assert first.join(revoker).hero == "Ann"


@pytest.mark.parametrize(("action", "told"), [("revoke", "Shut out"), ("delete", "All gone")])
def test_a_device_that_was_closed_is_told_once_and_is_back_in_its_own_game(app, action, told):
    ann = Device(app, "Ann")
    bob = Device(app, "Bob").join(ann)
    ann.post(action)
    bob.http.get("/leaderboard")
    page = bob.http.get("/?duel=abc").text
    assert told in page and 'href="/?duel=abc"' in page
    assert '"name": "Bob"' in bob.http.get("/").text


@pytest.mark.parametrize("action", ["key", "revoke", "delete"])
def test_a_request_that_was_under_way_when_its_device_was_shut_out_does_nothing(app, action):
    ann = Device(app, "Ann")
    thief = Device(app).join(ann)
    assert thief.post_around(f"/your-game/{action}", lambda: ann.post("revoke")) == {"refused": "shut-out"}
    assert (ann.post("look")["has_key"], ann.hero) == (False, "Ann")


def test_a_revoked_game_cannot_be_gone_back_to(app):
    ann = Device(app, "Ann")
    bob = Device(app, "Bob").join(ann)
    bob.go_back()
    (kept,) = bob.post("look")["kept"]
    ann.post("revoke")
    assert bob.post("back", game=kept) == {"refused": "not-kept"}
    assert bob.post("look")["closed"] == ["revoked"]


def test_downloading_gives_the_original_fresh_dice(app):
    ann = Device(app, "Ann")
    seed = ann.save.state.dice.seed
    assert json.loads(ann.post("download")["file"])["state"]["dice"]["seed"] == seed != ann.save.state.dice.seed


def test_loading_asks_first_marks_the_game_tells_open_tabs_and_can_be_undone(app):
    file, bob = Device(app, "Ann").post("download")["file"], Device(app, "Bob")
    before, tab = bob.save, bob.tab()
    assert bob.post("load", file=file)["offered"]["name"] == "Ann"
    assert bob.post("load", file=file[:-9], sure=True) == {"refused": "not-a-save"}
    assert bob.save == before
    tab.get_received()
    bob.post("load", file=file, sure=True)
    assert [message["name"] for message in tab.get_received()] == ["view"]
    assert bob.hero == "Ann"
    assert not may_be_ranked(bob.ref, bob.save.state)
    bob.go_back()
    assert bob.save.state == before.state
    assert may_be_ranked(bob.ref, bob.save.state)


def test_new_game_clears_the_mark_and_the_dice_that_the_file_knew(app):
    ann = Device(app, "Ann")
    ann.post("load", file=ann.post("download")["file"], sure=True)
    known = ann.save.state.dice.seed
    ann.send({"type": "new-game"})
    assert may_be_ranked(ann.ref, ann.save.state)
    assert ann.save.state.dice.seed != known


def test_nobody_goes_back_to_or_deletes_another_player_s_game(app):
    ann = Device(app, "Ann")
    ann.post("load", file=ann.post("download")["file"], sure=True)
    (saved,) = ann.post("look")["kept"]
    bob = Device(app, "Bob")
    assert bob.post("back", game=saved) == bob.post("discard", game=saved) == {"refused": "not-kept"}


def test_every_table_says_whose_its_rows_are_or_is_declared_impersonal(engine):
    migrated = MetaData()
    migrated.reflect(engine)
    assert migrated.tables.keys() - {"alembic_version"} == metadata.tables.keys()
    assert {name for name, table in metadata.tables.items() if not owner_columns(table)} == IMPERSONAL


def plant_rows(engine, player, numbers):
    """One in every table that can hold a player's, made up from its columns."""
    fillers = {datetime: datetime.now(UTC), bytes: b"", bool: False, object: {}, float: 0}
    with engine.begin() as connection:
        for table in metadata.sorted_tables:
            if owners := {column.name: player for column in owner_columns(table)}:
                kinds = {column.name: column.type.python_type for column in table.c}
                row = {name: fillers[kind] if kind in fillers else kind(next(numbers)) for name, kind in kinds.items()}
                connection.execute(table.insert().values(row | owners))


def test_deleting_takes_every_row_of_one_player_and_none_of_another(tmp_path):
    engine, numbers = open_database(f"sqlite:///{tmp_path / 'saves.db'}"), count()
    plant_rows(engine, "bob", numbers)
    before = everything(engine)
    plant_rows(engine, "ann", numbers)
    assert all(len(rows) == 2 for name, rows in everything(engine).items() if name not in IMPERSONAL)
    with engine.begin() as connection:
        erase(connection, "ann")
    assert everything(engine) == before


def test_no_tab_or_device_writes_a_deleted_player_back(app, engine):
    first = Device(app, "Ann")
    second = Device(app, "Bob").join(first)
    gone, tabs = first.ref.player, [first.tab(), second.tab()]
    link = first.http.post("/share", json={}).json["path"]
    second.post("delete")
    assert not any(tab.is_connected() for tab in [*tabs, first.tab()])
    assert first.http.post("/share", json={}).json == {"refused": "shut-out"}
    assert (first.hero, second.hero) == (None, None)
    assert first.http.get(link).status_code == 404
    assert gone not in str([everything(engine), first.ref, second.ref])
    second.go_back()
    assert second.hero == "Bob"
