"""Saves that fill each screen as full as the shipped game can."""

from functools import cache
from itertools import count

from msgspec.structs import replace

from tests.support.player import Player
from tests.support.shipped import shipped, whole_story
from tests.support.wilds import nodes_of
from webapp.game.combat.attacks import beaten_by
from webapp.game.combat.history import decode
from webapp.game.combat.tricks import FULL_NERVE
from webapp.game.commands import Pick, StartRun
from webapp.game.engine import apply, copy_of
from webapp.game.state import Gate
from webapp.game.views.build import view_of
from webapp.studio.jump_start import JumpStart, state_after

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
    return state_after(shipped(), JumpStart(fight=enemy, coins=50, **jump))


def first_fight():
    """A fight from before there is evidence, against as many hearts as there are then."""
    enemies = shipped().enemies
    return fight(min(enemies, key=lambda enemy: (enemies[enemy].level, -enemies[enemy].health)), level=1)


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


def at_the_gate(content=None, seed=1):
    player = Player(content or shipped(), seed)
    state = player.state
    state.map, state.node, state.world_node = "world", "wilds", "wilds"
    state.stack, state.stage = [Gate("open")], None
    state.done.add("forest/o-deer")
    return player


def running(seed=1):
    player = at_the_gate(seed=seed)
    player.do(StartRun("errand-runner", 1))
    return player


def arrived_at(role):
    """A run whose hero has just stepped onto a stop of this kind."""
    runs = map(running, count(1))
    player, stop = next((it, name) for it in runs for name, node in nodes_of(it).items() if node.role == role)
    player.state.node = next(name for name, node in nodes_of(player).items() if stop in node.links)
    player.state.done.add(player.state.here)
    player.walk(stop)
    player.read()
    return player
