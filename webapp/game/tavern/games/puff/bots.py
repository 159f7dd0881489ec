"""Puff's bots. Each weighs every go that its view offers, one go deep, and they differ only in the weights."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.game.dice import Dice
from webapp.game.tavern.games.puff.config import AttackRule
from webapp.game.tavern.games.puff.messages import (
    PuffAim,
    PuffEquip,
    PuffFigure,
    PuffGo,
    PuffKind,
    PuffMove,
    PuffOption,
    PuffView,
)
from webapp.game.tavern.games.puff.position import Position
from webapp.game.tavern.games.puff.rolls import chance_to_pass, dice_left, wound_odds


class Temperament(NamedTuple):
    """What a bot cares for, counted in points of health that it takes from the enemy."""

    thrift: float = 0.36  # a point of stamina; one below zero counts double
    caution: float = 0.1  # a point of health that it may lose
    hunger: float = 1.0  # multiplies what the mat is worth
    grudge: float = 0.0  # hitting back at whoever last hit the figure
    whim: float = 0.2  # the most that chance adds to a go
    burden: float | None = None  # its gear, from 0 for the lightest to 1 for the heaviest; None for any


TEMPERAMENTS = {
    "sharp": Temperament(),
    "careful": Temperament(thrift=0.55, caution=0.35, whim=1.0, burden=0.6),
    "stubborn": Temperament(caution=0, hunger=2, grudge=2, whim=0.8, burden=1),
    "bold": Temperament(thrift=0.08, caution=0, whim=0.8, burden=0.2),
    # As sharp, and it too sees the odds that tiredness leaves it. But it rests only for want of anything better.
    "heedless": Temperament(thrift=0.01),
}
FELLING = 4.0  # taking a figure off the board, beyond its health
SLICE = 3.0
GUARDING = 1.2  # each friend beside a guard
CLOSING = 0.5  # each step nearer the mat


class Bot:
    def __init__(self, position: Position, view: PuffView, temperament: Temperament, dice: Dice) -> None:
        self.position = position
        self.config = position.config
        self.view = view
        self.temperament = temperament
        self.dice = dice

    def move(self) -> PuffMove:
        if self.view.phase == "gear":
            kinds = [kind for kind in self.view.kinds if kind.side == self.view.side]
            return PuffEquip(gear={kind.id: kind.outfits[self._outfit(kind)].gear for kind in kinds})
        goes = sorted(self._goes(), key=lambda go: -go[0])
        close = [go for go in goes if go[0] >= goes[0][0] - self.temperament.whim]
        return max(close, key=lambda go: go[0] + self.temperament.whim * self.dice.roll())[1]

    def _outfit(self, kind: PuffKind) -> int:
        by_weight = sorted(range(len(kind.outfits)), key=lambda index: -kind.outfits[index].stamina)
        if self.temperament.burden is None:
            return self.dice.one_of(by_weight)
        return by_weight[round((self.temperament.burden + self.dice.roll()) / 2 * (len(by_weight) - 1))]

    def _goes(self) -> Iterator[tuple[float, PuffGo]]:
        """Every legal go, with how much better it leaves things."""
        figures = self.position.figures
        now = {each.id: self._standing(each, each.square) for each in figures.values() if each.side == self.view.side}
        for option in self.view.options:
            figure = figures[option.figure]
            gain = self._standing(figure, option.to) - now[figure.id] - self._breath(figure, figure.stamina)
            yield gain + self._breath(figure, option.stamina), PuffGo(figure=figure.id, to=option.to)
            for aim in option.aims:
                worth = gain + self._breath(figure, aim.stamina) + self._attack_worth(figure, option, aim)
                yield worth, PuffGo(figure=figure.id, to=option.to, attack=aim.attack, target=aim.target)

    def _breath(self, figure: PuffFigure, stamina: int) -> float:
        """What stamina is worth. Whatever the round's end would restore anyway is free to spend."""
        kept = min(stamina, figure.most_stamina - self.config.recovery) + min(stamina, 0)
        # A figure that is nearly down may not last to use what it saves.
        prospects = (1 + figure.health / self.position.rule(figure).health) / 2
        return self.temperament.thrift * prospects * kept

    def _standing(self, figure: PuffFigure, square: int) -> float:
        """What it is worth to stand on a square: near the mat, and out of harm's way."""
        board, side = self.position.board, figure.side
        others = [other for other in self.position.figures.values() if other.id != figure.id]
        holders = {other.side for other in others if not board.to_mat[other.square]}
        claim = -CLOSING * board.to_mat[square]
        if side not in holders and not board.to_mat[square]:
            claim += SLICE * (1 + max(self.view.slices.values()))
        worth = self.temperament.hunger * claim - self.temperament.caution * self._danger(figure, square)
        if self.position.rule(figure).guards:
            worth += GUARDING * sum(
                board.distance[square][friend.square] == 1 for friend in others if friend.side == side
            )
        return worth

    def _danger(self, figure: PuffFigure, square: int) -> float:
        """The harm to expect on a square, if each enemy that is near enough walks up and attacks."""
        defence = self.position.defence(figure, figure.id, square).value
        distances = self.position.board.distance[square]
        danger = 0.0
        for enemy in self.position.enemies(figure):
            rule = self.position.rule(enemy)
            attack = rule.attacks[0]
            steps = max(0, distances[enemy.square] - attack.farthest, attack.nearest - distances[enemy.square])
            if steps <= rule.speed:
                stamina = enemy.stamina + (0 if enemy.ready else self.config.recovery)
                dice = dice_left(rule.rank, stamina - steps * self.config.step_cost - attack.cost)
                chance = chance_to_pass(dice, defence, self.config.success, not rule.minion)
                danger += chance * self._harm(figure, attack, self.position.damage(enemy, attack)) / (1 + steps / 4)
        return danger

    def _attack_worth(self, figure: PuffFigure, option: PuffOption, aim: PuffAim) -> float:
        attack = next(attack for attack in self.position.rule(figure).attacks if attack.id == aim.attack)
        worth = 0.0
        for each in [each for each in option.aims if each.attack == aim.attack] if attack.sweeps else [aim]:
            target = self.position.figures[each.target]
            winded = max(-self.config.deepest_debt, target.stamina - attack.winds)
            harm = self._harm(target, attack, each.damage)
            harm += self._breath(target, target.stamina) - self._breath(target, winded)
            harm += self.temperament.grudge * (figure.last_hit_by == target.id)
            worth += attack.strikes * each.percent / 100 * harm
        return worth

    def _harm(self, target: PuffFigure, attack: AttackRule, damage: int) -> float:
        """What a hit is worth. Wounds count for more on a figure that is nearly down."""
        rule = self.position.rule(target)
        protection = 0 if attack.pierces else dice_left(self.position.protection(target), target.stamina)
        wounds, felling = wound_odds(damage, protection, target.health, self.config.success, not rule.minion)
        return wounds + FELLING * (felling + wounds / target.health) / 2
