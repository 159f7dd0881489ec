"""What Socket.IO keeps about each socket."""

from socketio import Server

from webapp.web.sockets.rooms import Rooms


def test_a_socket_that_leaves_is_forgotten_and_its_neighbour_is_not():
    rooms = Server(client_manager=Rooms(), async_mode="threading").manager
    leaver, stayer = (rooms.connect(line, "/") for line in ("first", "second"))
    for sid, room in (leaver, "shared"), (leaver, "own"), (stayer, "shared"):
        rooms.enter_room(sid, "/", room)
    rooms.pre_disconnect(leaver, "/")
    rooms.disconnect(leaver, "/")
    assert {room: list(sids) for room, sids in rooms.rooms["/"].items()} == {
        room: [stayer] for room in (None, stayer, "shared")
    }
    assert not rooms.pending_disconnect
