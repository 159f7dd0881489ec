"""The Proofreader's marks, and what follows the last fight."""

from collections import Counter
from collections.abc import Iterable

import pytest

from tests.support.shipped import shipped
from webapp.game import engine
from webapp.game.combat.attacks import counter
from webapp.game.commands import Choose, Command, Continue, Enter, Go, Pick, RunAway, Walk
from webapp.game.events import Refused
from webapp.game.state import Fight, Prize, Reading, State
from webapp.game.story import prompts
from webapp.game.story.script import Prompt
from webapp.game.turn import Situation
from webapp.studio.jumping.start import JumpStart, state_after

FIRST = Choose(0)
ANSWERS = (Pick("sword"), Pick("shield"), Pick("sorcery"), Choose(1), Choose(2))
PAPER = (*ANSWERS, Go("down"), Go("up"), Go("down"), Choose(1))


def _next(state: State, answers: list[Command]) -> Command:
    """Answers where there is a choice, and never loses a round."""
    match activity := state.activity:
        case Fight():
            best = counter(activity.plan)
            return answers.pop(0) if answers else Pick(activity.plan if best == activity.barred else best)
        case Prize():
            return FIRST
        case Reading():
            now, step = Situation(shipped(), state), shipped().scenes[activity.scene].steps[activity.index]
            assert isinstance(step, Prompt)
            if not prompts.has_buttons(now, activity, step):
                return Continue()
            return answers.pop(0) if answers else FIRST if step.choices else Go(next(iter(step.arrows)))
    return Continue()


def sit(answers: Iterable[Command], state: State | None = None) -> State:
    state, left = (
        state or state_after(shipped(), JumpStart(map="proving-grounds", node="exam", story=False)),
        list(answers),
    )
    command: Command = Enter() if state.node in ("exam", "summit") else Walk("exam")
    while True:
        state, events = engine.apply(shipped(), state, command)
        assert not any(isinstance(event, Refused) for event in events), command
        if not state.stack:
            return state
        command = _next(state, left)


@pytest.mark.parametrize(("slips", "marks"), [((), 10), ((FIRST,), 9), ((Pick("shield"), FIRST, FIRST), 9)])
def test_help_costs_one_mark_a_question_and_only_ten_earns_the_star(slips: tuple[Command, ...], marks: int) -> None:
    state = sit([FIRST, *slips, *PAPER])
    assert "exam-passed" in state.flags
    assert (state.counters["marks"], "gold-star" in state.hero.items) == (marks, marks == 10)


def test_a_candidate_who_gives_up_the_practical_is_handed_the_slate_for_a_mark_and_may_resit_for_the_star() -> None:
    stuck = sit([FIRST, *PAPER, FIRST, RunAway()])
    assert (stuck.counters["marks"], "slate" in stuck.hero.items, "exam-passed" in stuck.flags) == (9, True, False)
    passed = sit([], stuck)
    assert (passed.counters["marks"], "exam-passed" in passed.flags) == (9, True)
    assert "gold-star" in sit([FIRST, *PAPER], passed).hero.items


def test_the_credits_leave_the_hero_at_the_cabin_with_the_rosette() -> None:
    state = sit([], state_after(shipped(), JumpStart(map="proving-grounds", node="summit", story=False)))
    assert ("the-end" in state.flags, state.here, "rosette" in state.hero.items) == (True, "world/cabin", True)


def test_the_practical_lasts_long_enough_to_show_each_rule_even_to_a_candidate_who_never_misses() -> None:
    state, rounds = state_after(shipped(), JumpStart(fight="proofreader", story=False)), Counter[int]()
    while (fight := state.fight) and not fight.ending:
        rounds[fight.phase] += 1
        pick = counter(fight.plan)
        state, _ = engine.apply(shipped(), state, Pick(fight.plan if pick == fight.barred else pick))
    for phase, stance in enumerate(shipped().enemies["proofreader"].stances):
        if stance.quirk:
            assert rounds[phase] >= max(len(stance.quirk.pattern), 2), stance.says
