"""The milestones by which reports measure progress: each goal, and then the ending."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import islice, product

from msgspec import Struct, json

from webapp.game.content import Aliases, Content, Game, Goal
from webapp.game.content_cache import cached_per_content
from webapp.game.ids import IdKind, map_ids
from webapp.game.story.conditions import holds
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.world.maps import place

END = "end"
MOST_SPELLINGS = 4096  # of one goal: enough for twelve of its ids to have been renamed


class Milestone(Struct, frozen=True):
    key: str  # a hash of its condition, so that a goal may be reworded or moved
    text: str


def milestones_of(game: Game) -> list[Milestone]:
    return [*(Milestone(_key(goal.until), goal.text) for goal in game.goals), Milestone(END, "")]


@cached_per_content
def former_keys(content: Content) -> dict[str, str]:
    """Each key that a goal may have had before its ids were renamed, with its key today."""
    conditions = [goal.until for goal in content.game.goals if goal.until]
    return {_key(former): _key(until) for until in conditions for former in _spellings(until, content.aliases)}


def _key(until: Condition | None) -> str:
    return sha256(json.encode(until, order="sorted")).hexdigest()[:16]


def _spellings(until: Condition, aliases: Aliases) -> Iterator[Condition]:
    """Yields the condition with every mixture of old and new ids, since aliases do not record their order."""
    names: dict[tuple[str, str], list[str]] = {}

    def gather(kind: str, name: str) -> str:
        names[kind, name] = [name, *(old for old, new in aliases.get(kind, {}).items() if new == name)]
        return name

    def spelt(choice: tuple[str, ...]) -> Condition:
        chosen = dict(zip(names, choice, strict=True))
        return _with_ids(until, lambda kind, name: chosen[kind, name])

    _with_ids(until, gather)
    return map(spelt, islice(product(*names.values()), 1, MOST_SPELLINGS))


def _with_ids(condition: Condition, name_of: Callable[[str, str], str]) -> Condition:
    def spelt(kind: IdKind, name: str, _scope: str) -> str:
        if kind != "place":
            return name_of(kind, name)
        # A node's alias is kept under its map's present id.
        return place(name_of("map", name.partition("/")[0]), name_of("node", name).partition("/")[2])

    return map_ids(condition, spelt)


def _is_met(now: Situation, goal: Goal) -> bool:
    return goal.until is not None and holds(now, goal.until)


def goals_met(now: Situation) -> list[bool]:
    """Whether each goal is met, and then the ending."""
    game = now.content.game
    return [*(_is_met(now, goal) for goal in game.goals), game.ending in now.state.flags]


def step_reached(now: Situation, least: int = 0, *, jumped: bool = False) -> int:
    """The first unmet goal from `least` on. A jump leaves unmet goals behind it, so there the furthest met counts."""
    goals = now.content.game.goals
    if now.content.game.ending in now.state.flags:
        return len(goals)
    ahead = range(least, len(goals) - 1)  # only the ending passes the last
    if jumped:
        return next((step + 1 for step in reversed(ahead) if _is_met(now, goals[step])), least)
    return next((step for step in ahead if not _is_met(now, goals[step])), max(least, len(goals) - 1))
