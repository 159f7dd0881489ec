"""How often a player wins a bout, and in how many rounds."""

from collections import defaultdict
from functools import cache, partial
from random import Random

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.habits import Habits
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel, Position
from webapp.studio.balance.strategies import Player

MOST_POSITIONS = 5000  # beyond this, simulating is the quicker
NEGLIGIBLE = 1e-12
SEED = 1


class WinRate(Struct, frozen=True):
    win: float
    rounds: float
    exact: bool


def measure(bout: FightModel, player: Player, fights: int) -> WinRate:
    """Exactly where that is practical, and otherwise over this many fights."""
    return solve(bout, player) or simulate(bout, player, fights)


def _ways_on(bout: FightModel, player: Player, position: Position) -> dict[Position, float]:
    ways: defaultdict[Position, float] = defaultdict(float)
    for plan, planned in zip(ATTACKS, bout.odds(position), strict=True):
        for glimpse, shown in bout.glimpses(position, plan).items() if planned else ():
            for pick, picked in zip(ATTACKS, player(bout, position, glimpse), strict=True):
                if picked:
                    ways[bout.essence(bout.after(position, pick, plan))] += planned * shown * picked
    return ways


def _chain(bout: FightModel, player: Player) -> tuple[list[Position], list[list[tuple[int, float]]]] | None:
    """Every position that can come about, and the ways on from each by number. None if there are too many."""
    positions, numbers = [bout.start], {bout.start: 0}
    ways: list[list[tuple[int, float]]] = []
    for position in positions:
        onward = {} if bout.is_over(position) else _ways_on(bout, player, position)
        for fresh in (each for each in onward if each not in numbers):
            numbers[fresh] = len(positions)
            positions.append(fresh)
        ways.append([(numbers[each], chance) for each, chance in onward.items()])
        if len(positions) > MOST_POSITIONS:
            return None
    return positions, ways


def solve(bout: FightModel, player: Player) -> WinRate | None:
    """Follows the chance of every position from round to round. Habits are too many to list, so adapting gives None."""
    if bout.adapts or not (chain := _chain(bout, player)):
        return None
    positions, ways = chain
    going, win, rounds = {0: 1.0}, 0.0, 0.0
    for _ in range(MOST_ROUNDS):
        if (unfinished := sum(going.values())) < NEGLIGIBLE:
            break
        rounds += unfinished
        reached: defaultdict[int, float] = defaultdict(float)
        for number, chance in going.items():
            for onward, share in ways[number]:
                reached[onward] += chance * share
        going = {number: chance for number, chance in reached.items() if ways[number]}
        win += sum(reached[number] for number in reached.keys() - going if not positions[number].foe.health)
    return WinRate(round(win, 9), round(rounds, 9), exact=True)


def simulate(bout: FightModel, player: Player, fights: int) -> WinRate:
    """One player fights over and over, and their habits last from fight to fight as they do in the game."""
    dice, habits, answer = Random(SEED), Habits(), cache(partial(player, bout))
    wins = rounds = 0
    for _ in range(fights):
        position = bout.start
        for _ in range(MOST_ROUNDS):
            [plan] = dice.choices(ATTACKS, bout.odds(position, habits.expect(bout.tuning)))
            shown = bout.glimpses(position, plan, habits.rut(bout.tuning))
            [glimpse] = dice.choices(list(shown), list(shown.values()))
            [pick] = dice.choices(ATTACKS, answer(position, glimpse))
            after = bout.after(position, pick, plan)
            assert after.last
            habits.learn(pick, after.last.result, bout.tuning)
            position, rounds = bout.essence(after), rounds + 1
            if bout.is_over(position):
                break
        wins += not position.foe.health
    return WinRate(round(wins / fights, 3), round(rounds / fights, 2), exact=False)
