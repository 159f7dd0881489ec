"""The real fight rules as the solver needs them: cached, with chance listed instead of rolled."""

from collections.abc import Mapping
from functools import cache, partial
from math import lcm

from msgspec.structs import replace

from webapp.game.combat.attacks import Attack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.enemy_ai import Odds
from webapp.game.combat.rounds import Fighter, FighterState, Round, without_unused_history
from webapp.game.combat.rules import FightRules, Hint, Position
from webapp.game.content import Tuning
from webapp.studio.balance.outcomes import outcomes

MOST_ROUNDS = 300  # a fight that is still going by then counts as lost


class FightModel(FightRules):
    """One hero against one enemy who has not beaten them before."""

    def __init__(self, hero: Fighter, enemy: Enemy, tuning: Tuning) -> None:
        super().__init__(hero, enemy, tuning)
        self.adapts = any(stance.adapts for stance in enemy.stances)
        foe_effects = tuple(effect for phase in range(len(enemy.stances)) for effect in self.foe(phase).effects)
        self._reads_last = any(stance.quirk and stance.quirk.reads_last_round for stance in enemy.stances)
        self._period = lcm(*(effect.every for effect in hero.effects + foe_effects))
        self._trim_hero = cache(partial(without_unused_history, hero.effects))
        self._trim_foe = cache(partial(without_unused_history, foe_effects))
        self._odds, self._resolve = cache(super().odds), cache(super().resolve)
        self._hints, self.after = cache(lambda *args: outcomes(partial(self.draw_hint, *args))), cache(self._after)

    def odds(self, position: Position, expected: Attack | None = None) -> Odds:
        return self._odds(position, expected)

    def resolve(
        self,
        phase: int,
        states: tuple[FighterState, FighterState],
        picks: tuple[Attack, Attack],
        round_number: int,
        guarded: Attack | None = None,
    ) -> Round:
        return self._resolve(phase, states, picks, round_number, guarded)

    def hints(self, position: Position, plan: Attack) -> Mapping[Hint, float]:
        """Every hint that the player may be shown, with its chance."""
        return self._hints(position.phase, position.round, plan)

    def _after(self, position: Position, pick: Attack, plan: Attack) -> tuple[Position, Round]:
        """`step`, less the history that no rule will read, so that positions which play alike are equal."""
        after, played = self.step(position, pick, plan)
        return replace(
            after,
            hero=self._trim_hero(after.hero),
            foe=self._trim_foe(after.foe),
            round=after.round if self.enemy.flees_after else position.round % self._period + 1,
            last=after.last if self._reads_last else None,
        ), played
