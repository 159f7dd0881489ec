"""Follows a server's longest stall, as /metrics gives it."""

from threading import Event, Thread

from prometheus_client.parser import text_string_to_metric_families

from tests.web.visitor import Visitor
from webapp.web.ops.stalls import WINDOW_SECONDS


class StallWatch:
    """After its `with` block, `ms` is the longest that the event loop was held up, from a minute before the block."""

    def __init__(self, port, key):
        self.ms, self._port, self._key = 0, port, key
        self._over, self._reader = Event(), Thread(target=self._keep_reading, daemon=True)

    def __enter__(self):
        self._reader.start()
        return self

    def __exit__(self, failure, *_):
        self._over.set()
        self._reader.join()
        if not failure:
            self._read()

    def __str__(self):
        return f"The longest stall was {self.ms} ms"

    def _keep_reading(self):
        while not self._over.wait(WINDOW_SECONDS / 2):
            self._read()

    def _read(self):
        address, headers = f"http://127.0.0.1:{self._port}/metrics", {"Authorization": f"Bearer {self._key}"}
        (answer := Visitor(self._port).http.get(address, headers=headers, timeout=60)).raise_for_status()
        families = {family.name: family for family in text_string_to_metric_families(answer.text)}
        longest = max(sample.value for sample in families["sss_longest_stall_seconds"].samples)
        self.ms = max(self.ms, round(longest * 1000))
