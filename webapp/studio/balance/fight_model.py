"""The real fight rules as the solver needs them: cached, with chance listed instead of rolled."""

from collections.abc import Mapping
from functools import cache, partial
from math import lcm

from msgspec.structs import replace

from webapp.game.combat.attacks import Attack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.enemy_ai import Odds, is_hurt
from webapp.game.combat.history import PastRound
from webapp.game.combat.rounds.fighter import DESPERATE, Fighter, FighterState, without_unused_history
from webapp.game.combat.rounds.resolution import Round
from webapp.game.combat.rules import FightRules, Hint, Position
from webapp.game.combat.tricks import FULL_NERVE, Trick
from webapp.game.content import NORMAL, Difficulty, Game
from webapp.studio.balance.outcomes import outcomes

MOST_ROUNDS = 300  # a fight that is still going by then counts as lost


class FightModel(FightRules):
    """One hero against one enemy. Feints are marked only with `evidence`."""

    def __init__(
        self,
        hero: Fighter,
        enemy: Enemy,
        game: Game,
        losses: int = 0,
        tricks: tuple[Trick, ...] = (),
        difficulty: Difficulty = NORMAL,
        *,
        evidence: bool = False,
    ) -> None:
        super().__init__(hero, enemy, game, losses, tricks, difficulty)
        self.evidence, self.adapts = evidence, any(stance.adapts for stance in enemy.stances)
        foe_effects = tuple(effect for phase in range(len(enemy.stances)) for effect in self.foe(phase).effects)
        self._reads_last = any(each.spots or (each.quirk and each.quirk.reads_last_round) for each in enemy.stances)
        tosses = (stance.tosses or 1 for stance in enemy.stances)
        self._period = lcm(*tosses, *(effect.every or 1 for effect in hero.effects + foe_effects))
        numbered = [*(each.round for each in enemy.stances), *(each.round for each in hero.effects + foe_effects)]
        self._last_numbered = max(numbered)
        self._trim_hero = cache(partial(without_unused_history, hero.effects))
        self._trim_foe = cache(partial(without_unused_history, foe_effects))
        self._odds, self._resolve, self._damage = cache(super().odds), cache(super().resolve), cache(super().damage)
        self._rule_odds = cache(super().rule_odds)
        self._hints, self.after = cache(lambda *args: outcomes(partial(self.draw_hint, *args))), cache(self._after)

    def odds(self, position: Position, expected: Attack | None = None) -> Odds:
        return self._odds(self._as_enemy_sees(position), expected)

    def rule_odds(self, position: Position) -> Odds | None:
        return self._rule_odds(self._as_enemy_sees(position))

    def damage(
        self, position: Position, guarded: Attack | None = None, element_known: bool = True
    ) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
        return self._damage(self._as_blows_see(position), guarded, element_known)

    def resolve(
        self,
        phase: int,
        states: tuple[FighterState, FighterState],
        picks: tuple[Attack, Attack],
        round_number: int,
        guarded: Attack | None = None,
    ) -> Round:
        # A round adds to Nerve and never reads it, so rounds that differ only in Nerve share one cached answer.
        hero, foe = states
        if not (hero.nerve or foe.nerve):
            return self._resolve(phase, states, picks, round_number, guarded)
        played = self._resolve(phase, (replace(hero, nerve=0), replace(foe, nerve=0)), picks, round_number, guarded)
        return replace(played, states=(_plus_nerve(played.states[0], hero), _plus_nerve(played.states[1], foe)))

    def hints(self, position: Position, plan: Attack) -> Mapping[Hint, float]:
        """Every hint that the player may be shown, with its chance."""
        return self._hints(position.phase, position.round, plan)

    def _after(
        self, position: Position, pick: Attack, plan: Attack, guarded: Attack | None = None
    ) -> tuple[Position, PastRound]:
        """`step`, less the history that no rule will read, so that positions which play alike are equal."""
        after, played = self.step(position, pick, plan, guarded)
        feint = self.evidence and self.is_feint(position, plan)
        ends_phase = after.phase != position.phase and not self.ending(after)
        return Position(
            self._trim_hero(after.hero),
            self._trim_foe(after.foe),
            after.round if self.enemy.flees_after else self._earliest_like(after.round),
            after.phase,
            after.last if self._reads_last else None,
        ), PastRound(pick, plan, played.result, feint, ends_phase, self.tosses(position.phase, position.round))

    def _earliest_like(self, number: int) -> int:
        """The first round that plays like this one. Past the last that any rule names, rounds only repeat."""
        beyond = number - self._last_numbered
        return number if beyond <= 0 else self._last_numbered + (beyond - 1) % self._period + 1

    def _as_enemy_sees(self, position: Position) -> Position:
        """Keeps only what the enemy's pick depends on, so that many positions share one cached answer."""
        foe = FighterState(0 if is_hurt(self.enemy, position.foe.health) else self.enemy.health)
        return Position(foe, foe, position.round, position.phase, position.last)

    def _as_blows_see(self, position: Position) -> Position:
        """Keeps only what the size of a blow depends on."""
        hero, foe = _rounded(position.hero, self.hero.health), _rounded(position.foe, self.enemy.health)
        if self.most_damage(position) is not None:
            foe = replace(foe, health=position.foe.health)
        return Position(hero, foe, position.round, position.phase)


def _plus_nerve(after: FighterState, before: FighterState) -> FighterState:
    return replace(after, nerve=min(after.nerve + before.nerve, FULL_NERVE))


def _rounded(state: FighterState, full: int) -> FighterState:
    """The state with one health for each of unhurt, hurt, half gone and desperate, and no Nerve."""
    hurt = 1 if state.health * DESPERATE <= full else full // 2 if state.health * 2 <= full else full - 1
    health = full if state.health >= full else hurt
    return replace(state, health=health, nerve=0)
