"""Plays both sides' orders out together, in five acts: steps, dashes, arrows, swords and the spill."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from webapp.game.tavern.games.flank.board import board_of, from_behind
from webapp.game.tavern.games.flank.config import FlankConfig
from webapp.game.tavern.games.flank.messages import (
    Act,
    FlankAttack,
    FlankBlow,
    FlankCause,
    FlankDash,
    FlankDashed,
    FlankOrder,
    FlankPawn,
    FlankShot,
    FlankSoaked,
    FlankStep,
    FlankStepped,
    FlankSwung,
)
from webapp.game.tavern.games.flank.orders import struck_cells, wet_cells


def resolve(
    config: FlankConfig, pawns: Iterable[FlankPawn], orders: Iterable[FlankOrder], turn: int
) -> tuple[tuple[FlankPawn, ...], list[Act]]:
    """Returns the pawns that are left, and the acts in which something happened."""
    resolution = _Resolution(config, pawns, orders)
    acts = [resolution.step(), resolution.dash(), resolution.shoot(), resolution.swing(), resolution.soak(turn)]
    return tuple(resolution.pawns.values()), [act for act in acts if act]


@dataclass
class _Run:
    """A dash in progress."""

    scout: int
    direction: int
    route: list[int]
    trail: list[int]  # from its start to where it is
    struck: set[int] = field(default_factory=set)
    stopped: bool = False
    blocked_by: int | None = None


class _Resolution:
    """Pawns fall only as an act ends, so neither seat strikes first within one."""

    def __init__(self, config: FlankConfig, pawns: Iterable[FlankPawn], orders: Iterable[FlankOrder]) -> None:
        self.config = config
        self.board = board_of(config.size)
        self.pawns = {pawn.id: pawn for pawn in pawns}
        self.orders = {order.pawn: order for order in orders}
        self.waiting = [id for id, pawn in self.pawns.items() if id not in self.orders and not pawn.reloading]
        self.blows: list[FlankBlow] = []

    def step(self) -> FlankStepped | None:
        """Moves knights and archers. Those who meet, or find their square still held, stay where they were."""
        wanted = {
            id: order.cell
            for id, order in self.orders.items()
            if order.action == "move" and self.pawns[id].kind != "scout"
        }
        moving = dict(wanted)
        while bumped := self._bumped(moving):
            moving = {id: cell for id, cell in moving.items() if id not in bumped}
        steps = []
        for id, cell in wanted.items():
            start = self.pawns[id].cell
            steps.append(FlankStep(id, cell, self.board.direction[start][cell], bumped=id not in moving))
            self._change(id, cell=moving.get(id, start), facing=steps[-1].facing)
        return FlankStepped(tuple(steps)) if steps else None

    def _bumped(self, moving: dict[int, int]) -> set[int]:
        claims = Counter(moving.get(id, pawn.cell) for id, pawn in self.pawns.items())
        journeys = {(self.pawns[id].cell, cell) for id, cell in moving.items()}
        return {id for id, cell in moving.items() if claims[cell] > 1 or (cell, self.pawns[id].cell) in journeys}

    def dash(self) -> FlankDashed | None:
        """Moves all dashing scouts a square at a time, and then has them jab."""
        runs = [
            _Run(id, self.board.direction[pawn.cell][order.cell], self.board.path(pawn.cell, order.cell), [pawn.cell])
            for id, order in self.orders.items()
            if (pawn := self.pawns[id]).kind == "scout"
        ]
        beat = 0
        while running := [run for run in runs if not run.stopped and beat < len(run.route)]:
            self._advance(running, beat := beat + 1)
        paths = [tuple(run.trail[1:]) for run in runs]
        self._make_room(runs)
        for run in runs:
            self._jab(run, beat + 1)
        dashes = [
            FlankDash(run.scout, path, run.trail[-1], run.blocked_by) for run, path in zip(runs, paths, strict=True)
        ]
        return FlankDashed(tuple(dashes), self._end_act()) if runs else None

    def _advance(self, running: list[_Run], beat: int) -> None:
        before = {id: pawn.cell for id, pawn in self.pawns.items()}
        for run in running:
            run.trail.append(run.route[beat - 1])
            self._change(run.scout, cell=run.trail[-1])
        for run in running:
            left, entered = run.trail[-2:]
            met = [
                enemy
                for enemy in self._enemies(run.scout)
                if enemy.cell == entered or (before[enemy.id], enemy.cell) == (entered, left)
            ]
            if knight := next((enemy for enemy in met if _shields(enemy, run.direction)), None):
                run.stopped, run.blocked_by = True, knight.id
            else:
                self._cut(run, [(enemy, run.direction) for enemy in met], "slash", beat)

    def _make_room(self, runs: list[_Run]) -> None:
        """Scouts who end on a shared square fall back along their way, at worst to where they started."""
        while True:
            claims = Counter(pawn.cell for pawn in self.pawns.values())
            crowded = [run for run in runs if claims[run.trail[-1]] > 1 and len(run.trail) > 1]
            if not crowded:
                return
            for run in crowded:
                run.trail.pop()
                self._change(run.scout, cell=run.trail[-1])

    def _jab(self, run: _Run, beat: int) -> None:
        if run.stopped:
            return
        cell = run.trail[-1]
        beside = [
            (enemy, self.board.direction[cell][enemy.cell])
            for enemy in self._enemies(run.scout)
            if enemy.cell in self.board.sides[cell]
        ]
        self._cut(run, [(enemy, way) for enemy, way in beside if not _shields(enemy, way)], "jab", beat)

    def _cut(self, run: _Run, targets: list[tuple[FlankPawn, int]], cause: FlankCause, beat: int) -> None:
        """Strikes each target, once a dash, unless a waiting pawn stands next to one of them."""
        scout = self.config.scout
        targets = [(enemy, way) for enemy, way in targets if enemy.id not in run.struck]
        guards = [guard for enemy, _ in targets for guard in self._guards(enemy)]
        if guards:
            run.stopped = True
            self._strike(guards[0], self.pawns[run.scout], "ambush", scout.ambushed, beat=beat)
            return
        for enemy, way in targets:
            run.struck.add(enemy.id)
            self._strike(run.scout, enemy, cause, scout.slash if cause == "slash" else scout.jab, way, beat)

    def _guards(self, pawn: FlankPawn) -> list[int]:
        around = self.board.neighbours[pawn.cell]
        return [id for id in self.waiting if self.pawns[id].seat == pawn.seat and self.pawns[id].cell in around]

    def shoot(self) -> FlankShot | None:
        """Only the best volley counts against a pawn, or massed archers would fell one a turn without aiming."""
        attacks = []
        for id, pawn in self.pawns.items():
            order = self.orders.get(id)
            if order and order.action == "shoot":
                attacks.append(FlankAttack(id, struck_cells(self.config, pawn, order)))
            self._change(id, reloading=bool(order and order.action == "shoot"))
        for pawn in list(self.pawns.values()):
            volleys = [attack for attack in attacks if self.pawns[attack.pawn].seat != pawn.seat]
            if aimed := [attack.pawn for attack in volleys if pawn.cell == attack.cells[0]]:
                self._strike(aimed[0], pawn, "bullseye", self.config.archer.bullseye)
            elif near := [attack.pawn for attack in volleys if pawn.cell in attack.cells]:
                self._strike(near[0], pawn, "graze", self.config.archer.graze)
        return FlankShot(tuple(attacks), self._end_act()) if attacks else None

    def swing(self) -> FlankSwung | None:
        """Every knight strikes the three squares in front of it."""
        attacks = []
        for knight in [pawn for pawn in self.pawns.values() if pawn.kind == "knight"]:
            front = self.board.front[knight.cell][knight.facing]
            if targets := [enemy for enemy in self._enemies(knight.id) if enemy.cell in front]:
                attacks.append(FlankAttack(knight.id, tuple(front)))
            for enemy in targets:
                self._strike(knight.id, enemy, "sword", self.config.knight.sword, front[enemy.cell])
        return FlankSwung(tuple(attacks), self._end_act()) if attacks else None

    def soak(self, turn: int) -> FlankSoaked | None:
        wet = wet_cells(self.config, turn)
        for pawn in [pawn for pawn in self.pawns.values() if pawn.cell in wet]:
            self._strike(None, pawn, "soak", self.config.soak)
        return FlankSoaked(self._end_act()) if self.blows else None

    def _strike(
        self, by: int | None, target: FlankPawn, cause: FlankCause, damage: int, way: int | None = None, beat: int = 0
    ) -> None:
        """`way` is the direction in which a blade travels."""
        behind = target.kind == "knight" and way is not None and from_behind(target.facing, way)
        damage += self.config.knight.behind if behind else 0
        health = max(0, self.pawns[target.id].health - damage)
        self._change(target.id, health=health)
        self.blows.append(FlankBlow(target.id, cause, damage, health, by, behind, beat))

    def _end_act(self) -> tuple[FlankBlow, ...]:
        blows, self.blows = tuple(self.blows), []
        self.pawns = {id: pawn for id, pawn in self.pawns.items() if pawn.health}
        return blows

    def _enemies(self, id: int) -> list[FlankPawn]:
        return [pawn for pawn in self.pawns.values() if pawn.seat != self.pawns[id].seat]

    def _change(self, id: int, **changes: int) -> None:
        self.pawns[id] = replace(self.pawns[id], **changes)


def _shields(pawn: FlankPawn, direction: int) -> bool:
    return pawn.kind == "knight" and not from_behind(pawn.facing, direction)
