"""Plays seeded runs up to the first boss, and sums them up."""

from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from webapp.game.commands import Pick
from webapp.game.content import Content
from webapp.game.engine import apply, new_game
from webapp.game.turn import Turn
from webapp.game.wilds import runs
from webapp.game.wilds.run_hero import kit_ids, tier_needed
from webapp.studio.wilds_balance.run_player import RunPlayer, Style

SECONDS_A_ROUND = 3.3
MOST_COMMANDS = 5000  # a run that needs more is stuck, and counts as lost


class PlayedRun(Struct, frozen=True):
    won: bool
    rounds: int
    depth: int
    relics: frozenset[str]  # that were ever held


class Figures(Struct, frozen=True):
    win: float
    minutes: float  # of fighting, in a run that is won or lost

    @classmethod
    def of(cls, played: list[PlayedRun]) -> "Figures":
        minutes = fmean(run.rounds for run in played) * SECONDS_A_ROUND / 60
        return cls(round(fmean(run.won for run in played), 3), round(minutes, 1))


def play_run(content: Content, style: Style, seed: int, tier: int = 1, kit: str | None = None) -> PlayedRun:
    """Plays one run up to its first boss. With no `kit`, the seed picks one of those that are open from the start."""
    starters = [each for each in kit_ids(content) if not tier_needed(content, each)]
    state, player = new_game(content, seed), RunPlayer(content, style, seed)
    run = runs.new_run(content, str(seed), kit or starters[seed % len(starters)], tier)
    runs.arrive(Turn(content, state), run)
    state.stage, rounds, held = None, 0, set[str]()
    for _ in range(MOST_COMMANDS):
        command = player.next_command(state, run)
        state = apply(content, state, command)[0]
        rounds += isinstance(command, Pick) and state.fight is not None
        run = state.run or run
        held.update(run.relics)
        if run.won or not state.run:
            break
    return PlayedRun(run.won, rounds, run.depth, frozenset(held))


def measure(content: Content, seeds: int, tier: int, *, builds: bool = False) -> Iterator[tuple[str, Figures]]:
    """Yields the glancer's and the learner's figures. With `builds`, then the learner's with each way to draft."""

    def play(style: Style, kit: str | None = None) -> list[PlayedRun]:
        return [play_run(content, style, seed, tier, kit) for seed in range(seeds)]

    yield "glancer", Figures.of(play(Style(learns=False)))
    yield "learner", Figures.of(usual := play(Style()))
    if not builds:
        return
    yield "random drafts", Figures.of(play(Style(drafts_at_random=True)))
    for kit in sorted(content.kits):
        yield f"kit {kit}", Figures.of(play(Style(), kit))
    for family in sorted({relic.family for relic in content.relics.values()} - {""}):
        yield f"family {family}", Figures.of(play(Style(favours=family)))
    for relic in sorted(content.relics):
        # A run that never held the relic goes just the same without it.
        style = Style(refuses=relic)
        again = (play_run(content, style, seed, tier) if relic in run.relics else run for seed, run in enumerate(usual))
        yield f"without {relic}", Figures.of(list(again))
