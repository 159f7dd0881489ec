"""Saves that fill each screen as full as the shipped game can."""

from functools import cache

from msgspec.structs import replace

from tests.support.shipped import shipped, whole_story
from tests.support.shipped_wilds import facing, wild_bosses
from webapp.game.combat.attacks import beaten_by
from webapp.game.combat.history import decode
from webapp.game.combat.tricks import FULL_NERVE
from webapp.game.commands import Pick
from webapp.game.engine import apply, copy_of
from webapp.game.views.build import view_of
from webapp.studio.jumping.start import JumpStart, state_after

# A feint, two coin tosses side by side, a change of phase, and two feints side by side.
BUSY_HISTORY = "smwhMlssDmhW|sHlhHd"


@cache
def _story_views():
    return [(state, view_of(shipped(), state)) for state in whole_story()]


def fullest(wanted, fullness):
    """The moment of the story whose view is `wanted`, and scores the most."""
    state, _ = max((pair for pair in _story_views() if wanted(pair[1])), key=lambda pair: fullness(pair[1]))
    return copy_of(state)


def scene(wanted):
    """The scene with the most words, of those that are `wanted`."""

    def letters(view):
        spans = view.scene.line.spans if view.scene.line else ()
        return sum(len(span.text) for span in spans) + len(str(view.scene.choices))

    return fullest(lambda view: view.scene and not view.overlay and wanted(view.scene), letters)


def tallest_speaker():
    def size(view):
        speaker = view.stage.actors.get(view.scene.line.actor)
        return (speaker and speaker.look.size) or 1, len(str(view.scene.line.spans))

    return fullest(lambda view: view.scene and view.scene.line and not view.overlay, size)


def overlay(tag, wanted=bool):
    """The dialog of this kind with the most in it."""
    return fullest(
        lambda view: view.overlay and view.overlay.__struct_config__.tag == tag and wanted(view.overlay),
        lambda view: len(str(view.overlay)),
    )


def late_map():
    """The last moment on a map, when the bag, the journal and the bestiary are at their fullest."""
    return copy_of([state for state in whole_story() if not state.stack][-1])


def fight(enemy, **jump):
    return state_after(shipped(), JumpStart(fight=enemy, coins=50, story=False, **jump))


def first_fight():
    """A fight from before there is evidence, against as many hearts as there are then."""
    enemies = shipped().enemies
    return fight(min(enemies, key=lambda enemy: (enemies[enemy].level, -enemies[enemy].health)), level=1)


def boss_phases():
    """The size of each boss in each of its phases."""
    return {
        (name, phase): stance.size or 0
        for name, enemy in shipped().enemies.items()
        for phase, stance in enumerate(enemy.stances)
        if enemy.epithet and not stance.hard
    }


def telling(boss, phase, tell):
    """A boss that gives this tell, or a wavering one, in the round with the longest banner."""
    state = facing(boss).state if boss in wild_bosses() else copy_of(fight(boss))
    it = state.fight
    it.history = tuple(decode(BUSY_HISTORY))
    it.phase, it.plan, it.barred, it.telling = phase, tell or "shield", None, bool(tell)
    it.wavers, it.ruled_out = not tell, None if tell else "sword"
    it.round = shipped().enemies[boss].stances[phase].tosses or 1
    return state


def largest_boss():
    sizes = boss_phases()
    return telling(*max(sizes, key=sizes.get), None)


def crowded(state):
    """Gives a fight full Nerve, a trick in force, a wavering tell and every kind of tag."""
    it = state.fight
    it.history, it.hero = tuple(decode(BUSY_HISTORY)), replace(it.hero, nerve=FULL_NERVE, armed="double", stored=2)
    it.telling, it.wavers, it.ruled_out = False, True, beaten_by(it.plan)
    return state


def lost(state):
    while not state.fight.ending:
        pick = beaten_by(state.fight.plan)
        state, _ = apply(shipped(), state, Pick(state.fight.plan if pick == state.fight.barred else pick))
    return state


def at_the_bar():
    """Barb's choices, beside the sign to the back room."""
    return fullest(
        lambda view: view.scene and view.stage.art == "tavern" and "Must dash" in str(view.scene.choices),
        lambda view: len(view.scene.choices),
    )
