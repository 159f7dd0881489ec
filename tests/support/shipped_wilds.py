"""A run in the shipped Wilds, put straight before an event or a boss."""

from collections.abc import Callable

from tests.support.player import Player, present
from tests.support.shipped import shipped
from webapp.game import flow
from webapp.game.combat import fights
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
