"""Records play for the designer's reports, only at turning points. See docs/designers/playtesting.md."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from sqlalchemy import Connection, Executable, bindparam, insert, select, update

from webapp.catalog.live_content import LiveContent
from webapp.game.commands import NewGame
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import FightEnded
from webapp.game.state import Reading, State
from webapp.game.story.milestones import former_keys, goals_met, milestones_of, step_reached
from webapp.game.turn import Situation
from webapp.play.hooks import AppliedCommand
from webapp.store.db.tables import games
from webapp.store.playtest.analytics_tables import editions, fights, milestones, readings, runs
from webapp.store.playtest.telemetry import source_of

_RUNS = (
    select(runs, games.c.ticked.label("now"), games.c.active.label("active_now"))
    .join(games, games.c.id == runs.c.game)
    .where(runs.c.game.in_(bindparam("games")))
)
_UPDATE = update(runs).where(runs.c.id == bindparam("run"))
_ADD_FIGHT, _ADD_READING = insert(fights), insert(readings)

_Writes = defaultdict[Executable, list[dict[str, Any]]]  # each statement with its rows, to be run once for them all


class AnalyticsRecorder:
    """A commit hook that keeps each game's run, with its fights, scene times and milestones."""

    def __init__(self, live_content: LiveContent) -> None:
        self._live_content = live_content

    def __call__(self, connection: Connection, batch: Sequence[AppliedCommand]) -> None:
        if not (turning := [applied for applied in batch if _is_turning_point(applied)]):
            return
        found = {run.game: run for run in connection.execute(_RUNS, {"games": [it.ref.game for it in turning]})}
        writes: _Writes = defaultdict(list)
        for applied in turning:
            if run := found.get(applied.ref.game) or _begin_run(connection, applied):
                if run.content != applied.content.hash:
                    self._store_milestones(connection, applied, run.now)
                _AnalyticsWriter(connection, writes, applied, run).write()
        for statement, rows in writes.items():
            connection.execute(statement, rows)

    def _store_milestones(self, connection: Connection, applied: AppliedCommand, now: int) -> None:
        """Stores a content version's milestones, in the content's own language, for reports to name."""
        own = self._live_content.catalog.content
        content = own if own.hash == applied.content.hash else applied.content
        if not connection.scalar(select(editions.c.seen).where(editions.c.content == content.hash)):
            steps = to_builtins(milestones_of(content.game))
            connection.execute(insert(editions), {"content": content.hash, "seen": now, "milestones": steps})


@cached_per_content
def _milestone_keys(content: Content) -> list[str]:
    return [milestone.key for milestone in milestones_of(content.game)]


def _scenes(state: State) -> list[str]:
    return [activity.scene for activity in state.stack if isinstance(activity, Reading)]


def _position(state: State) -> object:
    fight = state.fight
    return state.map, state.node, _scenes(state), fight and (fight.enemy, fight.ending)


def _progress(state: State) -> object:
    """The parts of a state that a goal may ask for, besides going somewhere or winning a fight."""
    return state.flags, state.done, state.counters, state.hero


def _is_turning_point(applied: AppliedCommand) -> bool:
    before, after = applied.before, applied.after
    if applied.version == 1 or isinstance(applied.command, NewGame) or _position(before) != _position(after):
        return True
    return _progress(before) != _progress(after) and (
        goals_met(Situation(applied.content, before)) != goals_met(Situation(applied.content, after))
    )


def _begin_run(connection: Connection, applied: AppliedCommand) -> Any:
    """Adds the game's run and returns it. A scene that an older save is already in is not timed."""
    if not (source := source_of(connection, applied.ref)):
        return None
    scenes = dict.fromkeys(_scenes(applied.before) if applied.version == 1 else (), 0)
    blank = {"content": "", "place": "", "milestone": "", "seen": 0, "active": 0, "scenes": scenes}
    connection.execute(
        insert(runs), blank | source._asdict() | {"game": applied.ref.game, "player": applied.ref.player}
    )
    return connection.execute(_RUNS, {"games": [applied.ref.game]}).first()


class _AnalyticsWriter:
    """Writes the rows of one turning point."""

    def __init__(self, connection: Connection, writes: _Writes, applied: AppliedCommand, run: Any) -> None:
        self.connection, self.writes, self.applied, self.run = connection, writes, applied, run
        self.stamps = {"player": run.player, "label": run.label, "content": applied.content.hash}
        self.restarted = isinstance(applied.command, NewGame)

    def write(self) -> None:
        after = self.applied.after
        origin = self.run.origin if self.applied.ref.link else "loaded" if after.loaded else "own"
        row = {
            "run": self.run.id,
            "content": self.applied.content.hash,
            "origin": origin,
            "seen": self.run.now,
            "active": self.run.active_now,
            "place": after.here,
            "scene": next(reversed(_scenes(after)), None),
            "enemy": after.fight and after.fight.enemy,
            "scenes": self.run.scenes,
            "milestone": self.run.milestone,
        }
        # Any number of people can play on from one shared moment or file, and none of them earned it.
        if origin in ("own", "start"):
            self._count_fight()
            row |= {"scenes": self._time_scenes(), "milestone": self._advance_milestones()}
        self.writes[_UPDATE].append(row)

    def _count_fight(self) -> None:
        before = self.applied.before
        ending = next((event.ending for event in self.applied.events if isinstance(event, FightEnded)), None)
        if ending and (fight := before.fight) and not before.run:  # in the Wilds, an enemy has other numbers
            facts = {"enemy": fight.enemy, "place": before.here, "rounds": fight.round, "level": fight.level}
            self.writes[_ADD_FIGHT].append(self.stamps | facts | {"ending": ending})

    def _time_scenes(self) -> dict[str, int]:
        """Stores the times of finished scenes and returns the rest. Fights and called scenes do not count."""
        was, now = _scenes(self.applied.before), _scenes(self.applied.after)
        times = {scene: ms for scene, ms in self.run.scenes.items() if scene in was and not self.restarted}
        if was and was[-1] in times and not self.applied.before.fight:
            times[was[-1]] += max(0, self.run.active_now - self.run.active)
        for scene in times.keys() - now:
            self.writes[_ADD_READING].append(self.stamps | {"scene": scene, "active": times.pop(scene)})
        return times | {scene: 0 for scene in now if self.restarted or scene not in was}

    def _advance_milestones(self) -> str:
        """Stores the milestones passed and returns the present one. A run never goes back, not even for New Game."""
        content, run, jumped = self.applied.content, self.run, self.run.origin == "start"
        keys, reached = _milestone_keys(content), former_keys(content).get(run.milestone, run.milestone)
        if known := reached in keys:
            start = keys.index(reached)
        else:
            outset = self.applied.after if self.restarted else self.applied.before
            start = step_reached(Situation(content, outset), jumped=jumped)
        end = step_reached(Situation(content, self.applied.after), start, jumped=jumped)

        has_row = known and run.content == content.hash
        if has_row and end > start:
            whose = milestones.c.milestone == keys[start], milestones.c.run == run.id
            passing = update(milestones).where(*whose, milestones.c.content == content.hash)
            self.connection.execute(passing.values(passed=True))
        for step in range(start + has_row, end + 1):
            marks = {"milestone": keys[step], "joined": step == start and not run.milestone, "passed": step < end}
            self.connection.execute(insert(milestones), self.stamps | marks | {"run": run.id})
        return keys[end]
