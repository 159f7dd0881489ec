"""Proves that a riddle can be worked out in time, by working it out from what a player sees."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, beaten_by, counter
from webapp.game.combat.enemies import Quirk
from webapp.game.combat.enemy_ai import LastRound, quirk_odds
from webapp.game.content import Game
from webapp.game.riddle.config import Riddle
from webapp.game.riddle.fight import RiddleFight

UNLIMITED = 1000  # hearts and rounds
_PERIOD = 12  # every pattern and turn of a riddle comes round again in this many rounds


class Proof(Struct, frozen=True):
    """The most that solving took, over the three picks with which a player can open."""

    hearts_lost: int
    rounds: int


class Solver:
    """Plays a riddle by elimination: it starts with every possible rule, and drops those that a pick disproves."""

    def __init__(self, rules: Sequence[Quirk]) -> None:
        self.rules = rules
        self._last: LastRound | None = None
        self._guesses: list[Attack | None] = []

    def pick(self, hurt: bool, barred: Attack | None) -> Attack:
        """The pick that wins against the most rules and loses to the fewest."""
        odds = (quirk_odds(rule, self._last, hurt) for rule in self.rules)
        guesses = self._guesses = [ATTACKS[each.index(1)] if each else None for each in odds]
        allowed = (attack for attack in ATTACKS if attack != barred)
        return max(allowed, key=lambda attack: guesses.count(beaten_by(attack)) - guesses.count(counter(attack)))

    def learn(self, played: LastRound) -> None:
        """Drops the rules that mispredicted the round which followed `pick`."""
        guessed = zip(self.rules, self._guesses, strict=True)
        self.rules = [rule for rule, guess in guessed if guess in (played.foe, None)]
        beat, earlier = (self._last.beat, (self._last.hero,)) if self._last else (0, ())
        self._last = replace(played, beat=(beat + 1) % _PERIOD, earlier=earlier)


def prove(riddle: Riddle, game: Game, possible: Sequence[Quirk]) -> Proof:
    """Beats the stranger from every opening, knowing only that its rule is one of `possible`."""
    unlimited = replace(riddle, hearts=UNLIMITED, rounds=UNLIMITED)
    fights = [_solve(RiddleFight(unlimited, game), Solver(possible), opening) for opening in ATTACKS]
    return Proof(max(UNLIMITED - fight.score for fight in fights), max(len(fight.rounds) for fight in fights))


def _solve(fight: RiddleFight, solver: Solver, opening: Attack) -> RiddleFight:
    while not fight.ending:
        pick = solver.pick(fight.hurt, fight.barred)
        fight.play(pick if fight.rounds else opening)
        seen = fight.rounds[-1]
        solver.learn(LastRound(seen.hero, seen.foe, seen.result))
    return fight
