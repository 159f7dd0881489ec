"""Records every fight as it is played. See docs/contributors/replays.md."""

import weakref
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import takewhile
from time import monotonic

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.catalog.loading.loader import Catalog
from webapp.game.combat.recording import FightEvent, Frame, RecordedStep, Recording
from webapp.game.commands import NewGame
from webapp.game.events import FightBegan, FightEnded, RoundPlayed
from webapp.game.state import Fight, Stage
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.play.command_service import CommandService
from webapp.play.hooks import AppliedCommand
from webapp.play.keeping import archive_files, files_for, needs_of
from webapp.store.players.saves import GameRef
from webapp.store.replay_assets import RENEW_SECONDS, Edition
from webapp.store.replay_rounds import NewRound, PendingRound, add_pending_rounds, remove_pending_rounds
from webapp.store.replays import NewReplay, store_replays

MOST_ASSET_SETS = 1024  # sets of art and sound whose files are remembered


class ReplayRecorder:
    """A commit hook that adds a row for each round, and joins the rows into a replay when the fight ends."""

    def __init__(self, service: CommandService) -> None:
        self._service = service
        self._archived: set[Edition] = set()  # known to be in the archive, and lately renewed
        self._forgotten = monotonic()
        self._adding: weakref.WeakSet[Connection] = weakref.WeakSet()  # have added files that may yet be rolled back
        self._catalog: weakref.ref[Catalog] | None = None  # or an old one would be freed during a transaction

    def __call__(self, connection: Connection, batch: Sequence[AppliedCommand]) -> None:
        going_on: list[NewRound] = []
        ended: list[tuple[GameRef, PendingRound, Frame]] = []
        for applied in batch:
            if not (events := [event for event in applied.events if isinstance(event, FightEvent)]):
                continue
            fight, stage = applied.before.fight, applied.before.stage
            # Running from one fight can lead straight into the next.
            fought = list(takewhile(lambda event: not isinstance(event, FightBegan), events))
            if fought and fight and stage:
                start, end = _frames(applied, fight, stage, fought[-1])
                pending = self._pending_round(connection, fight.enemy, fight.round, start, fought)
                if end:
                    ended.append((applied.ref, pending, end))
                else:
                    going_on.append(NewRound(applied.ref, applied.version, pending))
            match events[len(fought) :], applied.after.fight:
                case [FightBegan() as began, *_] as entrance, Fight(enemy):
                    pending = self._pending_round(connection, enemy, 0, Frame(began.stage, began.fight), entrance)
                    going_on.append(NewRound(applied.ref, applied.version, pending))

        abandoned = (it.ref for it in batch if isinstance(it.command, NewGame) and it.before.fight)
        earlier = remove_pending_rounds(connection, *abandoned, *(ref for ref, _, _ in ended))
        replays = (NewReplay(_join_rounds([*earlier[ref.game], last], end), ref) for ref, last, end in ended)
        store_replays(connection, *replays)
        add_pending_rounds(connection, going_on)

    def _pending_round(
        self, connection: Connection, enemy: str, number: int, frame: Frame, events: Sequence[FightEvent]
    ) -> PendingRound:
        """Builds a round's record and archives its files now, since the next edit may delete them."""
        catalog, needs = self._service.live_content.catalog, frozenset(needs_of(frame, events))
        if not self._catalog or self._catalog() is not catalog:
            self._catalog = weakref.ref(catalog)
            self._files_for = lru_cache(MOST_ASSET_SETS)(partial(files_for, weakref.proxy(catalog)))
        files = self._files_for(needs)
        if monotonic() - self._forgotten > RENEW_SECONDS:
            self._archived, self._forgotten = set(), monotonic()
        if not self._archived.issuperset(files.items()):
            stored = archive_files(connection, catalog, files)
            if not stored.issuperset(files.items()):
                self._adding.add(connection)
            if connection not in self._adding:
                self._archived |= stored
        return PendingRound(enemy, number, frame, tuple(events), files)


def _frames(applied: AppliedCommand, fight: Fight, stage: Stage, last: FightEvent) -> tuple[Frame, Frame | None]:
    """The frame before a round, and the one after it if it ended the fight."""
    stage, shown = (fight.story and fight.story.stage_behind) or stage, applied.shown
    start = Frame.of(shown) if shown and shown.fight else _frame_before(applied, stage, fight)
    if not isinstance(last, FightEnded):
        return start, None
    if last.ending == "ran":  # whoever runs away may be back on the map already
        return start, _frame_before(applied, stage, replace(fight, ending="ran"))
    return start, Frame.of(applied.view)


def _frame_before(applied: AppliedCommand, stage: Stage, fight: Fight) -> Frame:
    then = Situation(applied.content, applied.before)
    return Frame(fight_stage_view(then, stage, fight), fight_view(then, fight))


def _next_round(pending: PendingRound) -> int:
    """The number of the round that is awaited after this step. A trick alone leaves it the same."""
    return pending.round + any(isinstance(event, FightBegan | RoundPlayed) for event in pending.events)


def _join_rounds(rounds: list[PendingRound], end: Frame) -> Recording:
    """Joins the last unbroken run of rounds. Any before it are of a fight that an edit or a load cut short."""
    run = [rounds.pop()]
    while rounds and (rounds[-1].enemy, _next_round(rounds[-1])) == (run[0].enemy, run[0].round):
        run.insert(0, rounds.pop())
    frames = [*(pending.frame for pending in run[1:]), end]
    steps = [RecordedStep(pending.events, frame) for pending, frame in zip(run, frames, strict=True)]
    lead_in = [RecordedStep((), run[0].frame)] if run[0].round else []
    return Recording((*lead_in, *steps), {path: digest for pending in run for path, digest in pending.files.items()})
