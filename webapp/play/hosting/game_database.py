"""Opens a database for one game, and refuses one that is another's. See docs/hosts/hosting.md."""

import os
from hashlib import sha256
from pathlib import Path

from sqlalchemy import URL, Engine, make_url

from webapp.catalog.game_id import ASSIGNED, assigned_id, earlier_id, game_id, is_gone, remember_id, remembered_id
from webapp.catalog.loading.loader import Loader, load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content
from webapp.play.hosting.database_copies import share_revocations
from webapp.play.hosting.default_database import default_database, keep_if_shared
from webapp.play.hosting.published_content import folder_key, is_shipped_key, live_publication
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
            _follow_move(engine, folder_key(folder))
        elif not live_publication(folder_key(folder), Publications(engine)):  # which a broken draft cannot stop
            load_catalog(folder)  # raises what is wrong with game.json
        share_revocations(engine, lambda: places_in(folder))
    except BaseException:
        engine.dispose()
        raise
    return engine


def open_any_database(folder: Path, url: str | None) -> Engine:
    """Opens a database without claiming it, even if it is another game's."""
    engine = open_database(url or default_database(folder))
    with engine.connect() as connection:
        owner = ownership.read(connection, ownership.GAME)
    share_revocations(engine, lambda: places_of(owner, folder))
    return engine


def places_of(game: str | None, folder: Path) -> set[str]:
    """Returns a game's nodes if this folder holds that game, or else none."""
    return places_in(folder) if game and game in (game_id(folder), earlier_id(folder)) else set()


def places_in(folder: Path) -> set[str]:
    """Returns a game's nodes, as map/node, under their old ids too. Files with problems are left out."""
    catalog = Loader(folder).draft().catalog
    return _places(catalog.content) if catalog else set()


def _claim(engine: Engine, folder: Path, game: str) -> None:
    """Gives a database to this game if it has no owner. Raises `DatabaseError` if it is another's."""
    with engine.connect() as connection:
        owner, alias = ownership.read(connection, ownership.GAME), ownership.read(connection, ownership.ALIAS)
    if not owner:
        _refuse_foreign_saves(engine, folder, game)
        content = _content_hash(folder) if game.startswith(ASSIGNED) else None
        with engine.begin() as connection:
            if (owner := ownership.claim(connection, game)) == game and content:
                ownership.write(connection, ownership.CONTENT, content)
    if game != alias and owner == earlier_id(folder):
        with engine.begin() as connection:
            ownership.write(connection, ownership.ALIAS, game)
    elif game not in (owner, alias) and not _has_owners_content(engine, folder, game):
        same = "" if folder.resolve() == SHIPPED_CONTENT.resolve() else f', or put "id": "{owner}" in its game.json'
        raise DatabaseError(
            f"the database {without_password(engine.url)} belongs to another game, {owner}, and {folder} holds {game}. "
            f"To keep them apart, {OWN_DATABASE}. If you mean that game, name its folder with --content{same}."
        )
    remember_id(folder, owner)


def _refuse_foreign_saves(engine: Engine, folder: Path, game: str) -> None:
    """Raises `DatabaseError` unless a database from before games had ids may be this folder's."""
    publications = Publications(engine)
    with engine.connect() as connection:
        saved, was_served = ownership.saved_places(connection), ownership.read(connection, "cookies")
    was_here = folder_key(folder) in publications.folders()
    had_no_id = game.startswith(ASSIGNED) or game == game_id(SHIPPED_CONTENT)
    had_no_id = had_no_id or bool(earlier_id(folder) and (was_here or remembered_id(folder)))
    if not had_no_id and ((saved and was_served) or publications.newest()):
        raise DatabaseError(
            f"the database {without_password(engine.url)} holds the saves of another game, from before games had ids. "
            f"To keep them apart, {OWN_DATABASE}. If {folder} is that game, start it once without the id in its "
            "game.json."
        )
    if saved and not was_here and saved.isdisjoint(places_in(folder)):
        load_catalog(folder)  # a broken map is the likelier cause
        raise DatabaseError(
            f"the database {without_password(engine.url)} holds the saves of another game than the one in {folder}. "
            f"To keep them apart, {OWN_DATABASE}. If you mean that game, name its folder with --content."
        )


def _has_owners_content(engine: Engine, folder: Path, game: str) -> bool:
    """Whether a folder without an id has the very content of the one that came first, as a second host's has."""
    if game != assigned_id(folder) or remembered_id(folder):
        return False
    with engine.connect() as connection:
        content = ownership.read(connection, ownership.CONTENT)
    return content is not None and content == _content_hash(folder)


def _follow_move(engine: Engine, served: str) -> None:
    """Carries the live publication over from a folder of this game that has been moved or deleted."""
    if engine.name != "sqlite" or is_shipped_key(served):  # see `live_publication` and `folder_key`
        return
    publications = Publications(engine)
    playing = publications.playing()
    with engine.begin() as connection:
        ownership.write(connection, _folder_row(served), "seen")
        known = [place for place in playing if ownership.read(connection, _folder_row(place))]
    latest = max((playing[place] for place in known if is_gone(Path(place))), default=0)
    if latest > playing.get(served, 0):
        publications.set_live(served, latest)


def _folder_row(served: str) -> str:
    return f"game-folder-{sha256(os.fsencode(served)).hexdigest()[:20]}"


def _content_hash(folder: Path) -> str | None:
    draft = Loader(folder).draft()
    return draft.catalog.content.hash if draft.catalog and not draft.problems else None


def _places(content: Content) -> set[str]:
    maps = {name: name for name in content.maps} | dict(content.aliases.get("map", {}))
    nodes = {f"{name}/{node}" for name, now in maps.items() if now in content.maps for node in content.maps[now].nodes}
    return nodes | set(content.aliases.get("node", {}))


def without_password(url: str | URL) -> str:
    """Returns a database's URL for printing. The query goes too, since it may hold a password."""
    return str(make_url(url).set(query={}))
