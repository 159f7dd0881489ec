"""What a rated duel does to its players' ratings, and what it pays."""

from collections import Counter

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.duels.duel import Duel, DuelMove, DuelState
from webapp.game.state import Hero
from webapp.play.matches.locked_match import LockedMatch
from webapp.store.duels import results
from webapp.store.duels.lobby import Lobby
from webapp.store.duels.rankings import list_name, rerate
from webapp.store.duels.results import RatedResult


def rate(locked: LockedMatch[DuelState, DuelMove], duel: Duel, content: Content, winning_seat: int) -> None:
    connection, rules, now = locked.connection, duel.rules, locked.now
    lobby, seats = Lobby(connection), locked.match.seats
    winner, loser = (lobby.duellist(seats[seat].player or "") for seat in (winning_seat, 1 - winning_seat))
    if not (winner and loser):  # one has been erased
        return
    won, lost = rerate(connection, winner.player, loser.player)
    coins = rules.coins_for(results.wins_over(connection, winner.player, loser.player, now - rules.timers.repeats))
    trophies = _trophies(content, duel, winner.hero, won[1].wins)
    for party, rival, (before, after) in (winner, loser, won), (loser, winner, lost):
        if after.name != party.hero.name:
            list_name(connection, party.player, party.hero.name)
        change = after.rating - before.rating
        result = RatedResult(
            party.player, locked.match.id, party.game, rival.player, now, party is winner, after.rating, change
        )
        results.record(connection, replace(result, coins=coins, trophies=trophies) if result.won else result)
    locked.award(winning_seat, coins, dict(Counter(trophies)))


def _trophies(content: Content, duel: Duel, hero: Hero, wins: int) -> tuple[str, ...]:
    """This win's trophies that the bag has room for, and the earlier ones that it lacks, as after New Game.

    A trophy that stacks can be used up, so it is given only once.
    """

    def most(item: str) -> int:
        return content.items[item].most if item in content.items else 1

    return tuple(
        trophy.item
        for trophy in duel.rules.trophies
        if (trophy.wins == wins or (trophy.wins < wins and most(trophy.item) == 1))
        and hero.count(trophy.item) < most(trophy.item)
    )
