"""What a sweep takes, and what it must leave."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from tests.support.player import fighting
from webapp.store.db import batches, pruning
from webapp.store.db.tables import games, links
from webapp.store.players.links import Links
from webapp.store.players.saves import GameRef, Save, Saves
from webapp.store.playtest.start_links import labels, start_links

NOW = datetime.now(UTC)
LATER = NOW + pruning.LIFE + timedelta(hours=1)
STATE = fighting().state


def copy_of(engine, kind):
    ref = GameRef.copy("bob", Links(engine).make(kind, STATE, "ann").id)
    assert Saves(engine).commit(ref, Save(0, None), STATE)
    return ref


def left_at(engine, now):
    list(pruning.prune(engine, now))
    with engine.connect() as connection:
        return {*connection.scalars(select(games.c.id)), *connection.scalars(select(links.c.id))}


def test_old_copies_and_scratch_links_go_but_own_games_and_share_links_stay(engine, monkeypatch):
    monkeypatch.setattr(batches, "ROWS", 1)
    own, shared, scratch = GameRef.own("ann"), copy_of(engine, "share"), copy_of(engine, "scratch")
    Saves(engine).commit(own, Save(0, None), STATE)
    assert left_at(engine, LATER - timedelta(days=1)) == {
        own.game,
        shared.link,
        shared.game,
        scratch.link,
        scratch.game,
    }
    assert left_at(engine, LATER) == {own.game, shared.link}


def test_a_scratch_link_stays_while_its_copy_is_played(engine):
    ref = copy_of(engine, "scratch")
    with engine.begin() as connection:
        connection.execute(games.update().values(played=LATER))
    assert left_at(engine, LATER) == {ref.link, ref.game}


def test_a_testers_copy_stays_until_its_label_is_closed(engine):
    ref = copy_of(engine, "start")
    with engine.begin() as connection:
        connection.execute(labels.insert().values(name="bakery", open=True, created=NOW))
        connection.execute(start_links.insert().values(link=ref.link, label="bakery", jump=b"{}"))
    assert left_at(engine, LATER) == {ref.link, ref.game}
    with engine.begin() as connection:
        connection.execute(labels.update().values(open=False))
    assert left_at(engine, LATER) == {ref.link}
