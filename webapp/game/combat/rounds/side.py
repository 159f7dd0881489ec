"""One fighter's part in a round: which effects are triggered, and what those that follow the blow do."""

from math import ceil
from typing import assert_never

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.rounds.fighter import DESPERATE, Fighter, FighterState, with_statuses
from webapp.game.combat.rounds.rulebook import Rulebook, Status
from webapp.game.combat.tricks import FULL_NERVE, ONE_ROUND, Trick, TrickAction
from webapp.game.items.definitions import Effect, EffectAction, Trigger


class FiredEffect(Struct, frozen=True):
    side: int
    effect: Effect
    amount: int
    late: bool = False  # it acted as the round ended


def _as_effect(status: Status) -> Effect:
    return Effect(status.name, "round", "heal" if status.hearts > 0 else "suffer", amount=abs(status.hearts))


class Side:
    """One fighter's part in a round, while it is worked out."""

    def __init__(
        self,
        index: int,
        fighter: Fighter,
        state: FighterState,
        pick: Attack,
        rulebook: Rulebook,
        log: list[FiredEffect],
    ) -> None:
        self.index, self.pick, self.rulebook, self.log = index, pick, rulebook, log
        self.fighter = with_statuses(fighter, state, rulebook)
        self.statuses = state.statuses and tuple(each for each in state.statuses if each[0] in rulebook.statuses)
        self.new_statuses: tuple[tuple[str, int], ...] = ()  # these count from the next round
        self.health, self.stored, self.struck = state.health, state.stored, state.struck
        self.endured, self.nerve, self.armed = state.endured, state.nerve, fighter.trick(state.armed)
        self.streak, self.stung = state.streak, state.stung
        self.recent = (*state.recent, pick)
        self.repeats = state.repeats + 1 if state.recent[-1:] == (pick,) else 0

    def triggered(self, triggers: set[Trigger], attack: Attack) -> list[Effect]:
        return [e for e in self.fighter.effects if e.when in triggers and e.attack in (None, attack)]

    def triggered_by_hit(self, attack: Attack) -> list[Effect]:
        return self.triggered({"hit"} if self.struck else {"hit", "first-hit"}, attack) if self.fighter.effects else []

    def triggered_by_win(self, loser: "Side") -> list[Effect]:
        if not self.fighter.effects:
            return []
        triggers: set[Trigger] = {"win"}
        if self.repeats:
            triggers.add("repeat")
        if len(set(self.recent)) == len(ATTACKS):
            triggers.add("cycle")
        if self.health >= self.fighter.health:
            triggers.add("unhurt")
        if self.health * DESPERATE <= self.fighter.health:
            triggers.add("desperate")
        if self.streak:
            triggers.add("streak")
        if self.stung:
            triggers.add("revenge")
        if loser.health * 2 <= loser.fighter.health:
            triggers.add("finishing")
        return self.triggered(triggers, self.pick)

    def triggered_by_time(self, number: int) -> list[Effect]:
        """What acts as this round ends: the fighter's statuses, and then their effects."""
        held = (self.rulebook.statuses[name] for name, _ in self.statuses)
        due = (effect for effect in self.fighter.timed_effects if effect.is_due(number))
        return [*(_as_effect(status) for status in held if status.hearts), *due]

    def take_status(self, name: str | None) -> bool:
        if name not in self.rulebook.statuses:
            return False
        self.new_statuses += ((name, self.rulebook.statuses[name].rounds),)
        return True

    def lose_status(self, name: str | None) -> bool:
        before, self.statuses = self.statuses, tuple(each for each in self.statuses if each[0] != name)
        return self.statuses != before

    def statuses_left(self) -> tuple[tuple[str, int], ...]:
        """The statuses of the next round. One that is given again starts afresh."""
        if not (self.statuses or self.new_statuses):
            return ()
        kept = {name: max(rounds - 1, 0) for name, rounds in self.statuses if rounds != 1}
        return tuple(sorted((kept | dict(self.new_statuses)).items()))

    def strength(self, effect: Effect) -> int:
        times = self.repeats if effect.when == "repeat" else self.streak if effect.when == "streak" else 1
        return effect.amount * min(times, effect.most)

    def fire(self, effect: Effect, amount: int) -> int:
        if amount:
            self.log.append(FiredEffect(self.index, effect, amount))
        return amount

    def has_armed(self, action: TrickAction) -> Trick | None:
        return self.armed if self.armed and self.armed.do == action else None

    def spend(self, trick: Trick, shown_as: EffectAction, amount: int) -> int:
        """Disarms a trick that has acted on the blow, and logs it as the effect that it resembles."""
        self.armed = None
        return self.fire(Effect(trick.name, "round", shown_as), amount)

    def follow_up(self, effects: list[Effect], other: "Side", damage_taken: int = 0) -> None:
        """Applies the effects that act after the blow."""
        for effect in effects:
            amount = self.strength(effect)
            match effect.do:
                case "heal":
                    missing = self.fighter.health - self.health if self.health > 0 else 0
                    self.health += self.fire(effect, max(0, min(amount, missing)))
                case "store":
                    self.stored += self.fire(effect, max(0, min(amount, effect.most - self.stored)))
                case "hurt":
                    other.health -= self.fire(effect, amount)
                case "suffer":
                    self.health -= self.fire(effect, amount)
                case "inflict":
                    self.fire(effect, int(other.take_status(effect.status)))
                case "gain":
                    self.fire(effect, int(self.take_status(effect.status)))
                case "cure":
                    self.fire(effect, int(self.lose_status(effect.status)))
                case "reflect":
                    other.health -= self.fire(effect, ceil(damage_taken * amount / 100))
                case "steal":
                    self.fire(effect, amount)  # `fights.py` moves the coins
                case "nerve":
                    self.nerve += self.fire(effect, min(amount, FULL_NERVE - self.nerve) * bool(self.fighter.tricks))
                case "boost" | "pierce" | "block" | "endure" | "stakes" | "reverse" | "rule-out":
                    pass  # these act earlier in the round
                case _:
                    assert_never(effect.do)

    def endure(self, attack: Attack) -> None:
        """Revives a felled fighter who has the effect for it, once in a fight."""
        if self.health <= 0 and not self.endured and (effects := self.triggered({"felled"}, attack)):
            self.health, self.endured = self.fire(effects[0], min(effects[0].amount, self.fighter.health)), True

    def state(self, *, won: bool, lost: bool) -> FighterState:
        nerve = min(self.nerve + (not won), FULL_NERVE) if self.fighter.tricks else 0
        armed = self.armed.do if self.armed and self.armed.do not in ONE_ROUND else None
        # Kept only where an effect reads them, which spares the solver positions.
        streak, stung = 0, False
        for effect in self.fighter.effects:
            if won and effect.when == "streak":
                streak = max(streak, min(self.streak + 1, effect.most))
            stung |= lost and effect.when == "revenge"
        history = self.recent[-2:], self.repeats, self.stored, self.struck, self.endured
        return FighterState(max(self.health, 0), *history, nerve, armed, streak, stung, self.statuses_left())
