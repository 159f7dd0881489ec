"""Records whose hero a link or a duel's replay names, so that deleting a player can take the name out."""

import json
import zlib
from collections import defaultdict
from datetime import timedelta

from alembic import op
from sqlalchemy import Boolean, Column, Connection, DateTime, LargeBinary, String, column, select, table

revision = "0009"
down_revision = "0008"

SAME_DUEL = timedelta(seconds=30)  # both replays of a duel are stored in one transaction

games = table("games", column("id"), column("player"), column("link"), column("state", LargeBinary))
links = table(
    "links",
    *map(column, ("id", "kind", "maker", "parent")),
    column("created", DateTime),
    column("state", LargeBinary),
)
replays = table(
    "replays",
    *map(column, ("id", "player", "rival")),
    column("shared", Boolean),
    column("created", DateTime),
    column("tape", LargeBinary),
)


def upgrade() -> None:
    op.add_column("links", Column("parent", String(16)))
    op.create_index("ix_links_parent", "links", ["parent"])
    op.add_column("replays", Column("rival", String(32)))
    op.create_index("ix_replays_rival", "replays", ["rival"])
    _find_parents(op.get_bind())
    _find_rivals(op.get_bind())


def _find_parents(connection: Connection) -> None:
    """Takes a link to be from a copy if its maker has one of an earlier link with that hero, who is not their own."""
    shared = select(links.c.id, links.c.maker, links.c.state).where(links.c.kind == "share").order_by(links.c.created)
    earlier: dict[str, str | None] = {}
    for link, maker, name in [(row.id, row.maker, _hero_name(row.state)) for row in connection.execute(shared)]:
        own = connection.scalar(select(games.c.state).where(games.c.id == f"own-{maker}"))
        copied = connection.scalars(select(games.c.link).where(games.c.player == maker)).all()
        parent = next((other for other in copied if earlier.get(other) == name), None)
        if name and parent and not (own and _hero_name(own) == name):
            connection.execute(links.update().where(links.c.id == link).values(parent=parent))
        earlier[link] = name


def _find_rivals(connection: Connection) -> None:
    """Pairs the replays that were stored together and show the same two names the other way round."""
    duels = defaultdict(list)
    for row in connection.execute(select(replays).where(replays.c.shared), execution_options={"yield_per": 100}):
        if names := _duellist_names(row.tape):
            duels[names].append((row.id, row.player, row.created))
    for (hero, foe), found in duels.items():
        for replay, player, created in found:
            gaps = [(abs(then - created), other) for _, other, then in duels.get((foe, hero), ()) if other != player]
            if gaps and min(gaps)[0] < SAME_DUEL:
                connection.execute(replays.update().where(replays.c.id == replay).values(rival=min(gaps)[1]))


def _hero_name(state: bytes) -> str | None:
    try:
        return str(json.loads(state)["hero"]["name"])
    except (LookupError, TypeError, ValueError):
        return None


def _duellist_names(tape: bytes) -> tuple[str, str] | None:
    try:
        fight = json.loads(zlib.decompress(tape))["passages"][-1]["frame"]["fight"]
        return (fight["hero"]["name"], fight["foe"]["name"]) if fight["foe"]["actor"] == "rival" else None
    except (LookupError, TypeError, ValueError, zlib.error):
        return None
