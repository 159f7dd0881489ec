"""Keeps the records of play. It writes only at turning points. See docs/designers/playtesting.md."""

from typing import Any

from msgspec import to_builtins
from sqlalchemy import Connection, bindparam, insert, select, update

from webapp.catalog.live_content import LiveContent
from webapp.game.commands import NewGame
from webapp.game.events import FightEnded
from webapp.game.state import Reading, State
from webapp.game.story.milestones import former_keys, goals_met, milestones_of, step_reached
from webapp.game.turn import Situation
from webapp.play.hooks import AppliedCommand
from webapp.store.db.tables import games
from webapp.store.playtest.analytics_tables import editions, fights, milestones, readings, runs
from webapp.store.playtest.telemetry import source_of

_RUN = (
    select(runs, games.c.ticked.label("now"), games.c.active.label("active_now"))
    .join(games, games.c.id == runs.c.game)
    .where(runs.c.game == bindparam("game"))
)
_UPDATE = update(runs).where(runs.c.id == bindparam("run"))
_ADD_FIGHT, _ADD_READING = insert(fights), insert(readings)


class AnalyticsRecorder:
    """A witness."""

    def __init__(self, live_content: LiveContent) -> None:
        self._live_content = live_content
        self._keys: tuple[str, list[str]] = "", []  # a content hash, and its milestones

    def __call__(self, connection: Connection, move: AppliedCommand) -> None:
        if not _is_turning_point(move) or not (run := _find_run(connection, move)):
            return
        if run.content != move.content.hash:
            self._note_edition(connection, move, run.now)
        if self._keys[0] != move.content.hash:
            self._keys = move.content.hash, [milestone.key for milestone in milestones_of(move.content.game)]
        _AnalyticsWriter(connection, move, run, self._keys[1]).write()

    def _note_edition(self, connection: Connection, move: AppliedCommand, now: int) -> None:
        """Its goals are kept in the content's own language, for as long as there are reports on it."""
        own = self._live_content.catalog.content
        content = own if own.hash == move.content.hash else move.content
        if not connection.scalar(select(editions.c.seen).where(editions.c.content == content.hash)):
            steps = to_builtins(milestones_of(content.game))
            connection.execute(insert(editions), {"content": content.hash, "seen": now, "milestones": steps})


def _scenes(state: State) -> list[str]:
    return [activity.scene for activity in state.stack if isinstance(activity, Reading)]


def _whereabouts(state: State) -> object:
    fight = state.fight
    return state.map, state.node, _scenes(state), fight and (fight.enemy, fight.ending)


def _feats(state: State) -> object:
    """What a goal may ask for, besides going somewhere or winning a fight."""
    return state.flags, state.done, state.counters, state.hero


def _is_turning_point(move: AppliedCommand) -> bool:
    before, after = move.before, move.after
    if move.version == 1 or isinstance(move.command, NewGame) or _whereabouts(before) != _whereabouts(after):
        return True
    return _feats(before) != _feats(after) and (
        goals_met(Situation(move.content, before)) != goals_met(Situation(move.content, after))
    )


def _find_run(connection: Connection, move: AppliedCommand) -> Any:
    """Begins one if need be. A save from before records were kept may be within a scene, which is then not timed."""
    game = {"game": move.ref.game}
    if run := connection.execute(_RUN, game).first():
        return run
    if not (source := source_of(connection, move.ref)):
        return None
    scenes = dict.fromkeys(_scenes(move.before) if move.version == 1 else (), 0)
    blank = {"content": "", "place": "", "milestone": "", "seen": 0, "active": 0, "scenes": scenes}
    connection.execute(insert(runs), game | blank | source._asdict() | {"player": move.ref.player})
    return connection.execute(_RUN, game).first()


class _AnalyticsWriter:
    """What one turning point adds."""

    def __init__(self, connection: Connection, move: AppliedCommand, run: Any, keys: list[str]) -> None:
        self.connection, self.move, self.run, self.keys = connection, move, run, keys
        self.stamps = {"player": run.player, "label": run.label, "content": move.content.hash}
        self.restarted = isinstance(move.command, NewGame)

    def write(self) -> None:
        after = self.move.after
        origin = self.run.origin if self.move.ref.link else "loaded" if after.loaded else "own"
        row = {
            "run": self.run.id,
            "content": self.move.content.hash,
            "origin": origin,
            "seen": self.run.now,
            "active": self.run.active_now,
            "place": after.here,
            "scene": next(reversed(_scenes(after)), None),
            "enemy": after.fight and after.fight.enemy,
        }
        # Any number of people can play on from one shared moment or file, and none of them earned it.
        if origin in ("own", "start"):
            self._count_fight()
            row |= {"scenes": self._time_scenes(), "milestone": self._follow_story()}
        self.connection.execute(_UPDATE, row)

    def _count_fight(self) -> None:
        before = self.move.before
        ending = next((event.ending for event in self.move.events if isinstance(event, FightEnded)), None)
        if ending and (fight := before.fight) and not before.run:  # in the Wilds, an enemy has other numbers
            facts = {"enemy": fight.enemy, "place": before.here, "rounds": fight.round, "level": fight.level}
            self.connection.execute(_ADD_FIGHT, self.stamps | facts | {"ending": ending})

    def _time_scenes(self) -> dict[str, int]:
        """A scene's time leaves out its fights and the scenes that it calls."""
        was, now = _scenes(self.move.before), _scenes(self.move.after)
        times = {scene: ms for scene, ms in self.run.scenes.items() if scene in was and not self.restarted}
        if was and was[-1] in times and not self.move.before.fight:
            times[was[-1]] += max(0, self.run.active_now - self.run.active)
        for scene in times.keys() - now:
            self.connection.execute(_ADD_READING, self.stamps | {"scene": scene, "active": times.pop(scene)})
        return times | {scene: 0 for scene in now if self.restarted or scene not in was}

    def _follow_story(self) -> str:
        """A run never goes back, not even for New Game. Under each content version it has rows of its own."""
        content, run, keys, jumped = self.move.content, self.run, self.keys, self.run.origin == "start"
        reached = former_keys(content).get(run.milestone, run.milestone)
        if known := reached in keys:
            start = keys.index(reached)
        else:
            outset = self.move.after if self.restarted else self.move.before
            start = step_reached(Situation(content, outset), jumped=jumped)
        end = step_reached(Situation(content, self.move.after), start, jumped=jumped)

        has_row = known and run.content == content.hash
        if has_row and end > start:
            whose = milestones.c.milestone == keys[start], milestones.c.run == run.id
            passing = update(milestones).where(*whose, milestones.c.content == content.hash)
            self.connection.execute(passing.values(passed=True))
        for step in range(start + has_row, end + 1):
            marks = {"milestone": keys[step], "joined": step == start and not run.milestone, "passed": step < end}
            self.connection.execute(insert(milestones), self.stamps | marks | {"run": run.id})
        return keys[end]
