"""Every use of what Engine.IO does not document. Check these when it is upgraded."""

from collections.abc import Callable

from engineio import Server


def replace_websocket_driver(engine: Server, driver: type) -> None:
    """Replaces two classes in Engine.IO's private table of drivers.

    Its own websocket buffers a whole message before it checks the size, and reads ahead without limit.
    Its own queue makes a refused poll wait for ever for the client to read the goodbye.
    """
    queue = type("Queue", (engine._async["queue"],), {"join": lambda _: None})
    engine._async = engine._async | {"websocket": driver, "queue": queue}


def rewrite_messages(engine: Server, rewrite: Callable[[object], str]) -> None:
    """Passes each message through `rewrite` on its way to Socket.IO, and drops one that comes after the close."""
    deliver = engine.handlers["message"]

    def receive(connection: str, message: object) -> None:
        if (socket := engine.sockets.get(connection)) and not socket.closing:
            deliver(connection, rewrite(message))

    engine.on("message", receive)


def close_connections(engine: Server, *, least_unread: int = 0) -> int:
    """Closes the connections with this many packets waiting, and counts them. `disconnect` would wait for each."""
    found = [each for each in list(engine.sockets.values()) if each.queue.qsize() >= least_unread and not each.closing]
    for socket in found:
        socket.close(wait=False)
    return len(found)
