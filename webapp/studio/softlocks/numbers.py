"""Counters and stacks as binary digits among the facts, with the moves that add to them and take from them."""

from typing import NamedTuple

from webapp.studio.softlocks.facts import Changes, Fact, States
from webapp.studio.softlocks.story_graph import MoveOrigin, Number, Point, StoryGraph


class Digits(NamedTuple):
    """One number of a story. Its `top` stands for every higher value too, unless the game stops there."""

    story: StoryGraph
    number: Number

    @property
    def facts(self) -> list[Fact]:
        return self.story.digits_of(self.number)

    @property
    def top(self) -> int:
        return min(2 ** len(self.facts) - 1, self.number.most)

    def at_least(self, least: int) -> States:
        facts = self.story.facts
        enough = facts.always if least <= self.top else facts.never
        for power, digit in enumerate(self.facts if least <= self.top else ()):
            enough = facts.holds(*digit) & enough if least >> power & 1 else facts.holds(*digit) | enough
        return enough

    def becoming(self, value: int) -> Changes:
        return frozenset((digit, bool(min(value, self.top) >> power & 1)) for power, digit in enumerate(self.facts))

    def set(self, point: Point, origin: MoveOrigin, value: int) -> Point:
        return self.story.move(point, origin, changes=self.becoming(value))

    def add(self, point: Point, origin: MoveOrigin, amount: int) -> Point:
        """Adds an amount, which may be negative. The number stops at zero and at its top."""
        story = self.story
        if not self.facts:
            return story.move(point, origin)
        if amount > 0 or self.top == self.number.most:
            return self._add_exactly(point, origin, amount)
        # From the top, the true number may be any higher one, so it may seem to fall by any part of the amount.
        at_top, left = self.at_least(self.top), min(-amount, self.top)
        after = self._add_exactly(story.move(point, origin.called(""), ~at_top), origin, amount)
        point, part = story.move(point, origin.called(""), at_top), 1
        while left:
            point = story.move(point, origin.called(""), to=self._add_exactly(point, origin, -part))
            left -= part
            part = min(2 * part, left)
        return story.move(point, origin.called(""), to=after)

    def _add_exactly(self, point: Point, origin: MoveOrigin, amount: int) -> Point:
        story, size = self.story, min(abs(amount), self.top)
        for power in (power for power in range(size.bit_length()) if size >> power & 1):
            point = self._carry(point, origin, power, rising=amount > 0)
            origin = origin.called("")  # so that a route names the change once
        too_high = self.at_least(self.top) if amount > 0 and self.top == self.number.most else story.facts.never
        after = story.move(point, origin.called(""), too_high, self.becoming(self.top))
        return story.move(point, origin.called(""), ~too_high, to=after)

    def _carry(self, point: Point, origin: MoveOrigin, power: int, *, rising: bool) -> Point:
        """Adds or takes away one power of two."""
        story, digits = self.story, self.facts[power:]
        after, carrying = story.fresh(), story.facts.always
        for index, digit in enumerate(digits):
            absorbs = story.facts.exactly([(digit, not rising)])
            changes = frozenset({(digit, rising), *((lower, not rising) for lower in digits[:index])})
            story.move(point, origin, carrying & absorbs, changes, after)
            carrying &= ~absorbs
        return story.move(point, origin, carrying, self.becoming(self.top if rising else 0), after)
