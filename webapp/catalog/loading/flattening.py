"""Flattens a scene's nested steps into one list with labels and jumps, and gives each step its mark."""

import json
import re
from collections import Counter
from hashlib import blake2b
from typing import Any
from zlib import crc32

from msgspec import Struct
from msgspec.structs import asdict, replace

from webapp.catalog.loading.source_files import Where, entries, without
from webapp.game.combat.attacks import ByAttack
from webapp.game.story.script import (
    ALWAYS,
    AMOUNTS,
    NEXT,
    Condition,
    Curtain,
    Do,
    HiddenJump,
    HiddenLabel,
    Label,
    Prompt,
    Scene,
    Step,
    Way,
)

_SKETCHED_WORDS = 24


class Branch(Struct, frozen=True):
    steps: tuple["NestedStep", ...]
    when: Condition = ALWAYS
    once: bool = False
    name: str = ""


class Fork(Struct, frozen=True):
    """Plays the first of its branches that is due, or else `otherwise`."""

    branches: tuple[Branch, ...]
    otherwise: tuple["NestedStep", ...] = ()


class WayWithSteps(Way, frozen=True):
    """A choice, an arrow or an attack whose steps are played before going to its label."""

    steps: tuple["NestedStep", ...] = ()


NestedStep = Step | Fork


def flatten(heading: Curtain | None, steps: tuple[NestedStep, ...], written: dict[str, Any]) -> Scene:
    """Builds a scene from its loaded steps and the file's data, which have the same shape."""
    flattener = _Flattener()
    if heading:
        flattener.add(heading, (), mark="heading")
    flattener.add_block(steps, written, (), "steps")
    return Scene(tuple(flattener.steps), tuple(flattener.paths), tuple(flattener.sketches))


def _attacks(prompt: Prompt) -> dict[str, Way]:
    """Until it is flattened, a prompt's attack may hold steps in place of a label."""
    loaded: dict[str, str | Way] = asdict(prompt.attacks) if prompt.attacks else {}
    return {attack: Way(way) if isinstance(way, str) else way for attack, way in loaded.items()}


def _has_nested_steps(prompt: Prompt) -> bool:
    ways = (*prompt.choices, *prompt.arrows.values(), *_attacks(prompt).values())
    return any(isinstance(way, WayWithSteps) for way in ways)


def _significant(step: Step, written: Any) -> Any:
    """A step as written, without the keys that can be edited while it stays the same step to a save."""
    ignored = ("note", "if", "steps", "locked", "order") if isinstance(step, Prompt) else ("note", "if")
    return without(written, lambda key, _: key in ignored)


def _fingerprint(data: Any) -> str:
    return blake2b(json.dumps(data, sort_keys=True).encode(), digest_size=4).hexdigest()


def _mark(step: Step, written: Any) -> str:
    if not isinstance(step, Do) or not step.actions.is_gift:
        return _fingerprint(written)
    without_amounts = written | {key: 0 for key in ("coins", "xp") if key in written}
    amounts, items = [step.actions.coins, step.actions.xp], step.actions.give
    if isinstance(written.get("give"), dict):
        without_amounts["give"] = next(iter(items)) if len(items) == 1 else list(items)
        amounts += items.values()
    return f"{_fingerprint(without_amounts)}{AMOUNTS}{','.join(map(str, amounts))}"


def _sketch(written: Any) -> str:
    words = list(dict.fromkeys(re.findall(r"\w+", json.dumps(written, ensure_ascii=False, sort_keys=True).lower())))
    return " ".join(f"{crc32(word.encode()) % 4096:x}" for word in words[:_SKETCHED_WORDS])


class _Flattener:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.paths: list[Where] = []
        self.sketches: list[str] = []
        self._twins: Counter[str] = Counter()
        self._labels: Counter[str] = Counter()

    def add(self, step: Step, where: Where, written: Any = None, mark: str = "") -> None:
        sketch = ""
        if written is not None:
            significant = _significant(step, written)
            mark, sketch = _mark(step, significant), _sketch(significant)
            self._twins[mark] += step.once  # twin gifts or fights are remembered apart
            mark = f"{mark}-{self._twins[mark]}" if self._twins[mark] > 1 else mark
        self.steps.append(replace(step, mark=mark))
        self.paths.append(where)
        self.sketches.append(sketch)

    def add_block(self, steps: tuple[NestedStep, ...], parent: Any, where: Where, key: str) -> None:
        for step, (at, written) in zip(steps, entries(parent.get(key, []), (*where, key)), strict=True):
            if isinstance(step, Fork):
                self._add_fork(step, written, at)
            elif isinstance(step, Prompt) and _has_nested_steps(step):
                self._add_prompt(step, written, at)
            else:
                self.add(step, at, written)

    def _new_label(self, text: str = "") -> str:
        """Saves know a `once` choice by its label, so the name comes from its text and not from its position."""
        self._labels[text] += 1
        return f"@{_fingerprint(text)}-{self._labels[text]}"

    def _add_fork(self, fork: Fork, written: Any, where: Where) -> None:
        join = self._new_label()
        places = entries(written["first_of"], (*where, "first_of")) if "first_of" in written else [(where, written)]
        for branch, (at, source) in zip(fork.branches, places, strict=True):
            start, skipped = branch.name or self._new_label(), self._new_label()
            # A named branch has the mark of a jump to its name, so saves take either spelling for the other.
            identity = {"jump": start, "once": True} if branch.name else {"then": source["then"]}
            self.add(HiddenJump(start, when=branch.when, once=branch.once), at, identity if branch.once else None)
            self.add(HiddenJump(skipped), at)
            if branch.name:
                self.add(Label(start), at, {"label": start})
            else:
                self.add(HiddenLabel(start), at)
            self.add_block(branch.steps, source, at, "then")
            self.add(HiddenJump(join), at)
            self.add(HiddenLabel(skipped), at)
        self.add_block(fork.otherwise, written, where, "else")
        self.add(HiddenLabel(join), where)

    def _add_prompt(self, prompt: Prompt, written: Any, where: Where) -> None:
        join = self._new_label()
        nested: list[tuple[str, WayWithSteps, str, str | int]] = []

        def plain(way: Way, key: str, position: str | int) -> Way:
            if not isinstance(way, WayWithSteps):
                return way
            nested.append((label := self._new_label(way.text), way, key, position))
            return Way(label, way.text, way.when, way.once, locked=way.locked)

        choices = tuple(plain(way, "choices", index) for index, way in enumerate(prompt.choices))
        arrows = {side: plain(way, "arrows", side) for side, way in prompt.arrows.items()}
        labels = {attack: plain(way, "attacks", attack).to for attack, way in _attacks(prompt).items()}
        attacks = ByAttack(**labels) if labels else None
        self.add(replace(prompt, choices=choices, arrows=arrows, attacks=attacks), where, written)
        self.add(HiddenJump(join), where)
        for label, way, key, position in nested:
            at = (*where, key, position)
            self.add(HiddenLabel(label), at)
            self.add_block(way.steps, written[key][position], at, "steps")
            self.add(HiddenJump(join if way.to == NEXT else way.to), at)
        self.add(HiddenLabel(join), where)
