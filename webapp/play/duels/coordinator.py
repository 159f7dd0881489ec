"""Runs the duels' lobby for one worker, and passes moves to the match runner. A worker knows only its own tabs."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from threading import RLock

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.commands import NewGame
from webapp.game.state import State
from webapp.game.turn import RefusalError, require
from webapp.play.duels.challenges import move_to, should_answer
from webapp.play.duels.commands import apply_command, changes_duellist, sync_duellist
from webapp.play.duels.endings import note_ending, tab_closed
from webapp.play.duels.kind import Duels
from webapp.play.duels.messages import DuelCommand, DuelRefusal, DuelStatus, LobbyCommand, MatchCommand, Peek
from webapp.play.duels.moves import apply_move
from webapp.play.duels.notifier import DuelNotifier, Send
from webapp.play.duels.offers import lapse_offers, make_offers
from webapp.play.duels.statuses import rival_view
from webapp.play.duels.transaction import DuelCommandError, DuelTransaction
from webapp.play.hooks import AppliedCommand
from webapp.play.matches.runner import TICK_SECONDS, MatchRunner
from webapp.play.matches.transaction import Transaction
from webapp.play.matches.workers import DEAD_SECONDS
from webapp.store.duels.lobby import FINISHED, Lobby, games_with_duellists, locked
from webapp.store.matches.presence import last_seen
from webapp.store.players.saves import GameRef

ARRIVAL_SECONDS = 1
PAIRING_SECONDS = 0.5  # between tries to pair those whom only time kept apart

log = logging.getLogger(__name__)


class DuelCoordinator:
    def __init__(self, runner: MatchRunner, send: Send) -> None:
        self.runner, self.service, self.draft, self.clock = runner, runner.service, runner.draft, runner.clock
        self.notifier, self._worker = DuelNotifier(runner, send), runner.worker
        self._ticked = self._paired = -inf
        self._lock = RLock()  # or those who wait for the lobby's lock would take every connection
        runner.add_kind(Duels(lambda: self.service.live_content.catalog))
        runner.watchers.append(self.notifier)
        runner.worker.on_lost.append(self._lose_games)
        self.service.hooks.append(self.hook)

    def arrive(self, tab: str, ref: GameRef) -> bool:
        """Adds a tab. Returns False if the lobby is busy, and the caller must then `refresh` its game later."""
        self.notifier.add_tab(tab, ref)
        greeted = self.service.cache.peek(ref.game)  # read a moment ago, for the tab's first view
        return self._catch_up(ref, greeted.state if greeted else self.service.load(ref)[1], ARRIVAL_SECONDS)

    def refresh(self, ref: GameRef) -> None:
        """Catches up with a game that may have changed by other means than a command."""
        self._catch_up(ref, self.service.load(ref)[1])

    def _catch_up(self, ref: GameRef, state: State, patience: float = -1) -> bool:
        self.notifier.update_switch(ref, self.service.live_content.catalog.content, state)
        self.notifier.recount()
        with self.notifier.reading() as lobby:
            known = lobby.duellist_at(ref)
        if known is None:
            self.notifier.tell(ref.player)
            return True
        if not self._lock.acquire(timeout=patience):
            return False
        try:
            if known.duel and known.duelling:  # deadlines that passed in their absence come first
                self.runner.apply_deadlines()
                self.runner.hear(known.duel, ref.player)
            with self._transaction(holding=ref) as txn:
                lapse_offers(txn, self._worker.agreed)
                if duellist := txn.lobby.duellist_at(ref):
                    sync_duellist(txn, duellist, ref, state)
                    make_offers(txn)
        finally:
            self._lock.release()
        self.notifier.tell(ref.player)
        return True

    def depart(self, tab: str) -> None:
        self.notifier.remove_tab(tab)
        self._sync_presence()

    def is_duelling(self, ref: GameRef) -> bool:
        """Whether the game is in a duel, on a draft server or a live one."""
        with self.notifier.reading() as lobby:
            return lobby.is_duelling(ref) or self._is_duelling_elsewhere(lobby.connection, ref)

    def handle(self, tab: str, command: DuelCommand | DuelRefusal) -> DuelStatus:
        """Runs a tab's duel command and returns its new status. A refused command changes nothing."""
        if (sender := self.notifier.tabs.get(tab)) is None:
            return DuelStatus(refused="not-now")
        try:
            return self._answer(tab, sender.ref, command)
        except Exception:
            log.exception("A duel command failed")
            self.runner.faltered = True
            return replace(sender.sent, refused="trouble")

    def beat(self, tab: str) -> None:
        ref = self.notifier.tabs[tab].ref
        if duel_id := self.notifier.duelling.get(ref.game):
            self.runner.hear(duel_id, ref.player)

    def sweep(self) -> None:
        """Applies the lobby's deadlines, and catches up with what the notifier has found."""
        if self.clock() - self._ticked >= TICK_SECONDS and not self._worker.retired:
            self._tick()
        self.notifier.deliver()
        self._sync_presence()
        while self.notifier.claimants and not self._worker.retired:
            self._answer_link_at(self.notifier.claimants.pop())

    def hook(self, connection: Connection, batch: Sequence[AppliedCommand]) -> None:
        """Commit hook: refuses game commands during a duel, and copies changes of the hero to their duellist row."""
        require(not any(applied.ref.game in self.notifier.duelling for applied in batch), "not-now")
        changed = {applied.ref.game: applied for applied in batch if changes_duellist(applied)}
        # Most live commands are spared any query.
        checked = [it for it in batch if self.draft or it.ref.game in changed or isinstance(it.command, NewGame)]
        enrolled = games_with_duellists(connection, [applied.ref for applied in checked])
        for applied in checked:
            if applied.ref.game in enrolled:
                require(not self._is_duelling_elsewhere(connection, applied.ref), "not-now")
                if applied.ref.game in changed:
                    self._sync(connection, applied.ref, applied.after)
        for applied in changed.values():
            self.notifier.update_switch(applied.ref, applied.content, applied.after)

    def _sync(self, connection: Connection, ref: GameRef, state: State) -> None:
        if self.draft and state.drafted:
            with locked(connection) as live:
                if duellist := live.duellist_at(ref):
                    duellist.ranked = False
        with locked(connection, draft=self.draft) as lobby:
            txn = DuelTransaction(lobby, self.service.live_content.catalog, self.clock())
            if duellist := lobby.duellist_at(ref):
                sync_duellist(txn, duellist, ref, state)
                require(not duellist.duelling, "not-now")  # another worker may have begun it just now
                make_offers(txn)

    def _is_duelling_elsewhere(self, connection: Connection, ref: GameRef) -> bool:
        """Checks the other kind of server, draft or live. A duel that a dead server left behind blocks nothing."""
        if not Lobby(connection, draft=not self.draft).is_duelling(ref):
            return False
        return self.clock() - max(last_seen(connection, draft=not self.draft).values(), default=-inf) <= DEAD_SECONDS

    def _answer(self, tab: str, ref: GameRef, command: DuelCommand | DuelRefusal) -> DuelStatus:
        if isinstance(command, str):
            return replace(self.notifier.answer(tab), refused=command)
        try:
            if isinstance(command, Peek):
                return self._peek(tab, ref, command.code)
            require(not self._worker.retired, "not-now")
            if isinstance(command, MatchCommand):
                with self.runner.lock(command.duel) as duel:
                    apply_move(duel, ref, command)
                self.notifier.tell_rivals(ref, duel.txn.told)
                return self.notifier.answer(tab)
            return self._apply(tab, ref, command)
        except DuelCommandError as refusal:
            return self._answer(tab, ref, refusal.reason)
        except RefusalError:
            return self._answer(tab, ref, "not-now")

    def _peek(self, tab: str, ref: GameRef, code: str) -> DuelStatus:
        with self.notifier.reading() as lobby:
            txn = DuelTransaction(lobby, self.service.live_content.catalog.in_language(ref.language), self.clock())
            invitation = rival_view(txn, txn.maker_of(code, ref.player))
        return replace(self.notifier.answer(tab), invitation=invitation)

    def _apply(self, tab: str, ref: GameRef, command: LobbyCommand) -> DuelStatus:
        with self._lock:
            save, state = self.service.load(ref)
            require(tab in self.notifier.tabs and not save.unreadable, "not-now")  # it may have closed while it waited
            with self._transaction(holding=ref) as txn:
                apply_command(txn, ref, state, command)
                make_offers(txn)
        self.notifier.recount()
        self.notifier.tell_rivals(ref, txn.lobby.told)
        return self.notifier.answer(tab)

    def _answer_link_at(self, ref: GameRef) -> None:
        with self._lock:
            state = self.service.load(ref)[1]
            with self._transaction(holding=ref) as txn:
                if (duellist := txn.lobby.duellist(ref.player)) and should_answer(txn, duellist, ref):
                    move_to(txn, duellist, ref)
                    sync_duellist(txn, duellist, ref, state)
                    make_offers(txn)
        self.notifier.deliver()

    def _tick(self) -> None:
        """Locks the lobby only if there is something to do."""
        now = self._ticked = self.clock()
        pairing = now - self._paired >= PAIRING_SECONDS
        self._paired = now if pairing else self._paired
        with self.notifier.reading() as lobby:
            lapsed = bool(lobby.lapsed_offers(now))
            if not (lapsed or (pairing and self._worker.presence.held and lobby.any_to_pair_or_free())):
                return
        agreed = self._worker.report() if lapsed else self._worker.agreed
        with self._transaction() as txn:
            lapse_offers(txn, agreed)
            for duellist in txn.lobby.duellists(FINISHED):
                note_ending(txn, duellist)
            make_offers(txn)

    def _sync_presence(self) -> None:
        """Stores which duellists have a tab on this worker."""
        presence = self._worker.presence
        if not presence.has_changes() or self._worker.retired:
            return
        with self._lock:
            self._worker.report_if_due()
            with self.runner.transaction() as base:
                if closed := presence.sync(base):
                    with self._lobby(base) as txn:
                        for ref in closed:
                            tab_closed(txn, ref, "dropped")
        for player in base.told:
            self.notifier.tell(player)

    def _lose_games(self, base: Transaction, games: list[GameRef]) -> None:
        with self._lobby(base) as txn:
            for ref in games:
                tab_closed(txn, ref, "server")

    @contextmanager
    def _transaction(self, holding: GameRef | None = None) -> Iterator[DuelTransaction]:
        self._worker.report_if_due()
        with self.runner.transaction() as base:
            if holding:
                self._worker.presence.hold(base, holding)
            with self._lobby(base) as txn:
                yield txn
        if holding:
            self.notifier.keep_present(holding)

    @contextmanager
    def _lobby(self, base: Transaction) -> Iterator[DuelTransaction]:
        with locked(base.connection, draft=self.draft, told=base.told) as lobby:
            yield DuelTransaction(lobby, self.service.live_content.catalog, self.clock())
