"""What each part of a condition asks of the facts, and what each action does to them.

A new field of `Condition` needs one line in `CONDITIONS`, and one of `Actions` a line in `ACTIONS`.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from webapp.game.story.script import ALWAYS, Actions, Condition
from webapp.game.world.maps import connected, place
from webapp.studio.softlocks.facts import Fact, Kind, States, gain, lose
from webapp.studio.softlocks.numbers import Digits
from webapp.studio.softlocks.story_graph import MoveOrigin, Number, Point, StoryGraph


class ConditionSets(NamedTuple):
    """Where a condition may hold, and where it may fail. The two overlap if it asks about what is left out."""

    yes: States
    no: States


def evaluate(story: StoryGraph, condition: Condition) -> ConditionSets:
    asked = (name for name in Condition.__struct_fields__ if getattr(condition, name) != getattr(ALWAYS, name))
    return _every(story, [CONDITIONS[name](story, getattr(condition, name)) for name in asked])


def ask(story: StoryGraph, condition: Condition, origin: MoveOrigin) -> ConditionSets:
    """Evaluates a condition, and records where it is written so that puzzles can be found."""
    if condition is ALWAYS:
        return _exact(story.facts.always)
    story.asked[origin] = condition
    return evaluate(story, condition)


def has(story: StoryGraph, item: str, least: int = 1) -> States:
    if story.content.items[item].stacks:
        return Digits(story, Number("has", item)).at_least(least)
    if least > 1:
        return story.facts.never
    for_good = item in story.content.game.hero.gear and Fact("has", item) not in story.losable
    return story.facts.always if for_good else story.facts.holds("has", item)


def has_room(story: StoryGraph, item: str) -> States:
    return ~has(story, item, story.content.items[item].most)


def give(story: StoryGraph, point: Point, origin: MoveOrigin, items: Mapping[str, int]) -> Point:
    stacks = [item for item in items if story.content.items[item].stacks]
    if single := items.keys() - stacks:
        point = story.move(point, origin, changes=gain("has", *single))
    for item in stacks:
        getting = origin.called(origin.text or f"get {items[item]} {item!r}")
        story.turnover[Number("has", item)] += items[item]
        point = Digits(story, Number("has", item)).add(point, getting, items[item])
    return point


def take(story: StoryGraph, point: Point, origin: MoveOrigin, items: Mapping[str, int]) -> Point:
    stacks = [item for item in items if story.content.items[item].stacks]
    if single := items.keys() - stacks:
        point = story.move(point, origin, changes=lose("has", *single) | lose("worn", *single))
    for item in stacks:
        losing = origin.called(origin.text or f"lose {items[item]} {item!r}")
        point = Digits(story, Number("has", item)).add(point, losing, -items[item])
        if item in story.watched:
            left, unnamed = has(story, item), origin.called("")
            point = story.move(point, unnamed, left, to=story.move(point, unnamed, ~left, lose("worn", item)))
    return point


def _exact(states: States) -> ConditionSets:
    return ConditionSets(states, ~states)


def _either_way(story: StoryGraph, possible: bool = True) -> ConditionSets:
    return ConditionSets(story.facts.always if possible else story.facts.never, story.facts.always)


def _opposite(sets: ConditionSets) -> ConditionSets:
    return ConditionSets(sets.no, sets.yes)


def _every(story: StoryGraph, parts: list[ConditionSets]) -> ConditionSets:
    return ConditionSets(story.facts.all(part.yes for part in parts), story.facts.any(part.no for part in parts))


def _none(story: StoryGraph, conditions: Iterable[Condition]) -> ConditionSets:
    return _every(story, [_opposite(evaluate(story, condition)) for condition in conditions])


def _each(story: StoryGraph, kind: Kind, names: Iterable[str]) -> ConditionSets:
    return _exact(story.facts.each(Fact(kind, name) for name in names))


def _cleared(story: StoryGraph, map_id: str) -> ConditionSets:
    area = story.content.maps[map_id]
    return _each(story, "done", (place(map_id, n) for n in area.ordinary if area.nodes[n].kind == "encounter"))


def _explored(story: StoryGraph, map_id: str) -> ConditionSets:
    """Tests that a map is explored. One node stands for all that can be freely walked to from it."""
    area = story.content.maps[map_id]

    def stand_in(node_id: str) -> str:
        around = connected(area.nodes, node_id, lambda node: node.passable and node.is_ordinary)
        return max(around, key=lambda n: (n != area.entry, n)) if area.nodes[node_id].passable else node_id

    return _each(story, "visited", (place(map_id, stand_in(node_id)) for node_id in area.ordinary))


def _element(story: StoryGraph, element: str) -> ConditionSets:
    spells = (item for item, slot in story.watched.items() if slot == "sorcery")
    matching = (item for item in spells if story.content.items[item].element == element)
    return _exact(story.facts.any(story.facts.holds("worn", item) for item in matching))


def _walked(story: StoryGraph, tune: tuple[str, ...]) -> ConditionSets:
    """Tests a tune. It can be walked once every note is visited, if each leads to the next past no other."""
    if not all(_is_step(story, *pair) for pair in pairwise(("", *tune))):
        return _either_way(story, possible=False)
    return ConditionSets(_each(story, "visited", tune).yes, story.facts.always)


def _is_step(story: StoryGraph, before: str, note: str) -> bool:
    """Whether a note sounds and can follow another. It can always follow none, or one on another map."""
    map_id, _, node_id = note.partition("/")
    nodes = story.content.maps[map_id].nodes
    silent = connected(nodes, node_id, lambda node: node.sound is None)
    near = {place(map_id, link) for each in silent for link in nodes[each].links}
    return bool(nodes[node_id].sound) and (before in near or before.partition("/")[0] != map_id)


def _counters(story: StoryGraph, least: Mapping[str, int]) -> ConditionSets:
    return _exact(story.facts.all(Digits(story, Number("counter", name)).at_least(least[name]) for name in least))


CONDITIONS: dict[str, Callable[[StoryGraph, Any], ConditionSets]] = {
    "flags": lambda story, flags: _each(story, "flag", flags),
    "has": lambda story, items: _exact(story.facts.all(has(story, item) for item in items)),
    "pieces": lambda story, least: _exact(story.facts.all(has(story, *pair) for pair in least.items())),
    "wearing": lambda story, items: _each(story, "worn", items),
    "done": lambda story, places: _each(story, "done", places),
    "defeated": lambda story, enemies: _each(story, "defeated", enemies),
    "explored": lambda story, maps: _every(story, [_explored(story, map_id) for map_id in maps]),
    "cleared": lambda story, maps: _every(story, [_cleared(story, map_id) for map_id in maps]),
    "seasons": lambda story, seasons: _either_way(story, bool(set(seasons) & set(story.content.game.seasons))),
    "counters": _counters,
    "element": _element,
    "walked": _walked,
    "habits": lambda story, _: _either_way(story),
    "chance": lambda story, _: _either_way(story),
    "beaten": lambda story, _: _either_way(story),
    "coins": lambda story, _: _either_way(story),
    "level": lambda story, level: _either_way(story, level <= len(story.content.game.levels)),
    "all_of": lambda story, parts: _every(story, [evaluate(story, part) for part in parts]),
    "any_of": lambda story, parts: _opposite(_none(story, parts)),
    "none_of": _none,
}


def _set_count(story: StoryGraph, point: Point, origin: MoveOrigin, values: Mapping[str, int]) -> Point:
    for name, value in values.items():
        story.turnover[Number("counter", name)] += value
        point = Digits(story, Number("counter", name)).set(point, origin.called(f"set {name!r} to {value}"), value)
    return point


def _count(story: StoryGraph, point: Point, origin: MoveOrigin, changes: Mapping[str, int]) -> Point:
    for name, change in changes.items():
        story.turnover[Number("counter", name)] += abs(change)
        point = Digits(story, Number("counter", name)).add(point, origin.called(f"count {name!r} {change:+}"), change)
    return point


def _take(story: StoryGraph, point: Point, origin: MoveOrigin, items: Mapping[str, int]) -> Point:
    story.turnover.update({Number("has", item): count for item, count in items.items()})
    return take(story, point, origin, items)


def _draw(story: StoryGraph, point: Point, origin: MoveOrigin, flags: Iterable[str]) -> Point:
    drawn, after = story.facts.any(story.facts.holds("flag", flag) for flag in flags), story.fresh()
    for flag in flags:
        story.move(point, origin.called(f"draw {flag!r}"), ~drawn, gain("flag", flag), after)
    return story.move(point, origin, drawn, to=after)


def _ignore(_story: StoryGraph, point: Point, _origin: MoveOrigin, _value: object) -> Point:
    return point


# In the order in which `rewards.carry_out` does them.
ACTIONS: dict[str, Callable[[StoryGraph, Point, MoveOrigin, Any], Point]] = {
    "set": lambda story, point, origin, flags: story.move(point, origin, changes=gain("flag", *flags)),
    "clear": lambda story, point, origin, flags: story.move(point, origin, changes=lose("flag", *flags)),
    "draw": _draw,
    "set_count": _set_count,
    "count": _count,
    "take": _take,
    "give": give,
    **dict.fromkeys(("coins", "xp", "hearts", "max_hearts", "power", "relic", "relics", "lose_relic"), _ignore),
}


def carry_out(story: StoryGraph, point: Point, origin: MoveOrigin, actions: Actions) -> Point:
    for name, act in ACTIONS.items():
        if value := getattr(actions, name):
            point = act(story, point, origin.within(name), value)
    return point
