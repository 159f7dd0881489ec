"""Loading and committing, and saves from earlier releases."""

import json
from pathlib import Path

import msgspec
import pytest
from sqlalchemy.exc import IntegrityError

from tests.support.shipped import shipped, story
from webapp.game.saves.reconcile import reconcile
from webapp.game.views.build import view_of
from webapp.store.db.tables import games
from webapp.store.players.saves import GameRef, Save

GAME = GameRef.own("ada")


def test_a_game_comes_back_as_it_was_committed(saves):
    for version, state in enumerate(story()[::20], 1):
        assert saves.commit(GAME, saves.load(GAME), state)
        assert saves.load(GAME) == Save(version, state)
    assert saves.load(GameRef.own("someone-else")) == Save(0, None)


@pytest.mark.parametrize("earlier", [0, 1])
def test_of_two_commits_from_one_version_only_the_first_counts(saves, earlier):
    for _ in range(earlier):
        saves.commit(GAME, saves.load(GAME), story()[0])
    loaded = saves.load(GAME)
    assert [saves.commit(GAME, loaded, state) for state in story()[1:3]] == [True, False]
    assert saves.load(GAME) == Save(earlier + 1, story()[1])


def test_of_two_new_games_over_an_unreadable_save_only_the_first_counts(saves):
    saves.commit(GAME, Save(0, None), story()[0])
    assert [saves.commit(GAME, Save(1, None), state) for state in story()[1:3]] == [True, False]


def test_a_broken_constraint_that_is_no_race_is_raised(saves):
    with pytest.raises(IntegrityError):
        saves.commit(
            GAME, Save(0, None), story()[0], lambda connection: connection.execute(games.insert(), {"id": "x"})
        )
    with pytest.raises(IntegrityError):
        saves.commit(GameRef("nobody", None), Save(0, None), story()[0])
    assert saves.load(GAME) == Save(0, None)


def keeps(now, then):
    """Whether nothing of `then` was dropped. New fields may have come."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize("screen", ["story", "map", "combat"])
def test_a_format_1_save_opens_where_it_was_left(saves, screen):
    """Never regenerate these files: players hold saves just like them."""
    stored = (Path(__file__).parents[1] / "format-1" / f"{screen}.json").read_bytes()
    saves.commit(GAME, saves.load(GAME), story()[0])
    with saves.engine.begin() as connection:
        connection.execute(games.update().values(format=1, state=stored))

    state = saves.load(GAME).state
    assert keeps(json.loads(msgspec.json.encode(state, order="deterministic")), json.loads(stored))
    assert view_of(shipped(), reconcile(shipped(), state)).screen == screen
