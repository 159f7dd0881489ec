"""What a visitor can ask for reads no table whole, however many have played."""

import re
from contextlib import contextmanager
from datetime import date

import pytest
from sqlalchemy import event

from tests.support.tourney import Tourney, write_tourney
from webapp.catalog.live_content import LiveContent
from webapp.store.db.database import open_database
from webapp.store.duels import rankings, wilds_scores
from webapp.store.duels.wilds_scores import WildsScore
from webapp.store.players.data_counts import count_data
from webapp.store.players.erasing import erase
from webapp.store.players.saves import GameRef

# These hold one row, or only what is open at this moment.
SMALL = {"duel_lobby", "duel_offers", "match_counters", "match_presence", "match_prizes", "match_workers", "CONSTANT"}


@pytest.fixture
def tourney(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path / 'saves.db'}")
    yield Tourney(LiveContent(write_tourney(tmp_path / "content")), engine)
    engine.dispose()


@contextmanager
def plans(engine):
    """Collects each line of SQLite's plans, with a statement that has it."""
    lines = {}

    def explain(_connection, cursor, statement, parameters, _context, many):
        if not many:
            found = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            lines.update((row[3], statement) for row in found)

    event.listen(engine, "before_cursor_execute", explain)
    yield lines
    event.remove(engine, "before_cursor_execute", explain)
    assert lines


def scans(lines):
    return {
        line: sql for line, sql in lines.items() if (scan := re.match(r"SCAN (\w+)", line)) and scan[1] not in SMALL
    }


def test_duelling_and_deleting_use_an_index_at_every_step(tourney):
    with plans(tourney.engine) as lines:
        ann, bob = tourney.enter("ann"), tourney.enter("bob", worker=1)
        tourney.begin(ann, bob)
        tourney.round((ann, "sword"), (bob, "shield"))
        bob.run()
        ann.send("dismiss")
        tourney.wait(1)
        link = ann.coordinator.service.links.make("share", ann.state, "ann")
        tourney.open(GameRef.copy("cat", link.id)).send("join", code=ann.send("challenge").challenge[7:])
        ann.coordinator.runner.forget("ann")
        with tourney.engine.begin() as connection:
            count_data(connection, "ann")
            erase(connection, "ann")
    assert scans(lines) == {}


def test_each_board_is_read_from_its_index_in_order(tourney):
    engine, today = tourney.engine, date(2027, 1, 1)
    with engine.begin() as connection:
        rankings.rerate(connection, "ann", "bob")
        for player, depth in ("ann", 2), ("bob", 1):
            wilds_scores.record(connection, WildsScore(player, player, depth, 1), today)
    with plans(engine) as lines:
        assert (len(rankings.leaderboard(engine, 1)), rankings.place_of(engine, "bob")[0]) == (1, 2)
        assert [place for place, _ in wilds_scores.deepest(engine, today, "bob", 1)] == [1, 2]
    assert scans(lines) == {}
    assert [sql for line, sql in lines.items() if "TEMP B-TREE" in line] == []
    assert all("COVERING" in line for line in lines if re.search(r"_board .*[<>]", line) and "count" in lines[line])


def test_a_place_in_the_wilds_counts_ties_and_leaves_out_the_hidden(engine, monkeypatch):
    scores = {"a": (3, 1), "hid": (3, 2), "b": (2, 5), "c": (2, 6), "d": (2, 6), "e": (1, 0)}
    with engine.begin() as connection:
        for player, (depth, reached) in scores.items():
            monkeypatch.setattr(wilds_scores, "now_ms", lambda reached=reached: reached)
            rankings.list_name(connection, player, player)
            wilds_scores.record(connection, WildsScore(player, player, depth, 1), None)
    rankings.hide(engine, "hid", True)
    assert [wilds_scores.deepest(engine, None, player, 1)[-1][0] for player in scores] == [1, 1, 2, 3, 4, 5]
