"""Who sits where at a locked table, and whether its clock runs."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json

from webapp.game.turn import RefusalError, require
from webapp.game.views.base_types import Look
from webapp.play.matches.locked_match import LockedMatch
from webapp.play.tavern.details import Lineup, change_seat, change_table, regulars_at, seat_details, table_details
from webapp.store.matches.match_rows import Match, Seat
from webapp.store.players.saves import GameRef
from webapp.store.tavern.chat import delete_lines

LockedTable = LockedMatch[Any, Any]

AWAY_SECONDS = 6  # of silence, before the others are told
GONE_SECONDS = 30  # of silence, before a regular stands in
MOST_MISSED = 2  # turns in a row, before a regular stands in


class TableTerms(Struct, frozen=True):
    """What a table keeps of the content from when it is made, apart from the game's `rules`."""

    seconds: float
    strategies: dict[str, str]  # by regular, in the order in which they sit down


class Visitor(Struct, frozen=True):
    ref: GameRef
    name: str
    look: Look

    def seat(self) -> Seat:
        seat = Seat(self.ref.player, self.ref.game, self.name)
        change_seat(seat, look=self.look)
        return seat


def people(match: Match) -> list[int]:
    """The seats that a person is playing."""
    return [index for index, seat in enumerate(match.seats) if seat.player and not seat.bot]


def take_seat(locked: LockedTable, visitor: Visitor) -> None:
    """Seats a visitor at a table made by invitation. Not once it has begun, since a seat then shows its secrets."""
    match, details = locked.match, table_details(locked.match)
    require(details.invited and match.ended is None, "no-table")
    require(match.state is None, "table-begun")
    free = next((index for index, seat in enumerate(match.seats) if not seat.player), None)
    if free is None:
        raise RefusalError("table-full")
    match.seats[free] = visitor.seat()
    if len(people(match)) == details.expected:
        begin(locked)
    _settle(locked)


def come_back(locked: LockedTable, index: int) -> None:
    """Marks a player as present, and takes their seat back from any stand-in."""
    seat = locked.match.seats[index]
    if locked.match.ended is None:
        _dismiss_stand_in(seat)
        seat.heard, seat.away = locked.now, False
        _settle(locked)


def begin(locked: LockedTable, asked: Sequence[str] = ()) -> None:
    """Begins the game, with regulars in the empty seats."""
    _fill_empty_seats(locked.match, asked)
    locked.begin()
    _settle(locked)


def give_up_seat(locked: LockedTable, index: int) -> None:
    """Takes a player and their chat from a table for good. The last to go takes the table with them."""
    match = locked.match
    if player := match.seats[index].player:
        delete_lines(locked.connection, match.id, player)
    look, match.seats[index] = seat_details(match.seats[index]).look, Seat()
    if match.state is not None:  # the replay shows their puppet, under a guest's name
        change_seat(match.seats[index], look=look)
    if match.players:
        _settle(locked)
    else:
        locked.discard()


def cover_for_the_gone(locked: LockedTable, now: float) -> None:
    """Lets those who are present go on without those who have been silent. If all are, the table waits for them."""
    match = locked.match
    present = _present(match)
    gone = [index for index in people(match) if now - match.seats[index].heard >= GONE_SECONDS]
    for index in gone if present else ():
        if match.state is not None:
            _seat_regular(match, match.seats[index])
        elif table_details(match).host == index:
            change_table(match, host=present[0])
    _settle(locked)


def count_missed_turn(locked: LockedTable, late: Sequence[int]) -> None:
    """Has a regular stand in for anyone who is there but keeps others waiting. Silence has its own limit."""
    match = locked.match
    for index in sorted({*late} & {*_present(match)}):
        seat = match.seats[index]
        change_seat(seat, missed=seat_details(seat).missed + 1)
        if seat_details(seat).missed >= MOST_MISSED and len(_present(match)) > 1:
            _seat_regular(match, seat)
    _settle(locked)


def _settle(locked: LockedTable) -> None:
    """Gives a table its regulars, its host and its timer after any change of seats.

    A restored backup erases deleted players without their leaving, so any seat may turn out to be empty.
    """
    match = locked.match
    if locked.under_way:
        _fill_empty_seats(match)
        if not people(match):  # or the regulars would finish the game by themselves
            for seat in match.seats:
                _dismiss_stand_in(seat)
        _record_lineup(match)
    elif match.state is None and not match.seats[table_details(match).host].player:
        change_table(match, host=people(match)[0])
    _keep_time(locked)


def _record_lineup(match: Match) -> None:
    """Notes any change in who is playing. A lineup that never moved is forgotten."""
    lineups = [lineup for lineup in table_details(match).lineups if lineup.after < match.steps]
    if not lineups or lineups[-1].regulars != regulars_at(match):
        lineups.append(Lineup(match.steps, regulars_at(match)))
    change_table(match, lineups=tuple(lineups))


def _keep_time(locked: LockedTable) -> None:
    """Runs the timer, and watches for silence, only while somebody could be kept waiting by somebody else."""
    match = locked.match
    seats = [match.seats[index] for index in people(match)]
    is_watched = match.ended is None and len(seats) > 1 and not all(seat.away for seat in seats)
    if is_watched and match.away_after is None:  # nobody's silence has counted until now
        for seat in seats:
            seat.heard = max(seat.heard, locked.now - AWAY_SECONDS * seat.away)
    match.away_after = AWAY_SECONDS if is_watched else None
    seconds = _terms(match).seconds if is_watched and locked.under_way else None
    if seconds != match.turn_seconds:
        locked.set_timer(seconds)


def _present(match: Match) -> list[int]:
    return [index for index in people(match) if not match.seats[index].away]


def _fill_empty_seats(match: Match, asked: Sequence[str] = ()) -> None:
    for seat in match.seats:
        if not (seat.player or seat.bot):
            _seat_regular(match, seat, asked)


def _seat_regular(match: Match, seat: Seat, asked: Sequence[str] = ()) -> None:
    strategies, seated = _terms(match).strategies, regulars_at(match)
    known = [who for who in (*asked, *strategies) if who in strategies]
    regular = next((who for who in known if who not in seated), known[0])
    seat.bot, seat.away = strategies[regular], False
    change_seat(seat, regular=regular)


def _dismiss_stand_in(seat: Seat) -> None:
    if seat.player and seat.bot:
        seat.bot = None
        change_seat(seat, regular=None, missed=0)


def _terms(match: Match) -> TableTerms:
    return json.decode(match.terms, type=TableTerms)
