"""Relays messages to other workers' tabs through Redis, without making a command wait. See docs/hosts/guards.md."""

import logging
import time
from collections.abc import Iterator
from queue import Full, Queue
from typing import TYPE_CHECKING, Any, NoReturn

from msgspec import Raw, json
from socketio import PubSubManager

if TYPE_CHECKING:
    from redis import Redis

CHANNEL = "sss-relay"
REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}  # seconds, for any use of Redis
RETRY_SECONDS = 1
QUIET_SECONDS = 2  # after which a subscription is asked whether it is still there
BACKLOG = 2000  # messages

log = logging.getLogger(__name__)


def connect(url: str) -> "Redis":
    from redis import Redis  # an optional extra

    return Redis.from_url(url, **REDIS_TIMEOUTS)


class RedisManager(PubSubManager):  # type: ignore[misc]
    """Publishes in the background, many messages as one. After any gap it emits `missed`, and tabs ask for the view.

    Socket.IO's own manager publishes before a command is answered, and is silent about what it has lost.
    """

    def __init__(self, url: str) -> None:
        super().__init__(channel=CHANNEL)
        self.redis = connect(url)
        self._outbox: Queue[dict[str, Any]] = Queue(BACKLOG)
        self._has_dropped = False

    def initialize(self) -> None:
        super().initialize()
        self.server.start_background_task(self._send)

    def _publish(self, data: dict[str, Any]) -> None:
        try:
            self._outbox.put_nowait(data)
        except Full:
            self._has_dropped = True

    def _send(self) -> NoReturn:
        while True:
            messages = self._take()
            try:
                self.redis.publish(self.channel, json.encode([self.host_id, messages]))
            except Exception:
                self._has_dropped = True
                time.sleep(RETRY_SECONDS)

    def _take(self) -> list[dict[str, Any]]:
        """Takes all waiting messages. If any has been dropped, a single `missed` replaces them."""
        waiting = [] if self._has_dropped else [self._outbox.get()]
        waiting += [self._outbox.get() for _ in range(self._outbox.qsize())]
        if not self._has_dropped:
            return waiting
        self._has_dropped = False
        return [{"method": "emit", "event": "missed", "data": [], "namespace": "/", "host_id": self.host_id}]

    def _listen(self) -> Iterator[dict[str, Any]]:
        is_cut_off = False
        while True:
            try:
                for message in self._subscription():
                    if message["type"] == "message":
                        yield from self._from_others(message["data"])
                    elif message["type"] == "subscribe":
                        is_cut_off = False
                        self.emit("missed", (), namespace="/", ignore_queue=True)
            except Exception as error:
                if not is_cut_off:
                    log.warning("Without Redis, tabs on other workers fall behind: %s", error)
                is_cut_off = True
                time.sleep(RETRY_SECONDS)

    def _from_others(self, published: bytes) -> list[dict[str, Any]]:
        """Redis sends a worker its own messages too, which are not worth decoding."""
        sender, messages = json.decode(published, type=tuple[str, Raw])
        return [] if sender == self.host_id else json.decode(messages, type=list[dict[str, Any]])

    def _subscription(self) -> Iterator[dict[str, Any]]:
        with self.redis.pubsub() as subscription:
            subscription.subscribe(self.channel)
            while True:
                if not (message := subscription.get_message(timeout=QUIET_SECONDS)):
                    subscription.ping()
                    message = subscription.get_message(timeout=QUIET_SECONDS)
                if not message:
                    raise TimeoutError("it does not answer")
                yield message
