"""Opens a database for one game, and refuses one that is another's. See docs/hosts/hosting.md."""

import os
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Engine

from webapp.catalog.game_id import ASSIGNED, assigned_id, game_id, is_gone, remember_id, remembered_id
from webapp.catalog.loading.loader import Loader, load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content
from webapp.play.hosting.default_database import default_database, keep_if_shared
from webapp.play.hosting.published_content import is_shipped_venue, live_at, venue_of
from webapp.store.db import ownership
from webapp.store.db.database import DatabaseError, open_database
from webapp.store.playtest.publications import Publications

OWN_DATABASE = "leave out --database (SSS_DATABASE), or name a new one"


def open_game_database(folder: Path, url: str | None) -> Engine:
    """Opens the named database, or the game's default one. Raises `DatabaseError` or `ContentError`."""
    if url:
        keep_if_shared(url)
    engine = open_database(url or default_database(folder))
    try:
        if game := game_id(folder):
            _claim(engine, folder, game)
            _follow_move(engine, venue_of(folder))
        elif not live_at(venue_of(folder), Publications(engine)):  # which is played whatever state its draft is in
            load_catalog(folder)  # raises what is wrong with game.json
    except BaseException:
        engine.dispose()
        raise
    return engine


def places_in(folder: Path) -> set[str]:
    """A game's nodes, as map/node, under their old ids too. Files with problems are left out."""
    catalog = Loader(folder).draft().catalog
    return _places(catalog.content) if catalog else set()


def _claim(engine: Engine, folder: Path, game: str) -> None:
    with engine.connect() as connection:
        owner = ownership.read(connection, ownership.GAME)
    if not owner:
        _refuse_foreign_saves(engine, folder)
        content = _content_hash(folder) if game.startswith(ASSIGNED) else None
        with engine.begin() as connection:
            if (owner := ownership.claim(connection, game)) == game and content:
                ownership.write(connection, ownership.CONTENT, content)
    if owner != game and not _is_twin_of_owner(engine, folder, game):
        same = "" if folder.resolve() == SHIPPED_CONTENT.resolve() else f', or put "id": "{owner}" in its game.json'
        raise DatabaseError(
            f"the database {_shown(engine)} belongs to another game, {owner}, and {folder} holds {game}. "
            f"To keep them apart, {OWN_DATABASE}. If you mean that game, name its folder with --content{same}."
        )
    remember_id(folder, owner)


def _refuse_foreign_saves(engine: Engine, folder: Path) -> None:
    """A database that names no game is not given to one that none of its saves has ever been in."""
    with engine.connect() as connection:
        saved = ownership.saved_places(connection)
    if saved and venue_of(folder) not in Publications(engine).folders() and saved.isdisjoint(places_in(folder)):
        load_catalog(folder)  # a broken map is the likelier cause
        raise DatabaseError(
            f"the database {_shown(engine)} holds the saves of another game than the one in {folder}. "
            f"To keep them apart, {OWN_DATABASE}. If you mean that game, name its folder with --content."
        )


def _is_twin_of_owner(engine: Engine, folder: Path, game: str) -> bool:
    """Whether a folder without an id has the very content of the one that came first, as a second host's has."""
    if game != assigned_id(folder) or remembered_id(folder):
        return False
    with engine.connect() as connection:
        content = ownership.read(connection, ownership.CONTENT)
    return content is not None and content == _content_hash(folder)


def _follow_move(engine: Engine, venue: str) -> None:
    """Gives this folder the live publication of one that this game was in, and that is gone."""
    if engine.name != "sqlite" or is_shipped_venue(venue):  # see `live_at` and `venue_of`
        return
    publications = Publications(engine)
    playing = publications.playing()
    with engine.begin() as connection:
        ownership.write(connection, _folder_row(venue), "seen")
        known = [place for place in playing if ownership.read(connection, _folder_row(place))]
    latest = max((playing[place] for place in known if is_gone(Path(place))), default=0)
    if latest > playing.get(venue, 0):
        publications.put_on(venue, latest)


def _folder_row(venue: str) -> str:
    return f"game-folder-{sha256(os.fsencode(venue)).hexdigest()[:20]}"


def _content_hash(folder: Path) -> str | None:
    draft = Loader(folder).draft()
    return draft.catalog.content.hash if draft.catalog and not draft.problems else None


def _places(content: Content) -> set[str]:
    maps = {name: name for name in content.maps} | dict(content.aliases.get("map", {}))
    nodes = {f"{name}/{node}" for name, now in maps.items() if now in content.maps for node in content.maps[now].nodes}
    return nodes | set(content.aliases.get("node", {}))


def _shown(engine: Engine) -> str:
    return str(engine.url.set(query={}))  # whose text hides the password
