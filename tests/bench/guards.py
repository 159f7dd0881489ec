"""What the guards cost a command, and what one player's flood costs another. See docs/hosts/guards.md."""

import re
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from timeit import Timer

from tests.bench.stall_watch import StallWatch
from tests.play.games import SIGN
from tests.support.server import Server
from tests.web.visitor import Visitor
from webapp.web.limits.rates import TokenBuckets

FLOOD = 20_000  # looks, sent without waiting for their answers
LOOK = bytes([0x81, 0x8B, 0, 0, 0, 0]) + b'421["look"]'  # a whole websocket frame


def bucket_microseconds():
    buckets = TokenBuckets(10**9)
    return min(Timer(lambda: buckets.take("player"), timer=time.process_time).repeat(9, 100_000)) * 10


def wait_ms(tab):
    began = time.perf_counter()
    tab.ask("look")
    return (time.perf_counter() - began) * 1000


def worker_mb(server):
    pid = server.process.pid
    worker = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0]
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) / 1024


def flood(server):
    flooder, other = Visitor(server.port).open_tab(), Visitor(server.port).open_tab()
    for tab in flooder, other:
        tab.send(0, SIGN)
    quiet, before, answers = [wait_ms(other) for _ in range(200)], worker_mb(server), []

    def read():
        while len(answers) < FLOOD:
            flooder._receive()
            answers.extend("too-often" in packet for packet in flooder.inbox)
            flooder.inbox.clear()

    threads, busy = [Thread(target=read), Thread(target=flooder.socket.sendall, args=[LOOK * FLOOD])], []
    for thread in threads:
        thread.start()
    while threads[0].is_alive():
        busy.append(wait_ms(other))
    print(f"{len(answers)} looks answered, {sum(answers)} refused; the worker grew {worker_mb(server) - before:.1f} MB")
    print(f"Another player's median wait: {median(quiet):.1f} ms before, and {median(busy):.1f} ms meanwhile")


if __name__ == "__main__":
    print(f"Taking a token: {bucket_microseconds():.2f} microseconds of CPU")
    with TemporaryDirectory() as folder, Server(Path(folder)) as running:
        with StallWatch(running.port, running.key) as stall:
            flood(running)
        print(stall)
