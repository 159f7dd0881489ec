"""What a regular makes of the other players, from how they have been treated."""

from math import prod

from webapp.game.tavern.games.ambition.config import Temperament
from webapp.game.tavern.games.ambition.messages import AmbitionMemory, AmbitionView
from webapp.game.tavern.games.ambition.vocabulary import WRONGS, Deed, Duty

# Kindnesses stop adding up, so that goodwill cannot be hoarded, and words count only once.
MOST_KINDNESSES = 3
WORDS: frozenset[Deed] = frozenset(("praise", "warn"))


class Opinions:
    def __init__(self, view: AmbitionView, temperament: Temperament) -> None:
        self.view = view
        self.temperament = temperament
        self.others = [seat for seat, racer in enumerate(view.racers) if seat != view.seat and racer.home_on is None]
        self.cheating = temperament.cheats_from is not None and view.racers[view.seat].space >= temperament.cheats_from
        self.regard = {other: self._regard(other) for other in self.others}

    def care(self, other: int) -> float:
        """What a space of theirs is worth, in spaces of one's own. Below 0, it is worth seeing them lose it."""
        care = self.regard[other] - self.temperament.envy * self.lead_of(other) / self.view.goal
        return max(-1, min(care, 0 if self.cheating else 1))

    def lead_of(self, other: int) -> int:
        return self.view.racers[other].space - self.view.racers[self.view.seat].space

    def recall(self, by: int, to: int, deed: Deed) -> AmbitionMemory | None:
        return next((each for each in self.view.memories if (each.by, each.to, each.deed) == (by, to, deed)), None)

    def lately(self, by: int, to: int, *deeds: Deed, turns: int = 1) -> bool:
        memories = (self.recall(by, to, deed) for deed in deeds)
        return any(memory and self.view.turn - memory.turn <= turns for memory in memories)

    def favours_owed_by(self, other: int) -> int:
        me = self.view.seat
        return sum(
            memory.times if memory.by == me else -memory.times
            for memory in self.view.memories
            if memory.deed in ("helped", "yielded") and other in (memory.by, memory.to)
        )

    def promises(self, by: int, duty: Duty) -> int:
        return sum(promise.by == by and promise.duty == duty for promise in self.view.promises)

    def has_claimed(self, seat: int) -> bool:
        return any(promise.to == seat and promise.duty == "yield" for promise in self.view.promises)

    def chance_of_a_grab(self) -> float:
        """The chance that someone else plays a Quandary All For Me this turn."""
        return 1 - prod(1 - self._chance_of_grab_by(other) for other in self.others)

    def _chance_of_grab_by(self, other: int) -> float:
        if self.has_claimed(other):
            return 1
        record = self.view.racers[other].record
        habit = record.grabs / (self.view.turn + 1)
        if self.promises(other, "share") or self.promises(other, "yield"):
            return habit * record.broken / (record.kept + record.broken + 1)
        return habit

    def _regard(self, other: int) -> float:
        temperament, me = self.temperament, self.view.seat
        apology = self.recall(other, me, "sorry")
        record = self.view.racers[other].record
        goodwill, grievance = temperament.kindness - temperament.hearsay * max(record.broken - record.kept, 0), 0.0
        for memory in self.view.memories:
            feeling, age = temperament.feelings.get(memory.deed, 0), self.view.turn - memory.turn
            if memory.deed in WRONGS:
                sting = -feeling * memory.times * temperament.memory**age
                if memory.by == other:
                    forgiven = temperament.mercy / apology.times if apology and apology.turn > memory.turn else 0
                    grievance += sting * (1 - forgiven)
                elif memory.to == other:
                    grievance -= sting * temperament.fairness
            elif memory.by == other:
                times = min(memory.times, 1 if memory.deed in WORDS else MOST_KINDNESSES)
                goodwill += feeling * times * temperament.gratitude**age
        return goodwill - max(grievance, 0)
