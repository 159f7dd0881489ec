"""The model players. The balance table and the bot share them."""

from collections.abc import Callable

from webapp.game.combat.attacks import ATTACKS, Attack, shifted
from webapp.game.combat.enemy_ai import Odds, always, shares
from webapp.game.combat.rules import Hint, Position
from webapp.studio.balance.fight_model import FightModel

# Returns the chance of each pick. The last argument is the player's own `Habits.streak_pick`.
Player = Callable[[FightModel, Position, Hint, Attack | None], Odds]


def masher(model: FightModel, position: Position, hint: Hint, streak_pick: Attack | None) -> Odds:
    """Picks at random."""
    return shares(tuple(attack != hint.barred for attack in ATTACKS))


def button(attack: Attack) -> Player:
    """Presses one button whatever it is shown, and the next one along when that is barred."""
    usual, otherwise = always(attack), always(shifted(attack, 1))
    return lambda model, position, hint, streak_pick: otherwise if hint.barred == attack else usual


def reader(model: FightModel, position: Position, hint: Hint, streak_pick: Attack | None) -> Odds:
    """Looks one round ahead, and takes the best trade of hearts."""
    odds = always(hint.tell) if hint.tell else model.odds(position, streak_pick)
    plans = {plan: chance for plan, chance in zip(ATTACKS, odds, strict=True) if chance and plan != hint.ruled_out}
    allowed = (attack for attack in ATTACKS if attack != hint.barred)
    return always(max(allowed, key=lambda pick: _expected_lead(model, position, pick, plans)))


def _expected_lead(model: FightModel, position: Position, pick: Attack, plans: dict[Attack, float]) -> float:
    """The hero's lead after this pick, where each side's hearts count as a share of its full health."""
    outcomes = ((chance, model.after(position, pick, plan)[0]) for plan, chance in plans.items())
    lead = sum(c * (on.hero.health / model.hero.health - on.foe.health / model.enemy.health) for c, on in outcomes)
    return round(lead, 9)  # so that picks which are equal stay equal


PLAYERS: dict[str, Player] = {"reader": reader, "masher": masher}
