"""Socket.IO's packets, and a short way round its layers for the one message that players send all day."""

from typing import Any

from engineio import packet as frames
from msgspec import json
from socketio import Server, packet

from webapp.web.sockets.transports import HardSocket

_read = json.Decoder(list).decode


class Packet(packet.Packet):  # type: ignore[misc]
    uses_binary_events = False  # or every message would be searched for bytes


def answer(server: Server, socket: HardSocket, number: str, arguments: str) -> None:
    """Does what Socket.IO would with an event that awaits an answer. Bad JSON raises `ValueError`."""
    if not server.manager.is_connected(sid := server.manager.sid_from_eio_sid(socket.sid, "/"), "/"):
        return
    name, *given = _read(arguments)
    reply: Any = server.handlers["/"][name](sid, *given)
    written = b"3%d[%b]" % (int(number), json.encode(reply))
    if not socket.send_at_once(b"4" + written):
        socket.send(frames.Packet(frames.MESSAGE, written.decode()))
