"""What each pawn may be ordered to do, and what that would strike."""

from collections.abc import Iterable

from webapp.game.tavern.games.flank.board import board_of
from webapp.game.tavern.games.flank.config import FlankConfig
from webapp.game.tavern.games.flank.messages import FlankOrder, FlankPawn


def legal_orders(config: FlankConfig, pawn: FlankPawn, pawns: Iterable[FlankPawn]) -> list[FlankOrder]:
    """No order names a friend's square, so that pressing a friend always selects it."""
    if pawn.reloading:
        return []
    board, archer = board_of(config.size), config.archer
    friends = {other.cell for other in pawns if other.seat == pawn.seat}
    reach = {"archer": archer.run, "knight": 1, "scout": config.scout.dash}[pawn.kind]
    orders = [FlankOrder(pawn.id, "move", cell) for cell in board.lines(pawn.cell, reach) if cell not in friends]
    if pawn.kind == "archer":
        orders += [
            FlankOrder(pawn.id, "shoot", cell)
            for cell, distance in enumerate(board.distance[pawn.cell])
            if archer.nearest <= distance <= archer.farthest and cell not in friends
        ]
    return orders


def volley(config: FlankConfig, aim: int) -> dict[int, int]:
    """The damage on each cell that a shot covers, with the one aimed at first."""
    return {aim: config.archer.bullseye} | dict.fromkeys(board_of(config.size).neighbours[aim], config.archer.graze)


def struck_cells(config: FlankConfig, pawn: FlankPawn, order: FlankOrder) -> tuple[int, ...]:
    """The cells that an order strikes if nothing gets in its way."""
    board = board_of(config.size)
    if order.action == "shoot":
        return tuple(volley(config, order.cell))
    if pawn.kind == "knight":
        return tuple(board.front[order.cell][board.direction[pawn.cell][order.cell]])
    if pawn.kind == "scout":
        return tuple(dict.fromkeys([*board.path(pawn.cell, order.cell), *board.sides[order.cell]]))
    return ()


def threatened_cells(config: FlankConfig, pawn: FlankPawn, pawns: Iterable[FlankPawn]) -> tuple[int, ...]:
    """Every cell on which the pawn could strike an enemy this turn."""
    cells = {cell for order in legal_orders(config, pawn, pawns) for cell in struck_cells(config, pawn, order)}
    if pawn.kind == "knight":  # One that is bumped swings from where it stood.
        cells.update(board_of(config.size).neighbours[pawn.cell])
    return tuple(sorted(cells))


def wet_cells(config: FlankConfig, turn: int) -> tuple[int, ...]:
    rings = sum(turn >= spill for spill in config.spills)
    return tuple(cell for cell, ring in enumerate(board_of(config.size).ring) if ring < rings)
