"""One round between two fighters. It treats both alike and rolls no dice."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import ceil
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, ByAttack, Element, Matchup, Result, result_of
from webapp.game.combat.rulebook import Rulebook, Status
from webapp.game.combat.tricks import FULL_NERVE, ONE_ROUND, Trick, TrickAction
from webapp.game.ids import StatusId
from webapp.game.items.definitions import Effect, EffectAction, Trigger

DESPERATE = 3  # a fighter is desperate with no more than one heart in this many


class Fighter(Struct, frozen=True, dict=True):
    health: int
    power: ByAttack[int]
    mitigation: ByAttack[int]
    element: Element | None = None
    sorcery_element: Element | None = None
    effects: tuple[Effect, ...] = ()
    tricks: tuple[Trick, ...] = ()
    force: int = 100  # the percentage of its blows' damage that the difficulty lets through
    infusions: ByAttack[Element | None] = ByAttack(None, None, None)

    @cached_property
    def actions(self) -> frozenset[EffectAction]:
        """What its effects can do, so that most rounds need not look through them."""
        return frozenset(effect.do for effect in self.effects)

    @cached_property
    def timed_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.is_timed)

    def element_of(self, attack: Attack) -> Element | None:
        return self.sorcery_element if attack == "sorcery" else self.infusions[attack]

    def matchup(self, attack: Attack, target: Element | None, rulebook: Rulebook) -> Matchup:
        """How this attack's element meets the target's. An infused sword or shield is never the worse for it."""
        met = rulebook.matchup(self.element_of(attack), target)
        return met if attack == "sorcery" or met == "strong" else "even"

    def trick(self, action: TrickAction | None) -> Trick | None:
        return next((trick for trick in self.tricks if trick.do == action), None) if action else None

    def with_force(self, damage: int) -> int:
        """Scales a blow to the nearest heart. One that hurt at all still does."""
        return max((damage * self.force + 50) // 100, 1) if damage else 0

    def due(self, action: EffectAction, round_number: int) -> bool:
        """Whether a periodic effect with this action applies in this round."""
        return action in self.actions and any(e.do == action and e.is_due(round_number) for e in self.effects)

    def stakes_effect(self, round_number: int) -> Effect | None:
        """The effect that raises this round's stakes the most."""
        due = (effect for effect in self.effects if effect.do == "stakes" and effect.is_due(round_number))
        return max(due, key=lambda effect: effect.amount, default=None)


class FighterState(Struct, frozen=True):
    """What changes about a fighter during a fight."""

    health: int
    recent: tuple[Attack, ...] = ()  # the last two picks
    repeats: int = 0  # how often the last pick has been repeated
    stored: int = 0
    struck: bool = False
    endured: bool = False
    nerve: int = 0
    armed: TrickAction | None = None  # a trick that has yet to act
    streak: int = 0  # rounds won in a row, as far as an effect counts them
    stung: bool = False  # the last round was lost, and an effect asks
    statuses: tuple[tuple[StatusId, int], ...] = ()  # each with its rounds left, or 0 if it never wears off


class FiredEffect(Struct, frozen=True):
    side: int
    effect: Effect
    amount: int
    late: bool = False  # it acted as the round ended


class Blow(Struct, frozen=True):
    damage: int = 0
    mitigated: int = 0
    matchup: Matchup = "even"


class Round(Struct, frozen=True):
    result: Result  # for the first fighter
    states: tuple[FighterState, FighterState]
    blow: Blow
    fired_effects: tuple[FiredEffect, ...]
    midway: tuple[int, int] | None = None  # the healths before any late effects


def with_statuses(fighter: Fighter, state: FighterState, rulebook: Rulebook) -> Fighter:
    """The fighter with the power and mitigation that their statuses leave them."""
    if not state.statuses:
        return fighter
    held = [rulebook.statuses[name] for name, _ in state.statuses if name in rulebook.statuses]
    power = (fighter.power[a] and max(fighter.power[a] + sum(each.power[a] for each in held), 1) for a in ATTACKS)
    armour = (fighter.mitigation[a] + sum(each.mitigation[a] for each in held) for a in ATTACKS)
    return replace(fighter, power=ByAttack(*power), mitigation=ByAttack(*armour))


