"""Times the search for softlocks in games of several sizes: `python -m tests.bench.softlocks`."""

from time import process_time

from tests.support.big_games import larger, loaded, needing_snacks, repeated, shipped
from webapp.studio.softlocks import find_traps

GAMES = {
    "shipped": lambda: loaded(shipped()),
    "shipped, needing a stack of snacks": needing_snacks,
    "with four more maps of puzzles": larger,
    "the same, with a trap": lambda: larger(trapped=True),
    "five times over, in order": lambda: loaded(repeated(5)),
    "five times over, all open": lambda: loaded(repeated(5, in_order=False)),
}

if __name__ == "__main__":
    for title, make in GAMES.items():
        content = make()
        began, traps = process_time(), find_traps(content)
        certain = sum(trap.is_certain for trap in traps)
        nodes = sum(len(each.nodes) for each in content.maps.values())
        size = f"{len(content.maps)} maps, {nodes} nodes, {len(content.scenes)} scenes"
        print(f"{title}: {size}; {certain} traps and {len(traps) - certain} doubts in {process_time() - began:.1f} s")
