"""Pairs searching players by level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from msgspec import Struct


class Seeker(Struct, frozen=True):
    """Someone who is searching, and free to be offered."""

    player: str
    level: int
    freed: float  # when they became free
    fought: Set[str] = frozenset()  # recent rivals
    passed: Set[str] = frozenset()  # those with whom an offer has just come to nothing


def search_order(farthest: int) -> Iterator[int]:
    """Level differences in the order that they are tried: 0, -1, 1, -2 and so on."""
    yield 0
    for distance in range(1, farthest + 1):
        yield from (-distance, distance)


def pair_up(seekers: Sequence[Seeker], searching: int) -> list[tuple[str, str]]:
    """Pairs seekers, the newest with the longest waiting. `searching` also counts those who are not free."""

    def kept_apart(one: Seeker, other: Seeker) -> bool:
        fought = searching > 2 and other.player in one.fought
        return one is other or fought or other.player in one.passed

    queue = sorted(seekers, key=lambda seeker: seeker.freed)
    free: defaultdict[int, dict[str, Seeker]] = defaultdict(dict)
    for seeker in queue:
        free[seeker.level][seeker.player] = seeker

    pairs = []
    for step in search_order(max(free, default=0)):
        for seeker in (seeker for seeker in reversed(queue) if seeker.player in free[seeker.level]):
            if found := next((o for o in free[seeker.level + step].values() if not kept_apart(seeker, o)), None):
                del free[seeker.level][seeker.player], free[found.level][found.player]
                pairs.append((seeker.player, found.player))
    return pairs
