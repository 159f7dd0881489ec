"""Times an offer, from there being a partner to its arrival, with a crowd of real sockets online.

python -m tests.bench.offers [PLAYERS [OFFERS]]
"""

import os
import resource
import selectors
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from threading import Event, Thread

from tests.bench.stall_watch import StallWatch
from tests.support.server import Server
from tests.support.tourney import write_tourney
from tests.web.visitor import Visitor

TARGET_MS = 250
BEAT_SECONDS = 2
SEARCH, ENTER_FIGHT = {"type": "search", "on": True}, {"type": "walk", "node": "lair"}


class Crowd(Thread):
    """Reads what its tabs are sent, answers their pings, and beats for those in duels."""

    def __init__(self):
        super().__init__(daemon=True)
        self.selector, self.duellists, self.over = selectors.DefaultSelector(), [], Event()

    def add(self, tab):
        self.selector.register(tab.socket, selectors.EVENT_READ, tab)

    def run(self):
        beats = {}
        while not self.over.is_set():
            for key, _ in self.selector.select(0.05):
                key.data._receive()
                key.data.inbox.clear()
            for tab in self.duellists:
                if time.monotonic() - beats.get(tab, 0) >= BEAT_SECONDS:
                    beats[tab] = time.monotonic()
                    tab.write('42["beat"]')


def gather(server, crowd, players):
    """Four in ten search from inside a fight, one in ten is in a duel, and the rest are only online."""
    for _ in range(players // 2):
        crowd.add(Visitor(server.port).open_tab())
    for _ in range(players * 4 // 10):
        tab = Visitor(server.port).open_tab()
        tab.send(0, ENTER_FIGHT)
        tab.ask("duel", SEARCH)
        crowd.add(tab)
    for _ in range(players // 20):
        pair = [Visitor(server.port).open_tab() for _ in range(2)]
        offer = [tab.ask("duel", SEARCH) for tab in pair][1]["offer"]["id"]
        for tab in pair:
            tab.ask("duel", {"type": "reply", "offer": offer, "accept": True})
        for tab in pair:
            crowd.add(tab)
        crowd.duellists += pair


def time_an_offer(server, *, from_a_fight):
    """From sending the message that frees the partner until the player who was waiting has the offer."""
    waiting, partner = (Visitor(server.port).open_tab() for _ in range(2))
    waiting.ask("duel", SEARCH)
    if from_a_fight:
        partner.send(0, ENTER_FIGHT)
        partner.ask("duel", SEARCH)
    start = time.perf_counter()
    partner.post("command", {"version": 1, "command": {"type": "run"}}) if from_a_fight else partner.post(
        "duel", SEARCH
    )
    while "offer" not in waiting.hear("duel"):
        pass
    taken = time.perf_counter() - start
    for tab in waiting, partner:
        tab.ask("duel", {"type": "search", "on": False})
        tab.socket.close()
    return taken * 1000


def main(players=1000, offers=30):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    os.environ["SSS_COMMAND_RATE"] = "0"  # or the crowd's one address could open only 500 tabs
    with tempfile.TemporaryDirectory() as name:
        content = write_tourney(Path(name) / "content", timers={"pick": 600})
        with Server(Path(name), "--content", content) as server, StallWatch(server.port, server.key) as stall:
            crowd = Crowd()
            crowd.start()
            gather(server, crowd, players)
            times = {
                cause: [time_an_offer(server, from_a_fight=from_a_fight) for _ in range(offers)]
                for cause, from_a_fight in (("switches on", False), ("leaves a fight", True))
            }
            assert crowd.is_alive(), "the server hung up on some of the crowd"
            crowd.over.set()
            crowd.join()
    print(f"{players} online, {offers} offers each. {stall}")
    for cause, taken in times.items():
        print(f"The partner {cause}: median {median(taken):.0f} ms, slowest {max(taken):.0f} ms")
    return max(map(max, times.values())) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
