"""Limits the size and shape of a Socket.IO packet, as the server's `serializer`. See docs/hosts/guards.md."""

import json
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal

import msgspec
from socketio.packet import CONNECT, DISCONNECT, EVENT, Packet

from webapp.web.limits.nesting import DEEPEST, is_too_deep

LONGEST_PACKET = 16_384  # characters
RESERVED_EVENTS = ("connect", "disconnect", "*")  # Socket.IO would let a client call their handlers by name


@dataclass(frozen=True)
class Unreadable:
    """What a handler gets in place of a message that could not be parsed."""

    reason: Literal["malformed", "oversized"]


def _dumps(value: object, **options: Any) -> str:
    """Encodes msgspec's structs too, so handlers need not convert what they send."""
    try:
        return msgspec.json.encode(value).decode()  # several times faster
    except UnicodeError:  # half a surrogate pair, which a problem may quote from a content file
        return json.dumps(msgspec.to_builtins(value), **options)


class LimitedPacket(Packet):  # type: ignore[misc]
    """Never fails to decode. A bad packet reaches its event's handler as `Unreadable`, so that it gets an answer."""

    data: Any
    uses_binary_events = False  # or every answer would be searched for bytes
    json = SimpleNamespace(dumps=_dumps, loads=msgspec.json.decode)

    def decode(self, text: str) -> None:
        if len(text) > LONGEST_PACKET or (text.count("[") + text.count("{") > DEEPEST and is_too_deep(text.encode())):
            return self._decode_header(text, Unreadable("oversized"))
        with suppress(ValueError, msgspec.DecodeError):
            super().decode(text)
            if self._is_expected():
                return None
        return self._decode_header(text, Unreadable("malformed"))

    def _is_expected(self) -> bool:
        if self.namespace not in (None, "/"):
            return False
        if self.packet_type != EVENT:
            return self.packet_type in (CONNECT, DISCONNECT)
        name = self.data[0] if self.data and isinstance(self.data, list) else None
        return isinstance(name, str) and name not in RESERVED_EVENTS

    def _decode_header(self, text: str, message: Unreadable) -> None:
        """Reads only the event's name and the id that its answer must carry."""
        header, _, rest = text[:100].partition('["')
        name = rest.partition('"')[0]
        with suppress(ValueError, msgspec.DecodeError):
            super().decode(header)
        self.namespace = None
        if text.startswith(str(CONNECT)):
            self.packet_type, self.data = CONNECT, message
        else:
            self.packet_type, self.data = EVENT, ["" if name in RESERVED_EVENTS else name, message]
