"""Times the search for softlocks in games of several sizes: `python -m tests.bench.softlocks [WORD]`.

With a word, only the games that have it in their titles are searched.
"""

import sys
from time import process_time

from tests.support.big_games import larger, loaded, needing_snacks, repeated, shipped, with_a_key_to_lose
from webapp.studio.softlocks import find_traps

GAMES = {
    "shipped": lambda: loaded(shipped()),
    "shipped, needing a stack of snacks": needing_snacks,
    "with four more maps of puzzles": larger,
    "the same, with a trap": lambda: larger(trapped=True),
    "five times over, in order": lambda: loaded(repeated(5)),
    "five times over, all open": lambda: loaded(repeated(5, in_order=False)),
    "five times over, with a trap in the last": lambda: with_a_key_to_lose(5),
}

if __name__ == "__main__":
    for title, make in GAMES.items():
        if not all(word in title for word in sys.argv[1:]):
            continue
        content = make()
        began, traps = process_time(), find_traps(content)
        certain = sum(trap.is_certain for trap in traps)
        nodes = sum(len(each.nodes) for each in content.maps.values())
        size = f"{len(content.maps)} maps, {nodes} nodes, {len(content.scenes)} scenes"
        print(f"{title}: {size}; {certain} traps and {len(traps) - certain} doubts in {process_time() - began:.1f} s")
