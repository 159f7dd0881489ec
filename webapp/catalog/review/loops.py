"""Finds scenes that can go round for ever without waiting for the player.

It plays on from each call and each backward jump, knowing nothing of the save. Whenever a condition needs a fact, it
tries both answers. A loop is a return to the same step with the same facts, so one that counts its way out is none.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, Where
from webapp.game.story import script
from webapp.game.story.script import Condition, Scene

MOST_RUNS = 10_000  # for each scene, since every condition on the way may double their number

LoopFact = tuple[str, object]
_NAMING = ("flags", "has", "wearing", "done", "defeated", "explored", "cleared")
_NESTED = ("all_of", "any_of", "none_of")


class _UndecidedError(Exception):
    """Carries the fact that must be known in order to go on."""


class _Moment(NamedTuple):
    scene: str
    step: int
    facts: frozenset[tuple[LoopFact, bool]]
    settings: frozenset[tuple[str, int]]


@dataclass
class _Run:
    scene: str
    index: int
    facts: dict[LoopFact, bool]
    callers: tuple[_Moment, ...] = ()
    trail: tuple[tuple[tuple[_Moment, ...], _Moment], ...] = ()
    settings: dict[str, int] = field(default_factory=dict)  # what counters were last set to

    def loops(self, scenes: dict[str, Scene]) -> bool:
        """Plays until the player is needed, or until it stands on a step that brings it round again."""
        while self.scene in scenes:
            scene = scenes[self.scene]
            if self.index >= len(scene.steps):
                if not self.callers:
                    break
                *rest, caller = self.callers
                self.scene, self.index, self.callers = caller.scene, caller.step + 1, tuple(rest)
                continue
            step = scene.steps[self.index]
            match step:
                case _ if step.once:
                    pass  # spent, by the second time round
                case _ if self.may_get_out(step.when):
                    break
                case script.Prompt() if self.holds(step.when) and self.waits(step):
                    break
                case _ if step.waits and self.holds(step.when):
                    break
                case script.Do() if self.holds(step.when):
                    self.carry_out(step.actions)
                case script.Call() if self.holds(step.when):
                    if (now := self.moment()) in self.callers:
                        return True
                    self.scene, self.index, self.callers = step.scene, -1, (*self.callers, now)
                case script.Travel() if self.holds(step.when):
                    break
                case script.HiddenJump() if (ahead := scene.find(step.to) or 0) > self.index:
                    self.index = ahead if self.holds(step.when) else self.index  # a loop is blamed on a written jump
                case script.Jump() if self.holds(step.when):
                    if (self.callers, now := self.moment()) in self.trail:
                        return True
                    if (target := scene.destination(self.index, step.to)) is None:
                        break
                    self.index, self.trail = target - 1, (*self.trail, (self.callers, now))
            self.index += 1
        return False

    def lap(self) -> set[tuple[str, int]]:
        """The calls or jumps of the loop that it has found."""
        now = self.moment()
        turns = self.callers if now in self.callers else [moment for _, moment in self.trail]
        return {(turn.scene, turn.step) for turn in turns[turns.index(now) :]}

    def moment(self) -> _Moment:
        return _Moment(self.scene, self.index, frozenset(self.facts.items()), frozenset(self.settings.items()))

    def may_get_out(self, wanted: Condition) -> bool:
        """Whether some lap may answer it otherwise: by chance, or as a moving number passes through a range."""
        limited = {name for part in wanted.none_of for name, _ in _numbers(part)}
        passing = any(name in limited and ("endless", name) in self.facts for name, _ in _numbers(wanted))
        return wanted.is_random or passing or any(map(self.may_get_out, wanted.all_of + wanted.any_of + wanted.none_of))

    def waits(self, prompt: script.Prompt) -> bool:
        return prompt.shows_something or any(not way.once and self.holds(way.when) for _, way in prompt.ways())

    def carry_out(self, actions: script.Actions) -> None:
        """Updates the facts. A number that grows on every lap will in the end pass any test, so it counts as passed."""
        reset = {f"count {name}" for name in actions.set_count}
        self.facts = {fact: value for fact, value in self.facts.items() if reset.isdisjoint(fact)}
        self.settings = self.settings | {f"count {name}": number for name, number in actions.set_count.items()}
        for kind, names, value in (
            ("flags", actions.set, True),
            ("flags", actions.clear, False),
            ("has", actions.give, True),
            ("has", actions.take, False),
            ("wearing", actions.take, False),
            ("endless", [f"pieces {item}" for item in actions.take], False),
            ("endless", [f"pieces {item}" for item in actions.give], True),
            ("endless", [f"count {name}" for name, change in actions.count.items() if change > 0], True),
            ("endless", [f"count {name}" for name, change in actions.count.items() if change < 0], False),
            ("endless", ["level"] if actions.xp else [], True),
            ("endless", ["coins"] if actions.coins else [], actions.coins > 0),
        ):
            self.facts = self.facts | {(kind, name): value for name in names}

    def holds(self, wanted: Condition) -> bool:
        facts: list[LoopFact] = [*_numbers(wanted)]
        for kind, value in wanted.parts:
            if kind in _NAMING:
                facts += [(kind, name) for name in value]
            elif kind not in (*_NESTED, "counters", "pieces"):
                facts.append((kind, value))
        return (
            all(map(self.knows, facts))
            and all(map(self.holds, wanted.all_of))
            and not any(map(self.holds, wanted.none_of))
            and (not wanted.any_of or any(map(self.holds, wanted.any_of)))
        )

    def knows(self, fact: LoopFact) -> bool:
        name, wanted = fact
        if name in self.settings and isinstance(wanted, int) and ("endless", name) not in self.facts:
            return self.settings[name] >= wanted
        if (answer := self.facts.get(("endless", name), self.facts.get(fact))) is None:
            raise _UndecidedError(fact)
        return answer


def _numbers(wanted: Condition) -> list[tuple[str, int]]:
    """The counters and stacks that a condition asks about, each with the least that it must be."""
    tables = {"count": wanted.counters, "pieces": wanted.pieces or {}}
    return [(f"{kind} {name}", least) for kind, table in tables.items() for name, least in table.items()]


def written_at(catalog: Catalog, scene_id: str, index: int) -> tuple[str, Where]:
    """Returns a step's file and path."""
    return catalog.source_of("scene", scene_id).file, catalog.content.scenes[scene_id].paths[index]


