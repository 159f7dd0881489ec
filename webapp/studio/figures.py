"""How often a player wins a bout, and in how many rounds."""

from collections import defaultdict
from functools import cache, partial
from random import Random

from msgspec import Struct

from webapp.game.attacks import ATTACKS
from webapp.game.habits import Habits
from webapp.studio.bouts import MOST_ROUNDS, Bout, Position
from webapp.studio.players import Player, rut_of

MOST_POSITIONS = 3000  # beyond this, simulating is the quicker
NEGLIGIBLE = 1e-13
SEED = 1


class Figures(Struct, frozen=True):
    win: float
    rounds: float
    exact: bool


def measure(bout: Bout, player: Player, fights: int) -> Figures:
    """Exactly where that is practical, and otherwise over this many fights."""
    return solve(bout, player) or simulate(bout, player, fights)


def _ways_on(bout: Bout, player: Player, position: Position) -> dict[Position, float]:
    ways: defaultdict[Position, float] = defaultdict(float)
    for plan, planned in zip(ATTACKS, bout.odds(position), strict=True):
        for shown, glimpse in bout.glimpses(position, plan) if planned else ():
            for pick, picked in zip(ATTACKS, player(bout, position, glimpse), strict=True):
                if picked:
                    ways[bout.essence(bout.after(position, pick, plan))] += planned * shown * picked
    return ways


def solve(bout: Bout, player: Player) -> Figures | None:
    """Follows the chance of every position from round to round. Habits are too many to list, so adapting gives None."""
    if bout.adapts:
        return None
    player = cache(player)
    ways: dict[Position, dict[Position, float]] = {}
    going, win, rounds = {bout.start: 1.0}, 0.0, 0.0
    for _ in range(MOST_ROUNDS):
        if (unfinished := sum(going.values())) < NEGLIGIBLE:
            break
        rounds += unfinished
        reached: defaultdict[Position, float] = defaultdict(float)
        for position, chance in going.items():
            if position not in ways:
                ways[position] = _ways_on(bout, player, position)
            for onward, share in ways[position].items():
                reached[onward] += chance * share
        if len(ways) > MOST_POSITIONS:
            return None
        win += sum(chance for position, chance in reached.items() if not position.foe.health)
        going = {position: chance for position, chance in reached.items() if not bout.is_over(position)}
    return Figures(round(win, 9), round(rounds, 9), exact=True)


def simulate(bout: Bout, player: Player, fights: int) -> Figures:
    """One player fights over and over, and their habits last from fight to fight as they do in the game."""
    dice, habits, answer = Random(SEED), Habits(), cache(partial(player, bout))
    wins = rounds = 0
    for _ in range(fights):
        position = bout.start
        for _ in range(MOST_ROUNDS):
            [plan] = dice.choices(ATTACKS, bout.odds(position, habits.expect(bout.tuning)))
            chances, glimpses = zip(*bout.glimpses(position, plan, rut_of(habits, bout.tuning)), strict=True)
            [glimpse] = dice.choices(glimpses, chances)
            [pick] = dice.choices(ATTACKS, answer(position, glimpse))
            after = bout.after(position, pick, plan)
            assert after.last
            habits.learn(pick, after.last.result, bout.tuning)
            position, rounds = bout.essence(after), rounds + 1
            if bout.is_over(position):
                break
        wins += not position.foe.health
    return Figures(round(wins / fights, 3), round(rounds / fights, 2), exact=False)
