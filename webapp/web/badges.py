"""The players that one cookie holds: the one in use, and those that a private key made it put aside."""

from flask import session
from sqlalchemy import Engine, select

from webapp.store.keys import digest
from webapp.store.tables import players
from webapp.web.lapses import BADGE_PARTS, parting
from webapp.web.limits import refuse

MOST_KEPT = 12  # a cookie holds 4 KB

Badge = dict[str, str]  # a `player`, and a `device` if it came by a key


def kept_badges(engine: Engine) -> dict[str, Badge]:
    """The latest first, by an id that gives nothing away."""
    return {digest(badge["player"])[:16]: badge for badge in session.get("kept", []) if not parting(engine, badge)}


def make_room(engine: Engine, player: str) -> list[Badge]:
    """The badges to keep once this device plays as `player`. One who never played is not worth keeping."""
    kept = list(kept_badges(engine).values())
    with engine.connect() as connection:
        if connection.scalar(select(players.c.id).where(players.c.id == session["player"])):
            kept.insert(0, {part: session[part] for part in BADGE_PARTS if part in session})
    kept = [badge for badge in kept if badge["player"] != player]
    return kept if len(kept) <= MOST_KEPT else refuse("too-many-games", 409)


def wear(badge: Badge, kept: list[Badge]) -> None:
    session.pop("device", None)
    session.update(badge, kept=kept)
