"""Opening the database, its migrations and its key."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations

from webapp.store.db.database import DatabaseError, open_database, secret_key
from webapp.store.db.tables import metadata


def test_the_migrations_build_the_tables_that_the_code_describes(saves):
    with saves.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_key_is_made_once_for_each_database(saves, tmp_path):
    key = secret_key(saves.engine)
    assert len(key) == 64
    assert secret_key(open_database(str(saves.engine.url))) == key
    assert secret_key(open_database(f"sqlite:///{tmp_path}/folders/to/be/made/saves.db")) != key


def test_a_migration_that_stops_halfway_leaves_nothing_behind(tmp_path, monkeypatch):
    create_table = Operations.create_table

    def fill_the_disk(operations, name, *columns):
        if name == "games":
            raise OSError("No space left on device")
        return create_table(operations, name, *columns)

    monkeypatch.setattr(Operations, "create_table", fill_the_disk)
    with pytest.raises(DatabaseError, match="No space"):
        open_database(f"sqlite:///{tmp_path / 'saves.db'}")
    with closing(sqlite3.connect(tmp_path / "saves.db")) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == []


def test_a_database_from_a_newer_release_is_refused(saves):
    with saves.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="a newer release"):
        open_database(str(saves.engine.url))


def test_a_read_only_database_is_refused_before_anyone_plays(saves):
    secret_key(saves.engine)
    read_only = {
        "sqlite": f"sqlite:///file:{saves.engine.url.database}?mode=ro&uri=true",
        "postgresql": f"{saves.engine.url}?options=-cdefault_transaction_read_only%3Don",
    }
    with pytest.raises(DatabaseError, match=r"read-?only"):
        open_database(read_only[saves.engine.name])


def test_an_error_keeps_the_password_to_itself():
    with pytest.raises(DatabaseError, match="keeper") as caught:
        open_database("nosuchsql://keeper:swordfish@127.0.0.1/saves")
    assert "swordfish" not in str(caught.value)
