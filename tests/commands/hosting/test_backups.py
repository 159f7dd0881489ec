"""sss backup and sss restore, with no server running."""

import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from sqlalchemy import JSON, create_engine, event, select

import webapp.web.app  # noqa: F401  (which declares every table)
from webapp.cli import sss
from webapp.store.backup import restore_signal, row_copy
from webapp.store.db.database import open_database, upgrade
from webapp.store.db.tables import games, metadata, players
from webapp.store.db.upsert import in_utc
from webapp.store.players.keys import lapsed
from webapp.store.playtest.analytics_tables import runs

THEN = datetime(2025, 3, 30, 1, 2, 3, 456789, UTC)
SAMPLES = {str: "Zoë'\n", int: 7, float: 1743296523.123456, bool: True, bytes: b"\0\xff a save", datetime: THEN}


@pytest.fixture(autouse=True)
def no_wait_for_servers(monkeypatch):
    monkeypatch.setattr(restore_signal, "NOTICE_SECONDS", 0)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A database with a row in every table, and a backup of it."""
    folder = tmp_path_factory.mktemp("original")
    engine = open_database(url := f"sqlite:///{folder / 'saves.db'}")
    with engine.begin() as connection:
        for table in metadata.sorted_tables:
            connection.execute(table.delete())
            connection.execute(table.insert(), row_for(table))
        connection.execute(lapsed.update().values(digest="of no key here"))
        connection.execute(runs.insert(), row_for(runs) | {"id": 40, "game": "pruned"})
        connection.execute(runs.delete().where(runs.c.id == 40))
    assert "Backed up 1 player " in run("backup", folder / "backup", url)
    yield engine, folder / "backup"
    engine.dispose()


def row_for(table):
    return {it.name: {"a": [1.5, "é"]} if isinstance(it.type, JSON) else SAMPLES[it.type.python_type] for it in table.c}


def contents(engine):
    with engine.connect() as connection:
        found = {table.name: connection.execute(select(table)).all() for table in metadata.sorted_tables}
    return {
        name: [
            [in_utc(it) if isinstance(it, datetime) else it for it in row]
            for row in rows
            if row[0] != restore_signal.NAME
        ]
        for name, rows in found.items()
    }


def run(command, file, database, *flags, status=0):
    result = CliRunner().invoke(sss, [command, str(file), "--database", database, *flags], catch_exceptions=False)
    assert (result.exit_code, result.output.count("\n")) == (status, 1), result.output
    return result.output


def add_player(engine, name):
    with engine.begin() as connection:
        connection.execute(players.insert(), {"id": name, "created": THEN})
        connection.execute(games.insert(), row_for(games) | {"id": name, "player": name})


def test_every_row_goes_there_and_back_and_no_number_is_given_twice(original, database, engine, tmp_path):
    source, backup = original
    before = backup.read_bytes()
    assert "Restored 1 player " in run("restore", backup, database)
    run("backup", tmp_path / "again", database)
    run("restore", tmp_path / "again", home := f"sqlite:///{tmp_path / 'home.db'}")

    assert all(contents(source).values())
    for moved in (engine, open_database(home)):
        assert contents(moved) == contents(source)
        with moved.begin() as connection:
            for name, number in {"runs": 41, "notes": 8, "publications": 8}.items():
                table = metadata.tables[name]
                row = {key: "new" if key == "game" else it for key, it in row_for(table).items() if key != "id"}
                assert connection.execute(table.insert(), row).inserted_primary_key == (number,)
    assert backup.read_bytes() == before
    assert not list(backup.parent.glob("backup?*"))
    assert stat.S_IMODE((tmp_path / "again").stat().st_mode) == 0o600


@pytest.mark.cluster
def test_a_backup_of_postgresql_is_of_one_moment_and_holds_up_no_writer(postgres, tmp_path, monkeypatch):
    engine, batches = open_database(url := postgres.fresh()), row_copy._batches
    add_player(engine, "early")

    def while_people_join(source, table):
        add_player(engine, f"during {table.name}")
        return batches(source, table)

    monkeypatch.setattr(row_copy, "_batches", while_people_join)
    run("backup", tmp_path / "backup", url)
    saved = contents(create_engine(f"sqlite:///{tmp_path / 'backup'}"))
    assert [row[0] for row in saved["players"] + saved["games"]] == ["early", "early"]
    engine.dispose()


def test_the_first_releases_saves_are_backed_up_as_they_are_and_restore_with_their_log(database, engine, tmp_path):
    old = create_engine(url := f"sqlite:///{tmp_path / 'old.db'}")
    event.listen(old, "connect", lambda line, _: line.execute("PRAGMA journal_mode=WAL"))
    with old.begin() as connection:
        upgrade(connection, "0001")
        connection.execute(players.insert(), {"id": "a\0n" * 20, "created": THEN})  # more than PostgreSQL would take
    run("backup", tmp_path / "backup", url)
    for file in ("backup", "old.db"):
        assert "Restored 1 player " in run("restore", tmp_path / file, database, "--replace")
    with old.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").scalar() == "0001"
    old.dispose()


def edited(statement):
    def edit(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.executescript(f"PRAGMA user_version = 0; {statement}")

    return edit


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file.write_bytes(b""), "is not a backup"),
        (lambda file: file.write_text("A shopping list\n" * 99), "is not a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"a save", b"a cave", 1)), "is damaged"),
        (edited("DROP TABLE games"), "is not a backup"),
        (edited("DROP TABLE takes"), "nothing was restored"),
        (edited("UPDATE takes SET created = 'never'"), "nothing was restored"),  # found once most tables are copied
        (edited("UPDATE alembic_version SET version_num = '9999'"), "from a newer release"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(original, database, engine, tmp_path, spoil, complaint):
    (file := tmp_path / "bad").write_bytes(original[1].read_bytes())
    spoil(file)
    add_player(engine, "ann")
    before = contents(engine)
    assert complaint in run("restore", file, database, "--replace", status=1)
    assert contents(engine) == before
    with engine.connect() as connection:
        assert not restore_signal.read(connection).startswith(restore_signal.PENDING)


def test_players_and_files_are_replaced_only_when_that_is_asked_for(original, database, engine, tmp_path):
    add_player(engine, "ann")
    assert "has players (1)" in run("restore", original[1], database, status=1)
    (file := tmp_path / "precious").write_text("Keep me")
    assert "--replace" in run("backup", file, database, status=1)
    assert file.read_text() == "Keep me"

    run("backup", file, database, "--replace")
    run("restore", original[1], database, "--replace")
    assert contents(engine) == contents(original[0])
    run("restore", file, database, "--replace")
    assert [row[0] for row in contents(engine)["players"]] == ["ann"]


def test_a_backup_that_cannot_be_made_leaves_nothing_behind(original, tmp_path):
    url, own = str(original[0].url), original[0].url.database
    assert "no database at" in run("backup", tmp_path / "backup", f"sqlite:///{tmp_path / 'a/typo.db'}", status=1)
    assert "no folder" in run("backup", tmp_path / "a/backup", url, status=1)
    assert "must be a URL" in run("backup", tmp_path / "backup", "saves.db", status=1)
    assert "the database itself" in run("backup", own, url, "--replace", status=1)
    assert list(tmp_path.iterdir()) == []
