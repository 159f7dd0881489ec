"""Whether a condition holds."""

from collections.abc import Iterator

from webapp.game.places import place
from webapp.game.script import ALWAYS, Condition
from webapp.game.turn import Situation


def holds(now: Situation, condition: Condition) -> bool:
    return condition is ALWAYS or all(_parts(now, condition))


def _parts(now: Situation, wanted: Condition) -> Iterator[bool]:
    content, state, hero = now.content, now.state, now.state.hero
    yield state.flags.issuperset(wanted.flags)
    yield state.done.issuperset(wanted.done)
    yield hero.coins >= wanted.coins and now.level >= wanted.level
    yield from (item in hero.items for item in wanted.has)
    yield from (item in hero.worn.values() for item in wanted.wearing)
    yield from (state.counters.get(name, 0) >= least for name, least in wanted.counters.items())
    yield from (has_beaten(now, enemy) for enemy in wanted.defeated)
    yield from (_explored(now, map_id) for map_id in wanted.explored)
    yield from (_cleared(now, map_id) for map_id in wanted.cleared)
    if wanted.beaten:
        yield sum(known.beaten for known in state.bestiary.values()) >= wanted.beaten
    if wanted.seasons:
        yield state.date is not None and content.game.seasons[state.date.month - 1] in wanted.seasons
    if wanted.walked:
        yield tuple(state.notes[-len(wanted.walked) :]) == wanted.walked
    if wanted.habits:
        yield state.habits.plainest() in wanted.habits
    if wanted.element:
        sorcery = content.items.get(hero.worn.get("sorcery", ""))
        yield sorcery is not None and sorcery.element == wanted.element
    yield from (holds(now, part) for part in wanted.all_of)
    yield from (not holds(now, part) for part in wanted.none_of)
    yield not wanted.any_of or any(holds(now, part) for part in wanted.any_of)


def has_beaten(now: Situation, enemy: str) -> bool:
    known = now.state.bestiary.get(enemy)
    return known is not None and known.beaten > 0


def _explored(now: Situation, map_id: str) -> bool:
    return all(place(map_id, node) in now.state.visited for node in now.content.maps[map_id].ordinary())


def _cleared(now: Situation, map_id: str) -> bool:
    area = now.content.maps[map_id]
    encounters = (node for node in area.ordinary() if area.nodes[node].kind == "encounter")
    return all(place(map_id, node) in now.state.done for node in encounters)
