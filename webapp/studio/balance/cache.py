"""Caches the balance table, so that an edit recomputes only the rows whose numbers it changed."""

from collections import Counter
from collections.abc import Iterator
from threading import Lock

from msgspec import Struct, json
from msgspec.structs import replace

from webapp.game.content import Content
from webapp.offloading import in_thread
from webapp.studio.background import BackgroundJob
from webapp.studio.balance.bands import BalanceRow, Encounter, encounters, measure_encounter, model_of


class BalanceEntry(Struct, frozen=True):
    meeting: Encounter
    now: BalanceRow | None  # none until it has been worked out
    changed: bool  # by the last edit that changed any fight
    before: BalanceRow | None  # that edit; also none for a fight that it added


class _RowJob(Struct, frozen=True):
    """What is needed to compute one row, and the key under which it is cached."""

    key: bytes
    content: Content
    meeting: Encounter


# The same enemy can be met twice on one map, by different heroes.
_RowJobs = dict[tuple[str, str | None, int], _RowJob]


class BalanceCache:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._now = self._before = in_thread(_row_jobs, content)
        self._rows: dict[bytes, BalanceRow] = {}
        self._scheduled: set[bytes] = set()
        self._lock = Lock()
        self.work: BackgroundJob[tuple[bytes, BalanceRow]] | None = None

    def notice(self, content: Content) -> None:
        """Takes in edited content, and keeps the previous rows to compare with. It computes nothing."""
        with self._lock:
            if content is self._content:
                return
            jobs = in_thread(_row_jobs, content)
            if {each.key for each in jobs.values()} != {each.key for each in self._now.values()}:
                self._before = self._now
            self._content, self._now = content, jobs

    def entries(self) -> list[BalanceEntry]:
        """Returns the rows known so far, and starts computing the rest, changed rows first."""
        with self._lock:
            entries, urgent = [], []
            for name, now in self._now.items():
                was = self._before.get(name)
                changed = was is None or was.key != now.key
                before = self._rows.get(was.key) if was and changed else None
                entries.append(BalanceEntry(now.meeting, self._rows.get(now.key), changed, before))
                urgent += [each for each in (now, was) if each and changed]
            self._schedule({each.key: each for each in (*urgent, *self._now.values()) if each.key not in self._rows})
            return entries

    @property
    def waiting(self) -> int:
        return len(self._scheduled - self._rows.keys())

    def _schedule(self, missing: dict[bytes, _RowJob]) -> None:
        if missing.keys() <= self._scheduled:
            return
        if self.work:
            self.work.stop()
        self._scheduled = set(missing)
        self.work = BackgroundJob(_measure_rows, list(missing.values()), lambda done: self._rows.update([done]))


def _row_jobs(content: Content) -> _RowJobs:
    jobs: _RowJobs = {}
    met: Counter[tuple[str, str | None]] = Counter()
    for meeting in encounters(content):
        model = model_of(content, meeting)
        enemy = model.enemy
        stances = [
            replace(stance, says="", colours={}, quips={}, name="", art=None, changes=()) for stance in enemy.stances
        ]
        numbers = (
            model.hero,
            model.evidence,
            enemy.health,
            stances,
            enemy.flees_after,
            enemy.exempt,
            content.game.tuning,
            {name: element.beats for name, element in content.game.elements.items()},
            [(name, it.rounds, it.hearts, it.power, it.mitigation) for name, it in content.game.statuses.items()],
        )
        key = json.encode((meeting.enemy, meeting.map, meeting.kind, numbers), order="sorted")
        met[meeting.enemy, meeting.map] += 1
        jobs[meeting.enemy, meeting.map, met[meeting.enemy, meeting.map]] = _RowJob(key, content, meeting)
    return jobs


def _measure_rows(jobs: list[_RowJob]) -> Iterator[tuple[bytes, BalanceRow]]:
    return ((each.key, measure_encounter(each.content, each.meeting)) for each in jobs)
