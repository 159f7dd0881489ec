"""A run in the shipped Wilds, put straight at its gate, a stop, an event or a boss."""

from collections.abc import Callable
from itertools import count

from tests.support.player import Player, present
from tests.support.shipped import shipped
from tests.support.wilds import nodes_of
from webapp.game import flow
from webapp.game.combat import fights
from webapp.game.commands import StartRun
from webapp.game.state import Gate
from webapp.game.story import scenes
from webapp.game.turn import Turn
from webapp.game.wilds import runs


def _run_with(begin: Callable[[Turn, str], None], name: str, seed: str) -> Player:
    player = Player(shipped())
    turn = Turn(player.content, player.state)
    runs.arrive(turn, runs.new_run(player.content, seed, "errand-runner"))
    begin(turn, name)
    flow.settle(turn)
    return player


def at_event(event: str) -> Player:
    return _run_with(scenes.begin, event, "seed")


def facing(boss: str, seed: str = "seed") -> Player:
    return _run_with(fights.begin, boss, seed)


def wild_bosses() -> tuple[str, ...]:
    return present(shipped().wilds).bosses


def at_the_gate(content=None, seed=1):
    player = Player(content or shipped(), seed)
    state = player.state
    state.map, state.node, state.world_node = "world", "wilds", "wilds"
    state.stack, state.stage = [Gate("open")], None
    state.done |= {"forest/o-deer"}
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
    player.state.done |= {player.state.here}
    player.walk(stop)
    player.read()
    return player
