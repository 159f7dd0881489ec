"""Socket.IO's rooms, at a cost that does not grow with the number of players online."""

from copy import copy
from typing import Any

from socketio import Manager


class Rooms(Manager):  # type: ignore[misc]
    """Socket.IO's own manager looks through every room for each socket that leaves, and each player has three."""

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        self._entered: dict[str, list[str | None]] = {}  # by socket

    def basic_enter_room(self, sid: str, namespace: str, room: str | None, eio_sid: str | None = None) -> None:
        super().basic_enter_room(sid, namespace, room, eio_sid)
        self._entered.setdefault(sid, []).append(room)

    def basic_disconnect(self, sid: str, namespace: str, **given: Any) -> None:
        for room in self._entered.pop(sid, ()):
            self.basic_leave_room(sid, namespace, room)
        roomless = copy(self)  # it shares all else that is kept about the socket
        roomless.rooms = {namespace: {}}
        Manager.basic_disconnect(roomless, sid, namespace, **given)
