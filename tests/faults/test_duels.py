"""An outage that is too short to void a duel costs neither side anything."""

from contextlib import contextmanager

import pytest
from sqlalchemy.exc import OperationalError

from tests.support.tourney import Tourney, write_tourney
from webapp.catalog.live_content import LiveContent
from webapp.play.duels import notifier
from webapp.store.db.database import open_database
from webapp.web.sockets.matches import STALL_SECONDS


@pytest.fixture
def duel(tmp_path):
    """Ann has picked, and Bob has a second left."""
    engine = open_database(f"sqlite:///{tmp_path / 'saves.db'}")
    tourney = Tourney(LiveContent(write_tourney(tmp_path / "content")), engine)
    for coordinator in tourney.workers:
        coordinator.runner.worker.stall = STALL_SECONDS
    ann, bob = tourney.enter("ann"), tourney.enter("bob", worker=1)
    tourney.begin(ann, bob)
    ann.pick("sword")
    tourney.wait(15.5)
    yield tourney, ann, bob
    engine.dispose()


@contextmanager
def without_table(engine, name):
    with engine.begin() as connection:
        connection.exec_driver_sql(f"ALTER TABLE {name} RENAME TO hidden")
    yield
    with engine.begin() as connection:
        connection.exec_driver_sql(f"ALTER TABLE hidden RENAME TO {name}")


def test_a_timer_that_runs_out_while_the_server_stalls_is_extended(duel):
    tourney, _, bob = duel
    tourney.now += 4
    tourney.wait(3)
    assert (bob.status.duel.missed, bob.status.duel.version) == ((0, 0), 1)
    tourney.wait(4)
    assert bob.status.duel.missed == (1, 0)


def test_a_pick_that_could_not_be_stored_can_be_made_again(duel):
    tourney, _, bob = duel
    with without_table(tourney.engine, "match_steps"):
        assert bob.pick("shield").refused == "trouble"
    tourney.wait(3)
    assert bob.pick("shield").duel.events[0].result == "win"


def test_news_that_could_not_be_read_is_told_later(duel, monkeypatch):
    tourney, ann, bob = duel
    bob.run()

    def fail(*_, **__):
        raise OperationalError("SELECT", {}, OSError("the line broke"))

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(notifier, "status_of", fail)
        ann.coordinator.runner.sweep()
    tourney.settle()
    assert ann.verdict == ("won", "ran")
