"""The balance table, kept up with edits. A row is worked out once for the numbers that it depends on."""

from collections import Counter
from collections.abc import Iterator
from threading import Lock

from msgspec import Struct, json
from msgspec.structs import replace

from webapp.game.combat.fighters import hero_fighter
from webapp.game.content import Content
from webapp.studio.background import BackgroundJob
from webapp.studio.balance.bands import BalanceRow, Encounter, encounters, measure_encounter


class BalanceEntry(Struct, frozen=True):
    meeting: Encounter
    now: BalanceRow | None  # none until it has been worked out
    changed: bool  # by the last edit that changed any fight
    before: BalanceRow | None  # that edit; also none for a fight that it added


class _RowJob(Struct, frozen=True):
    """One row's worth of work."""

    key: bytes
    content: Content
    meeting: Encounter


# The same enemy can be met twice on one map, by different heroes.
_Sums = dict[tuple[str, str | None, int], _RowJob]


class BalanceCache:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._now = self._before = _sums(content)
        self._rows: dict[bytes, BalanceRow] = {}
        self._ordered: set[bytes] = set()
        self._lock = Lock()
        self.work: BackgroundJob[tuple[bytes, BalanceRow]] | None = None

    def notice(self, content: Content) -> None:
        """Marks where one edit ends and the next begins, and works nothing out."""
        with self._lock:
            if content is self._content:
                return
            sums = _sums(content)
            if {each.key for each in sums.values()} != {each.key for each in self._now.values()}:
                self._before = self._now
            self._content, self._now = content, sums

    def entries(self) -> list[BalanceEntry]:
        """In the order of the campaign, at once. What is missing is begun, with what the edit changed first."""
        with self._lock:
            entries, urgent = [], []
            for name, now in self._now.items():
                was = self._before.get(name)
                changed = was is None or was.key != now.key
                before = self._rows.get(was.key) if was and changed else None
                entries.append(BalanceEntry(now.meeting, self._rows.get(now.key), changed, before))
                urgent += [each for each in (now, was) if each and changed]
            self._order({each.key: each for each in (*urgent, *self._now.values()) if each.key not in self._rows})
            return entries

    @property
    def waiting(self) -> int:
        return len(self._ordered - self._rows.keys())

    def _order(self, missing: dict[bytes, _RowJob]) -> None:
        if missing.keys() <= self._ordered:
            return
        if self.work:
            self.work.stop()
        self._ordered = set(missing)
        self.work = BackgroundJob(_work_out, list(missing.values()), lambda done: self._rows.update([done]))


def _sums(content: Content) -> _Sums:
    sums: _Sums = {}
    met: Counter[tuple[str, str | None]] = Counter()
    for meeting in encounters(content):
        enemy, hero = content.enemies[meeting.enemy], hero_fighter(content, meeting.hero.level, meeting.hero.gear)
        stances = [replace(stance, says="", colours={}) for stance in enemy.stances]
        numbers = hero, enemy.health, stances, enemy.flees_after, enemy.exempt, content.game.tuning
        key = json.encode((meeting.enemy, meeting.map, meeting.kind, numbers), order="sorted")
        met[meeting.enemy, meeting.map] += 1
        sums[meeting.enemy, meeting.map, met[meeting.enemy, meeting.map]] = _RowJob(key, content, meeting)
    return sums


def _work_out(sums: list[_RowJob]) -> Iterator[tuple[bytes, BalanceRow]]:
    return ((each.key, measure_encounter(each.content, each.meeting)) for each in sums)
