"""Shuts out the cookies and sockets of revoked devices and deleted players."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, NoReturn

from flask import Flask, Request, Response, g, jsonify, make_response, request, session
from flask.sessions import SecureCookieSession
from flask_socketio import SocketIO
from itsdangerous import TimestampSigner, URLSafeTimedSerializer
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from webapp.store.db.database import for_reading
from webapp.store.players.erasing import erase
from webapp.store.players.keys import ShutOutReason, digest, first_device, has_lapsed, lapsed_since, why_shut_out
from webapp.web.auth.identity import EmbeddableCookies
from webapp.web.limits.post_limits import refuse

ACCOUNT_KEYS = ("player", "device")
# A socket is checked each time that it connects, and the others show nobody's game.
UNCHECKED = ("/socket.io", "/content/", "/healthz", "/pack.json")
CHECK_SECONDS = 1
RECENTLY = timedelta(minutes=5)

log = logging.getLogger(__name__)


def device_of(account: Any) -> str:
    """Returns the device in a cookie, or in one of the accounts kept in it."""
    return str(account.get("device") or first_device(account["player"]))


def shut_out_reason(engine: Engine, account: Any) -> ShutOutReason | None:
    """Returns why a cookie, or one of the accounts kept in it, is no longer valid."""
    if "player" not in account:
        return None
    with for_reading(engine) as connection:
        return why_shut_out(connection, account["player"], device_of(account))


def check_cookies(app: Flask, engine: Engine) -> None:
    app.session_interface = CheckedCookies(engine)

    @app.before_request
    def refuse_shut_out() -> None:
        if "unchecked" in g:
            raise g.unchecked
        if "shut_out" in g:
            refuse("shut-out", 401)
        g.sender = session.get("player") if request.method == "POST" else None

    @app.after_request
    def erase_if_deleted(response: Response) -> Response:
        """Erases a player again if they were deleted while this request was under way.

        Deleting lists the player before its last erasure, so a write that escapes that one is seen here.
        """
        if not (sender := g.pop("sender", None)) or response.status_code >= 500:
            return response
        with engine.begin() as connection:
            if not has_lapsed(connection, sender):
                return response
            erase(connection, sender)
        return response if request.endpoint == "account.delete" else make_response(jsonify(refused="shut-out"), 401)


class AgelessSigner(TimestampSigner):
    """Ignores a cookie's age, or one signed by a host whose clock is ahead would be refused and its game lost."""

    def unsign(self, signed_value: Any, max_age: Any = None, return_timestamp: Any = False) -> Any:
        return super().unsign(signed_value, None, return_timestamp)


class CheckedCookies(EmbeddableCookies):
    """Removes a revoked or deleted account from the session before any route sees it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        if serializer := super().get_signing_serializer(app):
            serializer.signer = AgelessSigner
        return serializer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = super().open_session(app, request)
        if not cookie or request.path.startswith(UNCHECKED):
            return cookie
        try:
            return self._checked(cookie, request)
        except SQLAlchemyError as error:
            g.unchecked = error  # no error handler would see it from here
            return cookie

    def _checked(self, cookie: SecureCookieSession, request: Request) -> SecureCookieSession:
        if not (why := shut_out_reason(self.engine, dict(cookie))):
            return cookie
        if request.method == "POST":  # it was not meant for the game that the device goes back to
            g.shut_out = True
            return self.session_class()
        rest = {name: value for name, value in cookie.items() if name not in ACCOUNT_KEYS}
        kept = [account for account in rest.get("kept", []) if not shut_out_reason(self.engine, account)]
        returned = self.session_class(rest | (kept[0] | {"kept": kept[1:]} if kept else {}))
        returned["parting"] = why  # until the player has been told
        return returned


class SocketRevoker:
    """Disconnects the sockets of deleted players and revoked devices."""

    def __init__(self, io: SocketIO, engine: Engine, *, has_other_workers: bool) -> None:
        self.io, self.engine, self.has_other_workers = io, engine, has_other_workers
        # By sid. Rooms would serve, but Socket.IO looks through every room each time that a socket closes.
        self._digests: dict[str, dict[ShutOutReason, str]] = {}
        if has_other_workers:
            io.start_background_task(self._keep_checking)

    @contextmanager
    def watching_if_admitted(self, sid: str) -> Iterator[None]:
        """Watches the connecting socket from before its cookie is checked, until `remove` or the block raises."""
        self._digests[sid] = {"deleted": digest(session["player"]), "revoked": digest(device_of(session))}
        try:
            yield
        except Exception:
            self.remove(sid)
            raise

    def remove(self, sid: str) -> None:
        self._digests.pop(sid, None)

    def shut_out(self) -> None:
        """Disconnects revoked sockets here, and waits until every other worker has had time to."""
        self._disconnect_revoked()
        if self.has_other_workers:
            self.io.sleep(2 * CHECK_SECONDS)

    def _disconnect_revoked(self) -> None:
        with for_reading(self.engine) as connection:
            digests = lapsed_since(connection, datetime.now(UTC) - RECENTLY)
        if not digests:
            return
        for sid, own in list(self._digests.items()):
            if why := next((why for why, name in own.items() if name in digests), None):
                self.io.emit("shut-out", why, to=sid, ignore_queue=True)
                self.io.server.disconnect(sid, ignore_queue=True)

    def _keep_checking(self) -> NoReturn:
        while True:
            self.io.sleep(CHECK_SECONDS)
            try:
                self._disconnect_revoked()
            except SQLAlchemyError as error:
                log.warning("Lapsed cookies could not be read: %s", type(error).__name__)
