"""Collects the figures that /metrics gives to Prometheus. See docs/hosts/hosting.md."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any, NoReturn

from flask import Flask
from msgspec import json
from prometheus_client import CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from webapp.play.duels.kind import DUEL
from webapp.play.hosting.published_content import release
from webapp.store.duels.lobby import Lobby
from webapp.store.matches.deadlines import count_timed
from webapp.web.ops.counters import LATENCIES, counters
from webapp.web.ops.logs import HOST
from webapp.web.ops.stalls import BUCKETS, StallMonitor
from webapp.web.settings import Settings
from webapp.web.sockets.game import GameSockets
from webapp.web.sockets.redis_manager import connect

POST_SECONDS = 2
STALE_SECONDS = 10  # after which a worker that has posted nothing is left out

Family = tuple[str, str, str, list[tuple[str, dict[str, str], float]]]  # a name, its help, its type and its samples

log = logging.getLogger(__name__)


def collect_metrics(app: Flask, sockets: GameSockets, settings: Settings) -> None:
    """Starts counting. Call it after whatever else wraps `wsgi_app`, so that every answer is counted."""
    collector = app.extensions["metrics"] = MetricsCollector(sockets, settings.redis, app.config["SESSION_COOKIE_NAME"])
    sockets.io.start_background_task(collector.stalls.watch)
    if settings.redis:
        sockets.io.start_background_task(collector.keep_posting)
    _count_statuses(app)


class MetricsCollector(Collector):
    """Collects every worker's figures through Redis, since any worker may get the scrape."""

    def __init__(self, sockets: GameSockets, redis: str, game: str) -> None:
        self._sockets, self._worker, self._release = sockets, f"{HOST}:{os.getpid()}", release()
        self.stalls = StallMonitor()
        self._process = ProcessCollector(registry=CollectorRegistry())
        self.last_authorization = b""  # the last bearer key that /metrics accepted
        self._index = f"{game}:metrics"
        self._redis: Any = connect(redis) if redis else None

    def collect(self) -> Iterator[Metric]:
        merged: dict[str, Metric] = {}
        for name, help_text, kind, samples in self._exchange() or self._own():
            family = merged.setdefault(name, Metric(name, help_text, kind))
            for sample in samples:
                family.add_sample(*sample)
        yield from merged.values()
        yield from _of_the_database(self._sockets.service.saves.engine)

    def keep_posting(self) -> NoReturn:
        while True:
            self._exchange(read=False)
            self._sockets.io.sleep(POST_SECONDS)

    def _exchange(self, *, read: bool = True) -> list[Family]:
        """Posts this worker's figures, then reads every worker's. Posting first keeps a counter from going down."""
        if not self._redis:
            return []
        from redis import RedisError  # an optional extra

        try:
            name = f"{self._index}:{self._worker}"
            self._redis.pipeline().set(name, json.encode(self._own()), ex=STALE_SECONDS).sadd(
                self._index, name
            ).execute()
            names = sorted(self._redis.smembers(self._index)) if read else []
            posts = dict(zip(names, self._redis.mget(names), strict=True)) if names else {}
            if gone := [name for name, post in posts.items() if not post]:
                self._redis.srem(self._index, *gone)
        except RedisError:
            log.warning("Figures could not be shared with the other workers", exc_info=True)
            return []
        return [family for post in posts.values() if post for family in json.decode(post, type=list[Family])]

    def _own(self) -> list[Family]:
        own = {"worker": self._worker}
        return [
            (each.name, each.documentation, each.type, [(s.name, s.labels | own, s.value) for s in each.samples])
            for each in (*self._of_this_worker(), *self._process.collect())
        ]

    def _of_this_worker(self) -> Iterator[Metric]:
        refs = list(self._sockets.refs.values())
        info = GaugeMetricFamily("sss_info", "What a worker serves", labels=["release", "content"])
        info.add_metric([self._release, self._sockets.service.live_content.catalog.content.hash], 1)
        yield info
        yield GaugeMetricFamily("sss_players", "Players who are connected", len({ref.player for ref in refs}))
        yield GaugeMetricFamily("sss_tabs", "Tabs that are connected", len(refs))
        yield _counter("sss_commands", "Commands, obeyed or by why they were refused", "outcome", counters.outcomes)
        buckets = list(zip([*map(str, LATENCIES), "+Inf"], accumulate(counters.latencies), strict=True))
        yield HistogramMetricFamily("sss_command_seconds", "From reading to answering", buckets, counters.seconds)
        stalls = self.stalls
        buckets = list(zip([*map(str, BUCKETS), "+Inf"], accumulate(stalls.counts), strict=True))
        yield HistogramMetricFamily("sss_stall_seconds", "How late the event loop was", buckets, stalls.seconds)
        yield GaugeMetricFamily("sss_longest_stall_seconds", "The longest in the last minute", stalls.longest)
        yield GaugeMetricFamily("sss_most_tabs", "Tabs that there is room for", self._sockets.capacity.tabs)
        yield _counter("sss_refusals", "Refusals by a limit or a check", "guard", counters.refusals)
        yield _counter("sss_http_responses", "Answers over HTTP", "status", counters.statuses)


def _counter(name: str, help_text: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, help_text, labels=[label])
    for kind, count in counts.items():
        family.add_metric([kind], count)
    return family


def _of_the_database(engine: Engine) -> Iterator[Metric]:
    found = []
    with suppress(SQLAlchemyError), engine.connect() as connection:
        found = [
            GaugeMetricFamily("sss_duels", "Duels under way", count_timed(connection, DUEL)),
            GaugeMetricFamily("sss_duellists_searching", "Players who want a duel", Lobby(connection).searching()),
        ]
    yield GaugeMetricFamily("sss_database_up", "Whether the database could be read", bool(found))
    yield from found


def _count_statuses(app: Flask) -> None:
    inner = app.wsgi_app

    def counted(environ: Any, start_response: Any) -> Any:
        def start(status: str, *rest: Any) -> Any:
            counters.statuses[status[:3]] += 1
            return start_response(status, *rest)

        return inner(environ, start)

    app.wsgi_app = counted  # type: ignore[method-assign]
