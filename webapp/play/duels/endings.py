"""The end of a duel: its replay, its ratings and its pay."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.combat.recording import RecordedStep, Recording
from webapp.game.duels.duel import Duel, Verdict
from webapp.game.duels.matchmaking import with_meeting
from webapp.game.views.duel import DuelViewBuilder
from webapp.play.duels.transaction import DuelTransaction
from webapp.play.keeping import keep
from webapp.store.duels import results
from webapp.store.duels.duel_rows import Duellist, locked
from webapp.store.duels.rankings import rating_of, rerated
from webapp.store.duels.results import AlreadyPaidError, RatedResult
from webapp.store.players.saves import GameRef, Saves


def finish_duel(txn: DuelTransaction, duel: Duel, verdict: Verdict | None) -> None:
    """Ends a duel, and stores its replays and ratings. Does nothing without a verdict."""
    if verdict is None:
        return
    duel.verdict, parties = verdict, txn.rows.parties(duel)
    for party in parties:
        index = duel.index(party.player)
        duel.sides[index].replay = _keep_replay(txn, duel, party)
        if verdict.cause == "left" and verdict.loser in (index, None):
            party.searching = False
    if len(parties) < 2 or verdict.loser is None:
        return
    winner, loser = parties[1 - verdict.loser], parties[verdict.loser]
    for party, rival in (winner, loser), (loser, winner):
        party.fought = with_meeting(party.fought, rival.player, duel.rules.timers.rematch, txn.now)
    if duel.kind == "rated":
        _rate(txn, duel, winner, loser)


def dismiss(txn: DuelTransaction, duellist: Duellist) -> None:
    """Clears a duellist's notice and their finished duel, which is deleted once both have dismissed it."""
    duellist.notice = None
    if duellist.duel and not txn.active_duel(duellist):
        duel = txn.rows.duel(duellist.duel)
        duellist.duel, duellist.since, duellist.freed = None, txn.now, txn.now
        if duel and not txn.rows.parties(duel):
            txn.rows.discard(duel)


def pay_winners(saves: Saves) -> None:
    """Pays unpaid winnings into saves. It runs after the verdict, since a save must be locked before the duel rows."""
    with saves.engine.connect() as connection:
        unpaid = results.owed(connection)
    for result in unpaid:
        ref = GameRef(result.player, result.game)
        if (save := saves.load(ref)).state:
            save.state.hero.coins += result.coins
            save.state.hero.items += [item for item in result.trophies if item not in save.state.hero.items]
            with suppress(AlreadyPaidError):
                saves.commit(ref, save, save.state, partial(_mark_paid, result))


def _mark_paid(result: RatedResult, connection: Connection) -> None:
    with locked(connection) as rows:
        results.mark_paid(connection, result)
        if duellist := rows.duellist(result.player):
            duellist.payments += 1


def _keep_replay(txn: DuelTransaction, duel: Duel, party: Duellist) -> str:
    catalog = txn.catalog
    builder = DuelViewBuilder(catalog.content, catalog.text, duel, duel.index(party.player))
    recording = Recording(
        tuple(RecordedStep.of(events, view) for view, events in builder.frames()), builder.setting.files
    )
    lasting = duel.kind != "sparring"  # its link is handed out with the result
    rival = duel.sides[1 - duel.index(party.player)].player
    return keep(txn.rows.connection, recording, catalog, GameRef(party.player, party.game), shared=lasting, rival=rival)


def _rate(txn: DuelTransaction, duel: Duel, winner: Duellist, loser: Duellist) -> None:
    connection, rules, now = txn.rows.connection, duel.rules, txn.now
    winner.wins += 1
    loser.losses += 1
    coins = rules.coins_for(results.wins_over(connection, winner.player, loser.player, now - rules.timers.repeats))
    trophies = tuple(item for item in rules.trophies_for(winner.wins) if item not in winner.hero.items)
    skills = rerated((winner.mu, winner.sigma), (loser.mu, loser.sigma))
    for party, rival, skill in (winner, loser, skills[0]), (loser, winner, skills[1]):
        before, after = rating_of(party.mu), rating_of(skill[0])
        (party.mu, party.sigma), party.name = skill, party.hero.name
        result = RatedResult(
            party.player, duel.id, party.game, rival.player, now, party is winner, after, after - before
        )
        results.record(connection, replace(result, coins=coins, trophies=trophies) if result.won else result)
