"""Migration 0013, on rows that the code before it wrote, and with the statuses that it sent.

Ann has picked in round 3 against Bob. Cat is owed for beating Dan, who has an offer from Eve through his link.
"""

import json
from pathlib import Path

import msgspec
import pytest
from sqlalchemy import MetaData

from tests.support.tourney import Tourney, start_game, write_tourney
from webapp.catalog.live_content import LiveContent
from webapp.store.db.database import open_database, upgrade
from webapp.store.duels.lobby import Lobby
from webapp.store.matches.match_rows import find_match
from webapp.store.players.saves import GameRef, Saves

BEFORE = json.loads((Path(__file__).parents[1] / "duels-0012.json").read_text())
UNSTORED = {"others", "spar_ms", "kept_files", "emotes", "text", "look", "items", "view"}


@pytest.fixture(scope="module")
def live_content(tmp_path_factory):
    return LiveContent(write_tourney(tmp_path_factory.mktemp("content"), trophies=[{"wins": 1, "item": "plume"}]))


def migrate(database, live_content, dropped=()):
    engine, old = open_database(database, migrate=False), MetaData()
    with engine.begin() as connection:
        upgrade(connection, "0012")
        old.reflect(connection)
        for name, rows in BEFORE["tables"].items():
            for row in rows:
                state = {key: value for key, value in row.get("state", {}).items() if key not in dropped}
                connection.execute(old.tables[name].insert(), row | {"state": json.dumps(state).encode()})
    engine.dispose()
    tourney = Tourney(live_content, open_database(database))
    tourney.now = BEFORE["now"]
    for player in BEFORE["statuses"]:
        start_game(Saves(tourney.engine), live_content.catalog.content, GameRef.own(player), name=player.title())
    return tourney, [tourney.open(GameRef.own(player)) for player in BEFORE["statuses"]]


def test_everyone_is_told_what_they_were_before_and_plays_on(database, live_content):
    tourney, tabs = migrate(database, live_content)
    ann, bob, cat, dan, eve = tabs
    for tab in tabs:
        assert gist(msgspec.to_builtins(tab.status)) == gist(BEFORE["statuses"][tab.ref.player])
    assert (bob.status.duel.view.fight.hero.health, bob.status.duel.view.fight.foe.name) == (4, "Ann")
    assert (cat.state.hero.coins, cat.state.hero.count("plume")) == (12, 1)

    tourney.round((bob, "shield"))
    bob.run()
    tourney.begin(dan)
    assert (ann.verdict, ann.status.record.rating, eve.status.duel.kind) == (("won", "ran"), 1053, "challenge")
    duels = ann.coordinator.runner.kinds["duel"]
    with tourney.engine.connect() as connection:
        assert Lobby(connection).kept_apart(["cat"], tourney.now) == {("cat", True): {"dan"}}
        for tab in ann, cat:
            match = find_match(connection, tab.status.duel.id, draft=False)
            assert list(duels.replay(connection, match))[-1].state == duels.state_of(match)
    tourney.engine.dispose()


def test_a_duel_that_release_8834f85_left_running_is_called_off_with_its_worker(database, live_content):
    tourney, (ann, bob, *_) = migrate(database, live_content, dropped=("rules", "setting", "statuses"))
    tourney.wait(7)
    assert (ann.verdict, bob.verdict, ann.status.duel.view.fight.round) == (("void", "server"), ("void", "server"), 3)
    tourney.engine.dispose()


def gist(status):
    """What comes from the rows, and not from the clock or today's content."""
    if isinstance(status, dict):
        return {key: gist(value) for key, value in status.items() if key not in UNSTORED}
    return [gist(value) for value in status] if isinstance(status, list | tuple) else status
