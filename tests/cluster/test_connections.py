"""A worker's connections to PostgreSQL, when it restarts, hangs or is wanted by a crowd."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from tests.support.services import Postgres
from webapp.store.db import postgres as driver
from webapp.store.db.database import DatabaseError, open_database, secret_key

pytestmark = pytest.mark.cluster

CROWD = """
from gevent import joinall, monkey, spawn
monkey.patch_all()
import sys
from webapp.store.db.database import open_database
engine, napping, counts, backends = open_database(sys.argv[1]), set(), [], set()

def nap(number):
    with engine.connect() as connection:
        napping.add(number)
        backends.add(connection.exec_driver_sql("SELECT pg_backend_pid(), pg_sleep(0.02)").scalar())
        counts.append(len(napping))
        napping.remove(number)

joinall([spawn(nap, number) for number in range(200)], raise_error=True)
print(max(counts), len(backends))
"""


def test_connections_outlast_a_restart_a_crash_and_a_hang(monkeypatch):
    with Postgres(fsync="off") as own:
        engine = open_database(own.url)
        key = secret_key(engine)
        for end in own.stop, own.kill:
            end()
            own.start()
            assert secret_key(engine) == key
        monkeypatch.setattr(driver.TimedConnection, "patience", 0.5)
        with own.hung(), pytest.raises(DBAPIError, match="timeout"):
            secret_key(engine)
        monkeypatch.undo()
        assert secret_key(engine) == key
        engine.dispose()


def test_a_crowd_of_greenlets_shares_a_few_connections_and_uses_them_all_at_once(postgres):
    crowd = subprocess.run([sys.executable, "-c", CROWD, postgres.fresh()], capture_output=True, text=True)
    assert crowd.stdout.split() == [str(driver.CONNECTIONS)] * 2, crowd.stderr


def test_having_no_connection_to_spare_is_an_outage_like_any_other(postgres, monkeypatch):
    monkeypatch.setattr(driver, "WAIT_SECONDS", 1)
    engine = open_database(postgres.fresh())
    with ExitStack() as held, pytest.raises(DBAPIError, match="busy"):
        for _ in range(driver.CONNECTIONS + 1):
            held.enter_context(engine.connect())
    engine.dispose()


def test_the_short_scheme_works_and_a_password_in_the_query_is_used_but_never_shown(postgres):
    engine = open_database(postgres.fresh().replace("postgresql:", "postgres:") + "?password=swordfish")
    with engine.connect() as connection:
        assert connection.scalar(select(func.current_user())) == "sss"
        assert connection.connection.driver_connection.info.password == "swordfish"
    assert "swordfish" not in repr(engine)
    engine.dispose()


@pytest.mark.parametrize("given", ["keeper:swordfish@{}", "keeper@{}?password=swordfish", "keeper:a@swordfish@{}"])
def test_a_refusal_is_one_line_without_the_password(postgres, given):
    with pytest.raises(DatabaseError, match=r"^.*(does not exist|%40)$") as caught:
        open_database("postgresql://" + given.format(f"127.0.0.1:{postgres.port}/saves"))
    assert "swordfish" not in str(caught.value)
