"""The lobby: who wants a duel and who is offered one. It is changed under one lock, which no duel's move takes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, convert, to_builtins
from sqlalchemy import Boolean, ColumnElement, Connection, Row, bindparam, exists, func, select

from webapp.game.duels.vocabulary import DuelKind, Notice
from webapp.game.state import Hero
from webapp.store.db.upsert import upsert
from webapp.store.duels.rankings import Ranking, list_name
from webapp.store.duels.tables import challenges, duellists, lobby_lock, meetings, offers, rankings
from webapp.store.matches.feed import announce
from webapp.store.matches.match_rows import Match, find_match
from webapp.store.matches.tables import matches
from webapp.store.players.saves import GameRef


class Duellist(Struct):
    """A player's place in the lobby. They duel from one game at a time."""

    player: str
    game: str
    hero: Hero
    ranked: bool = False  # whether their game may fight rated duels
    fighting: bool = False  # in their own game
    searching: bool = False
    since: float = 0  # when they began searching, or dismissed their last duel
    freed: float = 0  # when they last became free for an offer
    awaits: str | None = None  # the player whose link they have taken up
    offer: str | None = None
    duel: str | None = None  # a match, until it is dismissed
    duelling: bool = False  # until the lobby has seen that match end
    notice: Notice | None = None


class Offer(Struct):
    id: str  # which its duel keeps
    kind: DuelKind
    players: tuple[str, str]
    due: float
    seconds: float  # that it began with
    accepted: list[str] = []

    def rival_of(self, player: str) -> str:
        return self.players[self.players[0] == player]


class ChallengeLink(Struct, frozen=True):
    code: str = ""
    ends: float = 0
    game: str = ""  # that it was made in


_LOCK = lobby_lock.update().values(id=lobby_lock.c.id)
_DRAFT = bindparam("of_draft", type_=Boolean)
_SAME_KIND = duellists.c.draft == _DRAFT
_OF_PLAYER = _SAME_KIND & (duellists.c.player == bindparam("who"))
_PARTS = duellists.c[Duellist.__struct_fields__], rankings.c, challenges.c[ChallengeLink.__struct_fields__]
_DUELLISTS = (
    select(*(column for part in _PARTS for column in part))
    .outerjoin_from(duellists, rankings, rankings.c.player == duellists.c.player)
    .outerjoin(challenges, (challenges.c.player == duellists.c.player) & (challenges.c.draft == duellists.c.draft))
    .where(_SAME_KIND)
)
_DUELLIST = _DUELLISTS.where(duellists.c.player == bindparam("who"))
_GAMES = select(duellists.c.game).where(duellists.c.player.in_(bindparam("players")))
_OFFER = select(offers).where(offers.c.id == bindparam("id"))
_SEARCHING = select(func.count()).where(_SAME_KIND, duellists.c.searching)
_UNDER_WAY = exists().where(matches.c.id == duellists.c.duel, matches.c.ended.is_(None))
_IS_DUELLING = select(exists().where(_OF_PLAYER, duellists.c.game == bindparam("at"), _UNDER_WAY))
_LAPSED = select(offers).where(offers.c.draft == _DRAFT, offers.c.due <= bindparam("now"))

FINISHED = duellists.c.duelling & ~_UNDER_WAY
_UNENGAGED = duellists.c.offer.is_(None) & duellists.c.duel.is_(None)
_GUESTS = duellists.c.awaits > ""  # as IS NOT NULL, it would have SQLite read everyone who has ever duelled
_SEEKERS = duellists.c.searching & ~duellists.c.fighting
FREE = _UNENGAGED & (_GUESTS | _SEEKERS)

_ANY_WORK = select(
    exists().where(_SAME_KIND, FINISHED)
    | exists().where(_SAME_KIND, _UNENGAGED, _GUESTS)
    | (select(func.count()).where(_SAME_KIND, _UNENGAGED, _SEEKERS).scalar_subquery() > 1)
)


