"""A try at a riddle, played by the ordinary rules of a fight. The riddle and the hero's picks decide all of it."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, NOTHING, Attack, ByAttack
from webapp.game.combat.enemies import Enemy, Quirk, Stance
from webapp.game.combat.enemy_ai import is_hurt, quirk_odds
from webapp.game.combat.history import PastRound
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.rules import FightRules
from webapp.game.content import Game
from webapp.game.dice import Dice
from webapp.game.riddle.config import Riddle
from webapp.game.turn import require
from webapp.game.views.types import Look

EVEN = ByAttack(1, 1, 1)  # weights and powers, so that nothing but the rule tells the attacks apart


class RiddleFight:
    def __init__(self, riddle: Riddle, game: Game, picks: Iterable[Attack] = ()) -> None:
        """Plays `picks` from the start. Raises `RefusalError` for one that is barred, or comes after the end."""
        stance = Stance(EVEN, EVEN, quirk=riddle.rule)
        stranger = Enemy("", Look(art=""), riddle.health, (stance,), flees_after=riddle.rounds)
        self.riddle, self.rules = riddle, FightRules(Fighter(riddle.hearts, EVEN, NOTHING), stranger, game)
        self.position = self.rules.start
        self.rounds: list[PastRound] = []
        for pick in picks:
            self.play(pick)

    @property
    def ending(self) -> Literal["won", "lost", "escaped"] | None:
        return self.rules.ending(self.position)

    @property
    def score(self) -> int:
        """The hearts that the hero has kept by winning, or else 0."""
        return self.position.hero.health if self.ending == "won" else 0

    @property
    def barred(self) -> Attack | None:
        """The attack that the hero has picked twice running. Otherwise one lucky button would often win."""
        picks = [past.hero for past in self.rounds[-2:]]
        return picks[0] if len(picks) == 2 and picks[0] == picks[1] else None

    @property
    def hurt(self) -> bool:
        return is_hurt(self.rules.enemy, self.position.foe.health)

    @property
    def next_pick(self) -> Attack:
        """The attack that the stranger will pick next."""
        return Dice(self.riddle.seed).weighted(ATTACKS, self.rules.odds(self.position))

    def play(self, pick: Attack) -> None:
        require(not self.ending, "not-now")
        require(pick != self.barred, "barred")
        plan = self.next_pick
        self.position, played = self.rules.step(self.position, pick, plan)
        self.rounds.append(PastRound(pick, plan, played.result))

    def deciding_rule(self) -> Quirk | None:
        """The one of the quirk's rules that decides the stranger's next pick. None may apply to its first."""
        last, rules = self.position.last, self.riddle.rule.rules
        return next((rule for rule in rules if quirk_odds(replace(rule, otherwise=()), last, self.hurt)), None)
