"""The running totals that a rosette can ask for. Each is read from the save or from the player's own record."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from webapp.game.turn import Situation

PlayerTotals = Mapping[str, int]  # the totals that belong to a player rather than to a save

RECORD_TOTALS = ("riddles", "flawless-riddles", "riddle-streak")


class Total(NamedTuple):
    reads: str  # the field of the save that it changes with
    count: Callable[[Situation], int]


def _secrets(now: Situation) -> int:
    maps = now.content.maps
    opened = (key.partition("/") for key in now.state.opened & now.state.visited)
    nodes = (maps[name].nodes.get(node) for name, _, node in opened if name in maps)
    return sum(node is not None and node.kind == "secret" for node in nodes)


SAVE_TOTALS = {
    "wins": Total("bestiary", lambda now: sum(it.beaten + it.beaten_wild for it in now.state.bestiary.values())),
    "kinds": Total("bestiary", lambda now: sum(it.beaten + it.beaten_wild > 0 for it in now.state.bestiary.values())),
    "secrets": Total("visited", _secrets),
    "tier": Total("tiers_won", lambda now: now.state.tiers_won),
    "depth": Total("best_depth", lambda now: now.state.best_depth),
}


def total(now: Situation, name: str, record: PlayerTotals) -> int:
    return SAVE_TOTALS[name].count(now) if name in SAVE_TOTALS else record.get(name, 0)
