"""Dice that live in the save, so that the same commands always give the same game."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Protocol):
    """The rolls that a fight's rules may ask for. `Dice` rolls them, and the balance solver tries every result."""

    def chance(self, percent: float) -> bool: ...

    def one_of(self, options: Sequence[T]) -> T: ...


class Dice(Struct):
    seed: int
    rolls: int = 0

    def roll(self) -> float:
        """Returns a number from 0 up to 1. A hash keeps the state to two numbers, and hides the next roll."""
        self.rolls += 1
        digest = blake2b(f"{self.seed}:{self.rolls}".encode(), digest_size=6).digest()
        return int.from_bytes(digest) / 2**48

    def chance(self, percent: float) -> bool:
        return self.roll() * 100 < percent

    def one_of(self, options: Sequence[T]) -> T:
        return options[int(self.roll() * len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[float]) -> T:
        totals = list(accumulate(weights))
        point = self.roll() * totals[-1]
        return next(option for option, total in zip(options, totals, strict=True) if point < total)
