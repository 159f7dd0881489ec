"""Art and publications go only when nothing uses them."""

import zlib
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from tests.commands.hosting.test_backups import row_for
from webapp.store.db.pruning import prune
from webapp.store.playtest import old_publications
from webapp.store.playtest.publications import Publications, published_files
from webapp.store.replay_assets import add_file, archive
from webapp.store.replays import replays


def prune_after(engine, days):
    list(prune(engine, datetime.now(UTC) + timedelta(days=days)))


def column(engine, wanted):
    with engine.connect() as connection:
        return set(connection.scalars(select(wanted)))


def test_old_art_stays_while_a_replay_names_it(engine):
    tape = zlib.compress(b'{"files": {"art/a.svg": "named"}}')
    with engine.begin() as connection:
        for edition in "named", "unnamed":
            add_file(connection, "art/a.svg", edition, b"<svg/>")
        connection.execute(replays.insert(), row_for(replays) | {"shared": True, "tape": tape})
    prune_after(engine, 34)
    assert column(engine, archive.c.hash) == {"named", "unnamed"}
    prune_after(engine, 71)
    assert column(engine, archive.c.hash) == {"named"}
    with engine.begin() as connection:
        connection.execute(replays.delete())
    prune_after(engine, 142)
    assert column(engine, archive.c.hash) == set()


def test_the_oldest_publications_go_with_their_files_but_never_a_live_one(engine, monkeypatch):
    monkeypatch.setattr(old_publications, "ALWAYS_KEPT", 1)
    publications = Publications(engine)
    made = [publications.add("here", "", "hash", {"same": b"same", "own": b"%d" % n}).id for n in range(4)]
    publications.set_live("there", made[1])
    publications.store_blobs([b"on its way"])
    prune_after(engine, 0.5)
    assert len(column(engine, published_files.c.body)) == 6
    prune_after(engine, 89)
    assert len(publications.all()) == 4
    prune_after(engine, 91)
    assert [each.id for each in publications.all()] == made[:0:-1]
    assert column(engine, published_files.c.body) == {b"same", b"1", b"2", b"3"}
    publications.withdraw()
    prune_after(engine, 91)
    assert dict(publications.files(made[3])) == {"same": b"same", "own": b"3"}
    assert column(engine, published_files.c.body) == {b"same", b"3"}
