"""Works out which of an enemy's conditional phases a reference hero meets, and when."""

from msgspec.structs import replace

from webapp.game.combat.enemies import Enemy, Stance
from webapp.game.content import Content
from webapp.game.story.calls import steps_of
from webapp.game.story.conditions import holds
from webapp.game.story.script import Do
from webapp.game.turn import Situation


def as_met(now: Situation, enemy: Enemy) -> Enemy:
    """The enemy with those phases unlocked. One that waits for a flag from a phase's scene begins after that phase."""
    told = {phase: _flags_set(now.content, each.scene) for phase, each in enumerate(enemy.stances) if each.scene}
    expected, flags = now.state.flags, now.state.flags.difference(*told.values())
    opened_by: dict[int, int] = {}  # each unlocked phase, with the one whose scene unlocks it, or 0
    for phase, stance in enumerate(enemy.stances):
        is_met = not stance.hard and (phase in opened_by or not stance.when)
        if phase and not (stance.scene and is_met):  # conditions are tested at the start, and after each scene
            continue
        if stance.scene:
            flags |= told[phase] & expected or told[phase]
        then = Situation(now.content, replace(now.state, flags=flags))
        ahead = enumerate(enemy.stances[phase + 1 :], phase + 1)
        opened_by = {later: at for later, at in opened_by.items() if later <= phase} | {
            later: opened_by.get(later, phase) for later, each in ahead if each.when and holds(then, each.when)
        }

    stances = list(enemy.unlocking(opened_by).stances)
    for phase, opener in sorted(opened_by.items()):
        if opener:
            stances[phase] = _no_sooner(stances[phase], stances[opener])
    return replace(enemy, stances=tuple(stances))


def _flags_set(content: Content, scene: str) -> set[str]:
    return {flag for step in steps_of(content, [scene]) if isinstance(step, Do) for flag in step.actions.set}


def _no_sooner(stance: Stance, opener: Stance) -> Stance:
    return replace(
        stance,
        at=min(stance.at or opener.at, opener.at or stance.at),
        lead=max(stance.lead or 0, opener.lead or 0) or None,
        round=max(stance.round, opener.round),
    )
