import pytest

from webapp.store.players.saves import Saves


@pytest.fixture
def saves(engine):
    return Saves(engine)
