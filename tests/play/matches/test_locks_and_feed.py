"""A match waits for no other, and the feed misses no commit."""

import pytest

from tests.support.race import Track
from webapp.store.db.database import open_database
from webapp.store.duels.lobby import lock_lobby
from webapp.store.matches import feed
from webapp.store.matches.feed import FeedReader, announce
from webapp.store.matches.match_rows import lock_match


@pytest.fixture
def concurrent(postgres):
    """SQLite has only one writer at a time."""
    engine = open_database(postgres.fresh())
    yield engine
    engine.dispose()


@pytest.mark.cluster
def test_a_move_waits_for_neither_another_match_nor_its_news_nor_the_lobby(concurrent, race_content):
    track = Track(race_content, concurrent)
    held, free = track.start("ann", "bob"), track.start("ann", "cat")
    with concurrent.begin() as slow:
        lock_lobby(slow)
        lock_match(slow, held)
        announce(slow, ["ann", "bob"], draft=False)
        track.move(free, "ann", 2)
        track.wait(1)
        assert track.state(free).total == 2 and "cat" in track.workers[1].watchers[0].take()


@pytest.mark.cluster
def test_news_that_commits_after_later_news_is_still_read(concurrent):
    reader = FeedReader(concurrent, "reader", draft=False)
    with concurrent.begin() as slow:
        announce(slow, ["ann"], draft=False)
        with concurrent.begin() as quick:
            announce(quick, ["bob"], draft=False)
        assert reader.read().players == {"bob"}
    assert (reader.read().players, reader.read()) == ({"ann"}, None)


def test_a_reader_that_falls_behind_the_kept_news_is_told_to_refresh_everyone(engine, monkeypatch):
    monkeypatch.setattr(feed, "KEPT_SERIALS", 2)
    keen, late = (FeedReader(engine, name, draft=False) for name in ("keen", "late"))
    for player in "abcdef":
        with engine.begin() as connection:
            announce(connection, [player], draft=False)
        assert keen.read() == feed.News({player}, set())
    assert late.read() == feed.News(set("cdef"), set(), everyone=True)
