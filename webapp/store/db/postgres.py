"""PostgreSQL, set up to behave as SQLite does and never to keep a player waiting long. See docs/hosts/hosting.md.

Import it only when it is needed: psycopg is optional, and cooperates with gevent only if it is imported after it.
"""

from typing import Any

import psycopg
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import URL, Connection, Engine, QueuePool, String, create_engine, event, exc
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.pool import PoolProxiedConnection

CONNECTIONS = 10  # of one worker, whose sockets hold one only for a transaction
WAIT_SECONDS = 5  # for a connection, or for a lock
ANSWER_SECONDS = 10
MIGRATING = 0x5353_5321  # names an advisory lock
PASSWORDS = ("password", "sslpassword")
# The last frees the locks of a worker that has frozen or been cut off, which would otherwise stop everybody's duels.
SESSION = f"""
    SET timezone = 'UTC';
    SET lock_timeout = '{WAIT_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{ANSWER_SECONDS}s'
"""


def postgres_engine(address: URL) -> Engine:
    # An engine prints its URL's query, so passwords are kept out of that.
    hidden = {name: address.query[name] for name in PASSWORDS if name in address.query}
    url = address.set(drivername="postgresql+psycopg").difference_update_query(PASSWORDS)
    engine = create_engine(
        url, poolclass=Pool, pool_size=CONNECTIONS, max_overflow=0, pool_timeout=WAIT_SECONDS, hide_parameters=True
    )
    usual = {"connect_timeout": WAIT_SECONDS, "client_encoding": "utf8", "application_name": "sss"}
    event.listen(engine, "do_connect", lambda _dialect, _record, _arguments, given: _connect(usual | given | hidden))
    event.listen(engine, "checkout", _check_alive)
    return engine


def lift_time_limits(connection: Connection) -> None:
    """Lifts the time limits from one connection, which is closed afterwards."""
    driver: Any = connection.connection.driver_connection
    connection.detach()
    driver.patience = None
    connection.exec_driver_sql("SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0")


def wait_to_migrate(connection: Connection) -> None:
    """Waits without a time limit for the lock that lets one worker migrate at a time."""
    lift_time_limits(connection)
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATING})")


class TimedConnection(psycopg.Connection[Any]):
    """Hangs up on a server that has stopped answering. Neither libpq nor a timeout on the server can do that."""

    patience: float | None = ANSWER_SECONDS

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                self.pgconn.finish()
            raise


class Pool(QueuePool):
    def connect(self) -> PoolProxiedConnection:
        """Takes a connection. A full pool raises the driver's error, so that callers treat it as an outage."""
        try:
            return super().connect()
        except exc.TimeoutError as error:
            raise psycopg.OperationalError("every connection to the database is busy") from error


class WithoutNul(StrDumperUnknown):
    """Replaces NUL in strings, which PostgreSQL refuses even in a search."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


@compiles(String, "postgresql")
def _of_any_length(*_: Any, **__: Any) -> str:
    """Drops the length of string columns. SQLite ignores it, and whatever SQLite holds must fit here too."""
    return "VARCHAR"


def _connect(parameters: dict[str, Any]) -> TimedConnection:
    driver = TimedConnection.connect(**parameters)
    driver.adapters.register_dumper(str, WithoutNul)
    driver.execute(SESSION)
    driver.commit()
    return driver


def _check_alive(driver: TimedConnection, *_: Any) -> None:
    """Has the pool replace a connection whose server has gone. Unlike a ping, this costs no round trip."""
    try:
        driver.pgconn.consume_input()  # the server's closing error, if it sent one
        driver.pgconn.consume_input()
    except psycopg.OperationalError as error:
        raise exc.DisconnectionError from error
