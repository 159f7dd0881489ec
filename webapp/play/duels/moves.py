"""Applies the commands that a player gives within a duel. They lock that match alone."""

from typing import assert_never

from msgspec.structs import replace

from webapp.game.duels.duel import Concede, Strike
from webapp.game.turn import require
from webapp.play.duels.kind import DUEL, LockedDuel, SeatDetails, duel_of
from webapp.play.duels.messages import DuelPick, Emote, Forfeit, MatchCommand
from webapp.store.duels.lobby import Lobby
from webapp.store.players.saves import GameRef


def apply_move(locked: LockedDuel, ref: GameRef, command: MatchCommand) -> None:
    """Raises `RefusalError`."""
    seat = locked.seat_of(ref.player)
    require(locked.match.kind == DUEL and locked.match.seats[seat].game == ref.game, "not-now")
    match command:
        case DuelPick(_, round_number, attack):
            locked.move(seat, Strike(attack), round_number)
        case Forfeit():
            locked.move(seat, Concede("ran"), locked.match.turn)
        case Emote(_, index):
            _emote(locked, ref, seat, index)
        case _:
            assert_never(command)


def _emote(locked: LockedDuel, ref: GameRef, number: int, index: int) -> None:
    """Shows an emote to the rival, even after the verdict."""
    emotes, seat = duel_of(locked.match.terms).rules.emotes, locked.match.seats[number]
    duellist = Lobby(locked.connection, draft=locked.txn.draft).duellist_at(ref)
    require(duellist and duellist.duel == locked.match.id and 0 <= index < len(emotes), "not-now")
    details, seat.heard = SeatDetails.of(seat), locked.now
    replace(details, emote=emotes[index], emotes=details.emotes + 1).put_in(seat)
