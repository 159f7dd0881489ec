"""Flank's course: both sides place their pawns in secret, and then give each turn's orders in secret."""

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.matches.rules import MatchResult, Step
from webapp.game.tavern.games.flank import bots
from webapp.game.tavern.games.flank.board import FORWARD, board_of
from webapp.game.tavern.games.flank.config import FlankConfig
from webapp.game.tavern.games.flank.cues import cues_for
from webapp.game.tavern.games.flank.messages import (
    Act,
    FlankCommand,
    FlankDeployed,
    FlankOption,
    FlankOrder,
    FlankPawn,
    FlankPlace,
    FlankPlacing,
    FlankRevealed,
    FlankSetUp,
    FlankView,
)
from webapp.game.tavern.games.flank.orders import legal_orders, struck_cells, threatened_cells, wet_cells
from webapp.game.tavern.games.flank.resolution import resolve
from webapp.game.tavern.table_game import Cue
from webapp.game.turn import require

Move = FlankPlace | FlankCommand
Event = FlankDeployed | FlankRevealed | Act | Cue
SEATS = (0, 1)


class FlankState(Struct, frozen=True):
    turn: int = 0  # 0 while pawns are placed
    pawns: tuple[FlankPawn, ...] = ()
    placings: dict[int, tuple[FlankPlacing, ...]] = {}  # secret, by seat
    orders: dict[int, tuple[FlankOrder, ...]] = {}  # secret, by seat


class FlankRules:
    def __init__(self, config: FlankConfig) -> None:
        self.config = config
        self.board = board_of(config.size)

    def set_up(self, seed: int) -> FlankState:
        """Flank has no dice."""
        return FlankState()

    def turn(self, state: FlankState) -> int:
        return state.turn + 1

    def waiting_for(self, state: FlankState) -> list[int]:
        sealed = state.orders if state.turn else state.placings
        return [] if self.result(state) else [seat for seat in SEATS if seat not in sealed]

    def apply(self, state: FlankState, seat: int, move: Move) -> Step[FlankState, Event]:
        require(not self.result(state) and isinstance(move, FlankPlace) == (state.turn == 0), "not-now")
        if isinstance(move, FlankPlace):
            self._check_placings(seat, move.pawns)
            state = replace(state, placings={**state.placings, seat: move.pawns})
        else:
            self._check_orders(state, seat, move.orders)
            state = replace(state, orders={**state.orders, seat: move.orders})
        return Step(state) if self.waiting_for(state) else self.time_out(state)

    def _check_placings(self, seat: int, placings: tuple[FlankPlacing, ...]) -> None:
        cells = {placing.cell for placing in placings}
        require(len(placings) == len(cells) == len(self.config.team), "no-way")
        require(cells <= set(self.board.home(seat, self.config.home_rows)), "no-way")

    def _check_orders(self, state: FlankState, seat: int, orders: tuple[FlankOrder, ...]) -> None:
        unordered = {pawn.id: pawn for pawn in state.pawns if pawn.seat == seat}
        for order in orders:
            require(order.pawn in unordered, "not-yours")
            require(order in legal_orders(self.config, unordered.pop(order.pawn), state.pawns), "no-way")

    def time_out(self, state: FlankState) -> Step[FlankState, Event]:
        """Ends the turn with what has been sent. A silent side gets the suggested pawns, or its pawns all wait."""
        return self._play_orders(state) if state.turn else self._deploy(state)

    def _deploy(self, state: FlankState) -> Step[FlankState, Event]:
        placed = [(seat, placing) for seat in SEATS for placing in self._placings(state, seat)]
        pawns = tuple(
            FlankPawn(id, seat, placing.kind, placing.cell, self.config.full_health(placing.kind), FORWARD[seat])
            for id, (seat, placing) in enumerate(placed)
        )
        return Step(FlankState(1, pawns), [FlankDeployed(pawns)])

    def _placings(self, state: FlankState, seat: int) -> tuple[FlankPlacing, ...]:
        """A seat's own choice, or else the content's team across the middle, with its knights in front."""
        if seat in state.placings:
            return state.placings[seat]
        size, team = self.config.size, self.config.team
        home = self.board.home(seat, self.config.home_rows)
        return tuple(
            FlankPlacing(kind, home[column if kind == "knight" else column - size])
            for column, kind in enumerate(team, (size - len(team)) // 2)
        )

    def _play_orders(self, state: FlankState) -> Step[FlankState, Event]:
        orders = tuple(sorted((order for sent in state.orders.values() for order in sent), key=lambda each: each.pawn))
        pawns, acts = resolve(self.config, state.pawns, orders, state.turn)
        after = FlankState(state.turn + 1, pawns)
        cues = [] if self.result(after) else cues_for(state.pawns, pawns, acts, after.turn in self.config.spills[:1])
        return Step(after, [FlankRevealed(orders), *acts, *cues])

    def view(self, state: FlankState, seat: int) -> FlankView:
        config, over = self.config, bool(self.result(state))
        turn = state.turn - over
        active = () if over else state.pawns
        wet = wet_cells(config, turn)
        home = tuple(self.board.home(seat, config.home_rows))
        return FlankView(
            seat=seat,
            size=config.size,
            turn=turn,
            last_turn=config.last_turn,
            archer=config.archer,
            knight=config.knight,
            scout=config.scout,
            pawns=state.pawns,
            options={pawn.id: self._options(pawn, active) for pawn in active if pawn.seat == seat},
            threats={pawn.id: threatened_cells(config, pawn, active) for pawn in active if pawn.seat != seat},
            wet=wet,
            wet_next=tuple(cell for cell in wet_cells(config, state.turn + 1) if cell not in wet and not over),
            set_up=None if state.turn else FlankSetUp(home, self._placings(state, seat)),
            sealed=seat in state.placings or seat in state.orders,
            orders=state.orders.get(seat, ()),
            over=over,
        )

    def _options(self, pawn: FlankPawn, pawns: tuple[FlankPawn, ...]) -> tuple[FlankOption, ...]:
        orders = legal_orders(self.config, pawn, pawns)
        return tuple(FlankOption(each.action, each.cell, struck_cells(self.config, pawn, each)) for each in orders)

    def bot_move(self, view: FlankView, strategy: str, dice: Dice) -> Move | None:
        if view.sealed or view.over:
            return None
        temperament = bots.temperament_of(self.config, strategy)
        if view.set_up:
            return FlankPlace(bots.place(self.config, view.seat, temperament, dice))
        return FlankCommand(bots.command(self.config, view.pawns, view.seat, view.turn, temperament, dice))

    def result(self, state: FlankState) -> MatchResult | None:
        """The last side standing wins. After the last turn it is the one with more pawns, and then more health."""
        teams = [[pawn.health for pawn in state.pawns if pawn.seat == seat] for seat in SEATS]
        if state.turn == 0 or (all(teams) and state.turn <= self.config.last_turn):
            return None
        scores = [(len(team), sum(team)) for team in teams]
        return MatchResult(tuple(seat for seat in SEATS if scores[seat] > scores[1 - seat]))
