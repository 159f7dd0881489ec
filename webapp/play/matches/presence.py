"""Keeps the database's list of the games that have a tab on this worker."""

from functools import partial

from webapp.play.matches.transaction import Transaction
from webapp.store.matches import presence
from webapp.store.players.saves import GameRef


class Presence:
    def __init__(self, worker: str) -> None:
        self.worker = worker
        self.held: set[GameRef] = set()  # as the database has them, without link or language
        self._wanted: set[GameRef] = set()
        self._unsynced: set[GameRef] = set()  # may be in one of those and not the other

    def want(self, ref: GameRef, is_wanted: bool) -> None:
        """Says whether a game should be listed, from the next `sync` on."""
        self._mark(self._wanted, GameRef(ref.player, ref.game), is_wanted)

    def hold(self, txn: Transaction, ref: GameRef) -> None:
        """Lists a game at once. It must be wanted by the next `sync`."""
        if (bare := GameRef(ref.player, ref.game)) not in self.held:
            presence.add_game(txn.connection, self.worker, bare)
            txn.after_commit.append(partial(self._mark, self.held, bare, True))

    def has_changes(self) -> bool:
        self._unsynced = {ref for ref in self._unsynced if (ref in self._wanted) != (ref in self.held)}
        return bool(self._unsynced)

    def sync(self, txn: Transaction) -> list[GameRef]:
        """Writes the changes, and returns the games that are no longer listed."""
        closed = list((self._unsynced & self.held) - self._wanted)
        for ref in self._unsynced & self._wanted:
            self.hold(txn, ref)
        for ref in closed:
            presence.remove_game(txn.connection, self.worker, ref)
            txn.after_commit.append(partial(self._mark, self.held, ref, False))
        return closed

    def forget(self) -> None:
        """Notes that the list was deleted, by a worker that took this one for dead."""
        self._unsynced |= self.held
        self.held.clear()

    def _mark(self, games: set[GameRef], ref: GameRef, belongs: bool) -> None:
        games.add(ref) if belongs else games.discard(ref)
        self._unsynced.add(ref)
