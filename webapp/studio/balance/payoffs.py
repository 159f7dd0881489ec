"""Weighs a round's picks and tricks, from the fight's view and a guess at the enemy's pick."""

from functools import cache, lru_cache
from math import exp, sqrt
from typing import assert_never

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack, Result, result_of
from webapp.game.combat.enemy_ai import Odds, always, shares
from webapp.game.combat.tricks import TrickAction
from webapp.game.views.types import FighterView, FightView, TrickView

EDGE, SURE_EDGE = 0.6, 0.85  # the share of later blows that a player expects to land, without and with the rule
FEED = 1 / 3  # a draw that feeds the enemy counts as this much of its blow
KEEP = 1 / 3  # a trick is kept unless it is worth this much of a blow now
NEAR = 0.1  # keeping it is a near thing within this much of a blow
ALIKE = 0.05  # chances that are this close look the same

_Table = list[list[float]]  # the chance of winning the fight, by the hero's pick and then the enemy's


class Decision(Struct, frozen=True, gc=False):
    """A trick to use now, or else the chance of each pick."""

    picks: Odds = ()
    trick: TrickAction | None = None
    trade_off: bool = False  # on what the screen shows of this round
    informed_trade_off: bool = False  # also given what the player believes of the enemy's rule


@cache
def results(reversed_triangle: bool) -> tuple[tuple[Result, ...], ...]:
    """The hero's result, by their pick and then the enemy's."""
    return tuple(tuple(result_of(a, b, reversed_triangle=reversed_triangle) for b in ATTACKS) for a in ATTACKS)


def given_hints(view: FightView, odds: Odds) -> Odds:
    """The odds of the enemy's pick, once a tell or a rule-out is taken into account."""
    if view.tell:
        return always(view.tell)
    return _without(odds, view.ruled_out) if view.ruled_out else odds


def usable_tricks(view: FightView) -> list[TrickView]:
    full = view.hero.nerve >= view.full_nerve
    return [trick for trick in view.tricks if full and trick.do not in view.idle_tricks]


def best_move(view: FightView, odds: Odds, edge: float = EDGE) -> Decision:
    """The trick or pick that most helps to win the fight, and whether choosing it was a trade-off."""
    odds, outlook = given_hints(view, odds), _Outlook(view, edge)
    table = outlook.table(shoving=view.hero.armed == "shove")
    value, pick = outlook.best(table, odds)
    near = False
    if tricks := usable_tricks(view):
        gain, action = max((outlook.with_trick(trick, table, odds) - value, trick.do) for trick in tricks)
        blows = gain / outlook.blow()
        near = abs(blows - KEEP) < NEAR
        if blows >= KEEP or (blows > NEAR and view.hero.health <= max(outlook.taken)):
            return Decision(trick=action, trade_off=near, informed_trade_off=near)
    return Decision(
        picks=always(ATTACKS[pick]),
        trade_off=near or _shows_trade_off(view, outlook, table),
        informed_trade_off=near or outlook.has_likelier_pick(pick, odds),
    )


def _shows_trade_off(view: FightView, outlook: "_Outlook", table: _Table) -> bool:
    """Whether the safe pick and the paying pick differ for someone who has no idea of the enemy's rule."""
    if not view.ruled_out or view.spotted:
        return False
    odds = given_hints(view, shares((1, 1, 1)))
    return outlook.has_likelier_pick(outlook.best(table, odds)[1], odds)


def _without(odds: Odds, out: Attack) -> Odds:
    # The small floor serves a guess that gave all its weight to the attack that is now ruled out.
    return shares(tuple(0 if attack == out else chance + 1e-9 for attack, chance in zip(ATTACKS, odds, strict=True)))


