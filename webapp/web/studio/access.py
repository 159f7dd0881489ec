"""Checks the designer's key, as a bearer token or through the cookie. See docs/designers/studio.md."""

from hashlib import sha256
from hmac import compare_digest

from flask import request, session
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from sqlalchemy import Engine
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized, UnsupportedMediaType

from webapp.store.playtest.designer_key import designer_key, redeem_token
from webapp.web.ops.counters import counters
from webapp.web.ops.proxy import address_key

GUESSES = RateLimitItemPerMinute(10)  # wrong ones, from each address


class StudioAccess:
    """Any route can be guarded by calling `check` first."""

    def __init__(self, engine: Engine, limiter: RateLimiter | None = None) -> None:
        self.engine = engine
        self._guesses = limiter or FixedWindowRateLimiter(MemoryStorage())

    def check(self) -> None:
        """Raises an HTTP error unless the request is the designer's own."""
        refuse_other_sites()
        if request.authorization and request.authorization.type == "bearer":
            self._check_key(request.authorization.token or "")
        elif not self.is_current(self.cookie_digest()):
            raise _unauthorized("This needs the designer's key, which `sss key` prints.")

    def unlock(self, key: str) -> None:
        """Lets this browser in until the key is replaced."""
        self._check_key(key)
        session["designer"] = self._key_digest()

    def redeem(self, token: str) -> None:
        """Lets this browser in by the one-time link of `sss dev`. One that is in already may follow a used link."""
        if redeem_token(self.engine, token):
            session["designer"] = self._key_digest()
        elif not self.is_current(self.cookie_digest()):
            raise _unauthorized("That link has been used, or is too old.")

    def cookie_digest(self) -> str:
        """The digest of the key in this request's cookie, if any."""
        return str(session.get("designer", ""))

    def is_current(self, presented: str) -> bool:
        """Whether a cookie's digest is that of the current key."""
        return bool(presented) and compare_digest(presented, self._key_digest())

    def _check_key(self, key: str) -> None:
        right = designer_key(self.engine)
        address = address_key(request.environ, right)
        # Even the right key must wait, or the limit would not slow a guesser.
        if not self._guesses.test(GUESSES, "guesses", address):
            counters.refusal("wrong-key")
            raise TooManyRequests("Too many wrong keys. Wait a minute.", retry_after=GUESSES.get_expiry())
        if not compare_digest(key.encode(errors="replace"), right.encode()):
            self._guesses.hit(GUESSES, "guesses", address)
            counters.refusal("wrong-key")
            raise _unauthorized("That is not the key.")

    def _key_digest(self) -> str:
        """What the cookie holds in place of the key, since it is signed but readable."""
        return sha256(designer_key(self.engine).encode()).hexdigest()


def refuse_other_sites() -> None:
    """Lets another site only link here. Writes must be JSON, which no form or foreign script can send."""
    reads = request.method in ("GET", "HEAD")
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none") or (
        request.origin is not None and request.origin.partition("://")[2] != request.host
    )
    if foreign and not (reads and request.headers.get("Sec-Fetch-Dest") == "document"):
        raise Forbidden("Other sites cannot use the studio.")
    if not reads and not request.is_json:
        raise UnsupportedMediaType("Send JSON, with Content-Type: application/json.")


def _unauthorized(message: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer"))
