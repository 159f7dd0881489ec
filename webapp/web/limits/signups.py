"""Limits the new players from an address, and a player's new copies. See docs/hosts/guards.md.

A cookie costs nothing and is not counted. A player is, once, just before the first row that names them.
"""

from typing import Literal

from flask import current_app, request
from limits import RateLimitItemPerDay, RateLimitItemPerHour
from limits.strategies import RateLimiter
from sqlalchemy import Engine

from webapp.store.players.known_players import has_stored
from webapp.store.players.saves import GameRef
from webapp.web.limits.post_limits import refuse
from webapp.web.ops.proxy import address_key

COPIES = RateLimitItemPerHour(120)
COUNTED = RateLimitItemPerDay(1)  # marks a player as counted, which may be long before a first save


class SignupLimiter:
    def __init__(self, engine: Engine, limiter: RateLimiter, hourly: int) -> None:
        self.engine, self.limiter, self.hourly = engine, limiter, RateLimitItemPerHour(hourly)

    def check(self, ref: GameRef, address: str) -> Literal["crowded", "too-often"] | None:
        """Counts a new player or copy, or returns the reason to refuse it."""
        if not self.hourly.amount:
            return None
        is_known, has_begun = has_stored(self.engine, ref)
        if not is_known and self.limiter.test(COUNTED, "counted", ref.player):
            if not self.limiter.hit(self.hourly, "signups", address):
                return "crowded"
            self.limiter.hit(COUNTED, "counted", ref.player)
        if ref.link and not has_begun and not self.limiter.hit(COPIES, "copies", ref.player):
            return "too-often"
        return None


def limit_signups(ref: GameRef) -> GameRef:
    """Refuses the request if the game is one too many. Call it before storing anything."""
    address = address_key(request.environ, current_app.config["SECRET_KEY"])
    if reason := current_app.extensions["signups"].check(ref, address):
        refuse(reason, 429)
    return ref
