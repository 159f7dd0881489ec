"""A try at a riddle, played by the ordinary rules of a fight. The riddle and the hero's picks decide all of it."""

from collections.abc import Iterable
from typing import Literal

from webapp.game.combat.attacks import ATTACKS, NOTHING, Attack, ByAttack
from webapp.game.combat.enemies import Enemy, Stance
from webapp.game.combat.history import PastRound
from webapp.game.combat.rounds import Fighter
from webapp.game.combat.rules import FightRules
from webapp.game.content import Tuning
from webapp.game.dice import Dice
from webapp.game.items.definitions import Effect
from webapp.game.riddle.config import Riddle
from webapp.game.turn import require
from webapp.game.views.types import Look

EVEN = ByAttack(1, 1, 1)  # weights and powers, so that nothing but the rule tells the attacks apart


class RiddleFight:
    def __init__(self, riddle: Riddle, tuning: Tuning, picks: Iterable[Attack] = ()) -> None:
        """Plays `picks` from the start. Raises `RefusalError` for one that is barred, or comes after the end."""
        bars = (Effect("", "round", "rule-out", every=riddle.bars),) if riddle.bars else ()
        stance = Stance(EVEN, EVEN, quirk=riddle.rule, effects=bars)
        stranger = Enemy("", Look(art=""), riddle.health, (stance,), flees_after=riddle.rounds)
        self.riddle, self.rules = riddle, FightRules(Fighter(riddle.hearts, EVEN, NOTHING), stranger, tuning)
        self.position = self.rules.start
        self.rounds: list[PastRound] = []
        self._plan_round()
        for pick in picks:
            self.play(pick)

    @property
    def ending(self) -> Literal["won", "lost", "escaped"] | None:
        return self.rules.ending(self.position)

    @property
    def score(self) -> int:
        """The hearts that the hero has kept by winning, or else 0."""
        return self.position.hero.health if self.ending == "won" else 0

    def play(self, pick: Attack) -> None:
        require(not self.ending, "not-now")
        require(pick != self.barred, "barred")
        self.position, played = self.rules.step(self.position, pick, self._plan)
        self.rounds.append(PastRound(pick, self._plan, played.result))
        self._plan_round()

    def _plan_round(self) -> None:
        # Each round has dice of its own, so that everyone meets the same ones whatever they have picked.
        number = self.position.round
        dice = Dice(self.riddle.seed, rolls=100 * number)
        self._plan = dice.weighted(ATTACKS, self.rules.odds(self.position))
        self.barred = self.rules.draw_hint(0, number, self._plan, dice).barred
