"""Records every fight as it is played. See docs/contributors/replays.md."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import takewhile

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.catalog.loading.loader import Catalog
from webapp.game.combat.recording import FightEvent, Frame, RecordedStep, Recording
from webapp.game.commands import NewGame
from webapp.game.events import FightBegan, FightEnded
from webapp.game.state import Fight, Stage
from webapp.game.turn import Situation
from webapp.game.views.fight import fight_stage_view, fight_view
from webapp.play.command_service import CommandService
from webapp.play.hooks import AppliedCommand
from webapp.play.keeping import archive_files, files_for, needs_of
from webapp.store.replay_assets import Edition
from webapp.store.replay_rounds import PendingRound, add_pending_round, remove_pending_rounds
from webapp.store.replays import store_recording

MOST_CASTS = 1024  # sets of art and sound whose files are remembered


class ReplayRecorder:
    """A witness. It adds one row for each round, and none outside fights."""

    def __init__(self, service: CommandService) -> None:
        self._service = service
        self._archived: set[Edition] = set()  # nothing leaves the archive, so this can only be behind
        self._catalog: Catalog | None = None

    def __call__(self, connection: Connection, move: AppliedCommand) -> None:
        fight, stage = move.before.fight, move.before.stage
        if fight and isinstance(move.command, NewGame):
            remove_pending_rounds(connection, move.ref)
        events = [event for event in move.events if isinstance(event, FightEvent)]
        # Running from one fight can lead straight into the next.
        fought = list(takewhile(lambda event: not isinstance(event, FightBegan), events))
        if fought and fight and stage:
            self._record_round(connection, move, fight, stage, fought)
        match events[len(fought) :], move.after.fight:
            case [FightBegan() as began, *_] as entrance, Fight(enemy):
                take = self._take(connection, enemy, 0, Frame(began.stage, began.fight), entrance)
                add_pending_round(connection, move.ref, move.version, take)

    def _record_round(
        self, connection: Connection, move: AppliedCommand, fight: Fight, stage: Stage, events: Sequence[FightEvent]
    ) -> None:
        frame = Frame.of(move.shown) if move.shown else _frame_before(move, stage, fight)
        take = self._take(connection, fight.enemy, fight.round, frame, events)
        if not isinstance(last := events[-1], FightEnded):
            add_pending_round(connection, move.ref, move.version, take)
            return
        # Whoever runs away may be back on the map already.
        ran = last.ending == "ran"
        end = _frame_before(move, stage, replace(fight, ending="ran")) if ran else Frame.of(move.view)
        store_recording(connection, _splice([*remove_pending_rounds(connection, move.ref), take], end), move.ref)

    def _take(
        self, connection: Connection, enemy: str, number: int, frame: Frame, events: Sequence[FightEvent]
    ) -> PendingRound:
        """Its files are archived now, since the next edit may delete them."""
        catalog, needs = self._service.live_content.catalog, frozenset(needs_of(frame, events))
        if catalog is not self._catalog:
            self._catalog, self._files_for = catalog, lru_cache(MOST_CASTS)(partial(files_for, catalog))
        files = self._files_for(needs)
        if not self._archived.issuperset(files.items()):
            self._archived |= archive_files(connection, catalog, files)
        return PendingRound(enemy, number, frame, tuple(events), files)


def _frame_before(move: AppliedCommand, stage: Stage, fight: Fight) -> Frame:
    then = Situation(move.content, move.before)
    return Frame(fight_stage_view(then, stage, fight), fight_view(then, fight))


def _splice(takes: list[PendingRound], end: Frame) -> Recording:
    """Takes that do not lead up to the last are of a fight that an edit or a loaded save cut short."""
    run = [takes.pop()]
    while takes and (takes[-1].enemy, takes[-1].round + 1) == (run[0].enemy, run[0].round):
        run.insert(0, takes.pop())
    frames = [*(take.frame for take in run[1:]), end]
    passages = [RecordedStep(take.events, frame) for take, frame in zip(run, frames, strict=True)]
    lead_in = [RecordedStep((), run[0].frame)] if run[0].round else []
    return Recording((*lead_in, *passages), {path: digest for take in run for path, digest in take.files.items()})
