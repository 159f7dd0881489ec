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
    event.listen(engine, "checkout", _notice_goodbye)
    return engine


def take_time(connection: Connection) -> None:
    """Lifts the time limits from one connection, which is closed afterwards."""
    line: Any = connection.connection.driver_connection
    connection.detach()
    line.patience = None
    connection.exec_driver_sql("SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0")


def wait_to_migrate(connection: Connection) -> None:
    """Workers take turns, however long a turn is."""
    take_time(connection)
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
        """Having none to spare is an outage like any other, which callers know as a `DBAPIError`."""
        try:
            return super().connect()
        except exc.TimeoutError as error:
            raise psycopg.OperationalError("every connection to the database is busy") from error


class WithoutNul(StrDumperUnknown):
    """PostgreSQL refuses a NUL, even to look for it."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


@compiles(String, "postgresql")
def _of_any_length(*_: Any, **__: Any) -> str:
    """SQLite ignores a column's length, and whatever it holds must fit here too."""
    return "VARCHAR"


def _connect(parameters: dict[str, Any]) -> TimedConnection:
    line = TimedConnection.connect(**parameters)
    line.adapters.register_dumper(str, WithoutNul)
    line.execute(SESSION)
    line.commit()
    return line


def _notice_goodbye(line: TimedConnection, *_: Any) -> None:
    """The pool replaces a connection whose server has gone. Unlike a ping, this costs no round trip."""
    try:
        line.pgconn.consume_input()  # its last words, if it had time for any
        line.pgconn.consume_input()
    except psycopg.OperationalError as error:
        raise exc.DisconnectionError from error
