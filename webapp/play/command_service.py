"""Takes a command from the socket to the database and back."""

import hmac
import logging
from collections.abc import Sequence
from functools import partial
from secrets import randbits
from typing import Any, NamedTuple

from msgspec import MsgspecError, json
from msgspec.structs import replace
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from webapp.catalog.live_content import LiveContent
from webapp.game.commands import Command, NewGame
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.engine import apply, new_game
from webapp.game.events import Event, Refused
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.turn import RefusalError
from webapp.game.views.build import view_after, view_of
from webapp.game.views.types import View
from webapp.game.vocabulary import Reason
from webapp.offloading import taking_turns
from webapp.play.daily_runs import answer_gate, with_todays_gate
from webapp.play.game_cache import CachedGame, GameCache, share_ids
from webapp.play.hooks import AppliedCommand, CommitHook
from webapp.play.messages import Answer, Request, Snapshot, Update
from webapp.play.patches import view_patch
from webapp.store.db.clock import today
from webapp.store.db.database import is_deadlock
from webapp.store.players.links import Links
from webapp.store.players.saves import GameRef, Save, SaveChange, Saves

LARGEST_REQUEST = 2048  # bytes
PREPARING_SECONDS = 0.01  # of a batch, before others have a turn
UNKNOWN_VERSION = -1  # no update follows on from it, so no browser patches a view that it lacks

log = logging.getLogger(__name__)


class _Prepared(NamedTuple):
    """A command that has been applied, but not yet stored."""

    game: CachedGame
    applied: AppliedCommand
    update: Update


