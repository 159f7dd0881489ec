"""Takes a deleted player's hero name out of other players' rows.

The name is left blank. A replay then shows "A stranger", and a game gets the content's default name.
"""

from typing import Any

from msgspec import json
from sqlalchemy import Connection, Table, select

from webapp.game.events import Who
from webapp.store.db.tables import games, links
from webapp.store.duels.tables import duellists
from webapp.store.players.saves import SAVE_FORMAT, read_state
from webapp.store.playtest.notes import note_origin, notes
from webapp.store.replay_rounds import takes
from webapp.store.replays import find_recording, replace_recording, replays

Names = dict[str, str]  # the hero's name, by the id of a link or the origin of a note
Borrowers = set[tuple[str, str]]  # each player who duels from a copy, with the name that came with it


def anonymise(connection: Connection, player: str) -> Borrowers:
    """Blanks the name in rivals' replays, and in whatever came of the player's links and notes.

    Returns those who duel under the name, since the lobby must be locked after every write to a game.
    """
    for replay in connection.scalars(select(replays.c.id).where(replays.c.rival == player)).all():
        _blank_fighter(connection, replay, "foe")
    connection.execute(replays.update().where(replays.c.rival == player).values(rival=None))

    shared = connection.execute(select(links).where(links.c.maker == player, links.c.kind == "share"))
    names = {row.id: _hero_name(row) for row in shared}
    noted = connection.execute(select(notes).where(notes.c.player == player))
    names |= {note_origin(row.id): _hero_name(row) for row in noted}
    borrowers: Borrowers = set()
    while names:
        borrowers |= _blank_copies(connection, names)
        names = _blank_derived(connection, names)
    return borrowers


def _blank_copies(connection: Connection, names: Names) -> Borrowers:
    for game in connection.execute(select(games).where(games.c.link.in_(names))).all():
        # The new version makes any command that was made with the name stale.
        if _blank_hero(connection, games, game, names[game.link], version=games.c.version + 1):
            connection.execute(takes.delete().where(takes.c.game == game.id))

    fought = select(replays.c.id, replays.c.player, replays.c.link).where(replays.c.link.in_(names))
    for replay, holder, copied in connection.execute(fought).all():
        _blank_fighter(connection, replay, "hero", names[copied])
        for rivals in connection.scalars(select(replays.c.id).filter_by(rival=holder, foe=names[copied])).all():
            _blank_fighter(connection, rivals, "foe")

    duelling = connection.execute(select(duellists.c.player, duellists.c.link).where(duellists.c.link.in_(names)))
    return {(holder, names[copied]) for holder, copied in duelling}


def _blank_derived(connection: Connection, names: Names) -> Names:
    """Blanks the links and notes that were made from these, and returns the ones that had the name."""
    blanked: Names = {}
    for row in connection.execute(select(links).where(links.c.parent.in_(names))).all():
        if _blank_hero(connection, links, row, names[row.parent]):
            blanked[row.id] = names[row.parent]
    for row in connection.execute(select(notes).where(notes.c.link.in_(names))).all():
        if _blank_hero(connection, notes, row, names[row.link]):
            blanked[note_origin(row.id)] = names[row.link]
    return blanked


def _hero_name(row: Any) -> str:
    state = read_state(row.format, row.state)
    return state.hero.name if state else ""


def _blank_hero(connection: Connection, table: Table, row: Any, name: str, **also: Any) -> bool:
    """Blanks the hero in a row's state, unless its player has signed another name. Returns whether it did."""
    state = read_state(row.format, row.state)
    if not (state and name and state.hero.name == name):
        return False
    state.hero.name = state.content = ""  # without a content hash it is reconciled, which names the hero
    stored = {"format": SAVE_FORMAT, "state": json.encode(state)}
    connection.execute(table.update().where(table.c.id == row.id).values(**stored, **also))
    return True


def _blank_fighter(connection: Connection, replay: str, who: Who, only: str | None = None) -> None:
    recording = find_recording(connection, replay)
    if recording and only in (None, getattr(recording.fight, who).name):
        replace_recording(connection, replay, recording.renamed(who, ""))
