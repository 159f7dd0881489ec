"""What a bot expects of the other side, and what each of its own orders is worth against that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from webapp.game.tavern.games.flank.board import board_of, from_behind
from webapp.game.tavern.games.flank.config import FlankConfig
from webapp.game.tavern.games.flank.messages import FlankOrder, FlankPawn
from webapp.game.tavern.games.flank.orders import volley, wet_cells

Odds = list[tuple[FlankOrder | None, float]]  # of one pawn's orders; None is waiting

# Worth is measured in pawns. These weigh what only may happen, on the next turn.
FELLING = 0.4  # the part of a pawn's worth that goes with its last health
NEXT_TURN_PINNED = 0.25  # the weight of a blow at a pawn that is in reach while it reloads
NEXT_TURN_FREE = 0.1  # and at one that can move
APPROACH = 0.012  # for each square nearer to getting an enemy in reach
CENTRE = 0.01  # for each ring in from the edge


class Whereabouts(NamedTuple):
    pawn: FlankPawn
    facing: int
    chance: float


class Blow(NamedTuple):
    damage: int
    direction: int | None  # None for an arrow
    by_scout: bool


class Forecast:
    """Where the enemies may be this turn, and what may fall on each cell.

    Unless it `predicts`, it takes them to stay where they stand, and reads only their blows from the odds.
    """

    def __init__(self, config: FlankConfig, enemies: Sequence[FlankPawn], odds: Mapping[int, Odds], predicts: bool):
        self.config = config
        self.board = board_of(config.size)
        self.after_steps: dict[int, list[Whereabouts]] = defaultdict(list)  # leaves out scouts that dash
        self.at_end: dict[int, list[Whereabouts]] = defaultdict(list)
        self.blows: dict[int, dict[Blow, float]] = defaultdict(lambda: defaultdict(float))
        self.dashes: dict[int, list[Whereabouts]] = defaultdict(list)  # `facing` is the dash's direction
        self.guarded: dict[int, float] = defaultdict(float)  # by pawn
        self.volleys: dict[int, int] = {}  # the damage that our own archers have aimed at each cell so far
        # By pawn and whether it will be reloading: the chance of each cell.
        self.next_turn: dict[tuple[FlankPawn, bool], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for enemy in enemies:
            for order, chance in odds[enemy.id]:
                self._add_blows(enemy, order, chance)
            for order, chance in odds[enemy.id] if predicts else [(None, 1.0)]:
                self._add_whereabouts(enemy, order, chance)
                if predicts and not order and not enemy.reloading:
                    for friend in enemies:
                        self.guarded[friend.id] += chance * (friend.cell in self.board.neighbours[enemy.cell])

    def _add_whereabouts(self, enemy: FlankPawn, order: FlankOrder | None, chance: float) -> None:
        cell, facing = enemy.cell, enemy.facing
        if order and order.action == "move":
            cell, facing = order.cell, self.board.direction[cell][order.cell]
        where = Whereabouts(enemy, facing, chance)
        self.at_end[cell].append(where)
        if not (order and enemy.kind == "scout"):
            self.after_steps[cell].append(where)
        self.next_turn[enemy, bool(order and order.action == "shoot")][cell] += chance

    def _add_blows(self, enemy: FlankPawn, order: FlankOrder | None, chance: float) -> None:
        board, config = self.board, self.config
        if enemy.kind == "knight":
            cell, facing = (
                (order.cell, board.direction[enemy.cell][order.cell]) if order else (enemy.cell, enemy.facing)
            )
            for struck, way in board.front[cell][facing].items():
                self.blows[struck][Blow(config.knight.sword, way, False)] += chance
            if order:  # Whoever is in its way bumps it, and is struck there.
                self.blows[cell][Blow(config.knight.sword, facing, False)] += chance
        elif order and enemy.kind == "scout":
            way, path = board.direction[enemy.cell][order.cell], board.path(enemy.cell, order.cell)
            for struck in path:
                self.blows[struck][Blow(config.scout.slash, way, True)] += chance
                self.dashes[struck].append(Whereabouts(enemy, way, chance))
            for struck in board.sides[order.cell]:
                if struck not in path:
                    self.blows[struck][Blow(config.scout.jab, board.direction[order.cell][struck], True)] += chance
        elif order and order.action == "shoot":
            for struck, damage in volley(config, order.cell).items():
                self.blows[struck][Blow(damage, None, False)] += chance

    def note_own_volley(self, aim: int) -> None:
        for cell, damage in volley(self.config, aim).items():
            self.volleys[cell] = max(damage, self.volleys.get(cell, 0))


class Appraisal:
    """Prices one pawn's orders. `caution` weighs harm to it against harm that it does."""

    def __init__(self, forecast: Forecast, pawn: FlankPawn, turn: int, caution: float) -> None:
        self.forecast, self.pawn, self.caution = forecast, pawn, caution
        self.config, self.board = forecast.config, forecast.board
        self.wet, self.wet_next = wet_cells(self.config, turn), wet_cells(self.config, turn + 1)
        self._prospects: dict[bool, list[tuple[list[int], list[float], float]]] = {}

    def of_waiting(self, wards: Sequence[tuple[FlankPawn, int]]) -> float:
        """`wards` are the friends whose cells are already settled, with those cells."""
        pawn = self.pawn
        worth = self._of_standing(pawn.cell, pawn.facing)
        for friend, cell in wards:
            if cell in self.board.neighbours[pawn.cell]:
                for blow, chance in self.forecast.blows[cell].items():
                    if blow.by_scout and friend.kind != "knight":
                        ambush = self.config.scout.ambushed / self.config.scout.health
                        worth += chance * (self._harm(friend, blow.damage) + min(1, ambush))
        return worth

    def of_order(self, order: FlankOrder) -> float:
        pawn = self.pawn
        if order.action == "shoot":
            return self._of_volley(order.cell) + self._of_reloading
        way = self.board.direction[pawn.cell][order.cell]
        if pawn.kind == "scout":
            return self._of_dash(order.cell, way)
        bump = min(1, sum(where.chance for where in self.forecast.after_steps[order.cell]))
        worth = (1 - bump) * self._of_standing(order.cell, way)
        return worth + bump * self._of_standing(pawn.cell, way) if bump else worth

    def _of_volley(self, aim: int) -> float:
        """Counts only what it adds to the volleys that friends have already aimed."""
        return sum(
            max(0, self._hits(cell, damage) - self._hits(cell, self.forecast.volleys.get(cell, 0)))
            for cell, damage in volley(self.config, aim).items()
            if cell in self.forecast.at_end
        )

    @cached_property
    def _of_reloading(self) -> float:
        return self._of_standing(self.pawn.cell, self.pawn.facing, reloading=True)

    def _of_dash(self, end: int, way: int) -> float:
        forecast, scout = self.forecast, self.config.scout
        worth, going, before = 0.0, 1.0, self.pawn.cell
        path = self.board.path(before, end)
        for cell in path:
            blocked = 0.0
            for where in forecast.after_steps[cell]:
                if where.pawn.kind == "knight" and not from_behind(where.facing, way):
                    blocked += where.chance
                else:
                    worth += going * where.chance * self._of_cut(where, scout.slash)
            if blocked:
                worth += going * min(1, blocked) * self._of_standing(before, way)
                going *= max(0, 1 - blocked)
            before = cell
        for cell in self.board.sides[end]:
            for where in forecast.at_end.get(cell, ()) if cell not in path else ():
                if where.pawn.kind != "knight" or from_behind(where.facing, self.board.direction[end][cell]):
                    worth += going * where.chance * self._of_cut(where, scout.jab)
        return worth + going * self._of_standing(end, way)

    def _of_cut(self, where: Whereabouts, damage: int) -> float:
        ambush = min(1, self.forecast.guarded[where.pawn.id])
        harm = self._harm(where.pawn, damage + self.config.knight.behind * (where.pawn.kind == "knight"))
        return (1 - ambush) * harm - ambush * self.caution * self._harm(self.pawn, self.config.scout.ambushed)

    def _of_standing(self, cell: int, facing: int, reloading: bool = False) -> float:
        """The worth of ending the turn on a cell: its sword, the blows that it takes, and the next turn."""
        pawn, config = self.pawn, self.config
        worth = CENTRE * self.board.ring[cell]
        worth += sum([chance * worths[distances[cell]] for distances, worths, chance in self._next_turn(reloading)])
        if cell in self.wet_next:
            worth -= self._harm(pawn, config.soak) * (1.5 if cell in self.wet else 0.5)
        for blow, chance in self.forecast.blows[cell].items():
            damage = blow.damage
            if pawn.kind == "knight" and blow.direction is not None:
                behind = from_behind(facing, blow.direction)
                damage = damage + config.knight.behind if behind else 0 if blow.by_scout else damage
            worth -= self.caution * chance * self._harm(pawn, damage)
        if pawn.kind == "knight":
            for struck, way in self.board.front[cell][facing].items():
                worth += self._hits(struck, config.knight.sword, way)
            for dash in self.forecast.dashes[cell]:
                if from_behind(facing + 4, dash.facing):  # A scout blocked head on is left in front of the sword.
                    worth += dash.chance * self._harm(dash.pawn, config.knight.sword)
        return worth

    def _hits(self, cell: int, damage: int, way: int | None = None) -> float:
        worth = 0.0
        for enemy, facing, chance in self.forecast.at_end.get(cell, ()):
            behind = way is not None and enemy.kind == "knight" and from_behind(facing, way)
            worth += chance * self._harm(enemy, damage + self.config.knight.behind * behind)
        return worth

    def _next_turn(self, reloading: bool) -> list[tuple[list[int], list[float], float]]:
        """For each place that an enemy may end: the distances from it, the worth of each distance, and its chance."""
        if reloading not in self._prospects:
            self._prospects[reloading] = prospects = []
            for (enemy, pinned), cells in self.forecast.next_turn.items():
                worths = self._by_distance(enemy, pinned, reloading)
                prospects += [(self.board.distance[cell], worths, chance) for cell, chance in cells.items()]
        return self._prospects[reloading]

    def _by_distance(self, enemy: FlankPawn, enemy_reloading: bool, reloading: bool) -> list[float]:
        near, far, gain = self._attack(self.pawn, enemy, enemy_reloading)
        enemy_near, enemy_far, loss = self._attack(enemy, self.pawn, reloading)
        gain, loss = gain * (not reloading), loss * (not enemy_reloading) * self.caution
        approach = APPROACH / self.caution
        return [
            gain * (near <= distance <= far)
            - loss * (enemy_near <= distance <= enemy_far)
            - approach * (distance > far) * (distance - far)
            for distance in range(self.board.size)
        ]

    def _attack(self, attacker: FlankPawn, target: FlankPawn, pinned: bool) -> tuple[int, int, float]:
        """The least and most distance of an attack next turn, and its likely worth."""
        config, likely = self.config, NEXT_TURN_PINNED if pinned else NEXT_TURN_FREE
        if attacker.kind == "archer":
            return config.archer.nearest, config.archer.farthest, likely * self._harm(target, config.archer.bullseye)
        if attacker.kind == "knight":
            return 0, 2, likely * self._harm(target, config.knight.sword)
        return 0, config.scout.dash, likely * self._harm(target, config.scout.slash)

    def _harm(self, pawn: FlankPawn, damage: int) -> float:
        return _harm(damage, pawn.health, self.config.full_health(pawn.kind))


@cache
def _harm(damage: int, health: int, full_health: int) -> float:
    return (1 - FELLING) * min(damage, health) / full_health + FELLING * min(1, damage / health) ** 2
