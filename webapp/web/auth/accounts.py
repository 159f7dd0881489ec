"""The players that one cookie holds: the one in use, and those that a private key made it put aside."""

from flask import session
from sqlalchemy import Engine, select

from webapp.store.db.tables import players
from webapp.store.players.keys import digest
from webapp.web.auth.revocation import ACCOUNT_KEYS, shut_out_reason
from webapp.web.limits.post_limits import refuse

MOST_KEPT = 12  # a cookie holds 4 KB

Account = dict[str, str]  # a `player`, and a `device` if it came by a key


def kept_accounts(engine: Engine) -> dict[str, Account]:
    """The accounts that the cookie has put aside, latest first, by an id that gives nothing away."""
    return {
        digest(account["player"])[:16]: account
        for account in session.get("kept", [])
        if not shut_out_reason(engine, account)
    }


def accounts_to_keep(engine: Engine, player: str) -> list[Account]:
    """The accounts to put aside when this device switches to `player`. One that never played is dropped."""
    kept = list(kept_accounts(engine).values())
    with engine.connect() as connection:
        if connection.scalar(select(players.c.id).where(players.c.id == session["player"])):
            kept.insert(0, {part: session[part] for part in ACCOUNT_KEYS if part in session})
    kept = [account for account in kept if account["player"] != player]
    return kept if len(kept) <= MOST_KEPT else refuse("too-many-games", 409)


def switch_account(account: Account, kept: list[Account]) -> None:
    session.pop("device", None)
    session.update(account, kept=kept)
