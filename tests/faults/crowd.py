"""Load for a drill, and the audit after it."""

from collections import Counter
from contextlib import contextmanager

from sqlalchemy import select

from tests.faults.host import eventually
from tests.faults.players import Adventurer, Duellist
from webapp.store.duels.tables import results
from webapp.store.matches.prizes import owed
from webapp.store.players.saves import Saves

MOVES_A_SECOND = 50  # of the whole crowd


class Crowd:
    """Plays throughout its `with` block. Leaving the block checks that all resume, and that nothing was lost."""

    def __init__(self, host, adventurers=30, duellists=6, port=None):
        self.host, port, pause = host, port or host.port, (adventurers + duellists) / MOVES_A_SECOND
        self.adventurers = [Adventurer(host, port, seed, pause) for seed in range(adventurers)]
        self.duellists = [Duellist(host, port, seed, pause) for seed in range(duellists)]
        self.players = self.adventurers + self.duellists

    def count(self, what):
        return sum(player.counts[what] for player in self.players)

    def await_more(self, what, number=1):
        wanted = self.count(what) + number
        eventually(lambda: self.count(what) >= wanted, f"more {what}")

    def await_everybody(self, players=None):
        """Returns once each has made two more moves, of which one was sent after this call."""
        for player, wanted in [(player, player.counts["moves"] + 2) for player in players or self.players]:
            eventually(lambda: player.counts["moves"] >= wanted or player.complaint, player)  # noqa: B023
            assert not player.complaint, player.complaint

    @contextmanager
    def hurrying(self):
        """Meanwhile each adventurer sends a command as soon as the last is answered."""
        usual = self.adventurers[0].pause
        for player in self.adventurers:
            player.pause = 0
        yield
        for player in self.adventurers:
            player.pause = usual

    def disperse(self):
        for player in self.players:
            player.leaves = 0
        for player in self.players:
            player.join()

    def faults(self):
        self.host.engine.dispose()  # its connections may not have outlived the drill
        with self.host.engine.connect() as connection:
            eventually(lambda: not owed(connection, draft=False, kinds=["duel"]), "the last winner's pay")
        saves = Saves(self.host.engine)
        found = [player.complaint for player in self.players]
        found += [player.ledger.fault_in(saves.load(player.ref)) for player in self.adventurers]
        found += [self._fault_in_duels(player, saves) for player in self.duellists]
        return [fault for fault in found if fault]

    def _fault_in_duels(self, player, saves):
        with self.host.engine.connect() as connection:
            rows = connection.execute(select(results).where(results.c.player == player.ref.player)).all()
        stored = {row.duel: row for row in rows}
        for duel, told in player.results.items():
            if told["outcome"] != "void" and told["cause"] != "felled":
                return f"a duel was decided against a player who was there: {told}"
            row = stored.get(duel)
            if (row and (row.won, row.rating)) != (told.get("rating") and (told["outcome"] == "won", told["rating"])):
                return f"{told} was told, but {row} is stored"
        paid = sum(row.coins for row in rows)
        gained = saves.load(player.ref).state.hero.coins - player.state.hero.coins
        return None if gained == paid else f"{paid} coins were paid, but {gained} arrived"

    def __enter__(self):
        for player in self.players:
            player.start()
        self.await_everybody()
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.await_everybody()
        finally:
            self.disperse()
        if not failure:
            assert not (faults := self.faults()), faults
            print(f"\n{self}")

    def __str__(self):
        ledgers = [player.ledger for player in self.adventurers]
        causes = {duel: told["cause"] for player in self.duellists for duel, told in player.results.items()}
        return (
            f"{sum(len(ledger.commands) for ledger in ledgers)} commands stored, "
            f"{sum(ledger.unanswered for ledger in ledgers)} of them unanswered and repeated; "
            f"{self.count('trouble')} refusals as trouble, {self.count('lines lost')} lines lost; "
            f"duels {dict(Counter(causes.values()))}"
        )
