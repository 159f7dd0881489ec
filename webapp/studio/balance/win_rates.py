"""How often a player wins a fight, and in how many rounds."""

from collections import defaultdict

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.rules import Position
from webapp.studio.balance.fight_model import MOST_ROUNDS, FightModel
from webapp.studio.balance.model_views import ModelViews
from webapp.studio.balance.simulation import Simulation, Tally
from webapp.studio.balance.strategies import Player

MOST_POSITIONS = 80  # beyond this, simulating is the quicker
NEGLIGIBLE = 1e-12


class WinRate(Struct, frozen=True):
    win: float
    rounds: float
    exact: bool


def measure(model: FightModel, player: Player, fights: int) -> WinRate:
    """Solves the fight exactly where that is cheap, and otherwise simulates up to this many."""
    return solve(model, player) or simulate(model, player, fights)[0]


def _transitions(model: FightModel, views: ModelViews, player: Player, position: Position) -> dict[Position, float]:
    ways: defaultdict[Position, float] = defaultdict(float)
    odds, strategy = model.odds(position), player.begin()
    for plan, planned in zip(ATTACKS, odds, strict=True):
        for hint, shown in model.hints(position, plan).items() if planned else ():
            picks = strategy(views.view(position, hint, player.knows_enemy), odds).picks
            for pick, picked in zip(ATTACKS, picks, strict=True):
                if picked:
                    ways[model.after(position, pick, plan, hint.guarded)[0]] += planned * shown * picked
    return ways


def _chain(model: FightModel, player: Player, most: int) -> tuple[list[Position], list[list[tuple[int, float]]]] | None:
    """Builds the Markov chain: every reachable position, and its transitions by index. None if it is too large."""
    positions, numbers, views = [model.start], {model.start: 0}, ModelViews(model)
    ways: list[list[tuple[int, float]]] = []
    for position in positions:
        onward = {} if model.ending(position) else _transitions(model, views, player, position)
        for fresh in (each for each in onward if each not in numbers):
            numbers[fresh] = len(positions)
            positions.append(fresh)
        ways.append([(numbers[each], chance) for each, chance in onward.items()])
        if len(positions) > most:
            return None
    return positions, ways


def solve(model: FightModel, player: Player, most: int = MOST_POSITIONS) -> WinRate | None:
    """Computes the exact win rate. Returns None beyond `most` positions, or if memory or tricks come into it."""
    if model.adapts or player.remembers or (player.uses_tricks and model.hero.tricks):
        return None
    if not (chain := _chain(model, player, most)):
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


def simulate(model: FightModel, player: Player, fights: int) -> tuple[WinRate, Tally]:
    """Estimates the win rate by playing, and also returns the counts behind it.

    A lopsided fight is stopped early, once its rate is as sure as that of an even one after all the `fights`.
    """
    simulation = Simulation(model, player)
    tally = simulation.tally
    while tally.fights < fights:
        simulation.play_fight()
        share = (tally.wins + 2) / (tally.fights + 4)
        if tally.fights >= fights / 4 and tally.fights >= fights * 4 * share * (1 - share):
            break
    rate = WinRate(round(tally.wins / tally.fights, 3), round(tally.rounds / tally.fights, 2), exact=False)
    return rate, tally
