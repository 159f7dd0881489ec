"""The model players. The balance table and the bot share them."""

from collections.abc import Callable

from webapp.game.combat.attacks import ATTACKS, Attack, shifted
from webapp.game.combat.enemy_ai import Odds, shares, surely
from webapp.studio.balance.fight_model import FightModel, Hint, Position

Player = Callable[[FightModel, Position, Hint], Odds]


def masher(bout: FightModel, position: Position, glimpse: Hint) -> Odds:
    return shares(tuple(attack != glimpse.barred for attack in ATTACKS))


def button(attack: Attack) -> Player:
    """Presses one button whatever it is shown, and the next one along when that is barred."""
    usual, otherwise = surely(attack), surely(shifted(attack, 1))
    return lambda bout, position, glimpse: otherwise if glimpse.barred == attack else usual


def reader(bout: FightModel, position: Position, glimpse: Hint) -> Odds:
    """Looks one round ahead, and takes the best trade of hearts."""
    odds = surely(glimpse.tell) if glimpse.tell else bout.odds(position, glimpse.rut)
    plans = {plan: chance for plan, chance in zip(ATTACKS, odds, strict=True) if chance and plan != glimpse.ruled_out}
    allowed = (attack for attack in ATTACKS if attack != glimpse.barred)
    return surely(max(allowed, key=lambda pick: _trade(bout, position, pick, plans)))


def _trade(bout: FightModel, position: Position, pick: Attack, plans: dict[Attack, float]) -> float:
    """The lead to expect after this pick, where each side's hearts count as a share of its full health."""
    outcomes = ((chance, bout.after(position, pick, plan)) for plan, chance in plans.items())
    lead = sum(c * (on.hero.health / bout.hero.health - on.foe.health / bout.enemy.health) for c, on in outcomes)
    return round(lead, 9)  # so that picks which are equal stay equal


PLAYERS: dict[str, Player] = {"reader": reader, "masher": masher}
