"""One duel, from its offer to its verdict."""

from itertools import takewhile

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack, result_of
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.resolution import Round, is_reversed, resolve_round
from webapp.game.combat.rounds.rulebook import Rulebook, Status
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.duels.appearance import DuelAppearance
from webapp.game.duels.config import DuelRules, DuelTimers, Greeting
from webapp.game.duels.scaling import duel_fighter
from webapp.game.duels.vocabulary import Cause, DuelKind
from webapp.game.state import Hero
from webapp.game.turn import require

MOST_ROUNDS = 100
BOT = ""  # in place of a player

Picks = tuple[Attack | None, Attack | None]  # none for a missed timer


class Side(Struct):
    player: str
    hero: Hero
    name: str = ""  # empty for a hidden one
    rating: int | None = None
    accepted: bool = False
    pick: Attack | None = None
    away: bool = False
    emote: Greeting | None = None
    emotes: int = 0
    replay: str | None = None  # the id of the replay from this side's view


class Verdict(Struct, frozen=True):
    cause: Cause
    loser: int | None = None  # without one, it counts for nobody


class DuelRound(Struct, frozen=True):
    picks: tuple[Attack, Attack]
    round: Round


class Duel(Struct):
    id: str
    kind: DuelKind
    sides: tuple[Side, Side]
    due: float  # when the offer or the round runs out
    fighters: tuple[Fighter, Fighter] | None = None  # once it has begun
    seed: int = 0  # for the bot's picks
    rounds: list[Picks] = []
    verdict: Verdict | None = None
    rules: DuelRules = DuelRules()
    setting: DuelAppearance | None = None  # once it has begun
    statuses: dict[str, Status] = {}  # the game's, as they were then

    @property
    def rulebook(self) -> Rulebook:
        """A duel has no elements."""
        return Rulebook({"even": 100}, statuses=self.statuses)

    @property
    def offered(self) -> bool:
        return self.fighters is None

    @property
    def under_way(self) -> bool:
        return not self.offered and self.verdict is None

    @property
    def round(self) -> int:
        return len(self.rounds) + 1

    @property
    def players(self) -> list[str]:
        return [side.player for side in self.sides if side.player != BOT]

    def index(self, player: str) -> int:
        return int(self.sides[1].player == player)

    def missed(self, index: int) -> int:
        """How many rounds in a row a side has failed to pick in."""
        return len(list(takewhile(lambda picks: picks[index] is None, reversed(self.rounds))))


def begin(content: Content, duel: Duel, now: float) -> None:
    first, second = (duel_fighter(content, side.hero) for side in duel.sides)
    duel.fighters, duel.rules, duel.statuses = (first, second), content.duels.rules, content.game.statuses
    _open_round(duel, now)


def pick(duel: Duel, index: int, round_number: int, attack: Attack, now: float) -> None:
    require(duel.under_way and round_number == duel.round and duel.sides[index].pick is None, "not-now")
    duel.sides[index].pick = attack
    if all(side.pick for side in duel.sides):
        close_round(duel, now)


def close_round(duel: Duel, now: float) -> None:
    """Plays the round with whatever has been picked."""
    duel.rounds.append((duel.sides[0].pick, duel.sides[1].pick))
    felled = [index for index, fighter in enumerate(replay_rounds(duel)[0]) if fighter.health == 0]
    missed = duel.missed(0), duel.missed(1)
    if felled:
        duel.verdict = Verdict("felled", felled[0])
    elif max(missed) >= duel.rules.misses:
        duel.verdict = Verdict("idle", None if all(missed) else missed.index(max(missed)))
    elif duel.round > MOST_ROUNDS:
        duel.verdict = Verdict("stalemate")
    _open_round(duel, now)


def desertion(timers: DuelTimers, heard: tuple[float, float], now: float) -> Verdict | None:
    """The verdict if a side has been silent for too long. `heard` is when each was last heard from."""
    earlier, later = sorted(heard)
    if now - earlier < timers.silence:
        return None
    return Verdict("left", heard.index(earlier) if later - earlier > timers.together else None)


def replay_rounds(duel: Duel) -> tuple[tuple[FighterState, FighterState], list[DuelRound]]:
    """Replays the picks, and returns both fighters' states and every round but those that both missed."""
    assert duel.fighters
    states, played = (FighterState(duel.fighters[0].health), FighterState(duel.fighters[1].health)), []
    for number, made in enumerate(duel.rounds, 1):
        if picks := _filled_in(made, is_reversed(duel.fighters, number)):
            played.append(DuelRound(picks, resolve_round(duel.fighters, states, picks, number, duel.rulebook)))
            states = played[-1].round.states
    return states, played


def _filled_in(picks: Picks, reversed_triangle: bool) -> tuple[Attack, Attack] | None:
    """Replaces a missed pick with the attack that loses. None if both missed."""
    if (made := picks[0] or picks[1]) is None:
        return None
    beaten = next(other for other in ATTACKS if result_of(made, other, reversed_triangle=reversed_triangle) == "win")
    return picks[0] or beaten, picks[1] or beaten


def _open_round(duel: Duel, now: float) -> None:
    duel.due = now + duel.rules.timers.perform + duel.rules.timers.pick
    for side in duel.sides:
        side.pick = Dice(duel.seed, duel.round).one_of(ATTACKS) if side.player == BOT else None
