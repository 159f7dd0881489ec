"""Formats log lines, hides secrets in them, and suppresses repeats. See docs/hosts/hosting.md."""

import logging
import re
import socket
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from traceback import format_tb, walk_tb

QUIET_SECONDS = 60
MOST_ALIKE = 10  # different warnings from one line of code in that time
LONGEST_MESSAGE = 1000  # characters
HOST = socket.gethostname()

# Nothing logs a secret on purpose. These catch one inside a request's line or a library's complaint.
SECRETS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"(?s)\n(DETAIL:|\[SQL:|\(Background on).*", ""),  # where a database's error goes on to quote rows
        (r"(://[^\s:/@]*:)\S{0,500}@", r"\1***@"),
        (r"\?[^\s\"]+", "?***"),
        (r"\b(password=|bearer[ +]|sss-[0-9a-f]{8}=)[^\s\"]+", r"\1***"),
        (r"[0-9a-f]{64}", "***"),  # the designer's key, or the one that signs cookies
        (r"([0-9a-f]{8})[0-9a-f]{24}", r"\1"),  # a player, as `sss players` shows them
        (r"\b(key-|)[0-9a-z]{4}(-[0-9a-z]{4}){3}\b", "***"),  # a private key
    ]
]
# A server that is down is no bug of ours, and the way to the call says nothing.
OUTAGES = {"sqlalchemy.exc.OperationalError", "redis.exceptions.ConnectionError", "redis.exceptions.TimeoutError"}


def sanitise(text: str) -> str:
    """Returns the text as one line, without secrets or control codes."""
    text = text[: 8 * LONGEST_MESSAGE]
    for pattern, replacement in SECRETS:
        text = pattern.sub(replacement, text)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:LONGEST_MESSAGE])


class LogFormatter(logging.Formatter):
    """Indents all but the first line of a record, so that no text can forge another."""

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        error = _error_of(record)
        trace = _traceback(error) if error and _name_of(error) not in OUTAGES else ()
        return "\n    ".join([f"{moment} {record.levelname} {HOST}:{record.process} {_message_of(record)}", *trace])


@dataclass
class QuietPeriod:
    """The time during which repeats of one kind of record are counted instead of logged."""

    ends: float
    level: int
    logged: list[str] = field(default_factory=list)
    suppressed: int = 0


class RepeatFilter(logging.Filter):
    """Counts a warning or an error that keeps coming, and tells how often once its quiet time is over."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._periods: dict[object, QuietPeriod] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or record.name == __name__:
            return True
        self.sum_up()
        error = _error_of(record)
        kind = record.pathname, record.lineno, error and _origin(error)
        period = self._periods.setdefault(kind, QuietPeriod(self._clock() + QUIET_SECONDS, record.levelno))
        if len(period.logged) < (1 if error else MOST_ALIKE) and (message := _message_of(record)) not in period.logged:
            period.logged.append(message)
            return True
        period.suppressed += 1
        return False

    def sum_up(self, *, stopping: bool = False) -> None:
        for kind, period in list(self._periods.items()):
            is_over = (stopping or period.ends <= self._clock()) and self._periods.pop(kind, None) is period
            if is_over and period.suppressed:
                logging.getLogger(__name__).log(
                    period.level, "%d more like this: %s", period.suppressed, period.logged[0]
                )


repeats = RepeatFilter()


def log_to_stderr() -> None:
    """Sets up logging for a server that runs without gunicorn."""
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter())
    handler.addFilter(repeats)
    logging.basicConfig(handlers=[handler])
    for name in ("werkzeug", "engineio.server", "socketio.server"):
        logging.getLogger(name).setLevel(logging.ERROR)


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _message_of(record: logging.LogRecord) -> str:
    message = sanitise(record.getMessage())
    return f"{message}: {_summary(error)}" if (error := _error_of(record)) else message


def _name_of(error: BaseException) -> str:
    return f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")


def _origin(error: BaseException) -> object:
    """The error's type and where it was raised, which tell apart two bugs that one handler catches."""
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    return _name_of(error), *places[-1:]


def _summary(error: BaseException) -> str:
    """The error's type and first line, since SQLAlchemy and PostgreSQL go on to quote parameters and rows."""
    first_line = str(error).partition("\n")[0]
    return sanitise(f"{_name_of(error)}: {first_line}")


def _traceback(error: BaseException, causes: int = 4) -> Iterator[str]:
    yield "Traceback (most recent call last):"
    yield from "".join(format_tb(error.__traceback__)).splitlines()
    if causes and (cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__)):
        yield f"It came of {_summary(cause)}"
        yield from _traceback(cause, causes - 1)
