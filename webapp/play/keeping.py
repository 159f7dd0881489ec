"""Stores a fight's recording together with the art and sound that it names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.catalog.default_assets import SOUNDS
from webapp.catalog.loading.binaries import Binary
from webapp.catalog.loading.file_listing import ENDINGS
from webapp.catalog.loading.loader import Catalog
from webapp.game.combat.recording import FightEvent, Frame, RecordedStep, Recording
from webapp.game.events import FightBegan
from webapp.store.players.saves import GameRef
from webapp.store.replay_assets import Edition, add_file, editions_in_use
from webapp.store.replays import NewReplay, store_replays

Need = tuple[str, str | None]  # a folder, and an id in it


def keep(
    connection: Connection,
    tape: Recording,
    catalog: Catalog,
    seat: GameRef,
    *,
    shared: bool = False,
    rival: str | None = None,
) -> str:
    """Stores a fight for `seat`, and returns the id for /replay/<id>. A tape with no files gets today's."""
    files = tape.files or archive_for(connection, catalog, tape.passages)
    return store_replays(connection, NewReplay(replace(tape, files=files), seat, shared, rival))[0]


def archive_for(connection: Connection, catalog: Catalog, steps: Iterable[RecordedStep]) -> dict[str, str]:
    """Stores the art and sound that the steps name, and returns each file's hash by its path."""
    files = files_for(catalog, (need for step in steps for need in needs_of(step.frame, step.events)))
    archive_files(connection, catalog, files)
    return files


def needs_of(frame: Frame, events: Iterable[FightEvent]) -> Iterator[Need]:
    yield from (("art/stages", frame.stage.art), ("music", frame.stage.tune))
    for actor in frame.stage.actors.values():
        yield "art/puppets", actor.look.art
        yield from (("art/gear", art) for art in actor.look.gear.values())
    for fighter in frame.fight.hero, frame.fight.foe:
        yield "sounds", fighter.hurt_sound
        yield from (("art/ui", status.icon) for status in fighter.statuses)
        for move in fighter.moves.values():
            yield from (("art/gear", move.art), ("sounds", move.sound))
    yield from (("sounds", event.sound) for event in events if isinstance(event, FightBegan))


def files_for(catalog: Catalog, needs: Iterable[Need]) -> dict[str, str]:
    """Returns the hash, by path, of each file that these assets and the interface's own sounds are in."""
    wanted = {*needs, *(("sounds", sound) for sound in SOUNDS)}
    puppets = [name for folder, name in wanted if name and folder == "art/puppets"]
    wanted |= {("art/puppets", mood) for name in puppets for mood in catalog.mood_pictures.get(name, {}).values()}
    paths = [f"{folder}/{name}{ending}" for folder, name in wanted if name for ending in ENDINGS[folder]]
    return {path: catalog.assets[path].hash for path in sorted([*paths, "sounds.json"]) if path in catalog.assets}


def archive_files(connection: Connection, catalog: Catalog, files: dict[str, str]) -> set[Edition]:
    """Stores or renews the files that need it, and returns the editions that did not."""
    stored = editions_in_use(connection, files)
    for path, digest in sorted(files.items() - stored):  # in one order, or two transactions could deadlock
        asset = catalog.assets[path]
        with suppress(OSError):  # a file that has left the disk was not seen or heard either
            add_file(connection, path, digest, asset.path.read_bytes() if isinstance(asset, Binary) else asset.body)
    return stored
