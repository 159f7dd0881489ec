"""Lines are short enough that people want to read them."""

from collections.abc import Iterator

from tests.support.shipped import shipped
from webapp.game.story import script
from webapp.game.story.script import ALWAYS, END, LEAVE, NEXT, Condition, Prompt
from webapp.game.story.speech import Line

LONGEST_LINE, MOST_BUBBLES = 90, 6

Stack = tuple[tuple[str, int], ...]  # scenes and places in them, callers first
Answers = dict[str, bool]  # to the conditions met so far


def spoken() -> Iterator[Line]:
    for scene in shipped().scenes.values():
        yield from (line for step in scene.steps if isinstance(step, Prompt) for line in step.lines)
    for remarks in shipped().game.chests.remarks.values():
        yield from remarks


def plain() -> Iterator[str]:
    """What is shown without markup or placeholders being read."""
    for enemy in shipped().enemies.values():
        yield from (quip for quips in enemy.quips.values() for quip in quips)
        yield from (stance.says for stance in enemy.stances)
    for area in shipped().maps.values():
        yield from (node.lock.says for node in area.nodes.values() if node.lock)
    yield from (goal.text for goal in shipped().game.goals)
    yield from (shop.greeting for shop in shipped().shops.values())


def test_no_line_is_over_90_characters() -> None:
    name = shipped().game.hero.name
    lines = ["".join(span.text for span in line.spans).replace("{hero}", name) for line in spoken()]
    assert [line for line in (*lines, *plain()) if len(line) > LONGEST_LINE] == []


def test_plain_text_holds_no_markup() -> None:
    assert [text for text in plain() if "[" in text or "{" in text] == []


def cases(condition: Condition, answers: Answers) -> Iterator[tuple[bool, Answers]]:
    """Each way that a condition could go, given how it or its opposite went before."""
    negated = len(condition.none_of) == 1 and condition == Condition(none_of=condition.none_of)
    question = repr(condition.none_of[0] if negated else condition)
    for answer in [True] if condition == ALWAYS else [answers[question]] if question in answers else [True, False]:
        yield answer != negated, answers | {question: answer}


def bubbles(stack: Stack, answers: Answers, seen: frozenset[Stack] = frozenset()) -> int:
    """The most bubbles that can follow from here before the player does something."""
    if not stack or stack in seen:
        return 0
    callers, (scene_id, index), seen = stack[:-1], stack[-1], seen | {stack}
    scene = shipped().scenes[scene_id]
    if index >= len(scene.steps):
        return bubbles(callers, answers, seen)

    def at(label: str) -> Stack:
        place = {NEXT: index + 1, END: len(scene.steps)}.get(label) or scene.find(label) or 0
        return () if label == LEAVE else (*callers, (scene_id, place))

    def taken(answers: Answers) -> int:
        match step:
            case Prompt() if step.arrows or step.choices or step.attacks:
                return bool(step.lines)
            case script.StartFight() | script.OpenShop() | script.Letter():
                return 0
            case script.Jump():
                return bubbles(at(step.to), answers, seen)
            case script.Call():
                return bubbles((*at(NEXT), (step.scene, 0)), answers, seen)
        return isinstance(step, Prompt) + bubbles(at(NEXT), answers, seen)

    step = scene.steps[index]
    return max(taken(now) if holds else bubbles(at(NEXT), now, seen) for holds, now in cases(step.when, answers))


def test_at_most_six_bubbles_come_before_the_player_does_something() -> None:
    runs = {
        name: max(bubbles(((name, index),), {}) for index in range(len(scene.steps)))
        for name, scene in shipped().scenes.items()
    }
    assert max(runs.values()) > 1
    assert {name: run for name, run in runs.items() if run > MOST_BUBBLES} == {}
