"""Finds the moves that put a goal out of reach, and a way to each with nothing needless on it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from webapp.studio.softlocks.facts import Fact, Kind, States
from webapp.studio.softlocks.search import StatesByPoint, StateSearch
from webapp.studio.softlocks.slices import SliceEdge
from webapp.studio.softlocks.story_graph import MoveOrigin, Point, StoryGraph, StoryMove

_CHANGE_WORDS: dict[tuple[Kind, bool], str] = {
    ("flag", True): "set {}",
    ("flag", False): "clear {}",
    ("has", True): "get {}",
    ("has", False): "lose {}",
    ("done", True): "finish",
    ("visited", True): "arrive",
    ("opened", True): "see it open",
}


class DeadEnd(NamedTuple):
    origin: MoveOrigin  # of the step from which there is no way back
    steps: str


# Gives the way from the start of the game to the start of a search. It is told which facts the rest of a route tests.
LeadIn = Callable[[set[Fact]], list[SliceEdge]]


class DeadEnds:
    """The steps that lead out of a search's `hopeful` states, from which a goal can be reached."""

    def __init__(
        self, story: StoryGraph, search: StateSearch, hopeful: StatesByPoint, lead_in: LeadIn = lambda _: []
    ) -> None:
        self._facts = story.facts
        self._story, self._search, self._cut = story, search, search.cut
        self._reachable, self._hopeful, self._lead_in = search.reachable, hopeful, lead_in

    def __iter__(self) -> Iterator[DeadEnd]:
        if self._hopeful == self._reachable:
            return
        moves, never = self._moves(), self._facts.never
        doomed = {point: states & ~self._hopeful.get(point, never) for point, states in self._reachable.items()}
        tried = [move for source, leaving in moves.items() if source in self._reachable for move in leaving]
        lost = {fact for move in tried for fact, value in move.changes if not value}
        blamed = set()
        for move in tried:
            self._facts.check_time()
            into_doomed = self._search.before(doomed.get(move.target, never), move.guard, move.changes)
            if (before_loss := into_doomed & self._hopeful.get(move.source, never)) == never:
                continue
            before_loss = self._fewest_facts(before_loss, self._cut.tracked - lost)
            forced = self._forced_moves(moves, move, self._fewest_facts(before_loss, lost))
            if (written := (forced[-1].origin.file, forced[-1].origin.where)) not in blamed:
                blamed.add(written)
                yield DeadEnd(forced[-1].origin, _describe_route(self._route(moves, before_loss, forced)))

    def _moves(self) -> dict[Point, list[StoryMove]]:
        """The story's own moves between the slice's points, since only they have names."""
        cut, moves = self._cut, defaultdict(list)
        for move in self._story.moves:
            source, target, changes = cut.find(move.source), cut.find(move.target), cut.narrow(move.changes)
            if (target, changes) in cut.ways[source]:
                guard = move.guard.exists(self._facts.each(self._facts.tested(move.guard) - cut.tracked))
                moves[source].append(StoryMove(source, target, guard, changes, move.origin))
        return moves

    def _fewest_facts(self, states: States, facts: set[Fact]) -> States:
        """Narrows the states to those with as few of these facts as possible."""
        for fact in sorted(facts):
            without = states & ~self._facts.holds(*fact)
            states = without if without.satisfiable() else states
        return states

    def _forced_moves(self, moves: dict[Point, list[StoryMove]], move: StoryMove, state: States) -> list[StoryMove]:
        """The move and what must follow it, up to the one to blame: the first loss, or else the first of note."""
        forced = [move]
        while not any(_is_loss(*change) for change in move.changes):
            state = self._search.after(state, move.guard, move.changes)
            options = [option for option in moves.get(move.target, ()) if (state & option.guard).satisfiable()]
            if len(options) != 1 or options[0] in forced:
                named = (i for i, made in enumerate(forced) if _words(made) or made.origin.file.startswith("scenes/"))
                return forced[: next(named, 0) + 1]
            forced.append(move := options[0])
        return forced

    def _route(self, moves: dict[Point, list[StoryMove]], states: States, last: list[StoryMove]) -> list[StoryMove]:
        """Replays from the start of the game a way to one of these states, from which the `last` moves are made."""
        links = self._search.route(last[0].source, states)
        guards = [link.guard for link in links] + [move.guard for move in last]
        route, state = [], self._cut.first_state
        for source, target, _, changes in self._lead_in(set[Fact]().union(*map(self._facts.tested, guards))) + links:
            alike = (move for move in moves[source] if (move.target, move.changes) == (target, changes))
            move = next(move for move in alike if (state & move.guard).satisfiable())
            news = (change for change in changes if not (state & self._facts.exactly([change])).satisfiable())
            route.append(move._replace(changes=frozenset(news)))
            state = self._search.after(state, move.guard, changes)
        return route + last


def _is_loss(fact: Fact, value: bool) -> bool:
    """Any change to a number counts, since too many can be as bad as too few."""
    return fact.kind == "digit" or (fact.kind in ("flag", "has") and not value)


def _words(move: StoryMove) -> list[str]:
    if move.origin.text:
        return [move.origin.text]
    alike = groupby(sorted(move.changes), key=lambda change: _CHANGE_WORDS.get((change[0].kind, change[1])))
    return [
        wording.format(" and ".join(repr(fact.name) for fact, _ in changes)) for wording, changes in alike if wording
    ]


def _describe_route(route: list[StoryMove]) -> str:
    """One numbered step for each place."""
    named = (move for move in route if move.origin.file != "game.json" and (_words(move) or move is route[-1]))
    stops = groupby(named, key=lambda move: move.origin.place)
    steps = (f"{at}: {', '.join(word for move in made for word in _words(move)) or 'go on'}" for at, made in stops)
    return "; ".join(f"({number}) {step}" for number, step in enumerate(steps, 1))
