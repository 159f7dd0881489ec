"""The end of a duel: its replay, its ratings and its pay."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.combat.recording import RecordedStep, Recording
from webapp.game.duels.duel import Duel, Verdict
from webapp.game.duels.matchmaking import noted
from webapp.game.items.rewards import give
from webapp.game.views.duel import DuelViewBuilder
from webapp.play.duels.transaction import DuelTransaction
from webapp.play.keeping import keep
from webapp.store.duels import results
from webapp.store.duels.duel_rows import Duellist, locked
from webapp.store.duels.rankings import rating_of, rerated
from webapp.store.duels.results import AlreadyPaidError, RatedResult
from webapp.store.players.saves import GameRef, Saves


def conclude(txn: DuelTransaction, duel: Duel, verdict: Verdict | None) -> None:
    """Does nothing without a verdict."""
    if verdict is None:
        return
    duel.verdict, parties = verdict, txn.desk.parties(duel)
    for party in parties:
        index = duel.index(party.player)
        duel.sides[index].replay = _keep_replay(txn, duel, party)
        if verdict.cause == "left" and verdict.loser in (index, None):
            party.searching = False
    if len(parties) < 2 or verdict.loser is None:
        return
    winner, loser = parties[1 - verdict.loser], parties[verdict.loser]
    for party, rival in (winner, loser), (loser, winner):
        party.fought = noted(party.fought, rival.player, duel.rules.timers.rematch, txn.now)
    if duel.kind == "rated":
        _rate(txn, duel, winner, loser)


def put_away(txn: DuelTransaction, duellist: Duellist) -> None:
    """Their notice, and their duel if it is over."""
    duellist.notice = None
    if duellist.duel and not txn.engagement(duellist):
        duel = txn.desk.duel(duellist.duel)
        duellist.duel, duellist.since, duellist.freed = None, txn.now, txn.now
        if duel and not txn.desk.parties(duel):
            txn.desk.discard(duel)


def pay_winners(saves: Saves) -> None:
    """Apart from the verdict, so that the desk is never locked before a save. What fails is still owed."""
    with saves.engine.connect() as connection:
        debts = results.owed(connection)
    for debt in debts:
        ref = GameRef(debt.player, debt.game)
        if (save := saves.load(ref)).state:
            save.state.hero.coins += debt.coins
            give(save.state.hero, debt.trophies)
            with suppress(AlreadyPaidError):
                saves.commit(ref, save, save.state, partial(_settle, debt))


def _settle(debt: RatedResult, connection: Connection) -> None:
    with locked(connection) as desk:
        results.mark_paid(connection, debt)
        if duellist := desk.duellist(debt.player):
            duellist.payments += 1


def _keep_replay(txn: DuelTransaction, duel: Duel, party: Duellist) -> str:
    catalog = txn.catalog
    corner = DuelViewBuilder(catalog.content, catalog.text, duel, duel.index(party.player))
    tape = Recording(tuple(RecordedStep.of(events, view) for view, events in corner.frames()), corner.setting.files)
    lasting = duel.kind != "sparring"  # its link is handed out with the result
    rival = duel.sides[1 - duel.index(party.player)].player
    return keep(txn.desk.connection, tape, catalog, GameRef(party.player, party.game), shared=lasting, rival=rival)


def _rate(txn: DuelTransaction, duel: Duel, winner: Duellist, loser: Duellist) -> None:
    connection, rules, now = txn.desk.connection, duel.rules, txn.now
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
