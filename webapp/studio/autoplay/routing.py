"""Where on the maps the bot goes next."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.commands import Command, Enter, GoHome, Walk
from webapp.game.content import Content
from webapp.game.engine import copy_of
from webapp.game.story.conditions import has_beaten, holds
from webapp.game.story.news import has_news
from webapp.game.turn import Situation, Turn
from webapp.game.world import reachability, travel
from webapp.game.world.maps import Node, place
from webapp.studio import node_contents
from webapp.studio.autoplay import gear_routes, shopping, tune_solver
from webapp.studio.autoplay.shopping import Costume

MOST_TRIES = 12  # tries of every node, without progress, before giving up
PUZZLE_TRIES = 3  # a node that offers choices gets this many tries for each of another's
HEAD_START = 2  # rounds of tries that go to undone nodes and shut doors, before the whole world is searched again
AFTER_NEW_NODES = (0.5,)  # a place in the order of destinations, between staleness 0 and 1


class Destination(Struct, frozen=True):
    place: str
    costume: Costume
    step: Command  # the first one towards it
    stale: bool  # it has been tried before, and only a change elsewhere could make it go differently


class _ReachableMap(Struct, frozen=True):
    """A map that the hero can get to, seen from where they would arrive."""

    there: Situation
    crossings: int = 0
    step: Command | None = None


def _towards(now: Situation, node_id: str) -> Command:
    return Enter() if node_id == now.state.node else Walk(node_id)


def _leads_on(there: Situation, node_id: str, shut: set[str]) -> bool:
    known = reachability.is_done(there, node_id) and place(there.state.map, node_id) not in shut
    return known and there.map.nodes[node_id].to is not None


def _is_there(now: Situation, node_id: str) -> bool:
    """Whether a node that is in reach can be used. The one underfoot is in reach even when it has gone."""
    return node_id != now.state.node or not reachability.is_absent(now, node_id)


def _reachable_maps(now: Situation, shut: set[str]) -> Iterator[_ReachableMap]:
    found = [_ReachableMap(now)]

    def add(origin: _ReachableMap, door: str | None) -> None:
        turn = Turn(now.content, copy_of(origin.there.state))
        if door is None:
            travel.go_home(turn)
        else:
            travel.land(turn, door)
            travel.cross_from_node(turn, turn.node.to or turn.state.map)
        if all(turn.state.here != reach.there.state.here for reach in found):
            found.append(
                _ReachableMap(turn, origin.crossings + 1, origin.step or (_towards(now, door) if door else GoHome()))
            )

    for reach in found:
        yield reach
        there = reach.there
        if there.state.map != now.content.game.world:
            add(reach, None)
        for node_id in gear_routes.routes(there):
            if there.map.nodes[node_id].repeats and _is_there(there, node_id) and _leads_on(there, node_id, shut):
                add(reach, node_id)


class Router:
    """Chooses destinations: new ones first, by safety and then distance, and after that the old ones in turn."""

    def __init__(self, content: Content, *, rehearsing: bool = False) -> None:
        self._rehearsing = rehearsing
        nodes = {place(m, n): node for m, area in content.maps.items() for n, node in area.nodes.items()}
        self._danger = {key: _danger(content, node) for key, node in nodes.items()}
        self.bosses = {key for key, node in nodes.items() if _holds_boss(content, node)}
        self._enemies = {key: node_contents.enemies_at(content, node) for key, node in nodes.items()}
        self._shops = {key: node_contents.shops_at(content, node) for key, node in nodes.items()}
        self._conditions = {
            key: [c for c in node_contents.conditions_at(content, node) if c.wearing or c.element]
            for key, node in nodes.items()
        }
        self._most_tries = {key: MOST_TRIES / _least_chance(content, node) for key, node in nodes.items()}
        self._wilds_entrances = {key for key, node in nodes.items() if node_contents.only_enters_wilds(content, node)}
        self._tried: set[tuple[str, Costume]] = set()
        self._shopped: set[tuple[str, shopping.Order]] = set()
        self._puzzles: set[str] = set()
        self._shut: set[str] = set()  # where the last try led nowhere, as when a door's scene turns the hero away
        self._failed_tries: Counter[str] = Counter()

    def note_progress(self) -> None:
        self._failed_tries.clear()

    def note_puzzle(self, key: str) -> None:
        self._puzzles.add(key)

    def note_try(self, now: Situation, key: str, costume: Costume) -> None:
        self._tried.add((key, costume))
        self._shopped |= self._purchases(now, key)
        self._failed_tries[key] += 1
        self._shut = self._shut | {key} if now.state.here == key else self._shut - {key}

    def reopen(self, key: str, costume: Costume) -> None:
        """Marks a node as untried, when the last try left something to come back for."""
        self._tried.discard((key, costume))

    def choose(self, now: Situation) -> Destination | None:
        best: tuple[tuple[float, ...], Destination] | None = None
        for reach in _reachable_maps(now, self._shut):
            there = reach.there
            if note := tune_solver.next_step(there):
                tune = Destination(place(there.state.map, note), (), reach.step or Walk(note), stale=False)
                if not self._rehearsing:
                    return tune
                best = best if best and best[0] <= AFTER_NEW_NODES else (AFTER_NEW_NODES, tune)
            for node_id, route in self._destinations(there).items():
                key = place(there.state.map, node_id)
                if not (rating := self._rate(there, node_id)):
                    continue
                staleness, costume = rating
                length = sum(dist(there.map.nodes[a].at, there.map.nodes[b].at) for a, b in pairwise(route))
                order = (staleness, self._reluctance(there, node_id), reach.crossings, length)
                if best is None or order < best[0]:
                    best = order, Destination(key, costume, reach.step or _towards(now, node_id), staleness > 0)
            if best and best[0][:2] == (0, 0):
                break
        return best[1] if best else None

    def _reluctance(self, there: Situation, node_id: str) -> float:
        """How long to put a node off. A trip back to a shop comes after easy nodes, and before a boss or a new area."""
        key = place(there.state.map, node_id)
        danger = max(self._danger[key] - there.level, 0)
        if key in self.bosses or (danger and there.map.nodes[node_id].to):
            return danger + 2
        return 1.5 if self._shops[key] and reachability.is_done(there, node_id) else danger

    def _destinations(self, there: Situation) -> dict[str, tuple[str, ...]]:
        """The nodes in reach, and the secrets beside them that a change of clothes would open."""
        routes = gear_routes.routes(there)
        secrets = {
            link: (*route, link)
            for node_id, route in routes.items()
            for link in there.map.nodes[node_id].links
            if reachability.is_hidden_secret(there, link) and reachability.is_visited(there, node_id)
        }
        return routes | {node_id: route for node_id, route in secrets.items() if self._costumes(there, node_id)}

    def _rate(self, there: Situation, node_id: str) -> tuple[int, Costume] | None:
        """How stale the node is and what to wear there, unless it is not worth going to."""
        node, key = there.map.nodes[node_id], place(there.state.map, node_id)
        costumes, tries = self._costumes(there, node_id), self._failed_tries[key]
        worn = gear_routes.dressed(there, costumes[0]) if costumes and node.when.parts else there
        standing_there = Situation(there.content, replace(worn.state, node=node_id))
        if not reachability.is_visited(there, node_id):
            return 0, costumes[0] if costumes else ()
        if not costumes or tries >= self._most_tries[key] or key in self._wilds_entrances:
            return None
        if not reachability.can_enter(standing_there):
            has_encounters = node.has_random_encounters and there.map.random and node_id != there.state.node
            return (1 + HEAD_START + tries, ()) if has_encounters else None
        if _leads_on(there, node_id, self._shut):
            return None
        worth_trying = costumes[-1:] if reachability.is_done(there, node_id) and node.scene else costumes
        untried = [costume for costume in worth_trying if (key, costume) not in self._tried]
        if untried or self._purchases(there, key) - self._shopped or self._has_new_fight(there, node_id):
            return 0, untried[0] if untried else costumes[-1]
        staleness = 1 + tries // (PUZZLE_TRIES if key in self._puzzles else 1)
        spent = reachability.is_done(there, node_id) and not node.to
        return staleness + HEAD_START * spent, costumes[tries % len(costumes)]

    def _has_new_fight(self, there: Situation, node_id: str) -> bool:
        """Whether the story has brought a fight to a finished event, as its marker would tell a player."""
        node, key = there.map.nodes[node_id], place(there.state.map, node_id)
        if not (node.kind == "event" and node.scene and key in there.state.done) or self._failed_tries[key] > 1:
            return False
        unbeaten = not all(has_beaten(there, enemy) for enemy in self._enemies[key])
        return unbeaten and has_news(there, node.scene, done=True)

    def _costumes(self, there: Situation, node_id: str) -> list[Costume]:
        """The ways to dress that would get the hero in."""
        key = place(there.state.map, node_id)
        if not self._conditions[key]:  # which spares working out the best outfit
            return [()] if _admits(there, node_id) else []
        costumes = [*shopping.costumes(there, self._conditions[key]), ()]
        return [costume for costume in costumes if _admits(gear_routes.dressed(there, costume), node_id)]

    def _purchases(self, now: Situation, key: str) -> set[tuple[str, shopping.Order]]:
        shops = () if self._rehearsing else self._shops[key]
        best = filter(None, (shopping.purchase(now, shop) for shop in shops))
        return {(key, (each.command, each.price)) for each in best if each.gain >= shopping.WORTH_A_TRIP}


def _admits(there: Situation, node_id: str) -> bool:
    node = there.map.nodes[node_id]
    if not node.lock and node.is_ordinary:
        return True
    hidden = reachability.is_hidden_secret(there, node_id) and not holds(there, node.opens)
    return not hidden and holds(there, node.when) and not reachability.is_locked(there, node_id)


def _least_chance(content: Content, node: Node) -> float:
    """The odds of the least likely way that a `chance` at the node can fall."""
    chances = (condition.chance for condition in node_contents.conditions_at(content, node) if condition.chance)
    return min((min(chance, 1 - chance) for chance in chances), default=1)


def _holds_boss(content: Content, node: Node) -> bool:
    return any(content.enemies[enemy].boss for enemy in node_contents.enemies_at(content, node))


def _danger(content: Content, node: Node) -> int:
    """The level of the strongest enemy on a node, or that bars a way on the map that it leads into."""
    beyond = content.maps[node.to].nodes.values() if node.to and node.kind != "exit" else ()
    inside = [each for each in beyond if not each.passable]
    enemies = (enemy for each in (node, *inside) for enemy in node_contents.enemies_at(content, each))
    return max((content.enemies[enemy].level for enemy in enemies), default=0)
