"""What the tavern keeps in the `details` of a match and of its seats."""

from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from webapp.game.views.base_types import Look
from webapp.store.matches.match_rows import Match, Seat


class Winnings(Struct, frozen=True):
    coins: int = 0
    items: tuple[str, ...] = ()
    rosettes: tuple[str, ...] = ()


class Lineup(Struct, frozen=True):
    """Who played the moves after a step, until the next lineup."""

    after: int
    regulars: tuple[str | None, ...]  # by seat. None for a person.


class TableDetails(Struct, frozen=True, omit_defaults=True):
    invited: bool = False
    host: int = 0  # a seat
    expected: int = 0  # it begins by itself once this many people are seated
    lines: int = 0  # said so far
    next: str | None = None  # the table at which they play again
    lineups: tuple[Lineup, ...] = ()  # for the replay


class SeatDetails(Struct, frozen=True, omit_defaults=True):
    look: Look | None = None  # the player's
    regular: str | None = None  # who is playing the seat
    missed: int = 0  # turns in a row
    again: bool = False
    winnings: Winnings = Winnings()


def table_details(match: Match) -> TableDetails:
    return convert(match.details, TableDetails)


def seat_details(seat: Seat) -> SeatDetails:
    return convert(seat.details, SeatDetails)


def regulars_at(match: Match) -> tuple[str | None, ...]:
    """The regular who is playing each seat now, if any."""
    return tuple(seat_details(seat).regular for seat in match.seats)


def change_table(match: Match, **changes: Any) -> None:
    match.details = to_builtins(replace(table_details(match), **changes))


def change_seat(seat: Seat, **changes: Any) -> None:
    seat.details = to_builtins(replace(seat_details(seat), **changes))