def _as_effect(status: Status) -> Effect:
    return Effect(status.name, "round", "heal" if status.hearts > 0 else "suffer", amount=abs(status.hearts))


class _Side:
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

    def triggered_by_win(self, loser: "_Side") -> list[Effect]:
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

    def follow_up(self, effects: list[Effect], other: "_Side", damage_taken: int = 0) -> None:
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


def without_unused_history(effects: tuple[Effect, ...], state: FighterState) -> FighterState:
    """Drops the history that the triggers of these effects never read, which leaves the solver fewer positions."""
    triggers = {effect.when for effect in effects}
    recent = state.recent if "cycle" in triggers else state.recent[-1:] if "repeat" in triggers else ()
    repeats = min(state.repeats, max((e.most for e in effects if e.when == "repeat"), default=0))
    return replace(state, recent=recent, repeats=repeats, struck=state.struck and "first-hit" in triggers)


def _doing(action: EffectAction, effects: list[Effect]) -> list[Effect]:
    return effects and [effect for effect in effects if effect.do == action]


def after_mitigation(power: int, mitigation: int) -> int:
    return max(power - mitigation, 1) if power > 0 else 0


def _weigh(winner: _Side, loser: _Side, triggered: list[Effect], number: int) -> Blow:
    """Works out a blow in round `number`, before the loser blocks or braces."""
    attack = winner.pick
    power = winner.fighter.power[attack]
    if power > 0:
        for boost in _doing("boost", triggered):
            power += winner.fire(boost, winner.strength(boost))
        if winner.stored and (store := next((e for e in winner.fighter.effects if e.do == "store"), None)):
            power += winner.fire(store, winner.stored)
            winner.stored = 0

    elements = winner.fighter.matchup(attack, loser.fighter.element, winner.rulebook)
    power = ceil(power * winner.rulebook.scaling[elements] / 100)
    armour = loser.fighter.mitigation[attack]
    damage = after_mitigation(power, armour)
    for piercing in _doing("pierce", triggered):
        armour = max(armour - winner.strength(piercing), min(armour, 0))
        damage += winner.fire(piercing, after_mitigation(power, armour) - damage)
    if power > 0 and (trick := winner.has_armed("sharpen")):
        damage += winner.spend(trick, "boost", max(power - damage, 0) + trick.amount)
    mitigated = max(power - damage, 0)
    damage = winner.fighter.with_force(damage)
    if "stakes" in winner.fighter.actions or "stakes" in loser.fighter.actions:
        raiser = max(winner, loser, key=lambda side: stakes([side.fighter], number))
        if raising := raiser.fighter.stakes_effect(number):
            damage += raiser.fire(raising, damage * (raising.amount - 1))
    for side in winner, loser:
        if trick := side.has_armed("double"):
            damage += side.spend(trick, "stakes", damage * (trick.amount - 1))
    return Blow(damage, mitigated, elements)


