"""Plays a scene's steps until one waits for the player."""

from typing import assert_never

from webapp.game.combat import fights
from webapp.game.combat.attacks import Attack
from webapp.game.events import Paused, Sounded
from webapp.game.items import rewards
from webapp.game.items.gear import name_hero
from webapp.game.state import CurtainMark, Reading, Shopping, Visit
from webapp.game.story import script, staging
from webapp.game.story.conditions import roll
from webapp.game.story.prompts import awaited, choice_key, has_buttons, is_due, open_arrows, open_choices, step_key
from webapp.game.story.script import ALWAYS, NEXT, Curtain, Letter, Prompt, Step
from webapp.game.turn import RefusalError, Turn, require
from webapp.game.vocabulary import Direction
from webapp.game.wilds import gate
from webapp.game.world.travel import give_up


def begin(turn: Turn, scene_id: str) -> None:
    first = turn.content.scenes[scene_id].steps[0]
    opens_itself = isinstance(first, Curtain) and first.when is ALWAYS and not first.once
    if turn.state.stage is None and not opens_itself:
        staging.show_stage(turn)
    reading = Reading(scene_id)
    turn.state.stack.append(reading)
    _move(turn, reading, 0)


def advance(turn: Turn, reading: Reading) -> None:
    """Takes one step."""
    scene = turn.content.scenes[reading.scene]
    if reading.index >= len(scene.steps):
        turn.state.stack.pop()
        return
    step, reading.sketch = scene.steps[reading.index], scene.sketches[reading.index]
    key = step_key(reading.scene, step)
    if not is_due(turn, reading, step) or (step.once and key in turn.state.reached) or _is_unlucky(turn, step):
        jump(turn, reading, NEXT)
    elif isinstance(step, Prompt | Letter):
        _wait(turn, reading, step)
    else:
        # A fight counts as reached only once it is won.
        if step.once and not isinstance(step, script.StartFight):
            turn.state.reach(key)
        if not isinstance(step, script.Jump | script.Label):
            reading.line = None
        jump(turn, reading, NEXT)
        _perform(turn, reading, step)


def _is_unlucky(turn: Turn, step: Step) -> bool:
    return step.when.is_random and not roll(turn, step.when)


def _wait(turn: Turn, reading: Reading, step: Prompt | Letter) -> None:
    key, reading.waiting = step_key(reading.scene, step), True
    if isinstance(step, Prompt) and step.lines:
        reading.line, reading.visit = step.mark, _pick_line(turn, key, step)
        turn.state.prompted += 1
    elif step.once:
        turn.state.reach(key)


def _pick_line(turn: Turn, key: str, prompt: Prompt) -> int:
    """Counts a visit to the prompt, and returns the index of the line to say."""
    state, count = turn.state, len(prompt.lines)
    if count == 1 and not prompt.once:
        return 0
    if prompt.order != "random" or count == 1:
        return state.reach(key) % count if prompt.order == "cycle" else state.reach(key)
    # The count is set to the line's number, so that no line comes twice running.
    state.reached[key] = state.dice.one_of([n for n in range(1, count + 1) if n != state.reached.get(key)])
    return state.reached[key] - 1


def _perform(turn: Turn, reading: Reading, step: Step) -> None:
    match step:
        case script.EnterWilds() if turn.content.wilds:
            give_up(turn)
            gate.approach(turn, step)
        case script.Travel() | script.StartFight() if turn.state.fight:
            pass  # `sss check` refuses these in the scene of a phase
        case script.Travel():
            _travel(turn, step.place)
        case script.Jump():
            jump(turn, reading, step.to)
        case script.Call():
            begin(turn, step.scene)
        case script.Do():
            rewards.announce(turn, rewards.carry_out(turn, step.actions))
        case script.Curtain():
            staging.raise_curtain(turn, step, CurtainMark(reading.scene, reading.index - 1, staging.fingerprint(step)))
        case script.Pose():
            staging.pose(turn, step)
        case script.Exit():
            staging.leave(turn, step)
        case script.Act():
            staging.act(turn, step)
        case script.Sound():
            turn.emit(Sounded(sound=step.sound))
        case script.Music():
            staging.change_music(turn, step.tune)
        case script.Fade() | script.ShowPicture():
            above = turn.content.scenes[reading.scene].steps[: reading.index - 1]
            staging.cover(turn, step, opens_section=not above or isinstance(above[-1], Curtain))
        case script.Pause():
            turn.emit(Paused(ms=step.ms))
        case script.OpenShop():
            turn.state.stack.append(Shopping(step.shop))
        case script.StartFight():
            credit = step_key(reading.scene, step)
            fights.begin(turn, step.enemy, actor=step.actor, credit=credit, lost_label=step.lost)
        case script.Label() | Prompt() | Letter():
            pass  # `advance` has done all that they need
        case _:
            assert_never(step)


def _travel(turn: Turn, destination: str) -> None:
    """Ends the scene and its callers, and has the visit end at the destination. A scene with no visit gets one."""
    stack = turn.state.stack
    while isinstance(turn.state.activity, Reading):
        stack.pop()
    if (visit := next((activity for activity in stack if isinstance(activity, Visit)), None)) is None:
        stack.insert(0, visit := Visit("leaving"))
    visit.destination = destination


def jump(turn: Turn, reading: Reading, label: str) -> None:
    index = turn.content.scenes[reading.scene].destination(reading.index, label)
    if index is None:
        give_up(turn)
    else:
        _move(turn, reading, index)


def _move(turn: Turn, reading: Reading, index: int) -> None:
    reading.index, reading.waiting = index, False
    reading.marks, reading.mark_index = turn.content.scenes[reading.scene].marks, index


def _prompt(turn: Turn) -> tuple[Reading, Prompt]:
    reading = turn.during(Reading)
    if not isinstance(step := awaited(turn, reading), Prompt):
        raise RefusalError("not-now")
    return reading, step


def _answer(turn: Turn, reading: Reading, label: str) -> None:
    reading.line = None
    jump(turn, reading, label)


def sign(turn: Turn, name: str) -> None:
    reading = turn.during(Reading)
    require(isinstance(awaited(turn, reading), Letter), "not-now")
    name_hero(turn, name)
    jump(turn, reading, NEXT)


def read_on(turn: Turn) -> None:
    reading, prompt = _prompt(turn)
    require(not has_buttons(turn, reading, prompt), "not-now")
    jump(turn, reading, NEXT)


def go(turn: Turn, direction: Direction) -> None:
    reading, prompt = _prompt(turn)
    require(direction in open_arrows(turn, prompt), "no-way")
    _answer(turn, reading, prompt.arrows[direction].to)


def choose(turn: Turn, index: int) -> None:
    reading, prompt = _prompt(turn)
    choices = open_choices(turn, reading, prompt)
    require(0 <= index < len(choices), "no-way")
    if choices[index].once:
        turn.state.reach(choice_key(reading, choices[index]))
    _answer(turn, reading, choices[index].to)


def try_attack(turn: Turn, attack: Attack) -> None:
    reading, prompt = _prompt(turn)
    if prompt.attacks is None:
        raise RefusalError("not-now")
    staging.show_attack(turn, attack)
    _answer(turn, reading, prompt.attacks[attack])
