"""What crosses the socket. See docs/contributors/protocol.md."""

from hashlib import sha256
from typing import Any

from msgspec import Struct, json

from webapp.game.commands import Command
from webapp.game.events import Event
from webapp.game.views.types import View
from webapp.game.vocabulary import Reason


class Request(Struct, forbid_unknown_fields=True):
    version: int
    command: Command


class Update(Struct, tag="update", omit_defaults=True):
    """Takes the view from `version - 1` to `version`."""

    version: int
    events: list[Event]
    patch: dict[str, Any]
    language: str = ""  # of the events and the patch, if they are translated


class Snapshot(Struct, tag="snapshot", omit_defaults=True):
    """The whole view, which is missing only if the save could not be read."""

    version: int
    content: str
    view: View | None = None
    refused: Reason | None = None


Answer = Update | Snapshot


def digest_of(snapshot: Snapshot) -> str:
    """Names a snapshot, so that a page which has it need not be sent it again."""
    return sha256(json.encode(snapshot)).hexdigest()[:16]
