"""Collects cyclic garbage in small steps, since a collection stops every player until it is done.

Python's own schedule looks through all that a full worker holds, which takes half a second or more.
"""

import gc
import sys
import time
from collections.abc import Callable
from typing import NoReturn

STEP_SECONDS = 0.05
STEPS_BETWEEN_LOOKS = 200  # at how much memory is held
BLOCKS_OF_A_TAB = 2000  # of Python's allocator; over twice what a tab holds


class GarbageCollector:
    """Use it with Python's own schedule turned off."""

    def __init__(self, count_tabs: Callable[[], int]) -> None:
        self._count_tabs, self._needed = count_tabs, sys.getallocatedblocks()

    def keep_collecting(self) -> NoReturn:
        while True:
            for _ in range(STEPS_BETWEEN_LOOKS):
                time.sleep(STEP_SECONDS)
                gc.collect(1)  # only what was made since the last step
            self.collect_all_if_bloated()

    def collect_all_if_bloated(self) -> None:
        """Collects old garbage too, once memory has doubled with no tabs to explain it, as after a crowd has left."""
        if sys.getallocatedblocks() >= 2 * self._needed + BLOCKS_OF_A_TAB * self._count_tabs():
            gc.collect()
            self._needed = sys.getallocatedblocks()
