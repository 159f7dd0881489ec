"""What is left after Delete my data, and after a backup from before it is restored."""

import zlib
from functools import partial

import pytest

from tests.support.folders import sample, write
from tests.web.account_device import Device, everything
from webapp.store.backup import backups, restore_signal
from webapp.store.db.database import open_database
from webapp.store.players.keys import key_holder, why_shut_out
from webapp.store.players.saves import GameRef
from webapp.store.playtest.designer_key import designer_key, forget_designer_key
from webapp.web.app import create_app
from webapp.web.auth.revocation import device_of
from webapp.web.settings import Settings

NAME = "Zebedee"


@pytest.fixture
def app(tmp_path, database, monkeypatch):
    monkeypatch.setattr("webapp.web.app.watch_for_restores", lambda *_: None)  # which would stop this process
    monkeypatch.setattr(restore_signal, "NOTICE_SECONDS", 0)
    return create_app(Settings(content=str(write(tmp_path / "game", sample())), database=database))


def stored(engine):
    rows = everything(engine)
    return str([rows, [zlib.decompress(replay.tape) for replay in rows["replays"]]])


def share(device, link=None):
    return device.http.post("/share", json={"link": link}).json["path"].removeprefix("/play/")


def duel(host, guest, guests_link=None):
    """Gives the path of the host's replay."""
    tabs = host.tab(), guest.sockets.io.test_client(guest.app, flask_test_client=guest.http, auth={"link": guests_link})
    first, second = (partial(tab.emit, "duel", callback=True) for tab in tabs)
    offer = second({"type": "join", "code": first({"type": "challenge"})["challenge"].partition("=")[2]})["offer"]
    begun = first({"type": "reply", "offer": offer["id"], "accept": True})["duel"]
    return first({"type": "run", "duel": begun["id"]})["duel"]["result"]["replay"]


def test_the_name_goes_from_a_rivals_replay(app, engine):
    ann, zeb = Device(app, "Ann"), Device(app, NAME)
    replay = duel(ann, zeb)
    assert NAME in ann.http.get(replay).text
    zeb.post("delete")
    assert NAME not in stored(engine)
    assert '"name": "A stranger"' in ann.http.get(replay).text


def test_the_name_goes_from_copies_and_all_that_came_of_them(app, engine):
    zeb, ann, bob, cy = Device(app, NAME), Device(app, "Ann"), Device(app, "Bob"), Device(app, "Cy")
    first = share(zeb)
    second = share(ann, first)
    third = share(bob, second)
    assert bob.http.post("/notes", json={"mood": 3, "link": second}).json == {"sent": True}
    duel(cy, ann, first)
    assert NAME in cy.http.get(f"/play/{third}").text

    zeb.post("delete")
    assert NAME not in stored(engine)
    shown = app.extensions["sockets"].service.look(GameRef.copy(cy.ref.player, third))
    assert shown.view.hero.name == sample()["game.json"]["hero"]["name"]
    assert (ann.hero, bob.hero) == ("Ann", "Bob")


def test_another_hero_of_the_same_name_keeps_it(app):
    zeb, twin = Device(app, NAME), Device(app, NAME)
    share(twin, share(zeb))
    own = share(twin)
    zeb.post("delete")
    assert twin.hero == NAME and NAME in twin.http.get(f"/play/{own}").text


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/share", {}),
        ("/your-game/key", {}),
        ("/your-game/download", {}),
        ("/notes", {"mood": 3}),
        ("/browser/error", {"message": "Oops"}),
    ],
)
def test_a_request_that_races_with_it_leaves_no_row(app, engine, path, body):
    ann = Device(app, "Ann")
    phone, gone = Device(app).join(ann), ann.ref.player
    assert phone.post_around(path, lambda: ann.post("delete"), **body) == {"refused": "shut-out"}
    assert gone not in stored(engine)


def test_a_command_that_comes_after_it_leaves_no_row(app, engine):
    ann = Device(app, "Ann")
    gone = ann.ref
    ann.post("delete")
    answer = ann.sockets.service.play(gone, {"version": 0, "command": {"type": "sign", "name": "Ann"}})
    assert answer.refused and gone.player not in stored(engine)


def test_the_dialog_is_told_what_would_go(app):
    ann = Device(app, "Ann")
    share(ann, share(ann))
    ann.send({"type": "new-game"})
    counted = {"games": 2, "copies": 1, "links": 2, "replays": 0, "notes": 0, "riddles": 0, "tables": 0}
    assert ann.post("look")["holdings"] == counted | {"ranked": False}


def standing(engine, device):
    signed = device.http.get_cookie(device.app.config["SESSION_COOKIE_NAME"]).value
    cookie = device.app.session_interface.get_signing_serializer(device.app).loads(signed)
    with engine.connect() as connection:
        return why_shut_out(connection, cookie["player"], device_of(cookie))


def test_a_restore_revives_no_player_device_or_key(app, engine, database, tmp_path):
    zeb, ann, bob = Device(app, NAME), Device(app, "Ann"), Device(app, "Bob")
    duel(ann, zeb)
    thief, gone = Device(app).join(ann), zeb.ref.player
    revoked, replaced, old_key = ann.post("key")["code"], bob.post("key")["code"], designer_key(engine)
    backups.back_up(database, tmp_path / "backup")

    zeb.post("delete")
    ann.post("revoke")
    later, new_code = Device(app).join(bob), bob.post("key")["code"]
    forget_designer_key(engine)
    new_key = designer_key(engine)
    assert backups.restore(tmp_path / "backup", database, replace=True) == 2

    assert gone not in stored(engine) and NAME not in stored(engine)
    assert [standing(engine, device) for device in (ann, thief, later)] == [None, "revoked", None]
    with engine.connect() as connection:
        holders = [key_holder(connection, code) for code in (revoked, replaced, new_code)]
    assert holders == [None, None, bob.ref.player]
    assert designer_key(engine) == new_key != old_key


def test_a_later_backup_brings_its_own_keys(app, engine, database, tmp_path):
    ann = Device(app, "Ann")
    old_code, old_key = ann.post("key")["code"], designer_key(engine)
    backups.back_up(database, tmp_path / "early")
    backups.restore(tmp_path / "early", standby := f"sqlite:///{tmp_path / 'standby.db'}")
    new_code = ann.post("key")["code"]
    forget_designer_key(engine)
    new_key = designer_key(engine)
    backups.back_up(database, tmp_path / "late")

    backups.restore(tmp_path / "late", standby, replace=True)
    restored = open_database(standby)
    with restored.connect() as connection:
        assert [key_holder(connection, code) for code in (old_code, new_code)] == [None, ann.ref.player]
    assert designer_key(restored) == new_key != old_key
