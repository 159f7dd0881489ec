"""Puts runs in the Wilds on the leaderboard."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.state import WildsRun
from webapp.game.wilds.run_hero import hearts_of
from webapp.play.hooks import AppliedCommand
from webapp.play.ranked_games import listed_name, may_be_ranked
from webapp.store.duels.lobby import lock_lobby
from webapp.store.duels.rankings import find_ranking, list_name
from webapp.store.duels.wilds_scores import WildsScore, record


def _progress(run: WildsRun | None) -> tuple[int, bool] | None:
    return (run.depth, run.won) if run else None


def record_wilds_scores(connection: Connection, batch: Sequence[AppliedCommand]) -> None:
    """Commit hook: records a ranked run whenever it reaches a new map or is won."""
    for applied in batch:
        run, earlier = applied.after.run, applied.before.run or applied.before.left_run
        if run and _progress(run) != _progress(earlier) and may_be_ranked(applied.ref, applied.after):
            _record_score(connection, applied, run)


def _record_score(connection: Connection, applied: AppliedCommand, run: WildsRun) -> None:
    player, hero = applied.ref.player, applied.view.hero
    # The host hides and renames players in the rankings, so all who are on a board must be there.
    ranking = find_ranking(connection, player)
    name = listed_name(ranking, hero.name, applied.content)
    if ranking is None or ranking.name != name:
        lock_lobby(connection)  # which lists names too
        list_name(connection, player, name)
    score = WildsScore(player, hero.name, run.depth, hero.level, run.tier if run.won else 0)
    record(connection, score, None)
    if run.day:
        record(connection, replace(score, hearts=hearts_of(applied.content, run)), run.day)
