"""A scene as boxes of steps that always follow one another, and the ways between them."""

from collections.abc import Iterator
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import fields, replace

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.story import script
from webapp.game.story.script import ALWAYS, END, LEAVE, NEXT, Actions, Condition, Scene, Step, Way

OTHERWISE = "otherwise"


class Beat(Struct, frozen=True):
    kind: Literal["say", "do", "fight", "call", "shop"]
    subject: str  # the speaker, enemy, scene or shop
    text: str
    when: str


class Box(Struct):
    id: str  # the index of its first step, or `end` or `leave`
    label: str = ""
    beats: list[Beat] = []


class Branch(Struct, frozen=True):
    start: str
    end: str
    text: str


class SceneGraph(Struct, frozen=True):
    boxes: list[Box]
    branches: list[Branch]


def scene_graph_of(scene: Scene) -> SceneGraph:
    """Builds the graph. Staging is left out, since it decides nothing."""
    steps, boxes = scene.steps, [Box("0")]
    branches: list[Branch] = []

    def box_at(index: int | None) -> str:
        return LEAVE if index is None else END if index == len(steps) else str(index)

    for index, step in enumerate(steps):
        box, ways = boxes[-1], list(_ways(step))
        box.label = step.name if isinstance(step, script.Label) and step.name in scene.labels else box.label
        box.beats += _beats(step)
        last = index + 1 == len(steps)
        if ways or last or isinstance(steps[index + 1], script.Label):
            for label, text in ways or [(NEXT, "")]:
                branches.append(Branch(box.id, box_at(scene.destination(index, label)), text))
            boxes += [] if last else [Box(str(index + 1))]
    branches = _join_tests(boxes, _skip_empty_boxes(boxes, branches))
    boxes += [Box(way_out) for way_out in (END, LEAVE) if any(branch.end == way_out for branch in branches)]
    return SceneGraph(boxes, branches)


def _skip_empty_boxes(boxes: list[Box], branches: list[Branch]) -> list[Branch]:
    """Removes each box that only passes play on, and returns the branches, which lead past it."""
    for box in boxes[1:]:
        onward = [branch for branch in branches if branch.start == box.id]
        if not box.beats and not box.label and len(onward) == 1 and not onward[0].text and onward[0].end != box.id:
            boxes.remove(box)
            others = (branch for branch in branches if branch.start != box.id)
            branches = [Branch(b.start, onward[0].end, b.text) if b.end == box.id else b for b in others]
    return branches


def _join_tests(boxes: list[Box], branches: list[Branch]) -> list[Branch]:
    """Removes each box that only makes the next of a row of tests, so that the row's branches leave one box."""
    for box in boxes[1:]:
        inward = [branch for branch in branches if branch.end == box.id]
        onward = [branch for branch in branches if branch.start == box.id]
        is_test = len(onward) == 2 and onward[1].text == OTHERWISE and onward[0].text.startswith(("if ", "once"))
        if is_test and not box.beats and not box.label and [branch.text for branch in inward] == [OTHERWISE]:
            boxes.remove(box)
            passed, failed = (replace(branch, start=inward[0].start) for branch in onward)
            others = (branch for branch in branches if box.id not in (branch.start, branch.end))
            branches = [*others, replace(passed, text=f"else {passed.text}"), failed]
    return branches


def _ways(step: Step) -> Iterator[tuple[str, str]]:
    """Each label that the step can lead to, and when. Nothing for a step that simply goes on."""
    for caption, way in (ways := step.ways()):
        shut = ", else locked" if way.locked else ""
        yield way.to, f"{caption} {_when(way)}{shut}".strip() or _when(step)
    if ways and step.can_fall_through() and not isinstance(step, script.StartFight):  # a skipped fight goes as if won
        yield NEXT, OTHERWISE


def _beats(step: Step) -> Iterator[Beat]:
    when = _when(step)
    match step:
        case script.Prompt() if step.credits:
            yield Beat("do", "", "roll the credits", when)
        case script.Prompt() if step.journal and not (step.lines or step.ways()):
            yield Beat("do", "", "open the journal", when)
        case script.Prompt():
            for number, line in enumerate(step.lines, 1):
                which = f"{number} of {len(step.lines)}" if len(step.lines) > 1 else ""
                which += {"sequence": "", "cycle": " in turn", "random": " at random"}[step.order] if which else ""
                words = "".join(span.text for span in line.spans)
                yield Beat("say", line.speaker, words, ", ".join(filter(None, (when, which))))
        case script.Letter():
            yield Beat("say", "letter", step.greeting, when)
        case script.Do():
            yield Beat("do", "", _spell(step.actions), when)
        case script.StartFight():
            yield Beat("fight", step.enemy, "", when)
        case script.Call():
            yield Beat("call", step.scene, "", when)
        case script.OpenShop():
            yield Beat("shop", step.shop, "", when)
        case script.Travel():
            yield Beat("do", "", f"travel to {step.place}", when)
        case script.Label() | script.Jump() | script.StagingStep():
            pass
        case _:
            assert_never(step)


def _when(part: Step | Way) -> str:
    words = ["once"] * part.once + [f"if {_spell(part.when)}"] * (part.when != ALWAYS)
    return ", ".join(words)


_AMOUNTS = {
    "counters": "{} at least {}",
    "set_count": "{} becomes {}",
    "count": "count {} {:+}",
    "give": "give {} ({})",
    "take": "take {} ({})",
}


def _spell(parts: Condition | Actions) -> str:
    """Describes them in nearly the words of the file: `robbed, not (has key)`."""
    said = []
    for name, value in ((field.name, getattr(parts, field.name)) for field in fields(parts)):
        match value:
            case _ if name == "pieces":  # said with `has`
                pass
            case _ if name == "has" and isinstance(parts, Condition):
                said += [f"has {item} ({least})".removesuffix(" (1)") for item, least in parts.items.items()]
            case (Condition(), *_):
                inner = (", " if name == "all_of" else " or ").join(map(_spell, value))
                said.append(f"{'not ' if name == 'none_of' else ''}{f'({inner})' if ' ' in inner else inner}")
            case dict():
                said += [_AMOUNTS[name].format(key, amount).removesuffix(" (1)") for key, amount in value.items()]
            case tuple():
                said += [word if name == "flags" else f"{name} {word}" for word in value]
            case ByAttack():
                said += [f"{name} {attack} {value[attack]}" for attack in ATTACKS if value[attack]]
            case _ if value:
                said.append(f"{name} {value}")
    return ", ".join(said)
