"""Takes a command from the socket to the database and back."""

import hmac
import logging
from datetime import date
from typing import Any

from msgspec import MsgspecError, json, to_builtins
from msgspec.structs import replace

from webapp.catalog.shelf import Shelf
from webapp.game.commands import NewGame
from webapp.game.content import Content
from webapp.game.engine import apply, new_game
from webapp.game.events import Refused
from webapp.game.reconcile import reconcile
from webapp.game.showing.view import view_of
from webapp.game.state import State
from webapp.game.words import Reason
from webapp.play.messages import Answer, Request, Snapshot, Update
from webapp.play.patches import merge_patch
from webapp.store.saves import Save, Saves, Seat

LARGEST_REQUEST = 2048  # bytes
UNKNOWN_VERSION = -1  # no update follows on from it, so no browser patches a view that it lacks

log = logging.getLogger(__name__)


class Table:
    def __init__(self, shelf: Shelf, saves: Saves, secret: str) -> None:
        self.shelf, self.saves, self._secret = shelf, saves, secret.encode()

    def look(self, seat: Seat, refused: Reason | None = None) -> Snapshot:
        content = self.shelf.catalog.content
        try:
            save = self.saves.load(seat)
            if save.unreadable:
                return Snapshot(save.version, content.hash, refused="unreadable")
            return Snapshot(save.version, content.hash, view_of(content, self._state_of(content, seat, save)), refused)
        except Exception:
            log.exception("A game could not be shown")
            return Snapshot(UNKNOWN_VERSION, content.hash, refused="trouble")

    def play(self, seat: Seat, message: Any) -> Answer:
        """Always answers. Anything but an `Update` means that nothing changed."""
        try:
            outcome = self._attempt(seat, message)
        except Exception:
            log.exception("A command failed")
            outcome = "trouble"
        return self.look(seat, outcome) if isinstance(outcome, str) else outcome

    def _attempt(self, seat: Seat, message: Any) -> Update | Reason:
        if isinstance(request := _read(message), str):
            return request
        content, save = self.shelf.catalog.content, self.saves.load(seat)
        if request.version != save.version:
            return "stale"
        if save.unreadable and not isinstance(request.command, NewGame):
            return "unreadable"

        before = self._state_of(content, seat, save)
        after, events = apply(content, before, replace(request.command, date=date.today()))
        if events and isinstance(events[0], Refused):
            return events[0].reason
        # The view is made first, so that a state which cannot be shown is never stored.
        shown = {} if save.unreadable else to_builtins(view_of(content, before))
        patch = merge_patch(shown, to_builtins(view_of(content, after)))
        return Update(save.version + 1, events, patch) if self.saves.commit(seat, save, after) else "stale"

    def _state_of(self, content: Content, seat: Seat, save: Save) -> State:
        if save.state:
            return reconcile(content, save.state)
        # Nothing is stored yet, and the first command must still meet the game that the page showed.
        digest = hmac.digest(self._secret, f"dice {seat.game} {save.version}".encode(), "sha256")
        return new_game(content, int.from_bytes(digest[:8]) >> 1)


def _read(message: Any) -> Request | Reason:
    try:
        encoded = json.encode(message)
        return "oversized" if len(encoded) > LARGEST_REQUEST else json.decode(encoded, type=Request)
    except RecursionError:
        return "oversized"
    except (MsgspecError, UnicodeError):
        return "malformed"
