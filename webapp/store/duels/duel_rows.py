"""Duellists and their duels, read and changed under one lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, convert, json, to_builtins
from sqlalchemy import Boolean, ColumnElement, Connection, Row, bindparam, exists, func, select

from webapp.game.duels.duel import Duel
from webapp.game.duels.vocabulary import Notice
from webapp.game.state import Hero
from webapp.store.duels.tables import desk, duellists, duels, presence, workers
from webapp.store.players.saves import GameRef

_LOCK = desk.update().values(serial=desk.c.serial + 1)
_SERIAL = select(desk.c.serial).scalar_subquery()
_DRAFT = bindparam("of_draft", type_=Boolean)
_OURS = duellists.c.draft == _DRAFT
_THEIRS = _OURS & (duellists.c.player == bindparam("who"))
_DUELLIST = select(duellists).where(_THEIRS)
_GAME = select(duellists.c.game).where(_THEIRS)
_DUEL = select(duels.c.state).where(duels.c.id == bindparam("id"))
_NEWS = select(duellists.c.player, duellists.c.serial).where(_OURS, duellists.c.serial > bindparam("since"))
_SEARCHING = select(func.count()).where(_OURS, duellists.c.searching)
_ANY_TAB = exists().where(presence.c.worker == workers.c.id, workers.c.draft == _DRAFT)
_BUSY = select(_ANY_TAB | exists().where(duels.c.due > 0, duels.c.draft == _DRAFT))
_BEAT = duellists.update().where(_THEIRS, duellists.c.game == bindparam("at"))


class Duellist(Struct):
    """A player who has done anything about duels. They do it from one of their games at a time."""

    player: str
    game: str
    hero: Hero
    ranked: bool = False
    fighting: bool = False  # in their own game
    searching: bool = False
    since: float = 0  # the switch went on, or their last duel was put away
    freed: float = 0  # they could last be offered again
    heard: float = 0
    duel: str | None = None  # offered, under way, or finished and not yet put away
    notice: Notice | None = None
    code: str | None = None  # of their challenge link
    code_ends: float = 0
    code_game: str | None = None  # that the link was made in
    awaits: str | None = None  # the player whose link they have taken up
    fought: dict[str, float] = {}
    passed: dict[str, float] = {}
    payments: int = 0  # made into their save
    name: str = ""  # on the leaderboard
    alias: str | None = None  # given by the host
    hidden: bool = False
    mu: float | None = None
    sigma: float | None = None
    wins: int = 0
    losses: int = 0


class DuelRows:
    """The live rows, or a draft's. What is fetched may be changed in place, and `flush` writes whatever was."""

    def __init__(self, connection: Connection, *, draft: bool = False) -> None:
        self.connection, self.draft = connection, draft
        self._duellists: dict[str, tuple[Duellist, dict[str, Any] | None]] = {}
        self._unlisted: set[str] = set()  # players who were looked for in vain
        self._duels: dict[str, tuple[Duel, bytes | None]] = {}

    def duellist(self, player: str) -> Duellist | None:
        if player in self._duellists:
            return self._duellists[player][0]
        if player in self._unlisted:
            return None
        row = self.connection.execute(_DUELLIST, {"who": player, "of_draft": self.draft}).first()
        if row is None:
            self._unlisted.add(player)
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
        """Those who have not yet put it away."""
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
        """The serial of each duellist for whom something has changed."""
        changed = self.connection.execute(_NEWS, {"since": since, "of_draft": self.draft})
        return {row.player: row.serial for row in changed}

    def is_busy(self) -> bool:
        """Whether any deadline can come."""
        return bool(self.connection.scalar(_BUSY, {"of_draft": self.draft}))

    def hear(self, ref: GameRef, now: float) -> None:
        self.connection.execute(_BEAT, {"who": ref.player, "at": ref.game, "heard": now, "of_draft": self.draft})

    def is_listed(self, ref: GameRef) -> bool:
        """Whether the player duels from this game. Most never do, and this is the cheap way to learn that."""
        return bool(self.connection.scalar(_GAME, {"who": ref.player, "of_draft": self.draft}) == ref.game)

    def is_duelling(self, ref: GameRef) -> bool:
        duellist = self.duellist_at(ref)
        duel = duellist and self.duel(duellist.duel)
        return bool(duel and duel.under_way)

    def flush(self) -> None:
        """Each duellist who is touched gets the desk's serial, which is how workers find their news."""
        told: set[str] = set()
        for duel, stored in self._duels.values():
            if (state := json.encode(duel)) != stored:
                self._write_duel(duel, state, is_new=stored is None)
                told.update(duel.players)
        for duellist, row in self._duellists.values():
            if (values := to_builtins(duellist)) != row:
                self._write_duellist(duellist, values, row)
                told.discard(duellist.player)
        if told:
            telling = duellists.update().where(duellists.c.draft == self.draft, duellists.c.player.in_(told))
            self.connection.execute(telling.values(serial=_SERIAL))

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
    """The lock lasts to the end of the transaction. Whoever holds it must not go on to write a save."""
    connection.execute(_LOCK)
    opened = DuelRows(connection, draft=draft)
    yield opened
    opened.flush()


def latest_serial(connection: Connection) -> int:
    return connection.scalar(select(desk.c.serial)) or 0
