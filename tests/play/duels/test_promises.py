"""Whatever players and workers do, and in whatever order, the promises hold."""

from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from tests.support.tourney import Tourney
from webapp.game.combat.attacks import ATTACKS
from webapp.play.duels.kind import state_of
from webapp.store.db.tables import metadata
from webapp.store.duels.lobby import Lobby
from webapp.store.duels.rankings import leaderboard
from webapp.store.duels.tables import offers, results
from webapp.store.matches.match_rows import find_match
from webapp.store.matches.tables import matches
from webapp.store.players.saves import GameRef, Saves

PLAYERS = {"ann": 1, "bob": 1, "cat": 2, "dan": 3}  # with their levels
SINGLE_ROWS = "duel_lobby", "match_counters"
anyone, any_worker = st.integers(0, 59), st.integers(0, 1)


def when(wanted):
    """A rule for one of the open tabs whose status is as wanted."""

    def wrap(act):
        def step(self, index, choice):
            tabs = [tab for tab in self.tourney.tabs.values() if wanted(tab.status)]
            act(self, tabs[index % len(tabs)], choice)

        step.__name__ = act.__name__
        possible = precondition(lambda self: any(wanted(tab.status) for tab in self.tourney.tabs.values()))
        return possible(rule(index=anyone, choice=anyone)(step))

    return wrap


def is_duelling(status):
    return status.duel and not status.duel.result


class Promises(RuleBasedStateMachine):
    def __init__(self, live_content, engine, seen):
        super().__init__()
        with engine.begin() as connection:
            for table in reversed(metadata.sorted_tables):
                if table.name.startswith(("duel", "match", "rankings")) and table.name not in SINGLE_ROWS:
                    connection.execute(table.delete())
        self.tourney, self.saves, self.seen = Tourney(live_content, engine), Saves(engine), seen
        self.verdicts, self.blameless = {}, set()

    @initialize(searching=st.integers(2, len(PLAYERS)))
    def gather(self, searching):
        for index, (player, level) in enumerate(PLAYERS.items()):
            self.tourney.enter(player, level, index % 2, searching=index < searching)
        # Few random steps get as far as a duel, so each example starts with one.
        self.tourney.begin(*list(self.tourney.tabs.values())[:2])

    @rule(player=st.sampled_from(list(PLAYERS)), worker=any_worker, searching=st.booleans())
    def open_a_tab(self, player, worker, searching):
        tab = self.tourney.open(GameRef.own(player), worker)
        if searching:
            tab.send("search", on=True)

    @when(lambda status: True)
    def meddle(self, tab, choice):
        match choice % 6:
            case 0:
                self.close(tab)
            case 1:
                tab.send("search", on=not tab.status.searching)
            case 2:
                refusal = tab.command("run") and tab.command("continue") and tab.command("walk", node="lair")
                assert refusal or not is_duelling(tab.status)
            case 3:
                tab.send("spar")
            case 4:
                links = [other.status.challenge for other in self.tourney.tabs.values() if other.status.challenge]
                tab.send("join", code=links[0].removeprefix("/?duel=")) if links else tab.send("challenge")
            case 5:
                tab.beats = not tab.beats

    @when(lambda status: status.offer)
    def answer(self, tab, choice):
        tab.reply(accept=choice % 3 < 2)

    @when(lambda status: status.offer)
    def both_accept(self, tab, _):
        offer = tab.status.offer.id
        for other in [other for other in self.tourney.tabs.values() if other.status.offer]:
            other.send("reply", offer=offer, accept=True)

    @when(is_duelling)
    def pick(self, tab, choice):
        tab.run() if choice % 7 == 6 else tab.pick(ATTACKS[choice % 3])

    @when(is_duelling)
    def fight_on(self, tab, choice):
        for _ in range(1 + choice % 4):
            for index, other in enumerate(self.tourney.tabs.values()):
                if is_duelling(other.status):
                    other.pick(ATTACKS[index % 3])
            self.tourney.settle()

    @when(lambda status: status.duel and status.duel.result)
    def dismiss(self, tab, _):
        tab.send("dismiss")

    @rule(seconds=st.sampled_from([1, 4, 11, 17]))
    def wait(self, seconds):
        self.tourney.wait(seconds, step=4)

    @when(lambda status: status.searching)
    def lose_a_worker(self, tab, choice):
        if choice % 3 == 2:
            lost = [other.status for other in self.tourney.tabs.values() if other.coordinator is tab.coordinator]
            self.tourney.kill(self.tourney.workers.index(tab.coordinator))
            self.tourney.wait(7, step=4)
            self.blameless |= {status.duel.id for status in lost if is_duelling(status)}

    def close(self, tab):
        twins = [other for other in self.tourney.tabs.values() if other.ref == tab.ref and other is not tab]
        self.tourney.close(tab)
        for twin in twins:
            assert (twin.status.searching, bool(twin.status.offer)) == (tab.status.searching, bool(tab.status.offer))

    @invariant()
    def the_promises_hold(self):
        self.tourney.wait(0.2)
        with self.tourney.engine.connect() as connection:
            rows, paid = Lobby(connection), connection.execute(results.select()).all()
            self.check_meetings(rows)
            self.check_tabs(rows)
        self.check_pay(paid)

    def check_meetings(self, rows):
        duels = [find_match(rows.connection, id_, draft=False) for id_ in rows.connection.scalars(select(matches.c.id))]
        offered = [rows.offer(id_) for id_ in rows.connection.scalars(select(offers.c.id))]
        running = [duel for duel in duels if duel.ended is None]
        engaged = Counter(player for meeting in running + offered for player in meeting.players)
        assert max(engaged.values(), default=1) == 1, "nobody is in two, or meets themselves"
        for duel in duels:
            if verdict := state_of(duel).verdict:
                assert self.verdicts.setdefault(duel.id, verdict) == verdict
                assert duel.id not in self.blameless or verdict.loser is None
                self.seen.add(verdict.cause)
        for meeting in running + offered:
            assert meeting.id not in self.blameless and meeting.due > self.tourney.now - 0.5, "nobody waits for ever"
            assert all(meeting.id in (party.offer, party.duel) for party in map(rows.duellist, meeting.players))
        for offer in offered:
            for player in {*offer.players} - {*offer.accepted}:
                assert not self.saves.load(GameRef.own(player)).state.fight

    def check_tabs(self, rows):
        for player in PLAYERS:
            duellist = rows.duellist(player)
            statuses = [tab.status for tab in self.tourney.tabs.values() if tab.ref.player == player]
            assert statuses or not (duellist and duellist.searching), "a disconnection turns the switch off"
            for status in statuses if duellist else ():
                meeting = status.offer or status.duel
                assert (status.searching, meeting and meeting.id) == (
                    duellist.searching,
                    duellist.offer or duellist.duel,
                )

    def check_pay(self, paid):
        for player in PLAYERS:
            assert self.saves.load(GameRef.own(player)).state.hero.coins == sum(
                r.coins for r in paid if r.player == player
            )
        board = leaderboard(self.tourney.engine)
        assert sum(one.wins for one in board) == sum(one.losses for one in board) == len(paid) / 2
        self.seen.update("paid" for result in paid if result.coins)


@pytest.mark.parametrize("examples", [4, pytest.param(150, marks=pytest.mark.soak)])
def test_the_promises_hold(duel_content, service, examples):
    seen = set()
    run = settings(max_examples=examples, stateful_step_count=30, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(lambda: Promises(duel_content, service.saves.engine, seen), settings=run)
    assert seen >= ({"paid"} if examples < 100 else {"paid", "felled", "ran", "left", "server"})
