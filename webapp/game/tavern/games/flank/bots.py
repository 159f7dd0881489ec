"""Flank's bots. A side plays as a team: one boldness a turn decides who presses and who holds back."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import exp

from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.tavern.games.flank.board import board_of
from webapp.game.tavern.games.flank.config import KINDS, TEMPERAMENTS, FlankConfig, FlankKind, Temperament
from webapp.game.tavern.games.flank.forecast import Appraisal, Forecast, Odds
from webapp.game.tavern.games.flank.messages import FlankOrder, FlankPawn, FlankPlacing
from webapp.game.tavern.games.flank.orders import legal_orders

# `predictor` and `plain` differ only in foresight. The last three are `predictor` with a team of one kind.
STRATEGIES = (*TEMPERAMENTS, "predictor", "plain", *(f"{kind}s" for kind in KINDS))

PRESSING, HOLDING_BACK = 0.6, 1.3  # a pawn's caution
OWN_SPREAD, GUESSED_SPREAD = 0.015, 0.04  # an order worth this much less than the best is e times less likely
ORDERS_GUESSED = 6  # for each pawn, which bounds the time that a move takes


def temperament_of(config: FlankConfig, strategy: str) -> Temperament:
    if strategy in config.temperaments:
        return config.temperaments[strategy]
    even = Temperament(boldness=0.6, per_lead=0.1, swing=0.3, foresight=strategy != "plain", team=config.team)
    return next((replace(even, team=(kind,)) for kind in KINDS if strategy == f"{kind}s"), even)


def place(config: FlankConfig, seat: int, temperament: Temperament, dice: Dice) -> tuple[FlankPlacing, ...]:
    """Puts knights in the front row and the rest at the back, in random columns."""
    free = board_of(config.size).home(seat, config.home_rows)
    front, back = free[: config.size], free[-config.size :]
    placings = []
    for kind in islice(cycle(temperament.team), len(config.team)):
        row = front[1:-1] if kind == "knight" else back
        cell = dice.one_of([cell for cell in row if cell in free] or free)
        free.remove(cell)
        placings.append(FlankPlacing(kind, cell))
    return tuple(placings)


def who_presses(config: FlankConfig, pawns: Sequence[FlankPawn], seat: int, mood: Temperament, dice: Dice) -> set[int]:
    """Rolls the turn's boldness. That share of the team presses, the least hurt first."""
    team = [pawn for pawn in pawns if pawn.seat == seat]
    lead = 2 * len(team) - len(pawns)
    boldness = mood.boldness + mood.per_lead * lead + mood.swing * (2 * dice.roll() - 1)
    team.sort(key=lambda pawn: -pawn.health / config.full_health(pawn.kind))
    return {pawn.id for pawn in team[: max(0, round(boldness * len(team)))]}


def command(
    config: FlankConfig, pawns: Sequence[FlankPawn], seat: int, turn: int, temperament: Temperament, dice: Dice
) -> tuple[FlankOrder, ...]:
    """Orders each pawn in turn, so that the later ones can keep out of the way of the earlier, or guard them."""
    pressing = who_presses(config, pawns, seat, temperament, dice)
    planner = _Planner(config, pawns, turn)
    forecast = planner.predict(1 - seat) if dice.roll() < temperament.foresight else planner.glance_at(1 - seat)
    wards = planner.reloading(seat)
    orders = []
    sequence: tuple[FlankKind, ...] = ("archer", "scout", "knight")
    for pawn in sorted(planner.teams[seat], key=lambda pawn: sequence.index(pawn.kind)):
        if pawn.reloading:
            continue
        caution = PRESSING if pawn.id in pressing else HOLDING_BACK
        options, chances = zip(*planner.weigh(pawn, forecast, wards, caution, OWN_SPREAD), strict=True)
        order = dice.weighted(options, chances)
        wards.append((pawn, order.cell if order and order.action == "move" else pawn.cell))
        if order:
            orders.append(order)
            if order.action == "shoot":
                forecast.note_own_volley(order.cell)
    return tuple(orders)


class _Planner:
    def __init__(self, config: FlankConfig, pawns: Sequence[FlankPawn], turn: int) -> None:
        self.config, self.turn = config, turn
        self.teams = [[pawn for pawn in pawns if pawn.seat == seat] for seat in (0, 1)]
        self.legal = {pawn.id: legal_orders(config, pawn, pawns) for pawn in pawns}

    def reloading(self, seat: int) -> list[tuple[FlankPawn, int]]:
        return [(pawn, pawn.cell) for pawn in self.teams[seat] if pawn.reloading]

    def glance_at(self, seat: int) -> Forecast:
        """Sees where a side stands and all that it threatens, and takes its orders to be equally likely."""
        odds: dict[int, Odds] = {
            id: [(order, 1 / (len(orders) + 1)) for order in (None, *orders)] for id, orders in self.legal.items()
        }
        return Forecast(self.config, self.teams[seat], odds, predicts=False)

    def predict(self, seat: int) -> Forecast:
        """Expects a side either to answer the board as it stands, or to have thought of our answer to it."""
        ours = self._answer(1 - seat, self.glance_at(seat))
        simple = self._answer(seat, self.glance_at(1 - seat))
        wary = self._answer(seat, Forecast(self.config, self.teams[1 - seat], ours, predicts=True))
        odds = {id: [(order, chance / 2) for order, chance in simple[id] + wary[id]] for id in simple}
        return Forecast(self.config, self.teams[seat], odds, predicts=True)

    def _answer(self, seat: int, forecast: Forecast) -> dict[int, Odds]:
        wards = self.reloading(seat)
        return {pawn.id: self.weigh(pawn, forecast, wards, 1, GUESSED_SPREAD) for pawn in self.teams[seat]}

    def weigh(
        self, pawn: FlankPawn, forecast: Forecast, wards: list[tuple[FlankPawn, int]], caution: float, spread: float
    ) -> Odds:
        """The odds of a pawn's best few orders."""
        if pawn.reloading:
            return [(None, 1)]
        appraisal = Appraisal(forecast, pawn, self.turn, caution)
        taken = {cell for _, cell in wards}
        priced: Odds = [(None, appraisal.of_waiting(wards))]
        priced += [
            (order, appraisal.of_order(order))
            for order in self.legal[pawn.id]
            if order.action == "shoot" or order.cell not in taken
        ]
        best = sorted(priced, key=lambda option: -option[1])[:ORDERS_GUESSED]
        weights = [exp((worth - best[0][1]) / spread) for _, worth in best]
        return [(order, weight / sum(weights)) for (order, _), weight in zip(best, weights, strict=True)]
