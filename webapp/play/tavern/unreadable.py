"""Tables that no longer decode, because a game's structs have changed. They are kept, for a release that can."""

import logging
from functools import lru_cache

from msgspec import DecodeError

from webapp.play.matches.runner import MatchRunner
from webapp.play.tavern.details import seat_details, table_details
from webapp.play.tavern.kind import TableKind
from webapp.store.matches.match_rows import Match, MatchRows, find_match, lock_match, write_match

_DISMISSED = "dismissed"  # a bare key of a seat's details, since the rest of them may be what does not decode

log = logging.getLogger(__name__)


def can_read(kind: TableKind, match: Match) -> bool:
    """Whether a table decodes. One that does not is logged."""
    try:
        kind.rules(match.terms)
        table_details(match)
        for seat in match.seats:
            seat_details(seat)
        if match.state is not None:
            kind.state_of(match)
    except DecodeError as error:
        log_unreadable(match.id, match.kind, str(error))
        return False
    return True


@lru_cache(maxsize=1024)  # or each look at the room would log it again
def log_unreadable(code: str, game: str, problem: str) -> None:
    log.error("The %s table %s cannot be read: %s", game, code, problem)


def is_dismissed(match: Match, player: str) -> bool:
    return any(seat.player == player and _DISMISSED in seat.details for seat in match.seats)


def dismiss(runner: MatchRunner, code: str, player: str) -> None:
    """Stops telling a player of the table, and stops its clock. `runner.lock` would fail to decode it."""
    with runner.transaction() as txn:
        lock_match(txn.connection, code)
        match = find_match(txn.connection, code, draft=txn.draft)
        if match and (seat := match.seat_of(player)) is not None:
            stored = MatchRows.of(match)
            match.seats[seat].details[_DISMISSED] = True
            match.due = match.turn_seconds = match.away_after = None
            match.bots_waiting = False
            write_match(txn.connection, match, stored, txn.now, draft=txn.draft)
