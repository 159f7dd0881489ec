"""Sends the logs of the game and its libraries to gunicorn's, with lines for starts, stops and refusals."""

import logging
from collections import Counter
from typing import Any, NoReturn

import gevent
from gunicorn.glogging import Logger

from webapp.web.ops.counters import counters
from webapp.web.ops.logs import LogFormatter, repeats

PRIVATE_ATOMS = ("cookie", "authorization", "query_string")  # in the names of headers and of WSGI's variables
SUM_SECONDS = 60

log = logging.getLogger(__name__)
_logged_refusals: Counter[str] = Counter()


class GunicornLogger(Logger):  # type: ignore[misc]
    """gunicorn's `logger_class`, so its --log-level, --error-logfile and --access-logfile all work."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for handler in (*self.error_log.handlers, *self.access_log.handlers):
            handler.setFormatter(LogFormatter())
        for handler in self.error_log.handlers[:1]:
            handler.addFilter(repeats)
        logging.getLogger().handlers = list(self.error_log.handlers)
        logging.getLogger("webapp").setLevel(self.loglevel)
        logging.getLogger("webapp.store").setLevel(logging.WARNING)  # where SQLAlchemy's pool would chatter
        for name in ("engineio.server", "socketio.server"):  # without a level, each adds a handler of its own
            logging.getLogger(name).setLevel(logging.ERROR)
        logging.captureWarnings(True)

    def atoms(self, *request: Any) -> dict[str, Any]:
        """The fields that the access log's format can name, without the private ones."""
        atoms = super().atoms(*request) | {"q": "-", "u": "-"}
        return {name: atom for name, atom in atoms.items() if not any(word in name for word in PRIVATE_ATOMS)}


def post_worker_init(worker: Any) -> None:
    # Imported late, since gevent must patch before the game is imported.
    from webapp.play.hosting.published_content import release

    service = worker.wsgi.extensions["sockets"].service
    database = service.saves.engine.url.set(query={})  # whose text hides the password
    log.info(
        "Started: release %s, content %s, database %s", release(), service.live_content.catalog.content.hash, database
    )
    gevent.get_hub().print_exception = lambda _, *error: log.error("A task failed", exc_info=error)
    gevent.spawn(_keep_summing_up)


def log_the_stop() -> None:
    _sum_up_refusals()
    repeats.sum_up(stopping=True)
    log.info("Stopped. Commands answered: %d", counters.outcomes.total())


def _keep_summing_up() -> NoReturn:
    while True:
        gevent.sleep(SUM_SECONDS)
        _sum_up_refusals()
        repeats.sum_up()


def _sum_up_refusals() -> None:
    if lately := counters.refusals - _logged_refusals:
        _logged_refusals.update(lately)
        log.warning("Refused within the last minute: %s", ", ".join(f"{n} {why}" for why, n in lately.most_common()))