def _parry(loser: _Side, answers: list[Effect], damage: int) -> int:
    """Returns the damage that is left after the loser's block or brace."""
    if blocks := _doing("block", answers):
        damage -= loser.fire(blocks[0], damage)
    if (trick := loser.has_armed("brace")) and (cut := damage * trick.amount // 100):
        damage -= loser.spend(trick, "block", cut)
    return damage


def _strike(winner: _Side, loser: _Side, round_number: int) -> Blow:
    attack, triggered = winner.pick, winner.triggered_by_win(loser)
    blow = _weigh(winner, loser, triggered, round_number)
    answers = loser.triggered_by_hit(attack) if blow.damage else []
    loser.struck |= blow.damage > 0
    damage = _parry(loser, answers, blow.damage)
    loser.health -= damage
    loser.endure(attack)

    winner.follow_up(triggered, loser)
    loser.follow_up(answers, winner, damage)
    if loser.health <= 0:
        winner.health = max(winner.health, 1)
    winner.endure(attack)
    return replace(blow, damage=damage)


def _act_together(first: _Side, second: _Side, due: Callable[[_Side], list[Effect]], result: Result) -> None:
    """Applies both sides' effects. If both would fall, whoever did not lose the round keeps a heart."""
    # Healing goes first on both sides, so that neither gains from its place in the pair.
    for healing in (True, False):
        for side, other in (first, second), (second, first):
            side.follow_up([effect for effect in due(side) if (effect.do in ("heal", "cure")) == healing], other)
    for side in first, second:
        side.endure(side.pick)
    if first.health <= 0 and second.health <= 0:
        first.health, second.health = int(result != "loss"), int(result != "win")


def _draw(first: _Side, second: _Side) -> Blow:
    _act_together(first, second, lambda side: side.triggered({"draw"}, side.pick), "draw")
    return Blow()


def _close_round(first: _Side, second: _Side, result: Result, number: int) -> tuple[int, int] | None:
    """Lets statuses and timed effects act, if both fighters still stand. If any did, returns the healths before."""
    any_due = first.statuses or second.statuses or first.fighter.timed_effects or second.fighter.timed_effects
    if not any_due or min(before := (first.health, second.health)) <= 0:
        return None
    log, early = first.log, len(first.log)
    _act_together(first, second, lambda side: side.triggered_by_time(number), result)
    log[early:] = [replace(fired, late=True) for fired in log[early:]]
    return before if log[early:] else None


def resolve_round(
    fighters: tuple[Fighter, Fighter],
    states: tuple[FighterState, FighterState],
    picks: tuple[Attack, Attack],
    round_number: int,
    rulebook: Rulebook,
) -> Round:
    log: list[FiredEffect] = []
    first, second = (_Side(i, fighters[i], states[i], picks[i], rulebook, log) for i in (0, 1))
    result = result_of(*picks, reversed_triangle=is_reversed(fighters, round_number))
    if result == "draw" and bool(first.has_armed("shove")) != bool(second.has_armed("shove")):
        result = "win" if first.has_armed("shove") else "loss"
    match result:
        case "win":
            blow = _strike(first, second, round_number)
        case "loss":
            blow = _strike(second, first, round_number)
        case "draw":
            blow = _draw(first, second)
        case _:
            assert_never(result)
    midway = _close_round(first, second, result, round_number)
    for side, other in (first, second), (second, first):
        if other.health <= 0 < side.health:
            side.follow_up(side.triggered({"victory"}, side.pick), other)
    won, lost = result == "win", result == "loss"
    after = first.state(won=won, lost=lost), second.state(won=lost, lost=won)
    return Round(result, after, blow, tuple(log), midway)


def damage_if_won(
    fighters: tuple[Fighter, Fighter],
    states: tuple[FighterState, FighterState],
    round_number: int,
    rulebook: Rulebook,
) -> tuple[int, int, int]:
    """The damage that each attack of the first fighter would deal if it won this round."""

    def damage(attack: Attack) -> int:
        winner, loser = (_Side(i, fighters[i], states[i], attack, rulebook, []) for i in (0, 1))
        blow = _weigh(winner, loser, winner.triggered_by_win(loser), round_number)
        return _parry(loser, loser.triggered_by_hit(attack), blow.damage)

    return damage("sword"), damage("shield"), damage("sorcery")


def is_reversed(fighters: tuple[Fighter, Fighter], round_number: int) -> bool:
    return any(fighter.due("reverse", round_number) for fighter in fighters)


def stakes(fighters: Iterable[Fighter], round_number: int) -> int:
    """What this round's blow is multiplied by, whoever lands it."""
    return max((effect.amount for fighter in fighters if (effect := fighter.stakes_effect(round_number))), default=1)
