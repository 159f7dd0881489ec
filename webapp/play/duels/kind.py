"""Duels as a kind of match: how they start, what a silence or a lost worker means, and what their end stores."""

from collections.abc import Callable
from functools import lru_cache
from secrets import randbits

from msgspec import Struct, convert, json, to_builtins
from msgspec.structs import replace

from webapp.catalog.loading.loader import Catalog
from webapp.game.combat.recording import RecordedStep, Recording
from webapp.game.duels.config import Greeting
from webapp.game.duels.duel import CallOff, Concede, Duel, DuelMove, DuelState, SeenDuel, Side, desertion
from webapp.game.duels.vocabulary import DuelKind
from webapp.game.matches.rules import MatchResult
from webapp.game.views.duel import DuelViewBuilder
from webapp.play.duels.ratings import rate
from webapp.play.keeping import archive_for, keep
from webapp.play.matches.kind import MatchKind
from webapp.play.matches.locked_match import LockedMatch
from webapp.play.matches.transaction import Transaction
from webapp.store.matches.match_rows import Match, Seat
from webapp.store.players.saves import GameRef

DUEL = "duel"

LockedDuel = LockedMatch[DuelState, DuelMove]


class SeatDetails(Struct, frozen=True, omit_defaults=True):
    """What a duel keeps in a seat's `details`."""

    emote: Greeting | None = None
    emotes: int = 0  # so far
    replay: str | None = None  # from this side

    @classmethod
    def of(cls, seat: Seat) -> "SeatDetails":
        return convert(seat.details, cls)

    def put_in(self, seat: Seat) -> None:
        seat.details = to_builtins(self)


@lru_cache(512)
def duel_of(terms: bytes) -> Duel:
    return json.decode(terms, type=Duel)


def view_builder(catalog: Catalog, match: Match, seen: SeenDuel) -> DuelViewBuilder:
    names = match.seats[0].name, match.seats[1].name
    return DuelViewBuilder(catalog.content, catalog.text, duel_of(match.terms), names, seen)


def state_of(match: Match) -> DuelState:
    assert match.state is not None  # a duel begins as it is made
    return json.decode(match.state, type=DuelState)


class Duels(MatchKind[DuelState, DuelMove, SeenDuel]):
    name, state_type, move_type = DUEL, DuelState, DuelMove
    survives_outage = False

    def __init__(self, catalog: Callable[[], Catalog]) -> None:
        self.catalog = catalog

    def rules(self, terms: bytes) -> Duel:
        return duel_of(terms)

    def start(
        self, txn: Transaction, duel_id: str, kind: DuelKind, sides: tuple[Side, Side], seats: list[Seat]
    ) -> None:
        """Begins a duel that is pinned to today's rules, art and sound."""
        catalog = self.catalog()
        duel = Duel.between(catalog.content, kind, sides)
        builder = DuelViewBuilder(catalog.content, catalog.text, duel, ("", ""), SeenDuel(0))
        view, events = builder.frame()
        files = archive_for(txn.connection, catalog, [RecordedStep.of(events, view)])
        terms, timers = json.encode(replace(duel, setting=replace(builder.setting, files=files))), duel.rules.timers
        match = Match(duel_id, DUEL, terms, seats, randbits(62), timers.perform + timers.pick, timers.away)
        locked = LockedMatch(txn, self, match, is_new=True)
        locked.begin()
        locked.store()

    def leave(self, locked: LockedDuel, seat: int) -> None:
        locked.move(seat, Concede("left"), locked.match.turn)

    def on_silence(self, locked: LockedDuel, now: float) -> None:
        heard = [now if seat.bot else seat.heard for seat in locked.match.seats]
        if found := desertion(duel_of(locked.match.terms).rules.timers, heard, now):
            locked.move(*found, locked.match.turn)

    def on_worker_lost(self, locked: LockedDuel) -> None:
        locked.move(0, CallOff("server"), locked.match.turn)

    def finish(self, locked: LockedDuel, result: MatchResult) -> None:
        duel, seats = duel_of(locked.match.terms), locked.match.seats
        for number, seat in enumerate(seats):
            if seat.player:
                replay = self._keep_replay(locked, duel, number, GameRef(seat.player, seat.game))
                replace(SeatDetails.of(seat), replay=replay).put_in(seat)
        if duel.kind == "rated" and result.winners:
            rate(locked, duel, self.catalog().content, result.winners[0])

    def _keep_replay(self, locked: LockedDuel, duel: Duel, seat: int, ref: GameRef) -> str:
        builder = view_builder(self.catalog(), locked.match, duel.view(locked.state, seat))
        passages = tuple(RecordedStep.of(events, view) for view, events in builder.frames())
        lasting = duel.kind != "sparring"  # its link is handed out with the result
        recording, rival = Recording(passages, builder.setting.files), locked.match.seats[1 - seat].player
        return keep(locked.connection, recording, self.catalog(), ref, shared=lasting, rival=rival)
