"""Whether a condition holds."""

from collections.abc import Callable
from typing import Any

from webapp.game.combat.attacks import Element
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.world.maps import place


def holds(now: Situation, condition: Condition) -> bool:
    for name, wanted in condition.parts:  # noqa: SIM110, as all() would double what this costs
        if not _TESTS[name](now, wanted):
            return False
    return True


def has_beaten(now: Situation, enemy: str) -> bool:
    known = now.state.bestiary.get(enemy)
    return known is not None and known.beaten > 0


def _explored(now: Situation, map_id: str) -> bool:
    return all(place(map_id, node) in now.state.visited for node in now.content.maps[map_id].ordinary())


def _cleared(now: Situation, map_id: str) -> bool:
    area = now.content.maps[map_id]
    encounters = (node for node in area.ordinary() if area.nodes[node].kind == "encounter")
    return all(place(map_id, node) in now.state.done for node in encounters)


def _wields(now: Situation, element: Element) -> bool:
    sorcery = now.content.items.get(now.state.hero.worn.get("sorcery", ""))
    return sorcery is not None and sorcery.element == element


def _is_in_season(now: Situation, seasons: tuple[str, ...]) -> bool:
    return now.state.date is not None and now.content.game.seasons[now.state.date.month - 1] in seasons


_TESTS: dict[str, Callable[[Situation, Any], bool]] = {
    "flags": lambda now, flags: now.state.flags.issuperset(flags),
    "has": lambda now, items: all(item in now.state.hero.items for item in items),
    "wearing": lambda now, items: all(item in now.state.hero.worn.values() for item in items),
    "done": lambda now, places: now.state.done.issuperset(places),
    "defeated": lambda now, enemies: all(has_beaten(now, enemy) for enemy in enemies),
    "explored": lambda now, maps: all(_explored(now, map_id) for map_id in maps),
    "cleared": lambda now, maps: all(_cleared(now, map_id) for map_id in maps),
    "seasons": _is_in_season,
    "counters": lambda now, least: all(now.state.counters.get(name, 0) >= least[name] for name in least),
    "element": _wields,
    "beaten": lambda now, least: sum(known.beaten for known in now.state.bestiary.values()) >= least,
    "coins": lambda now, least: now.state.hero.coins >= least,
    "level": lambda now, least: now.level >= least,
    "all_of": lambda now, parts: all(holds(now, part) for part in parts),
    "any_of": lambda now, parts: any(holds(now, part) for part in parts),
    "none_of": lambda now, parts: not any(holds(now, part) for part in parts),
    "walked": lambda now, tune: tuple(now.state.notes[-len(tune) :]) == tune,
    "habits": lambda now, habits: now.state.habits.strongest() in habits,
}
