"""The rules of a fight as pure steps from one position to the next, shared by the engine and the balance solver.

A round has three parts: the enemy's pick is drawn from `odds`, `draw_hint` decides what the player is shown, and
`step` plays the two picks. Only the first two involve chance. The engine rolls dice for them, and the solver takes
every branch.
"""

from typing import Literal

from msgspec import Struct

from webapp.game.combat import enemy_ai
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.enemy_ai import LastRound, Odds
from webapp.game.combat.fighters import enemy_fighter
from webapp.game.combat.rounds import Fighter, FighterState, Round, resolve_round
from webapp.game.content import Tuning
from webapp.game.dice import Chance


class Position(Struct, frozen=True, cache_hash=True, gc=False):
    """Everything that one round passes on to the next."""

    hero: FighterState
    foe: FighterState
    round: int = 1  # the one about to be played
    phase: int = 0
    last: LastRound | None = None


class Hint(Struct, frozen=True):
    """What the player is shown about the coming round."""

    tell: Attack | None = None  # the enemy will pick this
    ruled_out: Attack | None = None  # the enemy will not pick this
    barred: Attack | None = None  # the hero may not pick this


class FightRules:
    """The rules for one hero against one enemy, who has beaten them `losses` times."""

    def __init__(self, hero: Fighter, enemy: Enemy, tuning: Tuning, losses: int = 0) -> None:
        self.hero, self.enemy, self.tuning, self.losses = hero, enemy, tuning, losses

    @property
    def start(self) -> Position:
        return Position(FighterState(self.hero.health), FighterState(self.enemy.health))

    def foe(self, phase: int) -> Fighter:
        return enemy_fighter(self.enemy, phase, self.hero)

    def odds(self, position: Position, expected: Attack | None = None) -> Odds:
        """The chance of each enemy pick. `expected` is the hero's pick that their habits suggest."""
        hurt = enemy_ai.is_hurt(self.enemy, position.foe.health)
        return enemy_ai.odds(self.enemy.stances[position.phase], position.last, hurt, expected)

    def draw_hint(self, phase: int, round_number: int, plan: Attack, dice: Chance) -> Hint:
        """Decides what the player is shown, once the enemy has committed to `plan`."""
        tells = enemy_ai.tell_chance(self.enemy, self.enemy.stances[phase], self.losses, self.tuning)
        unplanned = [attack for attack in ATTACKS if attack != plan]
        return Hint(
            tell=plan if dice.chance(tells) else None,
            ruled_out=dice.one_of(unplanned) if self.hero.due("rule-out", round_number) else None,
            barred=dice.one_of(ATTACKS) if self.foe(phase).due("rule-out", round_number) else None,
        )

    def step(self, position: Position, pick: Attack, plan: Attack) -> tuple[Position, Round]:
        """Plays the hero's `pick` against the enemy's `plan`. Returns the next position and what happened."""
        played = self.resolve(position.phase, (position.hero, position.foe), (pick, plan), position.round)
        hero, foe = played.footings
        phase = self.enemy.phase_at(foe.health, position.phase, hero.health / self.hero.health)
        last = LastRound(pick, plan, played.result)
        if phase == position.phase:
            last = enemy_ai.advance_pattern(self.enemy.stances[phase], position.last, last)
        return Position(hero, foe, position.round + 1, phase, last), played

    def resolve(
        self, phase: int, states: tuple[FighterState, FighterState], picks: tuple[Attack, Attack], round_number: int
    ) -> Round:
        """Works out the damage and effects of a round. It is apart from `step` so that the solver can cache it."""
        return resolve_round((self.hero, self.foe(phase)), states, picks, round_number, self.tuning.elements)

    def ending(self, position: Position) -> Literal["won", "lost", "escaped"] | None:
        """How the fight has ended, or None while it goes on."""
        if not position.foe.health:
            return "won"
        if not position.hero.health:
            return "lost"
        return "escaped" if self.enemy.flees_after and position.round > self.enemy.flees_after else None
