"""A fight without dice or a save: every position that it can be in, and where each pair of picks leads."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import product
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat import enemy_ai
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.enemy_ai import LastRound, Odds
from webapp.game.combat.fighters import enemy_fighter
from webapp.game.combat.rounds import Fighter, FighterState, resolve_round
from webapp.game.content import Tuning
from webapp.game.items.definitions import Effect

MOST_ROUNDS = 300  # a fight that is still going by then counts as lost


class Position(Struct, frozen=True):
    hero: FighterState
    foe: FighterState
    round: int = 1
    phase: int = 0
    last: LastRound | None = None


class Hint(Struct, frozen=True):
    """What a player knows about the coming round, beyond the position."""

    tell: Attack | None = None
    ruled_out: Attack | None = None
    barred: Attack | None = None
    rut: Attack | None = None  # a pick repeated so often that an enemy who adapts is sure to expect it


def _forgetting(effects: tuple[Effect, ...], footing: FighterState) -> FighterState:
    """Drops the history that no effect reads, so that positions which play alike are one position."""
    triggers = {effect.when for effect in effects}
    recent = footing.recent if "cycle" in triggers else footing.recent[-1:] if "repeat" in triggers else ()
    repeats = min(footing.repeats, max((e.most for e in effects if e.when == "repeat"), default=0))
    return replace(footing, recent=recent, repeats=repeats, struck=footing.struck and "first-hit" in triggers)


class FightModel:
    """One hero against one enemy who has not beaten them before."""

    def __init__(self, hero: Fighter, enemy: Enemy, tuning: Tuning) -> None:
        self.hero, self.enemy, self.tuning = hero, enemy, tuning
        self.start = Position(FighterState(hero.health), FighterState(enemy.health))
        self.adapts = any(stance.adapts for stance in enemy.stances)
        self._foes = [enemy_fighter(enemy, phase, hero) for phase in range(len(enemy.stances))]
        foe_effects = tuple(effect for foe in self._foes for effect in foe.effects)
        self._remembers = any(stance.quirk and stance.quirk.kind != "hurt" for stance in enemy.stances)
        self._keeps_time = any(stance.quirk and stance.quirk.pattern for stance in enemy.stances)
        self._period = lcm(*(effect.every for effect in hero.effects + foe_effects))
        self._trim_hero = cache(partial(_forgetting, hero.effects))
        self._trim_foe = cache(partial(_forgetting, foe_effects))
        self._glimpses = cache(self._show)
        self._odds = cache(self._weigh)
        self._resolve = cache(self._play)

    def is_over(self, position: Position) -> bool:
        fled = self.enemy.flees_after is not None and position.round > self.enemy.flees_after
        return fled or not position.hero.health or not position.foe.health

    def odds(self, position: Position, expected: Attack | None = None) -> Odds:
        return self._odds(position.phase, position.last, enemy_ai.is_hurt(self.enemy, position.foe.health), expected)

    def after(self, position: Position, pick: Attack, plan: Attack) -> Position:
        after = self._resolve(position.hero, position.foe, position.round, position.phase, pick, plan)
        if not self._keeps_time or after.phase != position.phase or after.last is None:
            return after
        return replace(after, last=enemy_ai.keeping_time(self.enemy.stances[after.phase], position.last, after.last))

    def essence(self, position: Position) -> Position:
        """Without the last round, unless a quirk will read it."""
        return position if self._remembers else replace(position, last=None)

    def glimpses(self, position: Position, plan: Attack, rut: Attack | None = None) -> Mapping[Hint, float]:
        """Everything that the player may be shown of this plan, with its chance."""
        return self._glimpses(position.round, position.phase, plan, rut)

    def _show(self, number: int, phase: int, plan: Attack, rut: Attack | None) -> Mapping[Hint, float]:
        telling = self.enemy.stances[phase].tells / 100
        unplanned = [attack for attack in ATTACKS if attack != plan]
        ruled_out = unplanned if self.hero.due("rule-out", number) else (None,)
        barred = ATTACKS if self._foes[phase].due("rule-out", number) else (None,)
        return {
            Hint(tell, out, bar, rut): chance / len(ruled_out) / len(barred)
            for (tell, chance), out, bar in product(((None, 1 - telling), (plan, telling)), ruled_out, barred)
            if chance
        }

    def _weigh(self, phase: int, last: LastRound | None, hurt: bool, expected: Attack | None) -> Odds:
        return enemy_ai.odds(self.enemy.stances[phase], last, hurt, expected)

    def _play(
        self, hero: FighterState, foe: FighterState, number: int, phase: int, pick: Attack, plan: Attack
    ) -> Position:
        fighters = self.hero, self._foes[phase]
        played = resolve_round(fighters, (hero, foe), (pick, plan), number, self.tuning.elements)
        hero, foe = played.footings
        return Position(
            self._trim_hero(hero),
            self._trim_foe(foe),
            number + 1 if self.enemy.flees_after else number % self._period + 1,
            self.enemy.phase_at(foe.health, phase, hero.health / self.hero.health),
            LastRound(pick, plan, played.result),
        )