class Lobby:
    """A unit of work over the live or the draft rows: change what is fetched in place, and `flush` writes it."""

    def __init__(self, connection: Connection, *, draft: bool = False) -> None:
        self.connection, self.draft = connection, draft
        self.told: set[str] = set()  # players whose status has changed
        self._duellists: dict[str, tuple[Duellist, dict[str, Any] | None]] = {}
        self._missing: set[str] = set()  # players known to have no row
        self._rankings: dict[str, Ranking] = {}
        self._links: dict[str, ChallengeLink] = {}
        self._matches: dict[str | None, Match | None] = {None: None}

    def duellist(self, player: str) -> Duellist | None:
        if player not in self._duellists and player not in self._missing:
            row = self._run(_DUELLIST, who=player).first()
            self._remember(row) if row else self._missing.add(player)
        return self._duellists[player][0] if player in self._duellists else None

    def duellist_at(self, ref: GameRef) -> Duellist | None:
        duellist = self.duellist(ref.player)
        return duellist if duellist and duellist.game == ref.game else None

    def duellists(self, wanted: ColumnElement[bool]) -> list[Duellist]:
        self.flush()
        return [self._remember(row) for row in self._run(_DUELLISTS.where(wanted))]

    def enrol(self, duellist: Duellist) -> Duellist:
        """Adds a duellist, who may have a ranking already from the Wilds."""
        self._write(duellist, None)
        return self._remember(self._run(_DUELLIST, who=duellist.player).one())

    def ranking(self, duellist: Duellist) -> Ranking:
        """A draft shows the host's alias, but no rating."""
        found = self._rankings.get(duellist.player, Ranking(duellist.player))
        return Ranking(found.player, found.name, found.alias, found.hidden) if self.draft else found

    def list_name(self, duellist: Duellist, name: str) -> None:
        listed = self._rankings.get(duellist.player)
        if not self.draft and (listed is None or listed.name != name):
            list_name(self.connection, duellist.player, name)

    def link(self, duellist: Duellist) -> ChallengeLink:
        return self._links.get(duellist.player, ChallengeLink())

    def set_link(self, duellist: Duellist, link: ChallengeLink) -> None:
        row = to_builtins(link)
        upsert(self.connection, challenges, row | {"player": duellist.player, "draft": self.draft}, *row)
        self._links[duellist.player] = link
        self.told.add(duellist.player)

    def match_of(self, duellist: Duellist) -> Match | None:
        """Their duel as it was when first asked for. It is not locked."""
        if (duel := duellist.duel) and duel not in self._matches:
            self._matches[duel] = find_match(self.connection, duel, draft=self.draft)
        return self._matches[duel]

    def maker_of(self, code: str, now: float) -> Duellist | None:
        wanted = challenges.c.code == code, challenges.c.ends > now, challenges.c.draft == self.draft
        player = self.connection.scalar(select(challenges.c.player).where(*wanted))
        return self.duellist(player) if player else None

    def offer(self, offer_id: str | None) -> Offer | None:
        row = self._run(_OFFER, id=offer_id).first() if offer_id else None
        return convert(row, Offer, from_attributes=True) if row else None

    def lapsed_offers(self, now: float) -> list[Offer]:
        return [convert(row, Offer, from_attributes=True) for row in self._run(_LAPSED, now=now)]

    def save_offer(self, offer: Offer) -> None:
        upsert(self.connection, offers, to_builtins(offer) | {"draft": self.draft}, "accepted")
        self.told.update(offer.players)

    def close_offer(self, offer: Offer) -> list[Duellist]:
        """Deletes an offer, and returns its players."""
        self.connection.execute(offers.delete().where(offers.c.id == offer.id))
        parties = [party for party in map(self.duellist, offer.players) if party]
        for party in parties:
            party.offer = None
        return parties

    def keep_apart(self, player: str, rival: str, now: float, seconds: float, *, fought: bool) -> None:
        """Records a meeting, and drops the player's expired ones."""
        self.connection.execute(meetings.delete().where(meetings.c.player == player, meetings.c.until <= now))
        row = {"player": player, "draft": self.draft, "rival": rival, "fought": fought, "until": now + seconds}
        upsert(self.connection, meetings, row, "until")

    def kept_apart(self, players: Collection[str], now: float) -> defaultdict[tuple[str, bool], set[str]]:
        """Recent rivals, by player and by whether they fought."""
        recent = meetings.c.player.in_(players), meetings.c.draft == self.draft, meetings.c.until > now
        rivals: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
        for row in self.connection.execute(select(meetings).where(*recent)):
            rivals[row.player, row.fought].add(row.rival)
        return rivals

    def searching(self) -> int:
        return int(self._run(_SEARCHING).scalar_one())

    def is_duelling(self, ref: GameRef) -> bool:
        return bool(self._run(_IS_DUELLING, who=ref.player, at=ref.game).scalar())

    def any_to_pair_or_free(self) -> bool:
        """Whether there may be an offer to make, or a duel has ended without the lobby's knowing."""
        return bool(self._run(_ANY_WORK).scalar())

    def flush(self) -> None:
        for duellist, stored in self._duellists.values():
            if (values := to_builtins(duellist)) != stored:
                self._write(duellist, stored)
                self._duellists[duellist.player] = duellist, values

    def _run(self, statement: Any, **bound: Any) -> Any:
        return self.connection.execute(statement, bound | {"of_draft": self.draft})

    def _remember(self, row: Row[Any]) -> Duellist:
        first, second = len(_PARTS[0]), len(_PARTS[0]) + len(_PARTS[1])
        if (player := row[0]) not in self._duellists:
            duellist = convert(dict(zip(Duellist.__struct_fields__, row[:first], strict=True)), Duellist)
            self._duellists[player] = duellist, to_builtins(duellist)
            if row[first] is not None:
                self._rankings[player] = Ranking(*row[first:second])
            if row[second] is not None:
                self._links[player] = ChallengeLink(*row[second:])
        return self._duellists[player][0]

    def _write(self, duellist: Duellist, stored: dict[str, Any] | None) -> None:
        values = to_builtins(duellist) | {"link": GameRef.of(duellist.player, duellist.game).link}
        if stored is None:
            self.connection.execute(duellists.insert(), values | {"draft": self.draft})
        else:
            self._run(duellists.update().where(_OF_PLAYER), who=duellist.player, **values)
        self.told.add(duellist.player)


def games_with_duellists(connection: Connection, refs: Collection[GameRef]) -> set[str]:
    """The games that these games' players duel from, on a live server or a draft one."""
    return set(connection.scalars(_GAMES, {"players": [ref.player for ref in refs]})) if refs else set()


def lock_lobby(connection: Connection) -> None:
    """Locks the lobby until the transaction ends. Writing a save after this could deadlock."""
    connection.execute(_LOCK)


@contextmanager
def locked(connection: Connection, *, draft: bool = False, told: set[str] | None = None) -> Iterator[Lobby]:
    """Locks the lobby, and writes its changes. Their players are added to `told`, or else announced."""
    lock_lobby(connection)
    yield (lobby := Lobby(connection, draft=draft))
    lobby.flush()
    announce(connection, lobby.told, draft=draft) if told is None else told.update(lobby.told)
