"""The bots. All weigh one order at a time, in boats; a temperament gives the weights."""

from webapp.game.dice import Dice
from webapp.game.tavern.games.meridian.config import MeridianConfig, Temperament
from webapp.game.tavern.games.meridian.messages import (
    MeridianBattle,
    MeridianCourse,
    MeridianFight,
    MeridianFleet,
    MeridianHeave,
    MeridianRetreat,
    MeridianSail,
    MeridianView,
    Move,
)
from webapp.game.tavern.games.meridian.navigation import attackers_retreats
from webapp.game.tavern.games.meridian.odds import Forecast, forecast
from webapp.game.tavern.games.meridian.pond import Hex, pond_of
from webapp.game.tavern.games.meridian.state import forward

NEARNESS = 0.55  # the share of a buoy's worth that is left with each hex of distance
BOOSTED_THREAT = 0.4  # the share of a strike to fear from two hexes away, while that fleet has its boost
GUARDING = 0.8  # the share of a held buoy's worth that guarding it earns when an enemy is next to it
MOVE_ON = 0.3  # the worth of the winner's extra move
URGENCY = 2  # multiplies a buoy's worth when one heave could take the pond


class Captain:
    """Chooses one move from a view."""

    def __init__(self, config: MeridianConfig, temperament: Temperament, view: MeridianView, dice: Dice) -> None:
        self.temperament, self.view, self.dice = temperament, view, dice
        self.hit_percent = config.hit_percent
        self.pond = pond_of(config.ponds[view.pond].chart)
        self.own = {fleet.at: fleet.boats for fleet in view.fleets if fleet.seat == view.seat}
        self.enemy = {fleet.at: fleet.boats for fleet in view.fleets if fleet.seat != view.seat}
        own_side, enemy_side = view.sides[view.seat], view.sides[1 - view.seat]
        # In the enemy's own turn, a boost that is one turn off will be back for its next.
        turns_to_end = 0 if view.active == view.seat else 1
        self.boosting = {fleet.at for fleet in view.fleets if fleet.boost_in <= turns_to_end}
        lead, pull = view.knot * forward(view.seat), len(own_side.buoys)
        urgent = max(lead + pull + 1, len(enemy_side.buoys) - lead - pull) >= view.notches
        worth = (
            temperament.buoy * (URGENCY if urgent else 1) * (temperament.greed if pull > len(enemy_side.buoys) else 1)
        )
        self.buoys = {buoy: worth * (self._exposure(buoy) if buoy in own_side.buoys else 1) for buoy in self.pond.buoys}

    def choose(self) -> Move:
        return self._in_battle(self.view.battle) if self.view.battle else self._best_order()

    def _best_order(self) -> Move:
        best: Move = MeridianHeave()
        best_gain = 0.0
        for fleet in self.view.fleets:
            if not fleet.courses:
                continue
            staying = self._berth_worth(fleet.at, fleet.boats, fleet.at)
            for course in fleet.courses:
                gain = self._course_worth(fleet, course) - staying
                # Chance only picks among orders that are nearly worth giving, which also saves most rolls.
                if gain > 0 and gain + self.temperament.whim > best_gain:
                    gain += self.temperament.whim * self.dice.roll()
                    if gain > best_gain:
                        best, best_gain = MeridianSail(fleet.at, course.to), gain
        return best

    def _in_battle(self, battle: MeridianBattle) -> Move:
        attacking = self.view.seat == self.view.active
        if not (self.temperament.runs if attacking else self.temperament.yields):
            return MeridianFight()
        if attacking:
            own, other = battle.attackers, self.enemy[battle.at]
            outlook = forecast(other, own, self.hit_percent).reversed()
        else:
            own, other = self.own.pop(battle.at), battle.attackers
            outlook = forecast(own, other, self.hit_percent)
            self.enemy[battle.at] = other
        worths = {
            hex_: self._berth_worth(hex_, own) + self.temperament.whim * self.dice.roll() for hex_ in battle.retreats
        }
        refuge = max(worths, key=worths.__getitem__)
        fighting = self._fight_worth(battle.at, own, other, outlook)
        return MeridianRetreat(refuge) if worths[refuge] > fighting else MeridianFight()

    def _course_worth(self, fleet: MeridianFleet, course: MeridianCourse) -> float:
        if course.to in self.enemy:
            worth = self._attack_worth(fleet, course)
        elif friend := self.own.get(course.to):
            together = self._berth_worth(course.to, friend + fleet.boats, course.to)
            worth = together - self._berth_worth(course.to, friend, course.to) + self.temperament.massing
        else:
            worth = self._berth_worth(course.to, fleet.boats, fleet.at)
        return worth if course.via is None else worth - self.temperament.thrift

    def _attack_worth(self, fleet: MeridianFleet, course: MeridianCourse) -> float:
        own, other = fleet.boats, self.enemy[course.to]
        worth = self._fight_worth(course.to, own, other, forecast(own, other, self.hit_percent), fleet.at)
        if self.temperament.runs:
            origin = fleet.at if course.via is None else course.via
            taken = (self.own.keys() | self.enemy.keys()) - {fleet.at}
            for refuge in attackers_retreats(self.pond, self.view.seat, origin, taken):
                worth = max(worth, self._sunk_by(own, other) + self._berth_worth(refuge, own, fleet.at))
        return worth

    def _fight_worth(self, at: Hex, own: int, other: int, outlook: Forecast, leaving: Hex | None = None) -> float:
        """The boats gained by a fight to the end, and the hex if it is won."""
        traded = (other - outlook.other_left) - (own - outlook.own_left)
        return traded + outlook.win * (MOVE_ON + self._berth_worth(at, own, leaving))

    def _berth_worth(self, at: Hex, boats: int, leaving: Hex | None = None) -> float:
        """The worth of lying on a hex: nearness to a buoy that no friend holds, less the strikes that it invites."""
        distance = self.pond.distances[at]
        nearness = 0.0
        for buoy, worth in self.buoys.items():
            if buoy == leaving or buoy not in self.own:
                nearness = max(nearness, worth * NEARNESS ** distance[buoy])
        threat = 0.0
        for hex_, enemies in self.enemy.items():
            if distance[hex_] == 1:
                threat += enemies
            elif distance[hex_] == 2 and hex_ in self.boosting:
                threat += enemies * BOOSTED_THREAT
        return nearness - self.temperament.caution * self._sunk_by(threat, boats)

    def _exposure(self, buoy: Hex) -> float:
        """The share of a held buoy's worth that guarding it earns, which is more the nearer the enemy is."""
        distance = self.pond.distances[buoy]
        return GUARDING * max((NEARNESS ** (distance[hex_] - 1) for hex_ in self.enemy), default=0)

    def _sunk_by(self, strikers: float, targets: int) -> float:
        return min(targets, strikers * self.hit_percent / 100)