class CommandService:
    def __init__(self, live_content: LiveContent, saves: Saves, secret: str, *, draft: bool = False) -> None:
        """`draft` is for `sss dev`, whose content must never rank anyone."""
        self.live_content, self.saves, self._secret, self.draft = live_content, saves, secret.encode(), draft
        self.links = Links(saves.engine)
        self.cache = GameCache()
        self.hooks: list[CommitHook] = []

    def look(self, ref: GameRef, refused: Reason | None = None) -> Snapshot:
        content = self.live_content.catalog.in_language(ref.language).content
        self.cache.drop(ref.game)
        try:
            save, state, view = self._open(content, ref)
            if save.state and view and ref.game in self.cache:  # the next command must meet the game that is shown
                self.cache.put(ref.game, CachedGame(content, save, state, view))
            return Snapshot(save.version, content.hash, view, "unreadable" if save.unreadable else refused)
        except RefusalError as refusal:
            return Snapshot(UNKNOWN_VERSION, content.hash, refused=refusal.reason)
        except Exception:
            log.exception("The game %s could not be shown", ref.game)
            return Snapshot(UNKNOWN_VERSION, content.hash, refused="trouble")

    def play(self, ref: GameRef, message: Any) -> Answer:
        """Applies and stores a command. It always answers, and anything but an `Update` means that nothing changed."""
        return self.play_all([(ref, message)])[0]

    def play_all(self, messages: Sequence[tuple[GameRef, Any]]) -> list[Answer]:
        """Plays commands as `play` does, but stores them in one transaction, which costs far less than one each."""
        prepared = [self._prepare(ref, message) for ref, message in taking_turns(messages, PREPARING_SECONDS)]
        stored = iter(self._store([each for each in prepared if isinstance(each, _Prepared)]))
        outcomes = (next(stored) if isinstance(each, _Prepared) else each for each in prepared)
        return [
            self.look(ref, outcome) if isinstance(outcome, str) else outcome
            for (ref, _), outcome in zip(messages, outcomes, strict=True)
        ]

    def load(self, ref: GameRef) -> tuple[Save, State]:
        """Returns the save and the state that the player is shown, even before anything is stored."""
        return self._open(self.live_content.catalog.content, ref)[:2]

    def _prepare(self, ref: GameRef, message: Any) -> _Prepared | Reason:
        try:
            request = _read(message)
            return request if isinstance(request, str) else self._attempt(ref, request)
        except RefusalError as refusal:  # for a copy whose link has gone
            return refusal.reason
        except Exception:
            log.exception("A command failed in %s, given %.200r", ref.game, message)
            return "trouble"

    def _attempt(self, ref: GameRef, request: Request) -> _Prepared | Reason:
        content = self.live_content.catalog.in_language(ref.language).content
        cached = self.cache.take(ref.game, content, request.version)
        game = cached or CachedGame(content, *self._open(content, ref))
        save, before, command = game.save, game.state, request.command
        if request.version != save.version:
            return "stale"
        if save.unreadable and not isinstance(command, NewGame):
            return "unreadable"

        after, events = self._apply(content, ref, before, command)
        if events and isinstance(events[0], Refused):
            return self._attempt(ref, request) if cached else events[0].reason
        self.mark_if_drafted(after)
        answer_gate(self.saves.engine, self._secret, ref, content, after)
        # The view is made first, so that a state which cannot be shown is never stored.
        view = view_after(content, after, before, game.view)
        applied = AppliedCommand(ref, save.version + 1, content, command, before, after, events, view, game.view)
        return _Prepared(game, applied, Update(applied.version, events, view_patch(game.view, view), ref.language))

    def _store(self, batch: Sequence[_Prepared], *, is_retry: bool = False) -> list[Update | Reason]:
        """Commits the batch. If one command in it is stale or refused, or it meets a deadlock, each is tried alone."""
        if not batch:
            return []
        changes = [SaveChange(applied.ref, game.save, applied.after) for game, applied, _ in batch]
        reason: Reason = "stale"
        try:
            if self.saves.commit_all(changes, [partial(self._run_hooks, [each.applied for each in batch])]):
                return [self._cache_result(*each) for each in batch]
        except RefusalError as refusal:
            reason = refusal.reason
        except Exception as error:
            reason = "trouble"
            if is_deadlock(error) and not is_retry:
                return [self._store([each], is_retry=True)[0] for each in batch]
            if len(batch) == 1 or isinstance(error, OperationalError):  # an outage would meet each of them again
                log.exception("A command could not be stored in %s", batch[0].applied.ref.game)
                return [reason] * len(batch)
        return [reason] if len(batch) == 1 else [self._store([each])[0] for each in batch]

    def _run_hooks(self, batch: Sequence[AppliedCommand], connection: Connection) -> None:
        for hook in self.hooks:
            hook(connection, batch)

    def _cache_result(self, game: CachedGame, applied: AppliedCommand, update: Update) -> Update:
        game.save, game.state, game.view = Save(applied.version, applied.after), applied.after, applied.view
        self.cache.put(applied.ref.game, game)
        return update

    def _apply(self, content: Content, ref: GameRef, state: State, command: Command) -> tuple[State, list[Event]]:
        """Applies a command with today's date. New Game takes a copy back to its link's state."""
        if isinstance(command, NewGame) and (origin := self._origin(content, ref)):
            return origin, []
        if isinstance(command, NewGame):  # or a file of either game would give away the other's dice
            state = replace(state, dice=Dice(randbits(63)))
        return apply(content, state, replace(command, date=today()))

    def mark_if_drafted(self, state: State) -> None:
        if self.draft and not state.drafted:
            state.drafted = not self.live_content.is_live(state.content)

    def _origin(self, content: Content, ref: GameRef) -> State | None:
        """Returns the state that a copy begins at. Raises `RefusalError` if its link has been deleted."""
        if not ref.link:
            return None
        if (link := self.links.find(ref.link)) is None:
            raise RefusalError("no-link")
        link.state.note_copied()
        return reconcile(content, link.state)

    def _open(self, content: Content, ref: GameRef) -> tuple[Save, State, View | None]:
        """Loads a game. A missing save gives a new game, and an unreadable one a new game with no view."""
        save = self.saves.load(ref)
        if save.state:
            try:
                share_ids(save.state)
                state = reconcile(content, save.state)
                if state.hero != save.state.hero:  # an edited scene ran on, and gave something
                    self.mark_if_drafted(state)
                state = with_todays_gate(self.saves.engine, self._secret, ref, content, state)
                return save, state, view_of(content, state)
            except SQLAlchemyError:  # no fault of the save's
                raise
            except Exception:
                log.exception("The save %s was decoded but makes no sense", ref.game)
                save = Save(save.version, None)
        # Nothing is stored yet, and the first command must still meet the game that the page showed.
        digest = hmac.digest(self._secret, f"dice {ref.game} {save.version}".encode(), "sha256")
        state = self._origin(content, ref) or new_game(content, int.from_bytes(digest[:8]) >> 1)
        self.mark_if_drafted(state)
        state = with_todays_gate(self.saves.engine, self._secret, ref, content, state)
        return save, state, None if save.unreadable else view_of(content, state)


def _read(message: Any) -> Request | Reason:
    try:
        encoded = json.encode(message)
        return "oversized" if len(encoded) > LARGEST_REQUEST else json.decode(encoded, type=Request)
    except RecursionError:
        return "oversized"
    except (MsgspecError, UnicodeError):
        return "malformed"
