"""How often a player wins a fight, and in how many rounds."""

from collections import defaultdict
from functools import cache, partial
from random import Random

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.habits import Habits
from webapp.game.combat.rules import Position
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel
from webapp.studio.balance.strategies import Player

MOST_POSITIONS = 5000  # beyond this, simulating is the quicker
NEGLIGIBLE = 1e-12
SEED = 1


class WinRate(Struct, frozen=True):
    win: float
    rounds: float
    exact: bool


def measure(model: FightModel, player: Player, fights: int) -> WinRate:
    """Solves the fight exactly where that is practical, and otherwise simulates this many."""
    return solve(model, player) or simulate(model, player, fights)


def _transitions(model: FightModel, player: Player, position: Position) -> dict[Position, float]:
    ways: defaultdict[Position, float] = defaultdict(float)
    for plan, planned in zip(ATTACKS, model.odds(position), strict=True):
        for hint, shown in model.hints(position, plan).items() if planned else ():
            for pick, picked in zip(ATTACKS, player(model, position, hint, None), strict=True):
                if picked:
                    ways[model.after(position, pick, plan)[0]] += planned * shown * picked
    return ways


def _chain(model: FightModel, player: Player) -> tuple[list[Position], list[list[tuple[int, float]]]] | None:
    """Builds the Markov chain: every reachable position, and its transitions by index. None if it is too large."""
    positions, numbers = [model.start], {model.start: 0}
    ways: list[list[tuple[int, float]]] = []
    for position in positions:
        onward = {} if model.ending(position) else _transitions(model, player, position)
        for fresh in (each for each in onward if each not in numbers):
            numbers[fresh] = len(positions)
            positions.append(fresh)
        ways.append([(numbers[each], chance) for each, chance in onward.items()])
        if len(positions) > MOST_POSITIONS:
            return None
    return positions, ways


def solve(model: FightModel, player: Player) -> WinRate | None:
    """Computes the exact win rate. Returns None if there are too many positions, as for any enemy that adapts."""
    if model.adapts or not (chain := _chain(model, player)):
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


def simulate(model: FightModel, player: Player, fights: int) -> WinRate:
    """Estimates the win rate by playing. The player's habits last from fight to fight, as they do in the game."""
    dice, habits, answer = Random(SEED), Habits(), cache(partial(player, model))
    wins = rounds = 0
    for _ in range(fights):
        position = model.start
        for _ in range(MOST_ROUNDS):
            [plan] = dice.choices(ATTACKS, model.odds(position, habits.expect(model.tuning)))
            shown = model.hints(position, plan)
            [hint] = dice.choices(list(shown), list(shown.values()))
            [pick] = dice.choices(ATTACKS, answer(position, hint, habits.streak_pick(model.tuning)))
            position, played = model.after(position, pick, plan)
            habits.learn(pick, played.result, model.tuning)
            rounds += 1
            if model.ending(position):
                break
        wins += not position.foe.health
    return WinRate(round(wins / fights, 3), round(rounds / fights, 2), exact=False)