@lru_cache(maxsize=2**15)
def _race(hero: float, foe: float, taken: float, dealt: float, edge: float) -> float:
    """Roughly the chance of felling the foe first, from both healths and the usual blow taken and dealt."""
    if foe <= 0 or hero <= 0:
        return float(foe <= 0)
    can_take, must_land = hero / taken + 0.5, foe / dealt + 0.5
    lead = (can_take * edge - must_land * (1 - edge)) / sqrt((can_take + must_land) * edge * (1 - edge))
    return 1 / (1 + exp(-1.7 * lead))  # close to the normal distribution


def _powers(fighter: FighterView) -> tuple[int, ...]:
    moves = fighter.moves
    return moves.sword.power, moves.shield.power, moves.sorcery.power


class _Outlook:
    """What each way that this round can go would do to the chance of winning the fight."""

    def __init__(self, view: FightView, edge: float) -> None:
        self._view, self._edge, self._results = view, edge, results(view.reversed_triangle)
        mine, theirs = _powers(view.hero), _powers(view.foe)
        self.dealt, self.taken = view.hero.damage or mine, view.foe.damage or theirs
        self._usual = max(sum(theirs) / 3, 1), max(sum(mine) / 3, 1)
        self._allowed = [index for index, attack in enumerate(ATTACKS) if attack != view.barred]

    def _after(self, taken: float, dealt: float) -> float:
        return _race(self._view.hero.health - taken, self._view.foe.health - dealt, *self._usual, self._edge)

    def blow(self) -> float:
        """What an ordinary blow is worth."""
        return max((self._after(0, self._usual[1]) - self._after(self._usual[0], 0)) / 2, 1e-9)

    def table(self, *, times: int = 1, shoving: bool = False) -> _Table:
        wins = [self._after(0, damage * times) for damage in self.dealt]
        losses = [self._after(damage * times, 0) for damage in self.taken]
        draws = wins if shoving else [self._after(self._view.draws_feed * FEED * self._usual[0], 0)] * 3
        return [
            [
                wins[mine] if result == "win" else losses[theirs] if result == "loss" else draws[mine]
                for theirs, result in enumerate(row)
            ]
            for mine, row in enumerate(self._results)
        ]

    def best(self, table: _Table, odds: Odds) -> tuple[float, int]:
        """The best pick's chance of winning the fight, and its index. Of equal picks it takes the first."""
        a, b, c = odds
        value, pick = -1.0, 0
        for index in self._allowed:
            x, y, z = table[index]
            if (chance := a * x + b * y + c * z) > value + 1e-12:
                value, pick = chance, index
        return value, pick

    def has_likelier_pick(self, pick: int, odds: Odds) -> bool:
        """Whether another pick is as likely to win the round, and plainly better once losing it is counted."""
        chances = [(odds[row.index("win")], odds[row.index("loss")]) for row in self._results]
        win, loss = chances[pick]
        others = (chances[index] for index in self._allowed)
        return any(wins > win - ALIKE and wins - loses > win - loss + ALIKE for wins, loses in others)

    def with_trick(self, trick: TrickView, table: _Table, odds: Odds) -> float:
        """The chance of winning the fight if this trick is used now."""
        view, now = self._view, self.best(table, odds)[0]
        match trick.do:
            case "peek" if view.ruled_out:
                return sum(p * self.best(table, always(plan))[0] for plan, p in zip(ATTACKS, odds, strict=True))
            case "peek":
                outs = zip(ATTACKS, odds, strict=True)
                return sum((1 - p) / 2 * self.best(table, _without(odds, out))[0] for out, p in outs)
            case "double":
                return self.best(self.table(times=trick.amount), odds)[0]
            case "shove":
                return self.best(self.table(shoving=True), odds)[0]
            case "brace":
                later = self._after(-sum(self.taken) / 3 * trick.amount / 100, 0)
            case "heal":
                later = self._after(-min(trick.amount, view.hero.full_health - view.hero.health), 0)
            case "sharpen":
                armour = sum(view.foe.mitigation.values()) / 3 if view.foe.mitigation else 0
                later = self._after(0, min(trick.amount + armour, view.foe.health - 1))
            case _:
                assert_never(trick.do)
        return now + later - self._after(0, 0)
