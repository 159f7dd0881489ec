"""Loading and committing games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import DecodeError, json
from sqlalchemy import Connection, Engine, bindparam, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from webapp.game.state import State
from webapp.store.db.database import commit_in_turn, for_reading
from webapp.store.db.tables import games, players
from webapp.store.db.upsert import upsert
from webapp.store.players.keys import has_lapsed
from webapp.store.playtest.active_time import TICK, now_ms

SAVE_FORMAT = 1
# By format: what turns a state in it, as plain JSON data, into one of the next. Each new format adds its step here.
UPGRADES: dict[int, Callable[[Any], Any]] = {}

_decode = json.Decoder(State).decode
_LOAD = select(games.c.version, games.c.format, games.c.state).where(games.c.id == bindparam("game"))
_COMMIT = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("seen")).values(TICK)


@dataclass(frozen=True)
class GameRef:
    """Names a player and one of their games."""

    player: str
    game: str
    link: str | None = None  # that the game is a copy of
    language: str = ""  # of this tab; empty for the content's own

    @classmethod
    def own(cls, player: str) -> "GameRef":
        return cls(player, f"own-{player}")

    @classmethod
    def copy(cls, player: str, link: str) -> "GameRef":
        return cls(player, f"copy-{link}-{player}", link)

    @classmethod
    def of(cls, player: str, game: str) -> "GameRef":
        """Finds the link in a copy's id."""
        link = game.removeprefix("copy-").removesuffix(f"-{player}")
        return cls(player, game, link if game.startswith("copy-") else None)


@dataclass(frozen=True)
class Save:
    version: int  # 0 until the first command
    state: State | None

    @property
    def unreadable(self) -> bool:
        return self.version > 0 and self.state is None


def upgrade_state(save_format: int, data: Any) -> Any:
    """Brings a state's JSON data to today's format, for stored saves and files alike. Raises `ValueError`."""
    if save_format != SAVE_FORMAT and save_format not in UPGRADES:
        raise ValueError(f"there is no format {save_format}")
    try:
        for step in range(save_format, SAVE_FORMAT):
            data = UPGRADES[step](data)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"it is not a state of format {save_format}") from error
    return data


def read_state(save_format: int, stored: bytes) -> State | None:
    """Decodes the state of a game, link, saved game or note. None if it is damaged, or from a newer release."""
    try:
        if save_format != SAVE_FORMAT:
            stored = json.encode(upgrade_state(save_format, json.decode(stored)))
        return _decode(stored)
    except (DecodeError, TypeError, ValueError):
        return None


class SaveChange(NamedTuple):
    """The next state of a game, with the save that it follows."""

    ref: GameRef
    loaded: Save
    state: State


def _store(connection: Connection, changes: Sequence[SaveChange]) -> bool:
    """Writes each next version, and returns False if any is stale. An unreadable save is first copied aside."""
    now, tick, updates = datetime.now(UTC), now_ms(), []
    for ref, loaded, state in sorted(changes, key=lambda change: change.ref.game):  # or two workers could deadlock
        row = {"version": loaded.version + 1, "format": SAVE_FORMAT, "state": json.encode(state), "played": now}
        if loaded.version == 0:
            if has_lapsed(connection, ref.player):  # a socket of a deleted player that has yet to be closed
                return False
            upsert(connection, players, {"id": ref.player, "created": now})
            connection.execute(insert(games).values(id=ref.game, player=ref.player, link=ref.link, ticked=tick, **row))
            continue
        if loaded.unreadable:
            aside = literal(f"{ref.game}-unreadable-{loaded.version}")
            copy = select(aside, *list(games.c)[1:]).where(games.c.id == ref.game)
            connection.execute(insert(games).from_select(list(games.c), copy))
        updates.append({"game": ref.game, "seen": loaded.version, "now": tick, **row})
    return not updates or connection.execute(_COMMIT, updates).rowcount == len(updates)


class Saves:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def load(self, ref: GameRef) -> Save:
        with for_reading(self.engine) as connection:
            row = connection.execute(_LOAD, {"game": ref.game}).first()
        return Save(row.version, read_state(row.format, row.state)) if row else Save(0, None)

    def commit(self, ref: GameRef, loaded: Save, state: State, *also: Callable[[Connection], None]) -> bool:
        """Stores the next version and runs `also` in its transaction. Returns False if another commit came first."""
        return self.commit_all([SaveChange(ref, loaded, state)], also)

    def commit_all(self, changes: Sequence[SaveChange], also: Iterable[Callable[[Connection], None]]) -> bool:
        """Commits several games in one transaction. If any is stale, it stores none and returns False."""
        stored = False
        try:
            with self.engine.connect() as connection:
                if stored := _store(connection, changes):
                    for write in also:
                        write(connection)
                    commit_in_turn(connection)
                return stored
        except IntegrityError:
            # Two commits from one version collide when both insert: a first save, or the copy of an unreadable one.
            if stored or all(self.load(ref).version == loaded.version for ref, loaded, _ in changes):
                raise
            return False

    def ping(self) -> None:
        with self.engine.connect() as connection:
            connection.execute(select(players.c.id).limit(1))
