"""Puts runs in the Wilds on the leaderboard."""

from sqlalchemy import Connection

from webapp.game.state import Hero
from webapp.play.hooks import AppliedCommand
from webapp.play.ranked_games import may_be_ranked, update_listed_name
from webapp.store.duels.duel_rows import Duellist, locked
from webapp.store.duels.wilds_scores import WildsScore, record


def record_wilds_score(connection: Connection, applied: AppliedCommand) -> None:
    """Commit hook: records the depth of a ranked run whenever it reaches a new map."""
    run, player, hero = applied.after.run, applied.ref.player, applied.view.hero
    if run is None or run == applied.before.run or not may_be_ranked(applied.ref, applied.after):
        return
    # The host hides and renames players in the list of duellists, so all who are on a board must be in it.
    with locked(connection) as rows:
        if (listed := rows.duellist(player)) is None:
            rows.add(listed := Duellist(player, "", Hero(hero.name)))
        update_listed_name(listed, hero.name, applied.content)
    for day in {None, run.day}:
        record(connection, WildsScore(player, hero.name, run.depth, hero.level), day)
