"""Plays seeded fights between a model player and an enemy, over the cached steps of the rules."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemy_ai import Odds
from webapp.game.combat.habits import Habits
from webapp.game.combat.history import SHOWN_ROUNDS, PastRound
from webapp.game.combat.rules import Hint, Position
from webapp.game.dice import Dice
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel
from webapp.studio.balance.model_views import ModelViews
from webapp.studio.balance.payoffs import Decision
from webapp.studio.balance.strategies import Player

T = TypeVar("T")

SEED = 1


class Tally(Struct):
    fights: int = 0
    wins: int = 0
    rounds: int = 0
    hits: int = 0  # rounds won, in the fights that were won
    trade_offs: int = 0  # rounds that held one
    informed_trade_offs: int = 0


@cache
def _letters(past: PastRound) -> str:
    return history.encode([past])


class Simulation:
    """A run of fights. The player's habits last from one to the next, as they do in the game."""

    def __init__(self, model: FightModel, player: Player, seed: int = SEED) -> None:
        self._model, self._player = model, player
        self._roll, self._peek_dice, self._habits = Random(seed).random, Dice(seed), Habits()
        self._view, self._odds = cache(ModelViews(model).view), cache(model.odds)
        self._strategy = player.begin()
        self._decide_afresh = cache(self._decide_without_history)
        self._shown: list[str] = []
        self.tally = Tally()

    def play_fight(self) -> None:
        model, habits, tally = self._model, self._habits, self.tally
        position, element_known = model.start, self._player.knows_enemy
        self._strategy, self._shown = self._player.begin(), []
        hits = 0
        for _ in range(MOST_ROUNDS):
            plan = self._attack(self._odds(position, habits.expect(model.tuning) if model.adapts else None))
            hint = self._draw(model.hints(position, plan).items())
            first = decision = self._decide(position, hint, element_known)
            if trick := decision.trick and model.hero.trick(decision.trick):
                position = model.use_trick(position, trick)
                hint = model.peek(hint, plan, self._peek_dice) if trick.do == "peek" else hint
                decision = self._decide(position, hint, element_known)

            position, past = model.after(position, self._attack(decision.picks), plan, hint.guarded)
            self._shown.append(_letters(past))
            element_known = element_known or (past.result == "win" and model.hero.element_of(past.hero) is not None)
            if model.adapts:
                habits.learn(past.hero, past.result, model.tuning)
            hits += past.result == "win"
            tally.rounds += 1
            tally.trade_offs += first.trade_off or decision.trade_off
            tally.informed_trade_offs += first.informed_trade_off or decision.informed_trade_off
            if model.ending(position):
                break
        tally.fights += 1
        if not position.foe.health:
            tally.wins, tally.hits = tally.wins + 1, tally.hits + hits

    def _decide(self, position: Position, hint: Hint, element_known: bool) -> Decision:
        streak_pick = self._habits.streak_pick(self._model.tuning)
        if not self._player.remembers:
            return self._decide_afresh(position, hint, element_known, streak_pick)
        view, shown = self._view(position, hint, element_known), self._shown
        view = replace(view, round=len(shown) + 1, history="".join(shown[-SHOWN_ROUNDS:]))
        return self._strategy(view, self._odds(position, streak_pick))

    def _decide_without_history(
        self, position: Position, hint: Hint, element_known: bool, streak_pick: Attack | None
    ) -> Decision:
        return self._strategy(self._view(position, hint, element_known), self._odds(position, streak_pick))

    def _attack(self, odds: Odds) -> Attack:
        return self._draw(zip(ATTACKS, odds, strict=True))

    def _draw(self, chances: Iterable[tuple[T, float]]) -> T:
        point = self._roll() * (1 - 1e-9)  # the chances may sum to a hair under 1
        for option, chance in chances:
            if (point := point - chance) < 0:
                return option
        raise ValueError("the chances do not sum to 1")
