"""Progress as yes-or-no facts. A set of states is a decision diagram over them, so parts that are independent add to
its size instead of multiplying it."""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_
from time import thread_time
from typing import Literal, NamedTuple

from oxidd.bdd import BDDFunction, BDDManager

MOST_NODES = 1 << 24

States = BDDFunction
Kind = Literal["flag", "has", "sold", "worn", "done", "visited", "opened", "defeated", "digit", "spent"]


class Fact(NamedTuple):
    kind: Kind
    name: str


Changes = frozenset[tuple[Fact, bool]]
NO_CHANGE: Changes = frozenset()


def gain(kind: Kind, *names: str) -> Changes:
    return frozenset((Fact(kind, name), True) for name in names)


def lose(kind: Kind, *names: str) -> Changes:
    return frozenset((Fact(kind, name), False) for name in names)


class Facts:
    """The diagrams of one search, and its allowance of processor time."""

    def __init__(self, seconds: float) -> None:
        self.allow(seconds)
        self._diagrams = BDDManager(MOST_NODES, 1 << 19, 1)
        self._numbers: dict[Fact, int] = {}
        self._facts: list[Fact] = []
        self.always, self.never = self._diagrams.true(), self._diagrams.false()
        self._tested: dict[States, frozenset[Fact]] = {}

    def allow(self, seconds: float) -> None:
        self._deadline = thread_time() + seconds

    def check_time(self) -> None:
        if thread_time() > self._deadline:
            raise TimeoutError

    def holds(self, kind: Kind, name: str) -> States:
        fact = Fact(kind, name)
        if fact not in self._numbers:
            [self._numbers[fact]] = self._diagrams.add_vars(1)
            self._facts.append(fact)
        return self._diagrams.var(self._numbers[fact])

    def all(self, parts: Iterable[States]) -> States:
        return reduce(and_, parts, self.always)

    def any(self, parts: Iterable[States]) -> States:
        return reduce(or_, parts, self.never)

    def each(self, facts: Iterable[Fact]) -> States:
        return self.all(self.holds(*fact) for fact in facts)

    def exactly(self, values: Iterable[tuple[Fact, bool]]) -> States:
        return self.all(self.holds(*fact) if value else ~self.holds(*fact) for fact, value in values)

    def tested(self, states: States) -> frozenset[Fact]:
        """The facts that decide whether a state is one of these."""
        if states not in self._tested:
            nodes, seen = [states], {self.always, self.never}
            for node in nodes:
                nodes += (below := set(node.cofactors() or ()) - seen)
                seen |= below
            numbers = {node.node_var() for node in nodes}
            self._tested[states] = frozenset(self._facts[number] for number in numbers if number is not None)
        return self._tested[states]

    def negated(self, states: States) -> set[Fact]:
        """The facts whose gain can take a state out of these."""
        tested = {fact: self.holds(*fact) for fact in self.tested(states)}
        return {fact for fact, true in tested.items() if states.exists(true) != (states & true).exists(true)}

    def arrange(self, order: Iterable[Fact]) -> None:
        """Diagrams stay small when facts that depend on each other are neighbours."""
        self._diagrams.gc()  # or every discarded diagram would be rearranged too
        self._diagrams.set_var_order([self._numbers[fact] for fact in dict.fromkeys([*order, *self._facts])])
