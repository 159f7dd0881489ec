"""Meridian as the match system plays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never, cast

from webapp.game.dice import Dice
from webapp.game.matches.rules import MatchResult, Step
from webapp.game.tavern.games.meridian import battles, turns
from webapp.game.tavern.games.meridian.bots import Captain
from webapp.game.tavern.games.meridian.config import MeridianConfig, Strategy
from webapp.game.tavern.games.meridian.messages import (
    Event,
    MeridianFight,
    MeridianHeave,
    MeridianRally,
    MeridianRetreat,
    MeridianSail,
    MeridianSailed,
    MeridianView,
    Move,
)
from webapp.game.tavern.games.meridian.navigation import courses, open_water, retreats
from webapp.game.tavern.games.meridian.play import Play
from webapp.game.tavern.games.meridian.state import Battle, Fleet, MeridianState, Side
from webapp.game.tavern.games.meridian.views import view_of
from webapp.game.turn import RefusalError, require


@dataclass(frozen=True)
class MeridianRules:
    config: MeridianConfig

    def set_up(self, seed: int) -> MeridianState:
        play = Play(self.config, MeridianState(Dice(seed), pond=len(self.config.ponds) // 2, sides=(Side(), Side())))
        turns.enter_pond(play, (self.config.first_boats,) * 2)
        turns.begin_turn(play)
        return play.state

    def turn(self, state: MeridianState) -> int:
        """Counts a defender's choice as a turn too, so that neither side can use up the other's time."""
        return state.handovers + 1

    def waiting_for(self, state: MeridianState) -> Sequence[int]:
        return (state.waiting_for,) if state.winners is None else ()

    def apply(self, state: MeridianState, seat: int, move: Move) -> Step[MeridianState, Event]:
        require(seat in self.waiting_for(state), "not-now")
        play = Play(self.config, state.copy())
        if state.battle:
            _choose_in_battle(play, state.battle, move)
        else:
            _give_order(play, move)
        play.state.handovers += play.state.waiting_for != seat
        return Step(play.state, play.events)

    def time_out(self, state: MeridianState) -> Step[MeridianState, Event]:
        """Fights on in a battle, and heaves if the late seat still has the turn."""
        late, events = state.waiting_for, list[Event]()
        while late in self.waiting_for(state):
            state, more = self.apply(state, late, MeridianFight() if state.battle else MeridianHeave())
            events += more
        return Step(state, events)

    def view(self, state: MeridianState, seat: int) -> MeridianView:
        return view_of(self.config, state, seat)

    def bot_move(self, view: MeridianView, strategy: str, dice: Dice) -> Move | None:
        if view.seat != (view.battle.chooser if view.battle else view.active):
            return None
        return Captain(self.config, self.config.temperaments[cast(Strategy, strategy)], view, dice).choose()

    def result(self, state: MeridianState) -> MatchResult | None:
        return None if state.winners is None else MatchResult(state.winners)


def feats_of(state: MeridianState, seat: int) -> frozenset[str]:
    side = state.sides[seat]
    feats = {"clean-sweep": not side.ponds_lost, "comeback": side.defended_home}
    return frozenset(feat for feat, done in feats.items() if done and state.winners == (seat,))


def _choose_in_battle(play: Play, battle: Battle, move: Move) -> None:
    if isinstance(move, MeridianRetreat):
        require(move.to in retreats(play.state, play.pond, battle), "no-way")
        battles.retreat(play, battle, move.to)
    else:
        require(isinstance(move, MeridianFight), "not-now")
        battles.fight_on(play, battle)


def _give_order(play: Play, move: Move) -> None:
    match move:
        case MeridianSail():
            _sail(play, move)
        case MeridianRally():
            require(move.at in open_water(play.pond, play.state.active), "no-way")
            play.state.sides[play.state.active].rally = move.at
        case MeridianHeave():
            turns.end_turn(play)
        case MeridianFight() | MeridianRetreat():
            raise RefusalError("not-now")
        case _:
            assert_never(move)


def _sail(play: Play, move: MeridianSail) -> None:
    state, seat = play.state, play.state.active
    require(move.fleet in state.fleets and state.fleets[move.fleet].seat == seat, "not-yours")
    require(not state.fleets[move.fleet].moved, "not-now")
    reachable = courses(state, play.pond, move.fleet)
    require(move.to in reachable, "no-way")

    via = reachable[move.to]
    path = (move.fleet, move.to) if via is None else (move.fleet, via, move.to)
    fleet = state.fleets.pop(move.fleet)
    fleet = Fleet(seat, fleet.boats, fleet.boost_in if via is None else play.config.boost_turns, moved=True)
    attacks = move.to in state.fleets and state.fleets[move.to].seat != seat
    play.events.append(MeridianSailed(seat=seat, boats=fleet.boats, path=path, attacks=attacks))
    if attacks:
        battles.attack(play, fleet, origin=path[-2], at=move.to)
    else:
        play.moor(fleet, move.to)
