"""The view that a simulated fight shows: every figure of the real one, without names or pictures."""

from functools import cache

from webapp.game.combat.attacks import NOTHING, ByAttack
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.rounds.resolution import is_reversed
from webapp.game.combat.rules import Hint, Position
from webapp.game.combat.tricks import FULL_NERVE
from webapp.game.views.types import FighterView, FightView, MoveView, TrickView
from webapp.studio.balance.fight_model import FightModel


class ModelViews:
    def __init__(self, model: FightModel) -> None:
        self._model = model
        self._hero_moves = _moves(model.hero)
        self._foe_moves = [_moves(model.foe(phase)) for phase in range(len(model.enemy.stances))]
        self._tricks = tuple(TrickView(trick.do, "", "", trick.amount) for trick in model.hero.tricks)
        self._reversed = cache(lambda phase, number: is_reversed((model.hero, model.foe(phase)), number))

    def view(self, position: Position, hint: Hint, element_known: bool) -> FightView:
        """The view of a position, but for the round's number and the history, which a position does not hold."""
        model, hero, foe, tricks = self._model, position.hero, position.foe, self._tricks
        dealt, taken = model.damage(position, hint.guarded, element_known)
        armour = model.foe(position.phase).mitigation
        awake = model.hero.tricks if hero.nerve >= FULL_NERVE else ()
        return FightView(
            hero=FighterView(
                actor="",
                name="",
                level=0,
                health=hero.health,
                full_health=model.hero.health,
                moves=self._hero_moves,
                damage=dealt,
                nerve=hero.nerve,
                armed=hero.armed,
            ),
            foe=FighterView(
                actor="",
                name="",
                level=0,
                health=foe.health,
                full_health=model.enemy.health,
                moves=self._foe_moves[position.phase],
                mitigation=None if armour == NOTHING else armour,
                damage=taken,
                nerve=foe.nerve,
                armed=foe.armed,
            ),
            round=0,
            tell=hint.tell,
            ruled_out=hint.ruled_out,
            barred=hint.barred,
            reversed_triangle=self._reversed(position.phase, position.round),
            draws_feed=model.draws_feed(position),
            tossed=model.tosses(position.phase, position.round),
            spotted=model.spotted(position),
            tricks=tricks,
            idle_tricks=tuple(trick.do for trick in awake if not model.has_use(position, hint, trick)),
            full_nerve=FULL_NERVE if tricks else 0,
        )


def _moves(fighter: Fighter) -> ByAttack[MoveView]:
    return ByAttack(*(MoveView(art=None, power=power, sound="") for power in fighter.power.values()))