def endless_loops(catalog: Catalog) -> Iterator[Finding]:
    """Reports each loop once, however many jumps or calls it passes through."""
    scenes = catalog.content.scenes
    reported: set[tuple[str, int]] = set()
    for name, scene in scenes.items():
        turns = list(_loop_starts(scene))
        for index in turns:
            run = _looping_run(scenes, _Run(name, index, {}), MOST_RUNS // len(turns))
            if run and (run.scene, run.index) not in reported:
                reported |= run.lap()
                yield _blame(catalog, run)


def _loop_starts(scene: Scene) -> Iterator[int]:
    passed = set()
    for index, step in enumerate(scene.steps):
        if isinstance(step, script.Label):
            passed.add(step.name)
        elif isinstance(step, script.Call) or (isinstance(step, script.Jump) and step.to in passed):
            yield index


def _looping_run(scenes: dict[str, Scene], first: _Run, most: int) -> _Run | None:
    runs = [first]
    for _ in range(most):
        if not runs:
            break
        run = runs.pop()
        try:
            if run.loops(scenes):
                return run
        except _UndecidedError as undecided:
            runs += (replace(run, facts=run.facts | {undecided.args[0]: answer}) for answer in (True, False))
    return None


def _blame(catalog: Catalog, run: _Run) -> Finding:
    file, where = written_at(catalog, run.scene, run.index)
    step = catalog.content.scenes[run.scene].steps[run.index]
    key = () if isinstance(step, script.HiddenJump) else ("call",) if isinstance(step, script.Call) else ("jump",)
    advice = 'put a line or a choice with no "if" or "once" in the loop, or give it a way out'
    return file, where + key, f"this can loop for ever with no input from the player; {advice}"
