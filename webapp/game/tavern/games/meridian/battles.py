"""A battle: the attacker's first strike, each side's choice to retreat, and the fight to the end."""

from msgspec.structs import replace

from webapp.game.tavern.games.meridian.messages import MeridianBattleWon, MeridianRetreated, MeridianStruck
from webapp.game.tavern.games.meridian.navigation import retreats
from webapp.game.tavern.games.meridian.play import Play
from webapp.game.tavern.games.meridian.pond import Hex
from webapp.game.tavern.games.meridian.state import Battle, Fleet


def attack(play: Play, attacker: Fleet, origin: Hex, at: Hex) -> None:
    """Makes the first strike, and leaves the attacker to choose."""
    defender = play.state.fleets[at]
    play.state.fleets[at] = struck = _strike(play, attacker, defender)
    if not struck.boats:
        _end_by_sinking(play, at, attacker)
        return
    if struck == defender:
        play.cue(attacker.seat, "missed")
    _offer_retreat(play, Battle(at, origin, attacker, chooser=attacker.seat))


def fight_on(play: Play, battle: Battle) -> None:
    """Passes the choice to the defender. If that has stayed too, they strike by turns until one is sunk."""
    striker, target = play.state.fleets[battle.at], battle.attacker
    if battle.chooser == battle.attacker.seat:
        _offer_retreat(play, replace(battle, chooser=striker.seat))
        return
    while (target := _strike(play, striker, target)).boats:
        striker, target = target, striker
    _end_by_sinking(play, battle.at, striker)


def retreat(play: Play, battle: Battle, to: Hex) -> None:
    defender = play.state.fleets[battle.at]
    is_raid = battle.chooser == battle.attacker.seat
    loser, winner = (battle.attacker, defender) if is_raid else (defender, battle.attacker)
    play.events.append(MeridianRetreated(seat=loser.seat, to=to))
    play.moor(replace(loser, moved=True, rallying=False), to)
    _end(play, battle.at, winner)
    play.cue(loser.seat, "ran" if is_raid else "fled")
    if is_raid:
        play.cue(winner.seat, "raided")


def _offer_retreat(play: Play, battle: Battle) -> None:
    play.state.battle = battle
    if not retreats(play.state, play.pond, battle):
        fight_on(play, battle)


def _strike(play: Play, striker: Fleet, target: Fleet) -> Fleet:
    """Rolls once for each boat, and returns what is left of the target."""
    sunk = min(target.boats, sum(play.state.dice.chance(play.config.hit_percent) for _ in range(striker.boats)))
    play.events.append(MeridianStruck(seat=striker.seat, boats=striker.boats, sunk=sunk, left=target.boats - sunk))
    return replace(target, boats=target.boats - sunk)


def _end_by_sinking(play: Play, at: Hex, winner: Fleet) -> None:
    _end(play, at, winner)
    play.cue(winner.seat, "sank")
    play.cue(1 - winner.seat, "sunk")


def _end(play: Play, at: Hex, winner: Fleet) -> None:
    """Leaves the winner on the battle's hex, free to move on."""
    play.state.battle = None
    play.events.append(MeridianBattleWon(seat=winner.seat))
    del play.state.fleets[at]
    play.moor(replace(winner, moved=False), at)
