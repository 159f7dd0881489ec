"""What the figures on a board may do, and at what odds. The rules, the view and the bots all ask here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from webapp.game.tavern.games.puff.board import Board
from webapp.game.tavern.games.puff.config import AttackRule, FigureRule, PuffConfig
from webapp.game.tavern.games.puff.messages import PuffAim, PuffFigure, PuffOption
from webapp.game.tavern.games.puff.rolls import chance_to_pass, dice_left


class Defence(NamedTuple):
    value: int
    guard: PuffFigure | None
    surrounded: bool


class Position:
    def __init__(self, config: PuffConfig, board: Board, figures: Iterable[PuffFigure]) -> None:
        self.config = config
        self.board = board
        self.figures = {figure.id: figure for figure in figures}

    def rule(self, figure: PuffFigure) -> FigureRule:
        return self.config.figures[figure.kind]

    def enemies(self, figure: PuffFigure) -> list[PuffFigure]:
        return [other for other in self.figures.values() if other.side != figure.side]

    def damage(self, figure: PuffFigure, attack: AttackRule) -> int:
        return attack.damage + self.config.weapons[figure.gear.weapon].damage

    def protection(self, figure: PuffFigure) -> int:
        return self.config.armours[figure.gear.armour].protection

    def rested(self, figure: PuffFigure) -> int:
        return min(figure.most_stamina, figure.stamina + self.config.rest)

    def defence(self, target: PuffFigure, moved: int | None = None, to: int = 0) -> Defence:
        """A figure's defence as things stand, or once the figure numbered `moved` has gone to another square."""
        distances = self.board.distance[to if target.id == moved else target.square]
        guard, foes = None, 0
        for other in self.figures.values():
            if distances[to if other.id == moved else other.square] != 1:
                continue
            if other.side != target.side:
                foes += 1
            elif self.rule(other).guards and other.stamina >= self.config.guard_cost:
                guard = other
        surrounded = foes > 1
        return Defence(max(1, self.rule(target).defence + (guard is not None) - surrounded), guard, surrounded)

    def walks(self, figure: PuffFigure) -> dict[int, tuple[int, ...]]:
        """The path to each square where the figure may stop."""
        affordable = (figure.stamina + self.config.deepest_debt) // self.config.step_cost
        barred = {enemy.square for enemy in self.enemies(figure)}
        paths = self.board.walks(figure.square, min(self.rule(figure).speed, affordable), barred)
        for other in self.figures.values():
            if other.id != figure.id:
                paths.pop(other.square, None)
        return paths

    def within_reach(self, figure: PuffFigure, square: int, attack: AttackRule) -> list[PuffFigure]:
        distances = self.board.distance[square]
        return [enemy for enemy in self.enemies(figure) if attack.nearest <= distances[enemy.square] <= attack.farthest]

    def options(self, figure: PuffFigure) -> Iterator[PuffOption]:
        for square, path in self.walks(figure).items():
            stamina = figure.stamina - len(path) * self.config.step_cost
            aims = tuple(self.aims(figure, square, stamina))
            yield PuffOption(figure=figure.id, to=square, stamina=stamina if path else self.rested(figure), aims=aims)

    def aims(self, figure: PuffFigure, square: int, stamina: int) -> Iterator[PuffAim]:
        rule = self.rule(figure)
        for attack in rule.attacks:
            left = stamina - attack.cost
            dice = dice_left(rule.rank, left)
            if left < -self.config.deepest_debt or not dice:
                continue
            for target in self.within_reach(figure, square, attack):
                defence = self.defence(target, figure.id, square)
                yield PuffAim(
                    attack=attack.id,
                    target=target.id,
                    stamina=left,
                    dice=dice,
                    defence=defence.value,
                    percent=round(100 * chance_to_pass(dice, defence.value, self.config.success, not rule.minion)),
                    damage=self.damage(figure, attack),
                    guarded=defence.guard is not None,
                    surrounded=defence.surrounded,
                )
