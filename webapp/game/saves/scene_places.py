"""Finds a save's place in an edited scene, by a diff of the marks that it remembers and those of today's steps."""

from collections.abc import Callable
from difflib import SequenceMatcher

from webapp.game.state import Reading
from webapp.game.story.prompts import is_due
from webapp.game.story.script import Letter, Prompt, Scene
from webapp.game.turn import Situation

# The share of its words that a step must keep to be recognised when it was both moved and reworded.
ALIKE = 0.6


def find_place(now: Situation, reading: Reading) -> None:
    """Moves the reading to where its step is now. If the step was deleted, play goes on from the gap."""
    scene = now.content.scenes[reading.scene]
    diff = _SceneDiff(reading, scene)
    # A scene that is not waiting lies under the fight, shop or call that its last step began.
    taken = reading.mark_index if reading.waiting else reading.mark_index - 1
    found = diff.follow(taken, _likeness_to(reading, scene)) if reading.waiting or reading.index else -1
    if reading.line and reading.line in diff.old:
        reading.line = _follow_line(diff, scene, reading.line, taken, found)

    if found is None:
        reading.index, reading.waiting = diff.replacements(taken).start, False
    elif reading.waiting:
        step = scene.steps[found]
        reading.index = found
        reading.waiting = isinstance(step, Prompt | Letter) and is_due(now, reading, step)
    else:
        reading.index = found + 1
    reading.marks, reading.mark_index = scene.marks, reading.index
    reading.sketch = scene.sketches[found] if found is not None and found >= 0 else ""


def _likeness_to(reading: Reading, scene: Scene) -> Callable[[int], float]:
    words = set(reading.sketch.split())

    def likeness(index: int) -> float:
        if reading.waiting != isinstance(scene.steps[index], Prompt | Letter):
            return -1
        others = set(scene.sketches[index].split())
        return len(words & others) / max(len(words | others), 1)

    return likeness


def _follow_line(diff: "_SceneDiff", scene: Scene, line: str, taken: int, found: int | None) -> str | None:
    """The new mark of the line that is up: the step's own, or else the last line of whatever replaced the question."""
    if line != diff.old[taken]:
        spoken = (i for i in diff.replacements(diff.old.index(line)) if _speaks(scene, i))
        found = scene.marks.index(line) if line in scene.marks else max(spoken, default=None)
    return None if found is None else scene.marks[found]


def _speaks(scene: Scene, index: int) -> bool:
    return isinstance(step := scene.steps[index], Prompt) and bool(step.lines)


class _SceneDiff:
    """Aligns the marks in a save with a scene's. Hidden steps have empty marks, which say nothing of the place."""

    def __init__(self, reading: Reading, scene: Scene) -> None:
        self.old, self._new = reading.marks, scene.marks
        self._first = reading.index - reading.mark_index  # the step that the first old mark belonged to
        self._changes = SequenceMatcher(lambda mark: not mark, self.old, self._new, autojunk=False).get_opcodes()

    def _change_at(self, old: int) -> tuple[str, int, int, int, int]:
        return next(change for change in self._changes if change[1] <= old < change[2])

    def replacements(self, old: int) -> range:
        """The steps that stand where an old one and its changed neighbours stood."""
        return range(*self._change_at(old)[3:])

    def follow(self, old: int, likeness: Callable[[int], float]) -> int | None:
        """Where an old step is now: unchanged, moved, or else reworded. None if it was deleted."""
        present = dict(enumerate(self._new))
        if self.old[old] and all(mark == present.get(i, "") for i, mark in enumerate(self.old, self._first)):
            return self._first + old
        kind, old_start, _, new_start, new_end = self._change_at(old)
        if kind == "equal":
            return new_start + old - old_start
        expected = new_start + old - old_start if old_start else self._first + old
        changed = (i for kind, *_, start, end in self._changes if kind != "equal" for i in range(start, end))
        fresh = [i for i in changed if self._new[i]]
        moved = [i for i in fresh if self._new[i] == self.old[old]]
        reworded = [i for i in fresh if likeness(i) >= (0 if new_start <= i < new_end else ALIKE)]
        return max(moved or reworded, key=lambda i: (likeness(i), -abs(i - expected)), default=None)
