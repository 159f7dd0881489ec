"""Whether a condition holds."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from webapp.game.combat.attacks import Element
from webapp.game.state import Reading
from webapp.game.story.script import ALWAYS, Condition
from webapp.game.turn import Situation, Turn
from webapp.game.world.maps import place

_NEVER = Condition(none_of=(ALWAYS,))


def holds(now: Situation, condition: Condition) -> bool:
    """Whether it holds, or can with luck. It throws no dice, so views may ask."""
    if condition.is_random:
        condition = _decided(condition, lambda _, helps: helps)
    for name, wanted in condition.parts:  # noqa: SIM110, as all() would double what this costs
        if not _TESTS[name][1](now, wanted):
            return False
    return True


def roll(turn: Turn, condition: Condition) -> bool:
    """Whether it holds this time, with the save's dice thrown for each `chance` in it."""
    if condition.is_random:
        condition = _decided(condition, lambda chance, _: turn.state.dice.roll() < chance)
    return holds(turn, condition)


def _decided(condition: Condition, comes_up: Callable[[float, bool], bool], helps: bool = True) -> Condition:
    """The condition with no chance left. `comes_up` is given each, and whether it helps the whole to hold."""
    if condition.chance and not comes_up(condition.chance, helps):
        return _NEVER
    return replace(
        condition,
        chance=UNSET,
        all_of=tuple(_decided(part, comes_up, helps) for part in condition.all_of),
        any_of=tuple(_decided(part, comes_up, helps) for part in condition.any_of),
        none_of=tuple(_decided(part, comes_up, not helps) for part in condition.none_of),
    )


def has_beaten(now: Situation, enemy: str) -> bool:
    known = now.state.bestiary.get(enemy)
    return known is not None and known.beaten > 0


def _explored(now: Situation, map_id: str) -> bool:
    return all(place(map_id, node) in now.state.visited for node in now.content.maps[map_id].ordinary)


def _cleared(now: Situation, map_id: str) -> bool:
    area = now.content.maps[map_id]
    encounters = (node for node in area.ordinary if area.nodes[node].kind == "encounter")
    return all(place(map_id, node) in now.state.done for node in encounters)


def _wields(now: Situation, element: Element) -> bool:
    sorcery = now.content.items.get(now.state.hero.worn.get("sorcery", ""))
    return sorcery is not None and sorcery.element == element


def _coins(now: Situation) -> int:
    """The coins that a condition counts: the run's during a scene in the Wilds, or else the hero's."""
    return (now.state.purse if isinstance(now.state.activity, Reading) else now.state.hero).coins


def _is_in_season(now: Situation, seasons: tuple[str, ...]) -> bool:
    return now.state.date is not None and now.content.game.seasons[now.state.date.month - 1] in seasons


def fields_read(condition: Condition) -> set[str]:
    """The fields of a state that can decide whether the condition holds."""
    nested = (*condition.all_of, *condition.any_of, *condition.none_of)
    return {field for name, _ in condition.parts for field in _TESTS[name][0].split()}.union(*map(fields_read, nested))


# For each part of a condition but `chance`: the fields of the state that it reads, and its test.
_TESTS: dict[str, tuple[str, Callable[[Situation, Any], bool]]] = {
    "flags": ("flags", lambda now, flags: now.state.flags.issuperset(flags)),
    "has": ("hero", lambda now, items: all(item in now.state.hero.items for item in items)),
    "pieces": ("hero", lambda now, least: all(now.state.hero.count(item) >= least[item] for item in least)),
    "wearing": ("hero", lambda now, items: all(item in now.state.hero.worn.values() for item in items)),
    "done": ("done", lambda now, places: now.state.done.issuperset(places)),
    "defeated": ("bestiary", lambda now, enemies: all(has_beaten(now, enemy) for enemy in enemies)),
    "explored": ("visited", lambda now, maps: all(_explored(now, map_id) for map_id in maps)),
    "cleared": ("done", lambda now, maps: all(_cleared(now, map_id) for map_id in maps)),
    "seasons": ("date", _is_in_season),
    "counters": ("counters", lambda now, least: all(now.state.counters.get(name, 0) >= least[name] for name in least)),
    "element": ("hero", _wields),
    "beaten": ("bestiary", lambda now, least: sum(known.beaten for known in now.state.bestiary.values()) >= least),
    "coins": ("hero run stack", lambda now, least: _coins(now) >= least),
    "level": ("hero", lambda now, least: now.level >= least),
    "all_of": ("", lambda now, parts: all(holds(now, part) for part in parts)),
    "any_of": ("", lambda now, parts: any(holds(now, part) for part in parts)),
    "none_of": ("", lambda now, parts: not any(holds(now, part) for part in parts)),
    "walked": ("notes", lambda now, tune: tuple(now.state.notes[-len(tune) :]) == tune),
    "habits": ("habits", lambda now, habits: now.state.habits.strongest() in habits),
}
