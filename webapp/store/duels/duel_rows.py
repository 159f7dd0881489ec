"""Duellists and their duels, read and changed under one lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, convert, json, to_builtins
from sqlalchemy import Boolean, ColumnElement, Connection, Row, bindparam, exists, func, select

from webapp.game.duels.duel import Duel
from webapp.game.duels.vocabulary import Notice
from webapp.game.state import Hero
from webapp.store.duels.tables import duel_lock, duellists, duels, presence, workers
from webapp.store.players.saves import GameRef

_LOCK = duel_lock.update().values(serial=duel_lock.c.serial + 1)
_SERIAL = select(duel_lock.c.serial).scalar_subquery()
_DRAFT = bindparam("of_draft", type_=Boolean)
_SAME_KIND = duellists.c.draft == _DRAFT
_OF_PLAYER = _SAME_KIND & (duellists.c.player == bindparam("who"))
_DUELLIST = select(duellists).where(_OF_PLAYER)
_DUEL = select(duels.c.state).where(duels.c.id == bindparam("id"))
_NEWS = select(duellists.c.player, duellists.c.serial).where(_SAME_KIND, duellists.c.serial > bindparam("since"))
_SEARCHING = select(func.count()).where(_SAME_KIND, duellists.c.searching)
_ANY_TAB = exists().where(presence.c.worker == workers.c.id, workers.c.draft == _DRAFT)
_BUSY = select(_ANY_TAB | exists().where(duels.c.due > 0, duels.c.draft == _DRAFT))
_HEARTBEAT = duellists.update().where(_OF_PLAYER, duellists.c.game == bindparam("at"))


class Duellist(Struct):
    """A player who has searched, challenged or reached a leaderboard. They duel from one game at a time."""

    player: str
    game: str
    hero: Hero
    ranked: bool = False  # whether their game may fight rated duels
    fighting: bool = False  # in their own game
    searching: bool = False
    since: float = 0  # when they began searching, or dismissed their last duel
    freed: float = 0  # when they last became free for an offer
    heard: float = 0  # their last heartbeat or command
    duel: str | None = None  # offered, under way, or finished and not yet dismissed
    notice: Notice | None = None
    code: str | None = None  # of their challenge link
    code_ends: float = 0
    code_game: str | None = None  # the game that the link was made in
    awaits: str | None = None  # the player whose link they have taken up
    fought: dict[str, float] = {}  # when they last fought each rival
    passed: dict[str, float] = {}  # when an offer with each rival last fell through
    payments: int = 0  # how often winnings have been paid into their save
    name: str = ""  # on the leaderboard
    alias: str | None = None  # given by the host
    hidden: bool = False
    mu: float | None = None
    sigma: float | None = None
    wins: int = 0
    losses: int = 0


class DuelRows:
    """A unit of work over the live or the draft rows: change what is fetched in place, and `flush` writes it."""

    def __init__(self, connection: Connection, *, draft: bool = False) -> None:
        self.connection, self.draft = connection, draft
        self._duellists: dict[str, tuple[Duellist, dict[str, Any] | None]] = {}
        self._missing: set[str] = set()  # players known to have no row
        self._duels: dict[str, tuple[Duel, bytes | None]] = {}

    def duellist(self, player: str) -> Duellist | None:
        if player in self._duellists:
            return self._duellists[player][0]
        if player in self._missing:
            return None
        row = self.connection.execute(_DUELLIST, {"who": player, "of_draft": self.draft}).first()
        if row is None:
            self._missing.add(player)
        return self._remember(row) if row else None

    def duellist_at(self, ref: GameRef) -> Duellist | None:
        duellist = self.duellist(ref.player)
        return duellist if duellist and duellist.game == ref.game else None

    def duellists(self, wanted: ColumnElement[bool]) -> list[Duellist]:
        self.flush()
        found = self.connection.execute(select(duellists).where(duellists.c.draft == self.draft, wanted))
        return [self._remember(row) for row in found]

    def duel(self, duel_id: str | None) -> Duel | None:
        if duel_id and duel_id not in self._duels and (state := self.connection.scalar(_DUEL, {"id": duel_id})):
            self._duels[duel_id] = json.decode(state, type=Duel), state
        return self._duels[duel_id][0] if duel_id in self._duels else None

    def duels(self, wanted: ColumnElement[bool], **bound: float) -> list[Duel]:
        self.flush()
        found = self.connection.scalars(select(duels.c.id).where(duels.c.draft == self.draft, wanted), bound).all()
        return [duel for duel in map(self.duel, found) if duel]

    def parties(self, duel: Duel) -> list[Duellist]:
        """The duel's players who have not yet dismissed it."""
        return [party for party in map(self.duellist, duel.players) if party and party.duel == duel.id]

    def add(self, new: Duellist | Duel) -> None:
        if isinstance(new, Duel):
            self._duels[new.id] = new, None
        else:
            self._duellists[new.player] = new, None

    def discard(self, duel: Duel) -> None:
        del self._duels[duel.id]
        self.connection.execute(duels.delete().where(duels.c.id == duel.id))

    def searching(self) -> int:
        return self.connection.scalar(_SEARCHING, {"of_draft": self.draft}) or 0

    def news(self, since: int) -> dict[str, int]:
        """The players whose status has changed after that serial, each with their new serial."""
        changed = self.connection.execute(_NEWS, {"since": since, "of_draft": self.draft})
        return {row.player: row.serial for row in changed}

    def is_busy(self) -> bool:
        """Whether any duellist has a tab open, or any duel has a deadline."""
        return bool(self.connection.scalar(_BUSY, {"of_draft": self.draft}))

    def record_heartbeat(self, ref: GameRef, now: float) -> None:
        self.connection.execute(_HEARTBEAT, {"who": ref.player, "at": ref.game, "heard": now, "of_draft": self.draft})

    def is_duelling(self, ref: GameRef) -> bool:
        duellist = self.duellist_at(ref)
        duel = duellist and self.duel(duellist.duel)
        return bool(duel and duel.under_way)

    def flush(self) -> None:
        """Writes what has changed, and gives each affected duellist the current serial, which `news` looks for."""
        notify: set[str] = set()
        for duel, stored in self._duels.values():
            if (state := json.encode(duel)) != stored:
                self._write_duel(duel, state, is_new=stored is None)
                notify.update(duel.players)
        for duellist, row in self._duellists.values():
            if (values := to_builtins(duellist)) != row:
                self._write_duellist(duellist, values, row)
                notify.discard(duellist.player)
        if notify:
            bump = duellists.update().where(duellists.c.draft == self.draft, duellists.c.player.in_(notify))
            self.connection.execute(bump.values(serial=_SERIAL))

    def _remember(self, row: Row[Any]) -> Duellist:
        duellist = convert(row, Duellist, from_attributes=True)
        return self._duellists.setdefault(duellist.player, (duellist, to_builtins(duellist)))[0]

    def _write_duel(self, duel: Duel, state: bytes, *, is_new: bool) -> None:
        away = any(side.away for side in duel.sides)
        row = {"due": None if duel.verdict else duel.due, "under_way": duel.under_way, "away": away, "state": state}
        write = duels.insert().values(id=duel.id) if is_new else duels.update().where(duels.c.id == duel.id)
        self.connection.execute(write.values(draft=self.draft, away_after=duel.rules.timers.away), row)
        self._duels[duel.id] = duel, state

    def _write_duellist(self, duellist: Duellist, values: dict[str, Any], row: dict[str, Any] | None) -> None:
        # Heartbeats and the host's renaming take no lock, so only what has changed is written.
        changes = {key: value for key, value in values.items() if row is None or value != row[key]}
        theirs = duellists.c.player == duellist.player, duellists.c.draft == self.draft
        write = duellists.update().where(*theirs) if row else duellists.insert().values(draft=self.draft)
        self.connection.execute(write.values(serial=_SERIAL), changes)
        self._duellists[duellist.player] = duellist, values


@contextmanager
def locked(connection: Connection, *, draft: bool = False) -> Iterator[DuelRows]:
    """Locks all duel rows until the transaction ends. Writing a save after this could deadlock."""
    connection.execute(_LOCK)
    yield (rows := DuelRows(connection, draft=draft))
    rows.flush()


def latest_serial(connection: Connection) -> int:
    return connection.scalar(select(duel_lock.c.serial)) or 0
