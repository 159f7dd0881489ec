"""Finds how the story stands at any node, by having the bot play it once and win every fight at a stroke."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, groupby, islice
from threading import Lock

from msgspec.structs import replace

from webapp.game import engine
from webapp.game.combat.attacks import ATTACKS, counter
from webapp.game.commands import Pick
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import Refused
from webapp.game.state import Fight, State
from webapp.game.turn import Situation
from webapp.game.world import reachability
from webapp.game.world.maps import place
from webapp.studio.bot import Bot, StuckError

MOST_COMMANDS = 20_000  # the shipped game takes about a tenth of that


class Rehearsal:
    """The game on the map, after each change to the story. It is played only as far as anyone has looked."""

    def __init__(self, content: Content) -> None:
        self._moments: list[State] = []
        self._unplayed, self._lock = _turning_points(content), Lock()

    def __iter__(self) -> Iterator[State]:
        for index in count():
            with self._lock:
                if index == len(self._moments):
                    self._moments += islice(self._unplayed, 1)
            if index == len(self._moments):
                return
            yield self._moments[index]


@cached_per_content
def _rehearsal(content: Content) -> Rehearsal:
    return Rehearsal(content)


def _turning_points(content: Content) -> Iterator[State]:
    on_the_map = (state for state in _play(content) if not state.stack and not state.run)
    return (next(alike) for _, alike in groupby(on_the_map, _story))


def _story(state: State) -> object:
    hero = state.hero
    return state.map, state.flags, state.counters, state.done, state.opened, hero.items, hero.pieces, hero.worn


def _play(content: Content) -> Iterator[State]:
    """Stops short if the bot finds no way on, as in a game that is half written."""
    bot, state = Bot(content, "masher", 0, rehearsing=True), engine.new_game(content, 1)
    for _ in range(MOST_COMMANDS):
        yield state
        if content.game.ending in state.flags and not state.stack:
            return
        if isinstance(fight := state.activity, Fight):
            beaten = replace(fight, foe=replace(fight.foe, health=0))
            attack = next(each for each in (counter(fight.plan), *ATTACKS) if each != fight.barred)
            state, events = engine.apply(content, replace(state, stack=[*state.stack[:-1], beaten]), Pick(attack))
        else:
            try:
                state, events = engine.apply(content, state, bot.next_command(state))
            except StuckError:
                return
        if events and isinstance(events[0], Refused):
            return


def moments_at(content: Content, route: Sequence[tuple[str, str]]) -> Iterator[State]:
    """The moments at which the route's end can be entered, from the earliest. Never change one.

    If the story never opens it, they are those of the nearest node before it on the route.
    """
    for map_id, node_id in reversed(route):
        gate = next(node for name, node in route if name == map_id)
        moments = _moments_open(content, map_id, gate, node_id)
        if first := next(moments, None):
            return chain([first], moments)
    return iter(())


def _moments_open(content: Content, map_id: str, gate: str, node_id: str) -> Iterator[State]:
    unopened: State | None = None  # the last moment, for as long as none has been open
    was_open = False
    for moment in _rehearsal(content):
        if place(map_id, node_id) in moment.done:
            if unopened:  # one command both opened it and finished it
                yield unopened
            was_open = True
            if not content.maps[map_id].nodes[node_id].repeats:
                return
        if _is_open(Situation(content, replace(moment, map=map_id)), gate, node_id):
            was_open = True
            yield moment
        unopened = None if was_open else moment


def _is_open(there: Situation, gate: str, goal: str) -> bool:
    """Whether the hero has come in by `gate`, and could walk from it into `goal`."""
    if not reachability.is_visited(there, gate) or reachability.is_locked(there, goal):
        return False
    reached = [gate]
    for node_id in reached:
        if reachability.is_passable(there, node_id):
            links = there.map.nodes[node_id].links
            reached += (link for link in links if link not in reached and not reachability.is_hidden(there, link))
    return goal in reached
