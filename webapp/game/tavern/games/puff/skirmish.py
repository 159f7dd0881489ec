"""Plays out a figure's go, and the end of a round."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.tavern.games.puff.board import Board
from webapp.game.tavern.games.puff.config import AttackRule, PuffConfig, Side
from webapp.game.tavern.games.puff.messages import (
    PuffEvent,
    PuffFigure,
    PuffGo,
    PuffRested,
    PuffRoll,
    PuffRoundEnded,
    PuffStruck,
    PuffWalked,
)
from webapp.game.tavern.games.puff.position import Position
from webapp.game.tavern.games.puff.rolls import roll_test
from webapp.game.turn import RefusalError, require


class Skirmish(Position):
    """A position that changes, and keeps the events. It rolls the dice that it is given."""

    def __init__(self, config: PuffConfig, board: Board, figures: Iterable[PuffFigure], dice: Dice) -> None:
        super().__init__(config, board, figures)
        self.dice = dice
        self.events: list[PuffEvent] = []

    def play(self, side: Side, go: PuffGo) -> None:
        figure = self.figures.get(go.figure)
        if figure is None or figure.side != side:
            raise RefusalError("not-yours")
        require(figure.ready, "not-now")
        path = self.walks(figure).get(go.to)
        if path is None:
            raise RefusalError("no-way")
        figure = self._change(figure, ready=False)
        if path:
            figure = self._change(figure, square=go.to, stamina=figure.stamina - len(path) * self.config.step_cost)
            self.events.append(PuffWalked(figure=figure, path=path))
        if go.attack is not None or go.target is not None:
            self._attack(figure, go)
        elif not path:
            self.events.append(PuffRested(figure=self._change(figure, stamina=self.rested(figure))))

    def end_round(self) -> Side | None:
        """Gives everyone some stamina back. Returns the side that is alone on the mat, if one is."""
        for figure in self.figures.values():
            self._change(figure, ready=True, stamina=min(figure.most_stamina, figure.stamina + self.config.recovery))
        on_mat = {figure.side for figure in self.figures.values() if figure.square in self.board.view.mat}
        holder = on_mat.pop() if len(on_mat) == 1 else None
        self.events.append(PuffRoundEnded(figures=tuple(self.figures.values()), slice_for=holder))
        return holder

    def _attack(self, figure: PuffFigure, go: PuffGo) -> None:
        aims = self.aims(figure, figure.square, figure.stamina)
        aim = next((aim for aim in aims if (aim.attack, aim.target) == (go.attack, go.target)), None)
        if aim is None:
            raise RefusalError("no-way")
        attack = next(attack for attack in self.rule(figure).attacks if attack.id == aim.attack)
        figure = self._change(figure, stamina=aim.stamina)
        swept = self.within_reach(figure, figure.square, attack) if attack.sweeps else [self.figures[aim.target]]
        # Defences are settled first, so that a sweep has the odds that were shown.
        for target, defence in [(target, self.defence(target)) for target in swept]:
            guard = defence.guard and self.figures.get(defence.guard.id)
            if guard:
                guard = self._tire(guard, self.config.guard_cost)
            for _ in range(attack.strikes):
                if target.id in self.figures:
                    self._strike(figure, attack, self.figures[target.id], defence.value, guard)

    def _strike(
        self, figure: PuffFigure, attack: AttackRule, target: PuffFigure, defence: int, guard: PuffFigure | None
    ) -> None:
        roll = self._roll(figure, self.rule(figure).rank)
        damage = self.damage(figure, attack)
        hit = roll.successes >= defence
        protection, wounds = None, 0
        if hit:
            protection = None if attack.pierces else self._roll(target, self.protection(target))
            wounds = min(target.health, max(0, damage - (protection.successes if protection else 0)))
            target = self._change(
                self._tire(target, attack.winds), health=target.health - wounds, last_hit_by=figure.id
            )
            if not target.health:
                del self.figures[target.id]
            elif attack.shoves:
                target = self._shove(target, figure)
        self.events.append(
            PuffStruck(
                figure=figure,
                target=target,
                attack=attack.id,
                roll=roll,
                defence=defence,
                hit=hit,
                damage=damage,
                wounds=wounds,
                protection=protection,
                guard=guard,
            )
        )

    def _shove(self, target: PuffFigure, by: PuffFigure) -> PuffFigure:
        square = self.board.behind(target.square, by.square)
        stuck = square is None or any(other.square == square for other in self.figures.values())
        return target if stuck else self._change(target, square=square)

    def _roll(self, figure: PuffFigure, dice: int) -> PuffRoll:
        return roll_test(self.dice, dice, figure.stamina, self.config.success, not self.rule(figure).minion)

    def _tire(self, figure: PuffFigure, stamina: int) -> PuffFigure:
        return self._change(figure, stamina=max(-self.config.deepest_debt, figure.stamina - stamina))

    def _change(self, figure: PuffFigure, **changes: Any) -> PuffFigure:
        self.figures[figure.id] = replace(figure, **changes)
        return self.figures[figure.id]
