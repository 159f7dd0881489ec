"""The rules of one duel, from its first pick to its verdict."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, Never, assert_never

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, Attack, result_of
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.resolution import Round, is_reversed, resolve_round
from webapp.game.combat.rounds.rulebook import Rulebook, Status
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.duels.appearance import DuelAppearance
from webapp.game.duels.config import DuelRules, DuelTimers
from webapp.game.duels.scaling import duel_fighter
from webapp.game.duels.vocabulary import Cause, DuelKind
from webapp.game.matches.rules import MatchResult, Step
from webapp.game.state import Hero
from webapp.game.turn import require

MOST_ROUNDS = 100

Picks = tuple[Attack | None, Attack | None]  # none for a missed timer


class Side(Struct, frozen=True):
    hero: Hero  # without a name, which only the seat holds
    is_bot: bool = False


class Verdict(Struct, frozen=True):
    cause: Cause
    loser: int | None = None  # without one, it counts for nobody


class DuelRound(Struct, frozen=True):
    picks: tuple[Attack, Attack]
    round: Round


class Strike(Struct, frozen=True, tag="strike"):
    attack: Attack


class Concede(Struct, frozen=True, tag="concede"):
    cause: Literal["ran", "left"]


class CallOff(Struct, frozen=True, tag="call-off"):
    """Ends the duel for nobody. Only the server makes this move."""

    cause: Literal["left", "server"]


DuelMove = Strike | Concede | CallOff


class DuelState(Struct, frozen=True):
    rounds: tuple[Picks, ...] = ()
    picks: Picks = (None, None)
    verdict: Verdict | None = None


class SeenDuel(Struct, frozen=True):
    """What one side knows."""

    seat: int
    rounds: tuple[Picks, ...] = ()
    verdict: Verdict | None = None
    picked: Attack | None = None
    foe_picked: bool = False

    @property
    def round(self) -> int:
        return len(self.rounds) + 1


class Duel(Struct, frozen=True):
    """A duel's `MatchRules`, with a copy of all that they need from the content, which may be edited at any time."""

    kind: DuelKind
    sides: tuple[Side, Side]
    fighters: tuple[Fighter, Fighter]
    rules: DuelRules = DuelRules()
    statuses: dict[str, Status] = {}
    setting: DuelAppearance | None = None  # release 8834f85 stored none

    @classmethod
    def between(cls, content: Content, kind: DuelKind, sides: tuple[Side, Side]) -> "Duel":
        first, second = (duel_fighter(content, side.hero) for side in sides)
        return cls(kind, sides, (first, second), content.duels.rules, content.game.statuses)

    @property
    def rulebook(self) -> Rulebook:
        """A duel has no elements."""
        return Rulebook({"even": 100}, statuses=self.statuses)

    def set_up(self, seed: int) -> DuelState:
        return DuelState()

    def turn(self, state: DuelState) -> int:
        return len(state.rounds) + 1

    def waiting_for(self, state: DuelState) -> Sequence[int]:
        return [seat for seat, pick in enumerate(state.picks) if not (pick or state.verdict)]

    def apply(self, state: DuelState, seat: int, move: DuelMove) -> Step[DuelState, Never]:
        require(state.verdict is None, "not-now")
        match move:
            case Strike(attack):
                require(seat in self.waiting_for(state), "not-now")
                state = replace(state, picks=(state.picks[0], attack) if seat else (attack, state.picks[1]))
                return Step(state) if self.waiting_for(state) else self.time_out(state)
            case Concede(cause):
                return Step(replace(state, verdict=Verdict(cause, seat)))
            case CallOff(cause):
                return Step(replace(state, verdict=Verdict(cause)))
            case _:
                assert_never(move)

    def time_out(self, state: DuelState) -> Step[DuelState, Never]:
        """Plays the round with whatever has been picked."""
        rounds = (*state.rounds, state.picks)
        return Step(DuelState(rounds, verdict=self._verdict_after(rounds)))

    def view(self, state: DuelState, seat: int) -> SeenDuel:
        return SeenDuel(seat, state.rounds, state.verdict, state.picks[seat], state.picks[1 - seat] is not None)

    def bot_move(self, view: SeenDuel, strategy: str, dice: Dice) -> DuelMove | None:
        return None if view.picked else Strike(dice.one_of(ATTACKS))

    def result(self, state: DuelState) -> MatchResult | None:
        if state.verdict is None:
            return None
        return MatchResult(() if state.verdict.loser is None else (1 - state.verdict.loser,))

    def replay_rounds(self, rounds: Sequence[Picks]) -> tuple[tuple[FighterState, FighterState], list[DuelRound]]:
        """Replays the picks, and returns both fighters' states and every round but those that both missed."""
        states, played = (FighterState(self.fighters[0].health), FighterState(self.fighters[1].health)), []
        for number, made in enumerate(rounds, 1):
            if picks := _filled_in(made, is_reversed(self.fighters, number)):
                played.append(DuelRound(picks, resolve_round(self.fighters, states, picks, number, self.rulebook)))
                states = played[-1].round.states
        return states, played

    def _verdict_after(self, rounds: Sequence[Picks]) -> Verdict | None:
        felled = [seat for seat, fighter in enumerate(self.replay_rounds(rounds)[0]) if fighter.health == 0]
        misses = missed(rounds, 0), missed(rounds, 1)
        if felled:
            return Verdict("felled", felled[0])
        if max(misses) >= self.rules.misses:
            return Verdict("idle", None if all(misses) else misses.index(max(misses)))
        return Verdict("stalemate") if len(rounds) >= MOST_ROUNDS else None


def missed(rounds: Sequence[Picks], seat: int) -> int:
    """How many rounds in a row a side has failed to pick in."""
    return len(list(takewhile(lambda picks: picks[seat] is None, reversed(rounds))))


def desertion(timers: DuelTimers, heard: Sequence[float], now: float) -> tuple[int, DuelMove] | None:
    """The move to make for a side that has been silent for too long. `heard` is when each was last heard from."""
    earlier, later = sorted(heard)
    if now - earlier < timers.silence:
        return None
    return heard.index(earlier), Concede("left") if later - earlier > timers.together else CallOff("left")


def _filled_in(picks: Picks, reversed_triangle: bool) -> tuple[Attack, Attack] | None:
    """Replaces a missed pick with the attack that loses. None if both missed."""
    if (made := picks[0] or picks[1]) is None:
        return None
    beaten = next(other for other in ATTACKS if result_of(made, other, reversed_triangle=reversed_triangle) == "win")
    return picks[0] or beaten, picks[1] or beaten
