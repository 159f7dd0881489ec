"""The players that one cookie holds: the one in use, and those that a private key made it put aside."""

from flask import session
from sqlalchemy import Engine, select

from webapp.store.db.tables import players
from webapp.store.players.keys import digest
from webapp.web.auth.revocation import ACCOUNT_KEYS, parting
from webapp.web.limits.post_limits import refuse

MOST_KEPT = 12  # a cookie holds 4 KB

Account = dict[str, str]  # a `player`, and a `device` if it came by a key


def kept_accounts(engine: Engine) -> dict[str, Account]:
    """The latest first, by an id that gives nothing away."""
    return {digest(badge["player"])[:16]: badge for badge in session.get("kept", []) if not parting(engine, badge)}


def make_room(engine: Engine, player: str) -> list[Account]:
    """The badges to keep once this device plays as `player`. One who never played is not worth keeping."""
    kept = list(kept_accounts(engine).values())
    with engine.connect() as connection:
        if connection.scalar(select(players.c.id).where(players.c.id == session["player"])):
            kept.insert(0, {part: session[part] for part in ACCOUNT_KEYS if part in session})
    kept = [badge for badge in kept if badge["player"] != player]
    return kept if len(kept) <= MOST_KEPT else refuse("too-many-games", 409)


def switch_account(badge: Account, kept: list[Account]) -> None:
    session.pop("device", None)
    session.update(badge, kept=kept)
