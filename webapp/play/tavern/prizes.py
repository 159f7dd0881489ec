"""Counts wins against the regulars, and awards what they earn."""

from typing import Any

from webapp.game.content import Content
from webapp.game.rosettes.awards import newly_proved
from webapp.game.tavern.registry import table_games
from webapp.game.tavern.totals import ALL_WINS, KINDS_WON, feats_at, wins_at
from webapp.play.tavern.details import Winnings, change_seat
from webapp.play.tavern.seating import LockedTable, people
from webapp.store.tavern.records import raise_total, totals_of


def award_prizes(locked: LockedTable, content: Content, name: str, winners: tuple[int, ...], *, draft: bool) -> None:
    """Only a person who played to the end earns anything, and only at a table with a regular of its own."""
    match = locked.match
    if all(seat.player for seat in match.seats):
        return
    # By player, so that tables which end at once lock the same totals in the same order.
    for player, index in sorted((match.seats[index].player or "", index) for index in people(match)):
        before = totals_of(locked.connection, player, draft=draft)
        raised = _totals_raised(name, locked.state, index, has_won=index in winners)
        after = before | {total: raise_total(locked.connection, player, total, draft=draft) for total in raised}
        wins = after[wins_at(name)] if index in winners else 0
        if wins == 1:
            after[KINDS_WON] = raise_total(locked.connection, player, KINDS_WON, draft=draft)
        _award(locked, index, content, name, wins, newly_proved(content, before, after))


def _totals_raised(name: str, state: Any, seat: int, *, has_won: bool) -> list[str]:
    feats = feats_at(name, sorted(table_games()[name].feats_of(state, seat)))
    return [ALL_WINS, wins_at(name), *feats] if has_won else feats


def _award(locked: LockedTable, index: int, content: Content, name: str, win: int, rosettes: list[str]) -> None:
    coins, new, owed = 0, [], []
    if win and (table := content.tables.get(name)):
        coins = table.prizes.coins_for(win)
        new = [prize.item for prize in table.prizes.items if prize.wins == win]
        # A new game has lost the earlier prizes. They are given again, unless they could be sold or piled up.
        earlier = (prize.item for prize in table.prizes.items if prize.wins < win)
        owed = [item for item in earlier if not (content.items[item].price or content.items[item].stacks)]
    if coins or new or owed:
        locked.award(index, coins=coins, items=dict.fromkeys([*new, *owed], 1))
    change_seat(locked.match.seats[index], winnings=Winnings(coins, tuple(new), tuple(rosettes)))
