"""Seats, bots, timers, outages and prizes, whatever the kind of match."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import event, func, select

from tests.support.race import Race, RaceRules
from webapp.game.turn import RefusalError
from webapp.play.matches import locked_match, payouts
from webapp.store.db.pruning import prune
from webapp.store.matches.match_rows import DAY, matches_of
from webapp.store.matches.steps import events_since
from webapp.store.matches.tables import matches, seats, steps, workers
from webapp.store.players.erasing import erase
from webapp.store.players.saves import GameRef


def rows_in(track, *tables):
    with track.engine.connect() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


def test_bots_answer_a_move_and_every_worker_hears_of_it(track):
    race = track.start("ann", "(slow)", "bob")
    track.wait(1)
    assert [runner.watchers[0].take() for runner in track.workers] == [{"ann", "bob"}] * 2
    track.move(race, "ann", 3)
    track.wait(1)
    assert [runner.watchers[0].take() for runner in track.workers] == [{"ann", "bob"}] * 2
    track.wait(1)
    assert [runner.watchers[0].take() for runner in track.workers] == [set()] * 2
    with track.engine.connect() as connection:
        assert events_since(connection, race, 0, int, until=2) == [(1, [3]), (2, [4])]
        assert events_since(connection, race, 1, int, until=2) == [(2, [4])]


@pytest.mark.parametrize(("player", "move", "turn"), [("bob", 1, 1), ("ann", 4, 1), ("ann", 1, 2), ("cat", 1, 1)])
def test_a_refused_move_changes_nothing(track, player, move, turn):
    race = track.start("ann", "bob")
    before = track.find(race)
    with pytest.raises(RefusalError):
        track.move(race, player, move, turn)
    assert track.find(race) == before


def test_a_match_with_no_timer_waits_for_weeks_and_keeps_no_worker_busy(track):
    race = track.start("ann", "(slow)")
    track.now += 60 * DAY
    track.wait(2)
    assert (track.state(race).turn, rows_in(track, workers)) == (1, [0])
    track.move(race, "ann", 1)
    assert track.state(race).total == 2


def test_a_match_replays_from_its_seed_and_its_moves_and_timeouts(track):
    race = track.start("ann", "(random)", turn_seconds=30, goal=20)
    track.move(race, "ann", 2)
    track.wait(32)
    with track.engine.connect() as connection:
        replayed = [step.state for step in Race().replay(connection, track.find(race))]
    assert (len(replayed), replayed[-1]) == (5, track.state(race))


def test_bots_that_need_long_are_given_later_sweeps(track, monkeypatch):
    monkeypatch.setattr(locked_match, "BOT_SECONDS", -1)
    race = track.start("(slow)", "(slow)", "(slow)", "ann")
    assert track.state(race).total == 1
    track.wait(3)
    assert (track.state(race).total, track.find(race).bots_waiting) == (3, False)


def test_a_bot_takes_over_for_a_leaver_who_may_return(track):
    race = track.start("ann", "bob", away_after=4)
    track.wait(22, beating=[(race, "bob")])
    assert [seat.away for seat in track.find(race).seats] == [True, False]
    track.wait(6, beating=[(race, "bob")])
    assert (track.state(race).total, track.find(race).seats[0].bot) == (1, "slow")
    with track.workers[1].lock(race) as locked:
        locked.match.seats[0].bot = None
    track.move(race, "bob", 1)
    track.wait(2)
    assert (track.state(race).total, track.find(race).seats[0].away) == (2, False)


@pytest.mark.parametrize("retires", [True, False])
def test_an_outage_times_nobody_out(track, retires):
    race = track.start("ann", "bob", turn_seconds=30, away_after=25)
    track.wait(29)
    for runner in track.workers if retires else ():
        runner.worker.retire()
    track.now += 3600
    track.workers = [track.new_worker()]
    track.wait(19)
    assert (track.state(race).turn, [seat.away for seat in track.find(race).seats]) == (1, [False, False])
    track.wait(3)
    assert track.state(race).turn == 2


def test_a_turn_does_not_run_out_while_one_worker_is_dying(track):
    race = track.start("ann", "bob", turn_seconds=30)
    track.wait(29)
    del track.workers[1]
    track.wait(20)
    assert track.state(race).turn == 1


def test_rules_that_raise_hold_up_no_other_match(track, monkeypatch, caplog):
    broken, sound = (track.start("ann", "bob", turn_seconds=25, goal=goal) for goal in (9, 10))
    time_out = RaceRules.time_out
    monkeypatch.setattr(
        RaceRules, "time_out", lambda rules, state: time_out(rules, state) if rules.goal == 10 else 1 / 0
    )
    track.wait(30)
    assert (track.state(broken).turn, track.state(sound).turn) == (1, 2)
    assert caplog.text.count("could not be advanced") == len(track.workers)


@pytest.mark.parametrize("survives_outage", [True, False])
def test_a_match_that_an_upgrade_left_unreadable_does_not_keep_a_dead_worker_listed(
    track, monkeypatch, survives_outage
):
    monkeypatch.setattr(Race, "survives_outage", survives_outage)
    track.start("ann", "(slow)")
    with track.workers[1].transaction() as txn:
        txn.connection.execute(matches.update().values(state=b"{}"))
        track.workers[1].worker.presence.hold(txn, GameRef.own("ann"))
    track.workers.pop().worker.report()
    race = track.start("bob", "cat", turn_seconds=30)
    track.wait(31)
    assert (rows_in(track, workers), track.state(race).turn) == ([1], 2)


def test_two_workers_that_find_the_same_prize_pay_it_once(track, monkeypatch):
    owed, debts = payouts.owed, []
    monkeypatch.setattr(payouts, "owed", lambda *given, **keys: debts.extend(owed(*given, **keys)) or debts * 2)
    before = track.hero("ann").coins
    track.move(track.start("ann", "bob", goal=1), "ann", 1)
    track.wait(3)
    assert (len(debts), track.hero("ann").coins - before) == (1, 5)
    assert [runner.watchers[0].paid for runner in track.workers] == [{"own-ann"}] * 2


def test_a_draft_server_sees_no_live_match(track):
    race, draft = track.start("ann", "bob", turn_seconds=1), track.new_worker(draft=True)
    with pytest.raises(RefusalError), draft.lock(race):
        pass
    track.workers = [draft]
    track.wait(25)
    assert (track.state(race).turn, draft.watchers[0].take()) == (1, set())


def test_a_deleted_player_leaves_their_seat_to_a_bot_and_their_own_match_goes(track):
    shared, alone = track.start("ann", "bob"), track.start("ann", "(slow)")
    track.workers[0].forget("ann")
    with track.engine.begin() as connection:
        erase(connection, "ann")
        assert [match.id for match in matches_of(connection, "bob", draft=False, kinds=["race"])] == [shared]
    assert "ann" not in str(track.find(shared).seats).lower()
    assert (track.state(shared).total, track.find(alone)) == (1, None)


def test_a_deletion_locks_saves_then_matches_then_what_a_match_awards(track):
    track.start("ann", "bob")
    written = []
    with track.engine.begin() as connection:
        event.listen(connection, "before_execute", lambda _, sql, *__: sql.is_dml and written.append(sql.table.name))
        erase(connection, "ann")
    games, lobby, match, *awards = map(
        written.index, ("games", "duel_lobby", "matches", "match_prizes", "table_totals")
    )
    assert games < lobby < match < min(awards)


def test_an_ended_match_is_pruned_after_a_month_and_an_idle_one_after_six(track):
    track.move(track.start("ann", "bob", goal=1), "ann", 1)
    track.start("ann", "bob")
    left = []
    for days in 29, 31, 181:
        for _ in prune(track.engine, datetime.fromtimestamp(track.now + days * DAY, UTC)):
            pass
        left.append(rows_in(track, matches, seats, steps))
    assert left == [[2, 4, 1], [1, 2, 0], [0, 0, 0]]


def test_one_players_game_against_bots_is_never_pruned(track):
    race = track.start("ann", "(slow)")
    for _ in prune(track.engine, datetime.fromtimestamp(track.now + 3650 * DAY, UTC)):
        pass
    track.move(race, "ann", 2)
    assert track.state(race).total == 3
