"""What people say at a table."""

import regex

from webapp.game.turn import require
from webapp.play.tavern.details import change_table, table_details
from webapp.play.tavern.messages import LONGEST_CHAT
from webapp.play.tavern.seating import LockedTable
from webapp.store.tavern.chat import StoredLine, add_line

# Direction controls would reorder the words round a line, and a database may refuse the others.
_UNSEEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")


def say_freely(locked: LockedTable, player: str, typed: str) -> None:
    """Only at a table made by invitation, where people chose their company."""
    require(table_details(locked.match).invited, "not-now")
    text = _UNSEEN.sub("", " ".join(typed.split())).strip()
    require(text, "malformed")
    require(len(text) <= LONGEST_CHAT, "oversized")
    _add(locked, player, text, is_phrase=False)


def say_phrase(locked: LockedTable, player: str, phrase: str) -> None:
    _add(locked, player, phrase, is_phrase=True)


def _add(locked: LockedTable, player: str, text: str, *, is_phrase: bool) -> None:
    number = table_details(locked.match).lines + 1
    change_table(locked.match, lines=number)
    add_line(locked.connection, locked.match.id, player, StoredLine(number, locked.seat_of(player), text, is_phrase))
    locked.touch()
